package moderator

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/templates"
)

// request is everything that a seat's letter asks for.
type request struct {
	// typed is the letter with its keys taken out.
	typed                      []string
	trial, status, help, rules bool
	topics                     []string
	history                    *templates.History
	commands                   []club.Command
	// said is a draw offer, a refusal of one or a resignation.
	said   engine.ActKind
	press  []press
	orders engine.Reading
	// wrong and ignored hold lines of every kind, in the order typed.
	wrong   []engine.Line
	ignored []string
	// muddled is true if a wrong line casts doubt on others, as press that is left open does.
	muddled bool
	// unheeded is the part of wrong and ignored that is not among the typed lines.
	unheeded unheeded
	sending
}

func (r request) empty() bool {
	return !r.forSeat() && !r.help && !r.rules && len(r.commands)+len(r.wrong)+len(r.orders.With(engine.Query)) == 0
}

// forSeat is true of a letter that asks for something in its game that only the seat may have.
func (r request) forSeat() bool {
	return r.status || r.history != nil || r.said != "" || len(r.press)+len(r.orders.Orders()) > 0
}

// impersonal is true of a letter that asks only for what anyone may have.
func (r request) impersonal() bool {
	rest := r
	rest.help = false
	rest.rules = false
	return !r.empty() && rest.empty()
}

// reader sorts a letter's lines into commands, press and the game's orders.
type reader struct {
	request
	view engine.View
	company
	// verdicts has one entry for each piece. forGame lists those that the game is to judge.
	pieces   []spelling.Piece
	verdicts []engine.Line
	forGame  []int
	// deliveries counts each piece of press once for each of its readers.
	deliveries int
}

var keyLine = regexp.MustCompile(`(?i)^\W*(reply )?(key:? )?\W*key removed\W*$`)

// typedLines are a letter's with its keys taken out.
func typedLines(lines []string) (typed []string) {
	for _, line := range lines {
		line = mailer.StripKeys(line)
		if !keyLine.MatchString(line) {
			typed = append(typed, line)
		}
	}
	return typed
}

// mostExtraPieces bounds what a letter costs, since its game may be asked about each piece.
const mostExtraPieces = 1000

func readRequest(l mailer.Letter, view engine.View, c company) request {
	typed, strays, ours := withoutLooseQuotations(l, notation(view).Cut)
	r := &reader{view: view, company: c}
	r.trial = spelling.Mentions(spelling.Plain(subjectTag.ReplaceAllString(l.Subject, "")), "CHECK")
	r.read(typed, l.Name)
	r.ignored = append(r.ignored, ours...)
	r.heed(strays, l.Unread)
	return r.request
}

// read sorts the lines that a sender typed.
func (r *reader) read(typed []string, senderName string) {
	r.typed = typed
	cut := notation(r.view).Cut(r.typed)
	if len(cut) > len(r.typed)+mostExtraPieces {
		r.wrong = []engine.Line{{Text: r.typed[cut[len(cut)-1].Line], Verdict: engine.Wrong, Note: "This letter has too many semicolons and comments. Write one order to a line."}}
		r.muddled = true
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
		case r.relays && r.readSend(i):
		case !r.readCommand(i, words):
			i = r.readClubCommand(i)
		}
	}
	r.readOrders(spelling.Words(spelling.Plain(senderName)))
	r.refuseProse()
	for i, line := range r.verdicts {
		line.Text = r.pieces[i].Typed
		if line.Verdict == engine.Wrong {
			r.wrong = append(r.wrong, line)
		} else if line.Verdict == engine.Ignored && line.Text != "" && !keyLine.MatchString(line.Text) {
			r.ignored = append(r.ignored, line.Text)
		}
	}
}

// readClubCommand takes a command of the club's, or else leaves the piece for the game. It returns the last piece that it took.
func (r *reader) readClubCommand(i int) int {
	text := r.verdicts[i].Text
	pieces := []spelling.Piece{r.pieces[i]}
	pieces[0].Text = text
	if pieces[0].Kind == spelling.Free {
		pieces = r.pieces[i:]
	}
	c, taken := club.Recognise(pieces)
	// A game has first claim on its own words.
	if taken == 0 || !club.Meant(c, text) || r.gameTakes(text, c.ForMasters()) {
		r.forGame = append(r.forGame, i)
		return i
	}
	for n := range taken {
		r.accept(i + n)
	}
	r.commands = append(r.commands, c)
	return i + taken - 1
}

func (r *reader) gameTakes(text string, evenWrong bool) bool {
	verdict := r.view.Check([]string{text}).Lines[0].Verdict
	return verdict == engine.Accepted || verdict == engine.Query || evenWrong && verdict == engine.Wrong
}

func (r *reader) readOrders(senderName []string) {
	// A player called Glyn or Drew may sign anywhere without being taken for a slip.
	r.forGame = slices.DeleteFunc(r.forGame, func(i int) bool {
		text := r.verdicts[i].Text
		signed := !slices.ContainsFunc(spelling.Words(text), func(word string) bool { return !slices.Contains(senderName, word) })
		return signed && r.pieces[i].Kind == spelling.Phrase && r.view.Check([]string{text}).With(engine.Accepted) == nil
	})
	repeated := repeatedQueries(r.view)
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
	r.orders = r.view.Check(lines)
	for n, i := range r.forGame {
		r.verdicts[i] = r.orders.Lines[n]
		if r.verdicts[i].Verdict == engine.Ignored {
			r.catchMisspeltCommand(i)
		} else if r.said == engine.ActResign {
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

func (r *reader) accept(i int) { r.verdicts[i].Verdict = engine.Accepted }

func (r *reader) refuse(i int, suggestion, format string, args ...any) {
	r.setAside(i, suggestion, format, args...)
	r.muddled = true
}

// setAside refuses a line that has no bearing on how the others are read.
func (r *reader) setAside(i int, suggestion, format string, args ...any) {
	r.verdicts[i] = engine.Line{Verdict: engine.Wrong, Note: fmt.Sprintf(format, args...), Suggestion: suggestion}
}
