package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// gameWords show a line to be about the game, as the names of its parts do.
var gameWords = strings.Fields("card cards deck cup chit chits die dice d% random unseen dummy hand top")

// looksLikeOrder reports whether a line in small letters that starts with a verb is an order, and no mere greeting.
func (v *View) looksLikeOrder(w *words) bool {
	text := w.String()
	switch {
	case w.empty():
		return true
	case w.verb == "SEAL" || w.verb == "SEARCH":
		return w.colon || !spelling.Mentions(w.peek(), "of", "me", "for", "your", "and", "party", "high", "on", "away")
	case w.verb == "RESULT":
		return spelling.Mentions(text, "win", "wins", "won", "draw", "drawn", "void", "none", "no") && len(w.rest) <= 6
	case w.verb == "DONE" && spelling.Mentions(text, "over", "your", "turn"), w.verb == "PASS" && spelling.Mentions(text, "turn"):
		return true
	case (w.verb == "HIDE" || w.verb == "DUMMY") && spelling.Mentions(text, "at", "in"):
		return true
	case w.verb == "MOVE" && v.strict && spelling.Mentions(text, "to") && !spelling.Mentions(w.peek(), "to", "over", "on", "along"):
		return true
	case w.colon && len(w.rest) == 1, strings.ContainsAny(text, "0123456789"):
		return true
	case w.verb != "GIVE" && w.verb != "MOVE" && v.seat(engine.Role(strings.ToLower(w.rest[len(w.rest)-1]))) != nil:
		return true
	}
	return v.namesGamePart(w.rest[:min(len(w.rest), longestName)])
}

// namesGamePart reports whether some words hold the name of anything in the game, or are nearly one of the player's own.
func (v *View) namesGamePart(typed []string) bool {
	own := slices.Concat(
		namesOf(v.Decks, Deck.name), namesOf(v.Own().Hand, Card.name),
		namesOf(v.Own().Seals, Seal.name), namesOf(v.Own().Counters, Counter.name),
	)
	if v.names == nil {
		v.names = map[string]bool{}
		all := slices.Concat(own, gameWords, namesOf(v.Box.Charts, func(c Chart) string { return c.Name }))
		for _, d := range v.Decks {
			all = append(all, namesOf(d.FaceUp, Card.name)...)
		}
		for _, name := range all {
			v.names[nameKey(name)] = nameKey(name) != ""
		}
	}
	for from := range typed {
		for to := from + 1; to <= min(len(typed), from+8); to++ {
			if v.names[nameKey(strings.TrimRight(strings.Join(typed[from:to], " "), ","))] {
				return true
			}
		}
	}
	if len(typed) > 3 {
		return false
	}
	_, near := spelling.Nearest(strings.Join(typed, " "), own)
	return near
}

// checkUnknownVerb looks again at a line that starts with no verb. If it is thorough, it tries the
// correction of one in small letters.
func (v *View) checkUnknownVerb(text string, inCapitals, thorough bool) engine.Line {
	line := engine.Line{Text: text, Verdict: engine.Wrong}
	w := split(text)
	typed := w.verb
	alone := w.empty() && !w.colon
	_, rest, _ := strings.Cut(text, typed)
	verb, near := spelling.Nearest(typed, verbs)
	// Many names are a letter from a verb, as Don is from DONE.
	if alone && !inCapitals {
		_, near = spelling.Misspelt(typed, verbs, true)
		near = near && len(typed) == len(verb)
	}
	w.verb = verb
	switch {
	case closes(text) != "":
		line.Note = "Nothing is open here. For a text of several lines, write nothing after the colon of its first."
	case strayManner.MatchString(text), v.strict && inCapitals && strayPart.MatchString(text):
		line.Note = "This may be the end of the order above it, and must be on the same line."
	case diceWord.MatchString(typed):
		line.Note = "Dice are rolled only by an order that starts with ROLL."
		line.Suggestion = "ROLL " + text
	case near && inCapitals && slices.Contains(queries, verb):
		line.Note = verb + " stands alone on its line."
		line.Suggestion = verb
	case near && inCapitals,
		near && thorough && v.looksLikeOrder(w) && v.acceptsCorrection(w, verb+rest):
		line.Note = fmt.Sprintf("%q is not an order.", typed)
		line.Suggestion = verb + rest
	default:
		line.Verdict = engine.Ignored
	}
	return line
}

// acceptsCorrection is false where any words at all would be taken, as after MOVE in "Love to Mary".
func (v *View) acceptsCorrection(w *words, corrected string) bool {
	if w.verb == "MOVE" && !w.colon || !isOrderVerb(w.verb) {
		return false
	}
	return opensBlock(corrected) || v.Check([]string{corrected}).Lines[0].Verdict == engine.Accepted
}
