package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Wait is what a table's clock runs for, and on whom.
type Wait struct {
	For   Need
	Roles []engine.Role
}

// Need is something that a table can wait for.
type Need string

// A choice of fakes comes before seals, and seals before the turn, whose holder may be waiting for either.
const (
	forChoice Need = "choice"
	forSeals  Need = "seals"
	forTurn   Need = "turn"
)

// Waiting has no roles if a round was left complete by someone's going.
func (p *Position) Waiting() Wait {
	var choosers, owing []engine.Role
	for _, seat := range p.Seats {
		for _, stack := range seat.Stacks {
			choosers = append(choosers, stack.Chooser)
		}
	}
	for _, r := range p.Rounds {
		roles := p.Owing(r)
		if len(roles) == 0 {
			return Wait{For: forSeals}
		}
		owing = append(owing, roles...)
	}
	for _, wait := range []Wait{{forChoice, choosers}, {forSeals, owing}} {
		if roles := p.stillIn(wait.Roles); len(roles) > 0 {
			return Wait{wait.For, roles}
		}
	}
	return Wait{forTurn, []engine.Role{p.Holder}}
}

// callIfNew allows the whole time again if something, or someone, is waited for that was not.
func (p *Position) callIfNew(before Wait) {
	if wait := p.Waiting(); wait.For != before.For || slices.ContainsFunc(wait.Roles, func(r engine.Role) bool { return !slices.Contains(before.Roles, r) }) {
		p.Call++
	}
}

func (p *Position) seatNumber(role engine.Role) int {
	return slices.IndexFunc(p.Seats, func(s Seat) bool { return s.Role == role })
}

// after is the next role in play.
func (p *Position) after(role engine.Role) engine.Role {
	return find(slices.Concat(p.Seats[p.seatNumber(role)+1:], p.Seats), func(s Seat) bool { return !s.Out }).Role
}

func (p *Position) giveTurn(to engine.Role) {
	if p.seatNumber(to) <= p.seatNumber(p.Holder) {
		p.Turn++
	}
	p.Holder = to
	p.Acted = false
	for i := range p.Seats {
		p.Seats[i].Screened = nil
	}
}

func (p *play) passTurn(to engine.Role) {
	// To play a whole turn without agreeing turns a result down.
	if p.Proposal != nil && !slices.Contains(p.Proposal.Agreed, p.Holder) && p.me != nil {
		p.Proposal = nil
	}
	from := p.Holder
	p.giveTurn(to)
	p.tell(Act{Deed: passed, Whom: []engine.Role{from, to}})
}

func (p *play) done(w *words) (string, error) {
	w.take("THE TURN", "TURN")
	next := p.seat(p.after(p.me.Role))
	err := w.end()
	if w.take("TO") {
		next, err = p.other(w.all())
	}
	if err != nil {
		return "", err
	} else if p.Holder != p.me.Role {
		return "", wrong("The turn is with %s at that point, so it is not yours to end. All other orders can be given at any time.", p.Holder)
	}
	p.answered = true
	p.passTurn(next.Role)
	return fmt.Sprint("DONE TO ", next.Role), nil
}

// move passes on the player's words, unless they are for a hidden counter.
func (p *play) move(w *words) (string, error) {
	text := w.text
	if !w.empty() && len(w.text) <= 1 && len(p.me.Counters) > 0 {
		if rest := *w; w.colon || rest.cut("AT", "IN", "TO") == nil {
			return "", wrong("You have hidden counters, so this might give one away. Write MOVE Hornet TO B5 for one of those, or a colon straight after MOVE for words that all will read.")
		}
		return p.hide(w)
	}
	if err := checkOpenMove(w); p.strict && err != nil {
		return "", err
	}
	if !w.empty() && len(text) == 1 {
		text = []string{w.String() + ": " + text[0]}
	} else if !w.empty() {
		text = append([]string{w.String()}, text...)
	}
	if text == nil {
		return "", w.lacks("MOVE: any text")
	}
	act := Act{Deed: moved}
	for _, line := range text {
		if head := (words{rest: strings.Fields(line)}); head.cutFirst("TO") != nil && p.me.counter(head.String()) != nil {
			return "", errHiddenInMove(head.String())
		}
		if err := p.checkOwnCounters(line); p.strict && err != nil {
			return "", err
		}
		act.Items = append(act.Items, Item{Text: line})
	}
	p.tell(act)
	return openMoveNote + spelling.Count(len(text), "line"), nil
}

const openMoveNote = "MOVE, of "

// isOpenMove tells a MOVE that all will read from that of a hidden counter, whose name cannot hold a comma.
func isOpenMove(line engine.Line) bool { return strings.HasPrefix(line.Note, openMoveNote) }
