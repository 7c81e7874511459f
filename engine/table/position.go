package table

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Position is all that is on a table or, in a View, as much of it as one role knows.
// It keeps nothing that is finished with, so a long game costs no more than a short one.
type Position struct {
	// Turn rises each time that play goes round. Holder has the turn, and has Acted if they have done anything in it.
	Turn   int         `json:"turn"`
	Call   int         `json:"call"`
	Holder engine.Role `json:"holder"`
	Acted  bool        `json:"acted,omitempty"`

	Seats  []Seat  `json:"seats"`
	Decks  []Deck  `json:"decks,omitempty"`
	Rounds []Round `json:"rounds,omitempty"`
	// Options has the teams and the referee, if there are any.
	Options engine.Options `json:"options,omitzero"`
	// Rolled numbers the last roll, and Pledged the last seal or hidden card.
	Rolled  int `json:"rolled,omitempty"`
	Pledged int `json:"pledged,omitempty"`

	Proposal *Proposal      `json:"proposal,omitempty"`
	Result   *engine.Result `json:"result,omitempty"`
	// News is what was done at the last step.
	News []Act `json:"news,omitempty"`
}

// Seat is what one player has.
type Seat struct {
	Role engine.Role `json:"role"`
	Out  bool        `json:"out,omitempty"`
	// Letters counts those of theirs that were played.
	Letters int    `json:"letters,omitempty"`
	Hand    []Card `json:"hand,omitempty"`
	// Recent are the open rolls that can be rolled again, and Secrets the secret ones that can be proved.
	Recent   []Roll    `json:"recent,omitempty"`
	Secrets  []Roll    `json:"secrets,omitempty"`
	Seals    []Seal    `json:"seals,omitempty"`
	Counters []Counter `json:"counters,omitempty"`
	Stacks   []Stack   `json:"stacks,omitempty"`
	// Screened are their units that have screened a fake in this turn.
	Screened []string `json:"screened,omitempty"`
}

// seat returns a role's seat, or nil.
func (p *Position) seat(role engine.Role) *Seat {
	return find(p.Seats, func(s Seat) bool { return s.Role == role })
}

func find[T any](things []T, pick func(T) bool) *T {
	if i := slices.IndexFunc(things, pick); i >= 0 {
		return &things[i]
	}
	return nil
}

// playing lists the roles that are not out, but for some and for any referee.
func (p *Position) playing(but ...engine.Role) (roles []engine.Role) {
	for _, s := range p.Seats {
		if !s.Out && !p.isReferee(s.Role) && !slices.Contains(but, s.Role) {
			roles = append(roles, s.Role)
		}
	}
	return roles
}

// stillIn lists those of some roles that are not out, once each and in the order of their seats.
func (p *Position) stillIn(roles []engine.Role) []engine.Role {
	return slices.DeleteFunc(p.playing(), func(role engine.Role) bool { return !slices.Contains(roles, role) })
}

// knownTo lists what a role may know. Orders can be tried on the copy without harm to the original.
func (p *Position) knownTo(role engine.Role) Position {
	known := Position{
		Turn: p.Turn, Call: p.Call, Holder: p.Holder, Acted: p.Acted,
		Rolled: p.Rolled, Pledged: p.Pledged, Options: p.Options, Proposal: p.Proposal, Result: p.Result,
	}
	known.Rounds = append(known.Rounds, p.Rounds...)
	sight := p.sightOf(role)
	for _, s := range p.Seats {
		if p.isReferee(s.Role) && sight != engine.Umpire {
			s = Seat{Role: s.Role, Out: s.Out, Counters: s.Counters}
		}
		known.Seats = append(known.Seats, s.knownTo(sight, p.Options.Allied(s.Role, role)))
	}
	known.gatherAt(role)
	for _, d := range p.Decks {
		known.Decks = append(known.Decks, d.knownTo(sight))
	}
	for _, act := range p.News {
		if act.seenBy(sight) {
			known.News = append(known.News, act.knownTo(sight))
		}
	}
	return known
}

// knownTo returns a seat as a role knows it. An ally sees its cards and counters.
func (s Seat) knownTo(role engine.Role, ally bool) Seat {
	own := role == s.Role || role == engine.Umpire
	known := Seat{Role: s.Role, Out: s.Out, Letters: s.Letters}
	known.Hand = handKnownTo(s.Hand, role, own || ally)
	known.Counters = countersKnown(s.Counters, own || ally)
	known.Screened = append(known.Screened, s.Screened...)
	if own {
		known.Recent = append(known.Recent, s.Recent...)
	}
	for _, r := range s.Secrets {
		known.Secrets = append(known.Secrets, r.known(own))
	}
	for _, seal := range s.Seals {
		known.Seals = append(known.Seals, seal.known(own))
	}
	for _, stack := range s.Stacks {
		known.Stacks = append(known.Stacks, stack.known(own))
	}
	return known
}
