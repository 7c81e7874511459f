package diplomacy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// token is a word in small letters, a bracket, or the sign of a move, which is "-" however it was typed.
type token struct {
	word     string
	from, to int
	// attached is true if it follows a slash or a bracket, as a coast may.
	attached bool
}

const moveSign = "-"

// mostTokens bounds the work of one line.
const mostTokens = 100

// moveSigns are the dashes and arrows of version 1, and moreMoveSigns those that it passed over.
const (
	moveSigns     = "-–—=>→⟶➔➜➡⇒"
	moreMoveSigns = "−‐‑‒―⇨⇾⇢↦⟹⮕➝➞➙➛➢➤▶►🡒🡢🡪🡲🡺"
)

var (
	wordPattern          = regexp.MustCompile(`[\pL\pN]+`)
	tokenPattern         = regexp.MustCompile(`[\pL\pN]+|[()\[\]{}]|&&?|\|\|?|<[-=]*|[←⟵⇐↔]|(?:[` + moveSigns + moreMoveSigns + `] *)+`)
	version1TokenPattern = regexp.MustCompile(`[\pL\pN]+|[()]|<[-=]*|[←⟵⇐↔]|(?:[` + moveSigns + `] *)+`)

	roundBrackets = strings.NewReplacer("[", "(", "{", "(", "]", ")", "}", ")")
)

// words is a line being read.
type words struct {
	lexicon *lexicon
	line    string
	tokens  []token
	// version1 is true if the line must be read as that version of the rules read it.
	version1 bool
	// stray is the first sign in the line that is no word, and may mean something.
	stray string
	// mentions are the provinces read so far, and mistake is the first thing found wrong.
	mentions []mention
	mistake  string
}

// mention is where a line names a province, with any others that might have been meant.
type mention struct {
	from, to int
	others   []*Place
}

// split divides a line. Brackets matter only in a condition.
func (lex *lexicon) split(line string, brackets bool) *words {
	w := lex.tokenise(line, tokenPattern, brackets)
	if !brackets {
		w.dropResultNotes()
	}
	w.translate()
	w.stray = w.straySign()
	return w
}

func (lex *lexicon) splitAsVersion1(line string, brackets bool) *words {
	w := lex.tokenise(line, version1TokenPattern, brackets)
	w.version1 = true
	return w
}

func (lex *lexicon) tokenise(line string, pattern *regexp.Regexp, brackets bool) *words {
	w := &words{lexicon: lex, line: line}
	found := pattern.FindAllStringIndex(line, mostTokens)
	if len(found) == mostTokens {
		w.fail("This line is too long. Write one order to a line.")
	}
	for _, at := range found {
		t := token{word: roundBrackets.Replace(strings.ToLower(line[at[0]:at[1]])), from: at[0], to: at[1]}
		if strings.IndexAny(t.word, moveSigns+moreMoveSigns) == 0 {
			t.word = moveSign
		}
		t.attached = at[0] > 0 && strings.ContainsAny(line[at[0]-1:at[0]], "/([")
		if brackets || t.word != "(" && t.word != ")" {
			w.tokens = append(w.tokens, t)
		}
	}
	w.joinPowers()
	w.markProvinces()
	return w
}

// from returns the words from the nth that is to come, to be read without moving these on.
func (w *words) from(n int) *words {
	return &words{lexicon: w.lexicon, line: w.line, tokens: w.tokens[min(n, len(w.tokens)):], version1: w.version1}
}

// end is where in the line the last word ends.
func (w *words) end() int {
	if w.done() {
		return 0
	}
	return w.tokens[len(w.tokens)-1].to
}

func (w *words) done() bool { return len(w.tokens) == 0 }

// peek returns a word that is to come, or "" past the end.
func (w *words) peek(n int) string {
	if n >= len(w.tokens) {
		return ""
	}
	return w.tokens[n].word
}

func (w *words) is(anyOf ...string) bool { return slices.Contains(anyOf, w.peek(0)) }

// take passes over the next word if it is one of some.
func (w *words) take(anyOf ...string) bool {
	found := w.is(anyOf...)
	if found {
		w.tokens = w.tokens[1:]
	}
	return found
}

func (w *words) skip(anyOf ...string) (skipped bool) {
	for w.take(anyOf...) {
		skipped = true
	}
	return skipped
}

// rest is what is left, as it was typed.
func (w *words) rest() string {
	if w.done() {
		return ""
	}
	return w.line[w.tokens[0].from:]
}

func (w *words) fail(format string, args ...any) {
	if w.mistake == "" {
		w.mistake = fmt.Sprintf(format, args...)
	}
}

func (w *words) failAtStraySign() {
	if w.stray != "" {
		w.fail("The sign %q is not understood. Write this without it, and start any comment with #.", w.stray)
	}
}

// lookUp finds the provinces that the next words could name, and counts those words. The longest name wins.
func (w *words) lookUp() (found []*Place, length int) {
	const longest = 5
	name := ""
	hyphened := false
	for n, t := range w.tokens[:min(longest, len(w.tokens))] {
		// The S of "Marseille S" is an order, and "Swe-Den" is a move.
		oneLetter := t.word != moveSign && len(t.word) < 2 && !w.completesName(name, n)
		secondProvince := w.lexicon.board.Place(strings.TrimPrefix(t.word, asProvince(""))) != nil && w.lexicon.provinces[name] != nil && !w.completesName(name, n)
		if n > 0 && (oneLetter || secondProvince) {
			break
		}
		if t.word == moveSign {
			if n == 0 {
				break
			}
			hyphened = true
			continue
		}
		name += t.word
		if p, exact := w.lexicon.provinces[name]; exact {
			found = []*Place{p}
			length = n + 1
		} else if starts := w.lexicon.startingWith(name); starts != nil && !hyphened && !slices.Contains(keywords, t.word) && w.lexicon.ambiguous[t.word] == nil {
			found = starts
			length = n + 1
		}
	}
	return found, length
}

// completesName reports whether the nth word is the next of some province's full name, as the d of Cote d'Ivoire and the Don of
// Rostov-on-Don are. The words before it, run together, are given.
func (w *words) completesName(before string, n int) bool {
	for _, p := range w.lexicon.startingWith(before + w.peek(n)) {
		inName := wordPattern.FindAllString(strings.ToLower(p.Name()), -1)
		for i := range inName[1:] {
			if inName[i+1] == w.peek(n) && strings.Join(inName[:i+1], "") == before {
				return true
			}
		}
	}
	return false
}

func (w *words) atPlace() bool {
	_, length := w.lookUp()
	return length > 0
}

// place reads a province and any coast.
func (w *words) place() *Place {
	w.skip("the", "in", "at")
	if w.done() || w.is(moveSign) {
		w.fail("A province is missing from this order.")
		return nil
	}
	found, length := w.lookUp()
	m := mention{from: w.tokens[0].from, to: w.tokens[max(1, length)-1].to, others: found}
	typed := w.line[m.from:m.to]
	switch len(found) {
	case 0:
		w.fail("%q is not a province.", typed)
		m.others = w.lexicon.resembling(w.peek(0))
	case 1:
		m.others = w.lexicon.startingWith(w.peek(0))
	default:
		w.fail("%q could be %s.", typed, listProvinces(found, "or"))
	}
	w.tokens = w.tokens[max(1, length):]
	w.mentions = append(w.mentions, m)
	if len(found) != 1 {
		return nil
	}
	if found[0].Sea() {
		w.take("sea", "ocean")
	}
	return w.coast(found[0])
}

var compass = map[string]string{"n": "nc", "north": "nc", "s": "sc", "south": "sc", "e": "ec", "east": "ec", "w": "wc", "west": "wc"}

func (w *words) coast(p *Place) *Place {
	n := 0
	if w.is(moveSign) {
		n++
	}
	coast := w.peek(n)
	point := compass[w.peek(n)]
	switch {
	case coast == "nc" || coast == "sc" || coast == "ec" || coast == "wc" || w.lexicon.board.Place(p.Code()+"/"+coast) != nil:
	case len(coast) == 1 && p.Coasts() == nil:
		return p
	case point != "" && (w.peek(n+1) == "coast" || len(coast) == 1 && w.peek(n+1) == "c"):
		coast = point
		n++
	case point != "" && w.tokens[n].attached:
		coast = point
	default:
		return p
	}
	w.tokens = w.tokens[n+1:]
	place := w.lexicon.board.Place(p.Code() + "/" + coast)
	if coasts := p.Coasts(); place == nil && coasts != nil {
		w.fail("The coasts of %s are %s.", p.Name(), spelling.List(coasts, "and"))
	} else if place == nil {
		w.fail("%s has no separate coasts.", p.Name())
	}
	return place
}
