package table

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// An order returns itself as understood, in the umpire's words alone.
type order func(*play, *words) (note string, err error)

var orders = map[string]order{
	"ROLL": (*play).roll, "REROLL": (*play).reroll, "PROVE": (*play).prove,
	"DECK": (*play).makeDeck, "CUP": (*play).makeDeck, "SHUFFLE": (*play).shuffle, "RESHUFFLE": (*play).reshuffle, "REFILL": (*play).reshuffle,
	"DEAL": (*play).deal, "DRAW": (*play).draw, "LOOK": (*play).look, "PEEK": (*play).look,
	"FLIP": (*play).flip, "PLAY": (*play).playCards, "LAY": (*play).playCards, "DISCARD": (*play).discard, "RETURN": (*play).putBack,
	"GIVE": (*play).give, "SHOW": (*play).show, "TAKE": (*play).take,
	"SEAL": (*play).seal, "BID": (*play).bid, "REVEAL": (*play).reveal, "OPEN": (*play).reveal, "SCRAP": (*play).scrap,
	"HIDE": (*play).hide, "DUMMY": (*play).hide, "REMOVE": (*play).remove, "SEARCH": (*play).search,
	"FAKE": (*play).fake, "RESOLVE": (*play).resolve, "CONTACT": (*play).contact, "RECON": (*play).recon, "CHOOSE": (*play).choose,
	"MOVE": (*play).move, "DONE": (*play).done, "PASS": (*play).done, "RESULT": (*play).result,
}

var (
	queries = []string{"BOX", "HAND"}
	// secretVerbs start orders that may name a secret.
	secretVerbs = strings.Fields("SEAL BID HIDE DUMMY REMOVE FAKE GIVE SHOW RETURN DISCARD")
	verbs       = slices.Concat(slices.Sorted(maps.Keys(orders)), queries)
)

// paraphrases are other ways to start an order, in order of trying.
var paraphrases = [][2]string{
	{"SECRET ROLL", "ROLL SECRET"}, {"RE ROLL", "REROLL"}, {"END TURN", "DONE"}, {"END MY TURN", "DONE"}, {"END OF TURN", "DONE"}, {"PUT BACK", "RETURN"},
	{"OFFER DRAW", "RESULT DRAW"}, {"ACCEPT DRAW", "RESULT DRAW"},
	{"NO DRAW", "RESULT NONE"}, {"DRAW NO", "RESULT NONE"}, {"REFUSE DRAW", "RESULT NONE"}, {"DECLINE DRAW", "RESULT NONE"},
}

// parse splits a line, and gives its verb in capitals. Shouted is true if it was typed so.
func parse(line string) (w *words, shouted bool) {
	w = split(line)
	shouted = w.verb == strings.ToUpper(w.verb) && len(w.verb) > 1
	for _, pair := range paraphrases {
		if whole := (words{rest: append([]string{w.verb}, w.rest...)}); strings.EqualFold(w.verb[:min(2, len(w.verb))], pair[0][:2]) && whole.take(pair[0]) {
			meant := strings.Fields(pair[1])
			w.verb, w.rest = meant[0], append(meant[1:], whole.rest...)
			break
		}
	}
	w.verb = strings.ToUpper(w.verb)
	return w, shouted
}

// mostOrders keeps one letter's news readable, and its cost small.
const mostOrders = 200

func (p *play) read(lines []string) engine.Reading {
	given := 0
	p.reading.Interim = true
	for i := 0; i < len(lines); i++ {
		w, shouted := parse(lines[i])
		below := lines[i+1 : i+1+blockLength(lines[i], lines[i+1:])]
		line := engine.Line{Text: lines[i]}
		switch {
		case slices.Contains(queries, w.verb) && w.empty() && !w.colon:
			line.Verdict, line.Note = engine.Query, w.verb
		case p.me == nil:
		case orders[w.verb] == nil:
			line = p.misspelt(lines[i], shouted)
		case given == mostOrders:
			line.Verdict, line.Note = engine.Wrong, "A letter can hold 200 orders, and this is one too many."
		default:
			line = p.try(lines[i], below)
		}
		// "Please seal the attached" is no order, but its file must not go to all.
		p.reading.Lodges = p.reading.Lodges || line.Verdict != engine.Accepted && mentions(line.Text, "seal", "sealed", "secret", "hidden")
		if p.reading.Lines = append(p.reading.Lines, line); line.Verdict == engine.Accepted {
			given++
		}
		for _, text := range below {
			p.reading.Lines, i = append(p.reading.Lines, engine.Line{Text: text, Verdict: min(line.Verdict, engine.Accepted)}), i+1
		}
	}
	p.reading.Decides = p.reading.Orders() != nil
	return p.reading
}

// try carries out one order. If it is wrong, and reads as a sentence that only starts like one, it is ignored.
func (p *play) try(text string, below []string) engine.Line {
	w, shouted := parse(text)
	meant := !p.trial() || shouted || len(below) > 0 || p.concerns(w)
	if !meant && prose(w) {
		return engine.Line{Text: text}
	}
	secret := slices.Contains(secretVerbs, w.verb) || w.verb == "MOVE" && !w.empty() && len(p.me.Counters) > 0
	note, err := p.obey(w, text, below)
	p.reading.Secret = p.reading.Secret || secret && (meant || err == nil)
	if slip, ok := errors.AsType[*mistake](err); ok && meant {
		return engine.Line{Text: text, Verdict: engine.Wrong, Note: slip.reason, Suggestion: slip.suggestion}
	} else if ok {
		return engine.Line{Text: text}
	}
	return engine.Line{Text: text, Verdict: engine.Accepted, Note: note}
}

func (p *play) obey(w *words, text string, below []string) (note string, err error) {
	if p.Result != nil {
		return "", wrong("The game ends with the result that is agreed above this, so put that last.")
	}
	if opensBlock(text) {
		if w.text, err = block(w.verb, below); err != nil {
			return "", err
		}
	}
	if p.remark = ""; !slices.Contains(textVerbs, w.verb) && w.verb != "BID" {
		p.remark = strings.Join(w.text, "")
	}
	if strayManner.MatchString(p.remark) {
		return "", wrong("All would read %q as a remark. If it says how the order is to be done, leave out the colon.", p.remark)
	}
	return orders[w.verb](p, w)
}

// strayManner, parted from its order, would leave that to be done in the open.
var strayManner = regexp.MustCompile(`(?i)^\W*(face.?down|unseen|secret|secretly|in secret)\W*$`)

// prose is true of what would be obeyed whatever its words were, and so must be in capitals or plainly about the game.
func prose(w *words) bool { return w.verb == "MOVE" || w.verb == "SEARCH" }

// concerns reports whether a line in small letters is about the game, and so is no mere greeting.
func (p *play) concerns(w *words) bool {
	switch {
	case w.empty():
		return true
	case w.verb == "SEAL" || w.verb == "SEARCH":
		return w.colon || !mentions(w.peek(), "of", "me", "for", "your", "and", "party", "high", "on", "away")
	case w.verb == "RESULT":
		return mentions(w.String(), "win", "wins", "won", "draw", "void") && len(w.rest) <= 6
	case w.verb == "DONE" && mentions(w.String(), "over", "your"), w.colon && len(w.rest) == 1:
		return true
	case w.verb == "TAKE" && p.Seat(engine.Role(strings.ToLower(w.rest[len(w.rest)-1]))) != nil:
		return true
	}
	names := slices.Concat(named(p.Decks, func(d Deck) string { return d.Name }), named(p.box.Charts, func(c Chart) string { return c.Name }),
		named(p.me.Hand, Card.name), named(p.me.Seals, Seal.name), named(p.me.Counters, Counter.name))
	text := spaced(w.String())
	if strings.ContainsAny(text, "0123456789") || p.box.hasPlace(w.String()) {
		return true
	}
	_, near := spelling.Nearest(w.String(), names)
	return near || slices.ContainsFunc(append(names, gameWords...), func(name string) bool { return name != "" && strings.Contains(text, spaced(name)) })
}

var gameWords = strings.Fields("card cards deck cup chit chits die dice random unseen dummy wins draw")

func spaced(text string) string {
	return strings.ToLower(" " + strings.Join(spelling.Words(text), " ") + " ")
}

// misspelt looks again at a line that starts with no verb.
func (p *play) misspelt(text string, shouted bool) engine.Line {
	line := engine.Line{Text: text, Verdict: engine.Wrong}
	w := split(text)
	_, rest, _ := strings.Cut(text, w.verb)
	verb, near := spelling.Misspelt(w.verb, verbs, true)
	if !w.empty() || w.colon {
		verb, near = spelling.Nearest(w.verb, verbs)
	}
	// Many names are a letter short of a verb, as Don is of DONE.
	signature := w.empty() && !w.colon && !shouted && len(w.verb) != len(verb)
	w.verb = verb
	switch closed := closes(text); {
	case closed != "":
		line.Note = "Nothing is open here. For a text of several lines, write nothing after the colon of its first."
	case strayManner.MatchString(text):
		line.Note = "This may be the end of the order above it, and must be on the same line."
	case diceWord.MatchString(split(text).verb):
		line.Note, line.Suggestion = "Dice are rolled only by an order that starts with ROLL.", "ROLL "+text
	case near && shouted && slices.Contains(queries, verb):
		line.Note, line.Suggestion = verb+" stands alone on its line.", verb
	case near && !signature && (shouted || len(text) > len("ok") && p.concerns(w) && p.wouldTake(verb+rest)):
		line.Note, line.Suggestion = "\""+split(text).verb+"\" is not an order.", verb+rest
	default:
		line.Verdict = engine.Ignored
	}
	return line
}

// wouldTake tries a correction. If that changes the position, the letter is refused anyway.
func (p *play) wouldTake(text string) bool {
	w, _ := parse(text)
	if orders[w.verb] == nil || prose(w) && !w.colon && len(w.rest) > 1 {
		return false
	}
	_, err := p.obey(w, text, []string{"text", "END " + cmp.Or(w.verb, "SEAL")})
	return err == nil
}
