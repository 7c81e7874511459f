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

// Waiting says what the table is waiting for. It names no roles if a round was left complete by someone's going.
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
	for _, wait := range []Wait{{For: forChoice, Roles: choosers}, {For: forSeals, Roles: owing}} {
		if roles := p.stillIn(wait.Roles); len(roles) > 0 {
			return Wait{For: wait.For, Roles: roles}
		}
	}
	return Wait{For: forTurn, Roles: []engine.Role{p.Holder}}
}

// raiseCallIfNew allows the whole time again if something, or someone, is waited for that was not.
func (p *Position) raiseCallIfNew(before Wait) {
	wait := p.Waiting()
	isNew := func(r engine.Role) bool { return !slices.Contains(before.Roles, r) }
	if wait.For != before.For || slices.ContainsFunc(wait.Roles, isNew) {
		p.Call++
	}
}

func (p *Position) seatNumber(role engine.Role) int {
	return slices.IndexFunc(p.Seats, func(s Seat) bool { return s.Role == role })
}

// nextInPlay is the next role in play.
func (p *Position) nextInPlay(role engine.Role) engine.Role {
	return find(slices.Concat(p.Seats[p.seatNumber(role)+1:], p.Seats), func(s Seat) bool { return !s.Out && !p.isReferee(s.Role) }).Role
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

// turnOrders carries out one letter's open MOVE, DONE and RESULT.
type turnOrders struct {
	play *play
	me   *Seat
}

func (o *turnOrders) passTurn(to engine.Role) {
	// To play a whole turn without agreeing turns a result down.
	if o.play.Proposal != nil && !slices.Contains(o.play.Proposal.Agreed, o.play.Holder) && o.play.writer == o.play.Holder {
		o.play.Proposal = nil
	}
	from := o.play.Holder
	o.play.giveTurn(to)
	o.play.announce(Act{Deed: passed, Whom: []engine.Role{from, to}})
}

func (o *turnOrders) done(w *words) (string, error) {
	w.take("THE TURN", "TURN")
	next := o.play.seat(o.play.nextInPlay(o.me.Role))
	err := w.expectEnd()
	named := w.take("TO")
	if named {
		next, err = o.play.readOtherSeat(w.all())
	}
	switch {
	case err != nil:
		return "", err
	case o.play.isReferee(o.me.Role) && !named:
		return "", suggest(fmt.Sprint("DONE TO ", o.play.nextInPlay(o.play.Holder)), "A referee has no turn to end, and so must say who is to have it.")
	case o.play.Holder != o.me.Role && !o.play.isReferee(o.me.Role):
		return "", wrong("The turn is with %s at that point, so it is not yours to end. All other orders can be given at any time.",
			o.play.Holder)
	}
	o.play.answered = true
	o.passTurn(next.Role)
	return fmt.Sprint("DONE TO ", next.Role), nil
}

// move passes on the player's words to all.
func (o *turnOrders) move(w *words) (string, error) {
	text := w.text
	if err := checkOpenMove(w); o.play.strict && err != nil {
		return "", err
	}
	if !w.empty() && len(text) == 1 {
		text = []string{w.String() + ": " + text[0]}
	} else if !w.empty() {
		text = append([]string{w.String()}, text...)
	}
	if text == nil {
		return "", w.errUsage("MOVE: any text")
	}
	act := Act{Deed: moved}
	for _, line := range text {
		if head := (words{rest: strings.Fields(line)}); head.cutFirst("TO") != nil && o.me.counter(head.String()) != nil {
			return "", errHiddenInMove(head.String())
		}
		if err := checkOwnCounters(o.me, line); o.play.strict && err != nil {
			return "", err
		}
		act.Items = append(act.Items, Item{Text: line})
	}
	o.play.announce(act)
	return openMoveNote + spelling.Count(len(text), "line"), nil
}

const openMoveNote = "MOVE, of "

// isOpenMove tells a MOVE that all will read from that of a hidden counter, whose name cannot hold a comma.
func isOpenMove(line engine.Line) bool { return strings.HasPrefix(line.Note, openMoveNote) }
