package zuluwar

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// missingSet catches a standing order that lacks its SET, or has it misspelt.
func (t typoFinder) missingSet(line string) *fault {
	typed := signedWords(line)
	if len(typed) < 2 {
		return nil
	}
	tries := [][]string{append([]string{"SET"}, typed...)}
	if _, near := spelling.Nearest(typed[0], []string{"SET", "UNSET", "STANDING", "ORDER"}); near {
		tries = append(tries, append([]string{"SET"}, typed[1:]...), append(append([]string{"SET"}, typed[1:]...), "DEFAULT"))
	}
	for _, try := range tries {
		if order := newSetParser(t.view).restate(try); order != "" {
			return faultf("A standing order starts with SET.").suggest(order)
		}
	}
	return nil
}

// These words, and a side's topics, belong to orders more than to greetings.
// The weaker ones count only beside them.
var (
	strongWords = strings.Fields("FIGHT REDOUBT WITHDRAW STORM HOLD ASK")
	weakWords   = strings.Fields("SET ALWAYS NEVER ELSE IF ODDS LOST DEFAULT STRONGEST WEAKEST SPREAD CHEST NORTH EAST SOUTH WEST")
)

// nearSet catches what is left of a standing order, an answer or an ODDS after
// more than one typo: a short line with one of their words, in capitals or with
// a second such word, a number or a unit.
func (t typoFinder) nearSet(typed []string) *fault {
	const short = 8
	near := func(word string, choices ...string) bool {
		_, ok := spelling.Nearest(word, choices)
		return ok
	}
	if len(typed) > 1 && near(typed[0], "ODDS") && spelling.IsNumber(typed[1]) {
		return notAnOrder(typed[0], verbOdds, typed[1:])
	}
	own := append(texts(topics(t.view.Role)), strongWords...)
	strong := false
	signs := 0
	for _, word := range typed {
		upper := strings.ToUpper(word)
		switch capitals := word == upper && len(word) > 2; {
		case capitals && near(word, own...):
			strong = true
			signs += 2
		case slices.Contains(own, upper):
			strong = true
			signs++
		case spelling.IsNumber(word) || t.vocab.namesExactly(word) || slices.Contains(weakWords, upper):
			signs++
		}
	}
	if !strong || signs < 2 || len(typed) > short || slices.Contains(greetings, spelling.Fold(typed[0])) {
		return nil
	}
	return faultf("This reads like a standing order or part of one, but is not written as one. Send HELP for the forms.")
}

// nearAnswer catches a misspelt answer to the question that this side has been asked.
func (t typoFinder) nearAnswer(typed []string) *fault {
	if t.view.Question == nil || !t.view.myTurn() || t.view.Question.Kind == askSetUp {
		return nil
	}
	answers := answerWords[t.view.Question.Kind]
	meant, known := spelling.Nearest(typed[0], texts(answers))
	switch word := spelling.Fold(typed[0]); {
	case word == "attack":
		meant = string(answers[0])
		known = true
	case word == "retreat" && t.view.Role == British:
		meant = string(keyWithdraw)
		known = true
	}
	if !known || len(typed) > 4 {
		return nil
	}
	return notAnOrder(typed[0], verb(meant), typed[1:])
}
