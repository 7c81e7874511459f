package request

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates"
)

// datedTurn is the name of one with a year in it, such as S1901M or Fall 1901.
var datedTurn = regexp.MustCompile(`^\pL+ ?(\d{4}) ?\pL*$`)

// withoutGame leaves out the game's own name, which the Judge wants after a command.
func (r *parser) withoutGame(words []string) []string {
	if name := spelling.Words(r.seat.game); len(words) >= len(name) && slices.EqualFunc(words[:len(name)], name, strings.EqualFold) {
		words = words[len(name):]
	}
	return slices.Clone(words)
}

// readHistory reads HISTORY, HISTORY ALL, HISTORY 3 or HISTORY OF TURN 3, each with any PAGE, and reports false for a sentence.
func (r *parser) readHistory(i int, words []string) bool {
	rest := slices.DeleteFunc(r.withoutGame(words[1:]), func(word string) bool {
		return slices.Contains([]string{"OF", "FOR", "TURN", "TURNS", "ALL", "PLEASE"}, strings.ToUpper(word))
	})
	rest, page, paged := command.CutPage(rest)
	if paged && page == 0 {
		r.refuseAlone(i, "HISTORY", "There is no such page. The first is PAGE 1.")
		return true
	}
	turn, err := strconv.Atoi(datedTurn.ReplaceAllString(strings.Join(rest, " "), "$1"))
	switch {
	case len(rest) > 0 && (err != nil || turn < 1):
		if !inCapitals(words[0]) && !strings.ContainsAny(strings.Join(rest, ""), "0123456789") {
			r.verdicts[i].Verdict = engine.Ignored
			return false
		}
		r.refuseAlone(i, "HISTORY", "Write HISTORY alone for the whole game, or with the number of one turn or year. PAGE and its number can follow.")
	case r.History != nil && (r.History.Turn != turn || r.History.Page != page):
		r.refuseAlone(i, "", "A letter can ask for only one HISTORY. Without a number, it gives every turn.")
	default:
		r.History = &templates.History{Turn: turn, Page: page}
	}
	return true
}
