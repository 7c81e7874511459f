package moderator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// The commands that every game has.
var (
	commands = []string{"CHECK", "STATUS", "HISTORY", "HELP", "RULES", "DRAW", "RESIGN", "NODRAW"}
	sayings  = map[string]engine.ActKind{
		"DRAW": engine.ActOfferDraw, "OFFER DRAW": engine.ActOfferDraw, "ACCEPT DRAW": engine.ActOfferDraw,
		"NO DRAW": engine.ActRefuseDraw, "NODRAW": engine.ActRefuseDraw, "DRAW NO": engine.ActRefuseDraw,
		"REFUSE DRAW": engine.ActRefuseDraw, "DECLINE DRAW": engine.ActRefuseDraw, "RESIGN": engine.ActResign,
	}
)

func saying(words []string) engine.ActKind { return sayings[strings.ToUpper(strings.Join(words, " "))] }

var checkWord = regexp.MustCompile(`(?i)^\W*check(?:\b|_)[^\pL\pN]*`)

// isCommand reports whether words start as a command of every game does.
func isCommand(words []string) bool {
	return len(words) > 0 && (isPress(words) || isEndPress(words) || saying(words) != "" ||
		slices.Contains(commands, strings.ToUpper(words[0])))
}

// readCommand reports whether a line is, or starts like, a command of every game.
func (r *reader) readCommand(i int, words []string) bool {
	if len(words) == 0 {
		return false
	}
	first := strings.ToUpper(words[0])
	whole := strings.ToUpper(strings.Join(words, " "))
	text := r.pieces[i].Text
	topic, asksHelp := helpTopic(words)
	r.accept(i)
	switch kind := sayings[whole]; {
	case first == "CHECK":
		// What follows on the line is an order to try.
		r.trial, r.verdicts[i].Text = true, checkWord.ReplaceAllString(text, "")
		if len(words) > 1 {
			r.verdicts[i].Verdict = engine.Ignored
		}
		return len(words) == 1
	case whole == "STATUS", r.asksForList(words):
		r.status = true
	case first == "HISTORY":
		return r.readHistory(i, words)
	case asksHelp:
		r.help, r.topics = true, withTopic(r.topics, topic)
	case first == "RULES" && len(words) <= 2:
		r.rules = true
	case whole == "I RESIGN":
		r.refuse(i, "RESIGN", "A resignation cannot be taken back, so it must be that one word alone.")
	case kind != "" && strings.Contains(text, "?"):
		r.refuse(i, whole, "This can end the game, and cannot be taken back, so write it with no question mark.")
	case kind != "" && kind != engine.ActRefuseDraw && !r.inEarnest(i):
		r.refuse(i, whole, "This can end the game, and may not be meant in earnest. If it is, write it with nothing after it.")
	case kind != "" && kind != engine.ActResign && r.gameTakes(text, r.relays), first == "DRAW" && r.relays:
		// The game has its own way of agreeing a draw, or has cards to draw.
		r.verdicts[i].Verdict = engine.Ignored
		return false
	case kind != "" && r.said != "" && r.said != kind:
		r.refuse(i, "", "A letter can hold only one of DRAW, NO DRAW and RESIGN.")
	case kind != "":
		r.said = kind
	case isEndPress(words):
		r.refuse(i, "", "No press is open here. A long press starts with a line that ends at the colon.")
	case len(words) == 3 && saying(words[:2]) != "":
		meant := first + " " + strings.ToUpper(words[1])
		r.setAside(i, meant, "%s stands alone on its line.", meant)
	case slices.Contains(commands, first):
		r.setAside(i, first, "%s stands alone on its line.", first)
	default:
		r.verdicts[i].Verdict = engine.Ignored
		return false
	}
	return true
}

// asksForList reads the Judge's ways of asking for STATUS.
func (r *reader) asksForList(words []string) bool {
	rest := words[1:]
	if len(rest) > 0 && strings.EqualFold(rest[0], "FULL") {
		rest = rest[1:]
	}
	return spelling.Mentions(words[0], "LIST", "MAP") && len(r.withoutGame(rest)) == 0
}

// catchMisspeltCommand looks again at a line that the game ignored. A misspelt
// CHECK must not let the turn be played.
func (r *reader) catchMisspeltCommand(i int) {
	line := r.pieces[i].Text
	words := spelling.Words(line)
	if !r.trial && r.orders.Decides && spelling.Mentions(line, "CHECK") && spelling.Mentions(line, "ORDERS", "THESE", "THIS", "FIRST", "PLEASE") {
		r.refuse(i, "CHECK", "This may be asking for a check. To try orders without playing them, write CHECK on a line of its own.")
		return
	}
	if slip, ok := club.Misspelt(line, true); ok && len(words[0]) > len("JOIN") {
		r.verdicts[i] = slip
		return
	}
	if len(words) == 1 {
		meant, ok := spelling.Misspelt(words[0], commands, r.pieces[i].Line == len(r.typed)-1)
		// "Victory!" is no slip, and a HISTORY passed over does no harm.
		if ok && (meant != "HISTORY" || strings.EqualFold(words[0][:1], "H")) {
			r.refuse(i, meant, "%q is not a command.", words[0])
		}
		return
	}
	head, text, colon := strings.Cut(spelling.Plain(r.pieces[i].Typed), ":")
	words = spelling.Words(head)
	if !colon || len(words) == 0 {
		return
	}
	if _, near := spelling.Nearest(words[0], []string{"PRESS"}); near && len(words) <= 3 {
		r.refuse(i, strings.Join(append([]string{"PRESS"}, words[1:]...), " ")+":"+text, "%q is not a command.", words[0])
	}
}
