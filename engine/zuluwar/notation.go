package zuluwar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Notation tells this game's orders from the comments typed round them.
func (v *View) Notation() spelling.Notation {
	filter := commentFilter{view: v, vocab: v.vocabulary()}
	return spelling.Notation{Opens: filter.opens, Takes: filter.takes, Doubt: ambiguousPunctuation}
}

// commentFilter judges whether words in brackets or after a dash are a part of an order.
type commentFilter struct {
	view  *View
	vocab vocabulary
}

// opens reports whether words start as an order does. It is false of the rest of a SET PROBE, whose numbers must
// not pass for a list's.
func (c commentFilter) opens(typed []string) bool {
	if !isChoice(typed[0]) {
		return isVerb(typed[0])
	}
	asked := c.view.Question != nil && c.view.Question.Kind != askSetUp && c.view.myTurn()
	return (asked || len(typed) > 1) && !slices.ContainsFunc(typed[1:], isChoice)
}

func isChoice(word string) bool { return slices.Contains(strongWords, string(verbOf(word))) }

var (
	// padding says nothing of whether words are an order or a comment.
	padding = append(strings.Fields("also too please the a at in on"), joiners...)
	// measures follow a number that is not a square.
	measures = strings.Fields("point points pt pts mp mps turn turns move moves square squares step steps men ibutho ibuthos more")
	// listWords can be part of a SET or an ODDS.
	listWords = slices.Concat(strongWords, weakWords, strings.Fields(`FOR ALL OR UP DOWN PLUS MINUS UNDER OVER OTHERWISE WHEN
		FIRST LAST LEFT RIGHT CENTRE CENTER HORN NONE TRUTH ALTERNATE BALANCED MASSED LOWEST HIGHEST DEFAULTS
		AGAINST V VS VERSUS SURPRISE SURPRISED OPEN RIFLE RIFLES ARTILLERY GUN GUNS GATLING GATLINGS`))
)

// takes reports whether an aside is made of this game's words. To drop such words
// as a comment could play half an order.
func (c commentFilter) takes(order, aside []string) bool {
	if len(order) == 0 && !c.opens(aside) {
		// A move with its verb missing or misspelt.
		return slices.ContainsFunc([]int{0, 1}, func(at int) bool {
			n := c.vocab.unitAt(aside, at)
			return n > 0 && c.vocab.isPath(aside[at+n:])
		})
	}
	head := verbOf(slices.Concat(order, aside)[0])
	var known []bool
	count := 0
	for w := (&words{all: aside}); w.more(); {
		if w.skip(padding...) {
			continue
		}
		n := c.termAt(w, head)
		known = append(known, n > 0)
		count += min(1, n)
		w.next += max(1, n)
	}
	switch {
	case count == len(known):
		return true
	case spelling.IsNumber(aside[0]):
		return !slices.Contains(measures, spelling.Fold(aside[1]))
	default:
		// A list may hold a typo and still be a list.
		return slices.Contains(listVerbs, head) && known[0] && 2*count >= len(known)
	}
}

// termAt counts the next words that make one term of an order, or a typo for one.
func (c commentFilter) termAt(w *words, head verb) int {
	word := w.peek()
	sc := c.view.Scenario
	// Unless a redoubt is in question, "hold Utrecht" is a remark.
	if strings.EqualFold(word, string(keyHold)) && head != verb(keyHold) && head != verb(keyStorm) {
		return 0
	}
	lists := append(c.vocab.ownNames(), &sc.placeNames)
	if head == verbSet || head == verbOdds {
		if _, isTopic := topicOf(word); isTopic || several.MatchString(word) || slices.Contains(listWords, strings.ToUpper(word)) {
			return 1
		}
		lists = append(lists, &sc.columnNames, &sc.zuluNames)
	}
	if head == verb(keyWithdraw) && slices.Contains(retreatWords(British), keyword(strings.ToUpper(word))) {
		return 1
	}
	for _, names := range lists {
		if things, n := w.find(names); len(things) > 0 && (len(word) > 2 || strings.EqualFold(w.all[0], "with")) {
			return n
		} else if _, near := names.Nearest(word); near && (word != strings.ToLower(word) || names != &sc.columnNames) {
			// In lower case, "good" is not a typo for Wood.
			return 1
		}
	}
	chooses := isChoice(word) && (len(w.all) > 1 || head == verbOf(word))
	if spelling.IsNumber(word) || isVerb(word) || chooses || strings.EqualFold(word, "all") {
		return 1
	}
	return 0
}

var (
	backArrow  = regexp.MustCompile(`<-|<==|[←⇐⟵⬅↔]`)
	signed     = regexp.MustCompile(`([^\d ,] +)[-+](\d)`)
	fraction   = regexp.MustCompile(`\d\.\d`)
	looseMinus = regexp.MustCompile(`(?i)^(.*\bbluff\b.*?)[-–—]+ +([1-9])$`)
)

// ambiguousPunctuation finds punctuation that reading by words alone would get wrong.
func ambiguousPunctuation(order string) (reason, correction string) {
	typed := spelling.Words(order)
	switch head := verbOf(typed[0]); {
	case backArrow.MatchString(order):
		return "An arrow here points backward. Write the order from left to right.", ""
	case head == verbSet && looseMinus.MatchString(order):
		return "This could be a dash or a minus. Put + or - right against the number.", looseMinus.ReplaceAllString(order, "$1-$2")
	case head != verbSet && signed.MatchString(order):
		return "A number in this order cannot have a sign.", signed.ReplaceAllString(order, "$1$2")
	case (head == verbSet || head == verbOdds) && fraction.MatchString(order):
		return "Only whole numbers can be used here, with commas between them.", ""
	}
	return "", ""
}
