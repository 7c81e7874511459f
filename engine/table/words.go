package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/engine/spelling"
)

// words is what is left to read of an order, up to its colon.
type words struct {
	verb string
	rest []string
	// text is what follows the colon, on its line or in the block below.
	text  []string
	colon bool
}

// cutAtColon passes over the colon of odds such as 3:1.
func cutAtColon(line string) (head, text string, found bool) {
	digit := func(i int) bool { return i >= 0 && i < len(line) && line[i] >= '0' && line[i] <= '9' }
	for i := range len(line) {
		if line[i] == ':' && (!digit(i-1) || !digit(i+1)) {
			return line[:i], line[i+1:], true
		}
	}
	return line, "", false
}

func split(line string) *words {
	head, text, colon := cutAtColon(line)
	w := &words{rest: strings.Fields(norm.NFC.String(head)), colon: colon}
	text = strings.TrimSpace(text)
	if text != "" {
		w.text = []string{text}
	}
	w.verb = w.next()
	return w
}

func (w *words) empty() bool { return len(w.rest) == 0 }

func (w *words) peek() string {
	if w.empty() {
		return ""
	}
	return strings.TrimRight(w.rest[0], ",")
}

func (w *words) next() string {
	word := w.peek()
	w.rest = w.rest[min(1, len(w.rest)):]
	return word
}

func spells(typed []string, phrase string) bool {
	return spelling.Fold(strings.Join(typed, "")) == spelling.Fold(phrase)
}

// take passes over the first of some phrases that comes next.
func (w *words) take(phrases ...string) bool {
	for _, phrase := range phrases {
		for n := min(len(w.rest), strings.Count(phrase, " ")+1); n > 0; n-- {
			if spells(w.rest[:n], phrase) {
				w.rest = w.rest[n:]
				return true
			}
		}
	}
	return false
}

// takeLast does the same at the end.
func (w *words) takeLast(phrases ...string) bool {
	for _, phrase := range phrases {
		for n := min(len(w.rest), strings.Count(phrase, " ")+1); n > 0; n-- {
			if at := len(w.rest) - n; spells(w.rest[at:], phrase) {
				w.rest = w.rest[:at]
				return true
			}
		}
	}
	return false
}

// takeAtEitherEnd tries the start, and then the end.
func (w *words) takeAtEitherEnd(phrases ...string) bool {
	return w.take(phrases...) || w.takeLast(phrases...)
}

// cut takes off all that follows the last of some keywords. It returns nil if there is none.
func (w *words) cut(keywords ...string) *words {
	for i, word := range slices.Backward(w.rest) {
		if slices.Contains(keywords, strings.ToUpper(word)) {
			return w.cutAt(i)
		}
	}
	return nil
}

func (w *words) cutFirst(keyword string) *words {
	if i := slices.IndexFunc(w.rest, func(word string) bool { return strings.EqualFold(word, keyword) }); i >= 0 {
		return w.cutAt(i)
	}
	return nil
}

func (w *words) cutAt(i int) *words {
	tail := &words{verb: w.verb, rest: w.rest[i+1:]}
	w.rest = w.rest[:i]
	return tail
}

func (w *words) String() string { return strings.TrimRight(strings.Join(w.rest, " "), ", ") }

// all takes the rest as one text.
func (w *words) all() string {
	text := w.String()
	w.rest = nil
	return text
}

// list takes the rest as things with commas between.
func (w *words) list() []string { return commaList(w.all()) }

var conjunction = regexp.MustCompile(`(?i) (and|&) `)

// andList also parts things at the word "and".
func (w *words) andList() []string { return commaList(conjunction.ReplaceAllString(w.all(), ",")) }

// namesIn takes the rest as a list, in which "and" parts two things unless it is in the name of one that is known.
func (w *words) namesIn(known []string) (names []string) {
	for _, name := range w.list() {
		if hasName(known, name) {
			names = append(names, name)
			continue
		}
		for _, part := range (&words{rest: strings.Fields(name)}).andList() {
			if rest := (words{rest: strings.Fields(part)}); !hasName(known, part) && len(rest.rest) > 1 && rest.take("MY", "THE") {
				part = rest.String()
			}
			names = append(names, part)
		}
	}
	return names
}

func commaList(text string) (things []string) {
	for thing := range strings.SplitSeq(text, ",") {
		thing = strings.TrimSpace(thing)
		if thing != "" {
			things = append(things, thing)
		}
	}
	return things
}

// tooMany stands for any number that is past every limit.
const tooMany = 1 << 30

func atoi(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil || n > tooMany || n < -tooMany {
		return tooMany
	}
	return n
}

func (w *words) number() (n int, ok bool) {
	if digits := strings.TrimPrefix(w.peek(), "#"); spelling.IsNumber(digits) {
		w.next()
		return atoi(digits), true
	}
	return 0, false
}

// count takes how many, which is one if it is not said.
func (w *words) count() int {
	if n, ok := w.number(); ok {
		return n
	}
	w.take("A", "AN", "ONE")
	return 1
}

// numbers takes a list such as "1, 3 and 5-7", of which none may be over some number.
func (w *words) numbers(most int) (all []int, ok bool) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(w.all(), ",", " ")) {
		if strings.EqualFold(word, "and") {
			continue
		}
		span, ok := readSpan(word)
		if !ok || span.From < 1 || span.To > most {
			return nil, false
		}
		for n := span.From; n <= span.To; n++ {
			all = append(all, n)
		}
		slices.Sort(all)
		all = slices.Compact(all)
	}
	return all, all != nil
}

func (w *words) expectEnd() error {
	if w.empty() {
		return nil
	}
	return wrong("%q is not understood here. A remark goes after a colon.", w.String())
}

func (w *words) errUsage(example string) error {
	return wrong("%s is written like this: %s", strings.ToUpper(w.verb), example)
}
