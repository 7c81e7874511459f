package table

import (
	"fmt"

	"github.com/induna/induna/engine"
)

// play is one letter being carried out or, with no dice, tried. An order that is wrong changes
// nothing. Whether one is wrong must never depend on what an earlier order in the letter
// drew or rolled, so that a letter which passed its trial cannot fail once chance has been used.
type play struct {
	*Position
	box  *Box
	me   *Seat
	dice engine.Notary
	// strict is false only while an entry from before strictSince is replayed.
	strict bool

	// answered is true once the letter has given something that the table waits for. Remarks are for its receipt.
	answered bool
	remarks  []string
	// remark is what follows the colon in the present order.
	remark string
	// These are counted against a letter's limits.
	rolls, thrown, moved, opened, searched int
	// boards has what a search would find of each other seat's, by the key of its place.
	boards map[engine.Role]map[string][]string
}

func newPlay(position *Position, box *Box, role engine.Role, dice engine.Notary, strict bool) *play {
	position.News = nil
	for i := range position.Seats {
		position.Seats[i].settle()
	}
	for i := range position.Decks {
		settleCards(position.Decks[i].FaceUp)
	}
	return &play{Position: position, box: box, me: position.seat(role), dice: dice, strict: strict, boards: map[engine.Role]map[string][]string{}}
}

// settle makes what came of the last letter fit to be named in the next.
func (s *Seat) settle() {
	settleCards(s.Hand)
	for i := range s.Stacks {
		s.Stacks[i].unsettled = false
	}
}

func (p *play) trial() bool { return p.dice == nil }

// tell adds to the news.
func (p *play) tell(act Act) {
	act.Remark = p.remark
	p.remark = ""
	if act.By == engine.Public && p.me != nil {
		act.By = p.me.Role
	}
	p.News = append(p.News, act)
}

func (p *play) note(format string, args ...any) {
	p.remarks = append(p.remarks, fmt.Sprintf(format, args...))
}

// pledge binds the umpire to some lines. Kind starts its label.
func (p *play) pledge(kind string, lines ...string) engine.Pledge {
	p.Pledged++
	if p.trial() {
		return engine.Pledge{}
	}
	return p.dice.Pledge(fmt.Sprint(kind, " ", p.Pledged), lines)
}

// pick is a secret number below n. An open one would show where the hidden cards are not.
func (p *play) pick(n int) int {
	if p.trial() {
		return 0
	}
	return p.dice.Secret("cards").Roll(n) - 1
}
