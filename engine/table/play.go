package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// play is what all the orders of one letter share, as it is carried out or, with no dice, given a dry run.
// An order that is wrong changes nothing.
type play struct {
	*Position
	// me is the writer's seat. It is nil when the umpire acts because time has run out.
	me *Seat
	// writer is the role whose letter it is. It differs from that of me while a referee acts for a player.
	writer engine.Role
	dice   engine.Notary
	// strict is false only while an entry from before strictSince is replayed.
	strict bool

	// answered is true once the letter has given something that the table waits for.
	answered bool
	// receipt has sentences for the letter's writer alone.
	receipt []string
	// remark is what follows the colon in the present order.
	remark string
	// moved counts the cards and sealed lines handled so far, against mostMoved.
	moved int
}

func newPlay(position *Position, role engine.Role, dice engine.Notary, strict bool) *play {
	position.News = nil
	position.gatherAt(role)
	for i := range position.Seats {
		position.Seats[i].settle()
	}
	for i := range position.Decks {
		settleCards(position.Decks[i].FaceUp)
	}
	return &play{Position: position, me: position.seat(role), writer: role, dice: dice, strict: strict}
}

// settle makes what came of the last letter fit to be named in the next.
func (s *Seat) settle() {
	settleCards(s.Hand)
	for i := range s.Stacks {
		s.Stacks[i].unsettled = false
	}
}

func (p *play) isDryRun() bool { return p.dice == nil }

// announce adds an act to the news, with the present order's remark.
func (p *play) announce(act Act) {
	act.Remark = p.remark
	p.remark = ""
	act.By = cmp.Or(act.By, p.writer)
	if p.isReferee(p.writer) {
		p.conceal(&act)
	}
	p.News = append(p.News, act)
}

// tellWriter adds a sentence to the letter's receipt.
func (p *play) tellWriter(format string, args ...any) {
	p.receipt = append(p.receipt, fmt.Sprintf(format, args...))
}

// pledge publishes a digest that binds the umpire to some lines. Its label starts with the kind of thing that they
// are.
func (p *play) pledge(kind string, lines ...string) engine.Pledge {
	p.Pledged++
	if p.isDryRun() {
		return engine.Pledge{}
	}
	return p.dice.Pledge(fmt.Sprint(kind, " ", p.Pledged), lines)
}

// mostMoved is how many cards one letter can handle.
const mostMoved = 1000

// checkMoveLimit refuses an order that would handle too many cards for one letter.
func (p *play) checkMoveLimit(cards int) error {
	if p.moved+cards > mostMoved {
		return wrong("A letter can move or show %d cards in all.", mostMoved)
	}
	return nil
}

// readOtherSeat reads the name of another seat that is in play.
func (p *play) readOtherSeat(typed string) (*Seat, error) {
	role := typedRole(typed)
	if !slices.Contains(p.playing(p.me.Role), role) {
		return nil, wrong("%q is not another seat in play. Those are: %s.", typed, engine.JoinRoles(p.playing(p.me.Role)))
	}
	return p.seat(role), nil
}

// readRoles reads a list of seats, or ALL, and returns them in the order of play.
func (p *play) readRoles(w *words) (roles []engine.Role, err error) {
	typed := strings.Fields(strings.ToLower(strings.ReplaceAll(w.all(), ",", " ")))
	everyone := false
	for _, word := range typed {
		switch {
		case slices.Contains(p.playing(), engine.Role(word)):
		case word == "me":
			typed = append(typed, string(p.me.Role))
		case slices.Contains([]string{"all", "each", "everyone", "everybody"}, word):
			everyone = true
		case word != "and":
			return nil, wrong("%q is not a seat in play. Those are: %s.", word, engine.JoinRoles(p.playing()))
		}
	}
	roles = slices.DeleteFunc(p.playing(), func(r engine.Role) bool { return !everyone && !slices.Contains(typed, string(r)) })
	if len(roles) == 0 {
		return nil, wrong("Name a seat, or write ALL.")
	}
	return roles, nil
}
