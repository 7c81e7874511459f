package campaignrecord

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// Withheld stands where a password was.
const Withheld = "[withheld]"

// anyPassword takes all that follows the word on its line, since no more is known of a game's notation.
var anyPassword = regexp.MustCompile(`(?i)\bpass(?:word|wd|phrase)\b"?(?:[ \t]+is)?(?:[ \t]+now)?[ \t:=]+(.+)`)

// Redactor takes passwords, addresses and keys out of the orders and reports that are to be published.
type Redactor struct {
	patterns []*regexp.Regexp
	known    map[string]bool
	replacer *strings.Replacer
}

// NewRedactor returns one for a game whose passwords follow the word, or are the last group of some patterns.
func NewRedactor(patterns []*regexp.Regexp) *Redactor {
	return &Redactor{patterns: append([]*regexp.Regexp{anyPassword}, patterns...), known: map[string]bool{}}
}

// Know has a password withheld wherever it stands. A very short one would be found in any word, and is left to the patterns.
func (r *Redactor) Know(password string) {
	const shortest = 4
	if len(password) >= shortest && password != "none" && !r.known[password] {
		r.known[password] = true
		r.replacer = nil
	}
}

// oneToken is a password by itself, in quotation marks or as a single word.
var oneToken = regexp.MustCompile(`^(?:"([^"]+)"|([^\s";]+))\s*[,.]?\s*(?:;.*)?$`)

// Learn has the passwords in a text withheld from all texts.
func (r *Redactor) Learn(text string) {
	for line := range strings.Lines(text) {
		for _, pattern := range r.patterns {
			found := pattern.FindStringSubmatch(strings.TrimSpace(line))
			if found == nil {
				continue
			}
			if token := oneToken.FindStringSubmatch(found[len(found)-1]); token != nil {
				r.Know(token[1] + token[2])
			}
		}
	}
}

// Redact returns a text that can be published.
func (r *Redactor) Redact(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		for _, pattern := range r.patterns {
			if at := pattern.FindStringSubmatchIndex(line); at != nil && at[len(at)-2] >= 0 {
				line = line[:at[len(at)-2]] + Withheld + line[at[len(at)-1]:]
			}
		}
		out.WriteString(line)
	}
	text = message.ReplaceAddresses(message.StripKeys(out.String()), func(string) string { return engine.AddressWithheld })
	if r.replacer == nil {
		var pairs []string
		// The longest goes first, in case one password starts with another.
		for _, password := range slices.SortedFunc(maps.Keys(r.known), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
			pairs = append(pairs, password, Withheld)
		}
		r.replacer = strings.NewReplacer(pairs...)
	}
	return r.replacer.Replace(text)
}
