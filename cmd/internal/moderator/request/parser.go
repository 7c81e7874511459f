package request

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// parser sorts a letter's lines into commands, press and the game's orders.
type parser struct {
	ForGame
	seat Seat
	// verdicts has one entry for each piece. forGame lists those that the game is to judge.
	pieces   []spelling.Piece
	verdicts []engine.Line
	forGame  []int
	// deliveries counts each piece of press once for each of its readers.
	deliveries int
	// hintPiece is the one that asked for a Hint.
	hintPiece int
}

// mostExtraPieces bounds what a letter costs, since its game may be asked about each piece.
const mostExtraPieces = 1000

// readLines is ReadForGame for a letter's text alone.
func readLines(l message.Letter, seat Seat) ForGame {
	typed, strays, ours := withoutLooseQuotations(l, notation(seat.view).Cut)
	r := &parser{seat: seat}
	r.Trial = spelling.Mentions(spelling.Plain(withoutTags(l.Subject)), "CHECK")
	r.read(typed, l.Name)
	r.Ignored = append(r.Ignored, ours...)
	r.weighUnread(strays, l.Unread)
	return r.ForGame
}

// read sorts the lines that a sender typed.
func (r *parser) read(typed []string, senderName string) {
	r.Typed = typed
	cut := notation(r.seat.view).Cut(r.Typed)
	if len(cut) > len(r.Typed)+mostExtraPieces {
		last := r.Typed[cut[len(cut)-1].Line]
		r.addMistake(last, "This letter has too many semicolons and comments. Write one order to a line.")
		r.Muddled = true
		return
	}
	r.pieces = r.rejoinSentences(cut)
	r.verdicts = make([]engine.Line, len(r.pieces))
	for i := 0; i < len(r.pieces); i++ {
		p := r.pieces[i]
		r.verdicts[i].Text = p.Text
		head, _, _ := strings.Cut(p.Text, ":")
		switch words := spelling.Words(p.Text); {
		case p.Kind == spelling.Comment || r.verdicts[i].Verdict == engine.Wrong:
		case p.Kind == spelling.Doubtful:
			r.verdicts[i] = doubted(p)
		case p.Kind == spelling.Free && isPress(spelling.Words(head)):
			i = r.readPress(i)
		case p.Kind == spelling.Continued:
			r.forGame = append(r.forGame, i)
		case r.seat.passesFiles && r.readSend(i):
		case !r.readCommand(i, words):
			i = r.readClubCommand(i)
		}
	}
	r.readOrders(spelling.Words(spelling.Plain(senderName)))
	r.refuseProse()
	r.refuseHintWithOrders()
	for i, line := range r.verdicts {
		line.Text = r.pieces[i].Typed
		if line.Verdict == engine.Wrong {
			r.Wrong = append(r.Wrong, line)
		} else if line.Verdict == engine.Ignored && line.Text != "" && !keyLine.MatchString(line.Text) {
			r.Ignored = append(r.Ignored, line.Text)
		}
	}
}

// readClubCommand takes a command of the club's, or else leaves the piece for the game. It returns the last piece that it took.
func (r *parser) readClubCommand(i int) int {
	text := r.verdicts[i].Text
	pieces := []spelling.Piece{r.pieces[i]}
	pieces[0].Text = text
	if pieces[0].Kind == spelling.Free {
		pieces = r.pieces[i:]
	}
	c, taken := command.Recognise(pieces)
	// A game has first claim on its own words.
	if taken == 0 || !command.Meant(c, text) || r.gameTakes(text, c.ForMasters()) {
		r.forGame = append(r.forGame, i)
		return i
	}
	for n := range taken {
		r.accept(i + n)
	}
	r.Commands = append(r.Commands, c)
	return i + taken - 1
}

// gameTakes reports whether the game knows a phrase as a good order or query, or if evenWrong is set as a bad one.
func (r *parser) gameTakes(text string, evenWrong bool) bool {
	verdict := r.seat.view.Check([]string{text}).Lines[0].Verdict
	return verdict == engine.Accepted || verdict == engine.Query || evenWrong && verdict == engine.Wrong
}

// readOrders has the game judge all the pieces that are left for it.
func (r *parser) readOrders(senderName []string) {
	// A player called Glyn or Drew may sign anywhere without being taken for a misspelt order.
	r.forGame = slices.DeleteFunc(r.forGame, func(i int) bool {
		text := r.verdicts[i].Text
		signed := !slices.ContainsFunc(spelling.Words(text), func(word string) bool { return !slices.Contains(senderName, word) })
		return signed && r.pieces[i].Kind == spelling.Phrase && r.seat.view.Check([]string{text}).With(engine.Accepted) == nil
	})
	repeated := repeatedQueries(r.seat.view)
	r.forGame = slices.DeleteFunc(r.forGame, func(i int) bool {
		if r.pieces[i].Kind != spelling.Phrase || !repeated(r.verdicts[i].Text) {
			return false
		}
		r.accept(i)
		return true
	})
	var lines []string
	for _, i := range r.forGame {
		lines = append(lines, r.verdicts[i].Text)
	}
	r.Orders = r.seat.view.Check(lines)
	for n, i := range r.forGame {
		r.verdicts[i] = r.Orders.Lines[n]
		if r.verdicts[i].Verdict == engine.Ignored {
			r.catchMisspeltCommand(i)
		} else if r.Said == engine.ActResign {
			r.refuse(i, "", "This letter also says RESIGN. Send orders or a resignation, not both.")
		}
	}
	for _, i := range r.forGame {
		if p := r.pieces[i]; p.Kind == spelling.Free && r.verdicts[i].Verdict == engine.Accepted {
			verb := strings.ToUpper(spelling.Words(r.verdicts[i].Text)[0])
			r.refuseWrapped(i, "text", verb)
			r.refuseRunOn(i, verb)
		}
	}
}

// repeatedQueries returns a test for a letter's lines, in order, that picks those which put a query again.
func repeatedQueries(view engine.View) func(text string) bool {
	seen := map[string]bool{}
	isQuery := map[string]bool{}
	return func(text string) bool {
		line := strings.ToUpper(strings.Join(strings.Fields(text), " "))
		if !seen[line] {
			seen[line] = true
			return false
		}
		if _, checked := isQuery[line]; !checked {
			isQuery[line] = view.Check([]string{text}).With(engine.Query) != nil
		}
		return isQuery[line]
	}
}

func (r *parser) accept(i int) { r.verdicts[i].Verdict = engine.Accepted }

// refuse marks a piece as wrong, in a way that casts doubt on the rest of the letter.
func (r *parser) refuse(i int, suggestion, format string, args ...any) {
	r.refuseAlone(i, suggestion, format, args...)
	r.Muddled = true
}

// refuseAlone refuses a line that has no bearing on how the others are read.
func (r *parser) refuseAlone(i int, suggestion, format string, args ...any) {
	r.verdicts[i] = engine.Line{Verdict: engine.Wrong, Note: fmt.Sprintf(format, args...), Suggestion: suggestion}
}
