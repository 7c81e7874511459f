package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// These are the commands that every game has. A declaration is one that can end the game.
var (
	gameCommands = []string{"CHECK", "STATUS", "HISTORY", "HELP", "RULES", "DRAW", "RESIGN", "NODRAW"}
	declarations = map[string]engine.ActKind{
		"DRAW": engine.ActOfferDraw, "OFFER DRAW": engine.ActOfferDraw, "ACCEPT DRAW": engine.ActOfferDraw,
		"NO DRAW": engine.ActRefuseDraw, "NODRAW": engine.ActRefuseDraw, "DRAW NO": engine.ActRefuseDraw,
		"REFUSE DRAW": engine.ActRefuseDraw, "DECLINE DRAW": engine.ActRefuseDraw, "RESIGN": engine.ActResign,
	}
)

func declaration(words []string) engine.ActKind {
	return declarations[strings.ToUpper(strings.Join(words, " "))]
}

var checkWord = regexp.MustCompile(`(?i)^\W*check(?:\b|_)[^\pL\pN]*`)

// isCommand reports whether words start as a command of every game does.
func isCommand(words []string) bool {
	return len(words) > 0 && (isPress(words) || isEndPress(words) || declaration(words) != "" ||
		slices.Contains(gameCommands, strings.ToUpper(words[0])))
}

// readCommand reports whether a line is, or starts like, a command of every game.
func (r *parser) readCommand(i int, words []string) bool {
	if len(words) == 0 {
		return false
	}
	first := strings.ToUpper(words[0])
	whole := strings.ToUpper(strings.Join(words, " "))
	text := r.pieces[i].Text
	topic, asksHelp := command.HelpTopic(words)
	r.accept(i)
	switch kind := declarations[whole]; {
	case first == "CHECK":
		// What follows on the line is an order to try.
		r.Trial = true
		r.verdicts[i].Text = checkWord.ReplaceAllString(text, "")
		if len(words) > 1 {
			r.verdicts[i].Verdict = engine.Ignored
		}
		return len(words) == 1
	case whole == "STATUS", r.asksForList(words):
		r.Status = true
	case asksForHint(words):
		r.readHint(i)
	case first == "HISTORY":
		return r.readHistory(i, words)
	case asksHelp:
		r.Help = true
		r.Topics = withTopic(r.Topics, topic)
	case first == "RULES" && len(words) <= 2:
		r.Rules = true
	case whole == "I RESIGN":
		r.refuse(i, "RESIGN", "A resignation cannot be taken back, so it must be that one word alone.")
	case kind != "" && strings.Contains(text, "?"):
		r.refuse(i, whole, "This can end the game, and cannot be taken back, so write it with no question mark.")
	case kind != "" && kind != engine.ActRefuseDraw && !r.inEarnest(i):
		r.refuse(i, whole, "This can end the game, and may not be meant in earnest. If it is, write it with nothing after it.")
	case kind != "" && kind != engine.ActResign && r.gameTakes(text, r.seat.passesFiles), first == "DRAW" && r.seat.passesFiles:
		// The game has its own way of agreeing a draw, or has cards to draw.
		r.verdicts[i].Verdict = engine.Ignored
		return false
	case kind != "" && r.Said != "" && r.Said != kind:
		r.refuse(i, "", "A letter can hold only one of DRAW, NO DRAW and RESIGN.")
	case kind != "":
		r.Said = kind
	case isEndPress(words):
		r.refuse(i, "", "No press is open here. A long press starts with a line that ends at the colon.")
	case len(words) == 3 && declaration(words[:2]) != "":
		meant := first + " " + strings.ToUpper(words[1])
		r.refuseAlone(i, meant, "%s stands alone on its line.", meant)
	case slices.Contains(gameCommands, first):
		r.refuseAlone(i, first, "%s stands alone on its line.", first)
	default:
		r.verdicts[i].Verdict = engine.Ignored
		return false
	}
	return true
}

// asksForList reads the Judge's ways of asking for STATUS.
func (r *parser) asksForList(words []string) bool {
	rest := words[1:]
	if len(rest) > 0 && strings.EqualFold(rest[0], "FULL") {
		rest = rest[1:]
	}
	return spelling.Mentions(words[0], "LIST", "MAP") && len(r.withoutGame(rest)) == 0
}

// catchMisspeltCommand looks again at a line that the game ignored. A misspelt
// CHECK must not let the turn be played.
func (r *parser) catchMisspeltCommand(i int) {
	line := r.pieces[i].Text
	words := spelling.Words(line)
	asksForCheck := spelling.Mentions(line, "CHECK") && spelling.Mentions(line, "ORDERS", "THESE", "THIS", "FIRST", "PLEASE")
	if asksForCheck && r.Orders.Decides && !r.Trial {
		r.refuse(i, "CHECK", "This may be asking for a check. To try orders without playing them, write CHECK on a line of its own.")
		return
	}
	if typo, ok := command.Misspelt(line, true); ok && len(words[0]) > len("JOIN") {
		r.verdicts[i] = typo
		return
	}
	if len(words) == 1 {
		meant, ok := spelling.Misspelt(words[0], gameCommands, r.pieces[i].Line == len(r.Typed)-1)
		// "Victory!" is no typo, and a HISTORY passed over does no harm.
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

// withTopic keeps topics in order and without repeats. A bare HELP has none.
func withTopic(topics []string, topic string) []string {
	if i, found := slices.BinarySearch(topics, topic); !found && topic != "" {
		return slices.Insert(topics, i, topic)
	}
	return topics
}
