package quote

import (
	"encoding/binary"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
)

// Fingerprint is what is kept of a letter, in place of its text, so that a quotation of it can be
// told from typing. It holds a short hash of each line, and of each run of three words, since
// mail programs wrap what they quote.
type Fingerprint struct {
	// Postmark is that of a letter of ours (see message.Postmark), and empty for a player's.
	Postmark string `json:"postmark,omitempty"`
	// Hashes are sorted, and hashBytes long each.
	Hashes []byte `json:"-"`
}

const hashBytes = 4

// voice says whose words a line of a letter holds.
type voice byte

const (
	byUs voice = iota
	// byPlayer is that of a player's own letter, and of the text that ours relay behind a bar.
	byPlayer
)

// pressHeading is the line that our letters put above relayed press. Players copy it with the press.
var pressHeading = regexp.MustCompile(`^\W*(Press|Open press|Grey press|Open grey press)(,| from )`)

// FingerprintOurs returns the fingerprint of a letter of ours.
func FingerprintOurs(subject, text, postmark string) Fingerprint {
	// The HTML has the subject for a headline, without the game's name.
	_, headline, _ := strings.Cut(subject, "]")
	f := fingerprintOf(strings.Split(headline+"\n"+text, "\n"), byUs)
	f.Postmark = postmark
	return f
}

// FingerprintTyped returns the fingerprint of the lines that a player typed.
func FingerprintTyped(lines []string) Fingerprint { return fingerprintOf(lines, byPlayer) }

func fingerprintOf(lines []string, author voice) Fingerprint {
	var hashes []uint32
	var before []string
	for _, line := range lines {
		text, barred := strings.CutPrefix(strings.TrimSpace(line), "|")
		words := wordsOf(text)
		// An answer shows a misplaced order behind a ">". If that were remembered, the order would pass for a quotation next time.
		if len(words) == 0 || HasQuotationMark(text) {
			continue
		}
		v := author
		if barred || pressHeading.MatchString(text) {
			v = byPlayer
		}
		// A letter's HTML may show the end of a line without its label.
		hashes = append(hashes, v.hash(words), v.hash(lastTwo(words)))
		words = slices.Concat(before, words)
		for i := 0; i+3 <= len(words); i++ {
			hashes = append(hashes, v.hash(words[i:i+3]))
		}
		before = lastTwo(words)
	}
	slices.Sort(hashes)
	var f Fingerprint
	for _, hash := range slices.Compact(hashes) {
		f.Hashes = binary.BigEndian.AppendUint32(f.Hashes, hash)
	}
	return f
}

func lastTwo(words []string) []string { return words[max(0, len(words)-2):] }

// wordsOf leaves out the punctuation that differs between a letter's plain text and its HTML.
// Letter case and dashes stay, so that a typed "A Par-Bur" does not pass for our "A Par - Bur".
func wordsOf(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, "*_().,:;|")
		if word != "" && (word != "-" || words != nil) {
			words = append(words, word)
		}
	}
	return words
}

func (v voice) hash(words []string) uint32 {
	h := fnv.New32a()
	h.Write([]byte{byte(v)})
	for _, word := range words {
		h.Write([]byte(word))
		h.Write([]byte{' '})
	}
	return h.Sum32()
}

func (f Fingerprint) has(hash uint32) bool {
	low := 0
	high := len(f.Hashes) / hashBytes
	for low < high {
		middle := (low + high) / 2
		switch found := binary.BigEndian.Uint32(f.Hashes[middle*hashBytes:]); {
		case found == hash:
			return true
		case found < hash:
			low = middle + 1
		default:
			high = middle
		}
	}
	return false
}

// phrase is a quoted line as hashes, in each voice.
type phrase struct {
	// whole is the hash of the line, and runs are those of its runs of three words.
	whole [2]uint32
	runs  [][2]uint32
	// short is true of a line of one or two words, whose runs take in words from the lines beside it.
	short bool
}

// phrasesOf has an entry for each line. That of a line with no words is nil.
func phrasesOf(lines []string) []*phrase {
	hashes := func(words []string) [2]uint32 { return [2]uint32{byUs.hash(words), byPlayer.hash(words)} }
	words := make([][]string, len(lines)+1)
	for i, line := range lines {
		words[i] = wordsOf(Unquoted(line))
	}
	phrases := make([]*phrase, len(lines))
	var above []string
	for i, own := range words[:len(lines)] {
		if len(own) == 0 {
			continue
		}
		p := &phrase{whole: hashes(own), short: len(own) < 3}
		run := own
		if p.short {
			below := words[i+1]
			run = slices.Concat(lastTwo(above), own, below[:min(2, len(below))])
		}
		for at := 0; at+3 <= len(run); at++ {
			p.runs = append(p.runs, hashes(run[at:at+3]))
		}
		phrases[i] = p
		above = own
	}
	return phrases
}

// holds reports whether the letter had a phrase, in any of some voices.
func (f Fingerprint) holds(p *phrase, voices ...voice) bool {
	known := func(hashes [2]uint32) bool {
		return slices.ContainsFunc(voices, func(v voice) bool { return f.has(hashes[v]) })
	}
	switch {
	case known(p.whole):
		return true
	case p.short:
		return slices.ContainsFunc(p.runs, known)
	}
	return !slices.ContainsFunc(p.runs, func(run [2]uint32) bool { return !known(run) })
}

// Correspondence is the fingerprints of the last few letters between the club and one player.
type Correspondence []Fingerprint

func (c Correspondence) holds(p *phrase, voices ...voice) bool {
	return slices.ContainsFunc(c, func(f Fingerprint) bool { return f.holds(p, voices...) })
}

// source returns the letter that holds most of some phrases, and whether that is half of them or more.
func (c Correspondence) source(phrases []*phrase) (best Fingerprint, recognised bool) {
	phrases = slices.DeleteFunc(slices.Clone(phrases), func(p *phrase) bool { return p == nil })
	most := 0
	for _, f := range c {
		held := 0
		for _, p := range phrases {
			if f.holds(p, byUs, byPlayer) {
				held++
			}
		}
		if held > most {
			best = f
			most = held
		}
	}
	return best, most > 0 && 2*most >= len(phrases)
}
