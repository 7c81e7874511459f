package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// sitDown adds the sender to an offer, with the side that they chose or bid for.
func (m *Meeting) sitDown(o *store.Offer, x *wish) error {
	switch {
	case o.Sides == store.ByBid && (!x.said[bidTerm] || x.Role == ""):
		return wrong("Sides go by sealed bid. Add the points that you would give for the side you want, such as BID 10 FOR %s.", x.about.Roles[0])
	case o.Sides != store.ByBid && x.said[bidTerm]:
		return wrong("The sides in this offer do not go by bidding.")
	case x.Role != "" && (o.Sides == store.ByLot || o.Sides == store.SplitMatch):
		return wrong("The sides in this offer are not chosen, so leave out %s.", x.Role)
	case x.Prefers != nil && o.Sides != store.ByChoice:
		return wrong("The sides in this offer are not chosen, so leave out PREFER.")
	case x.Role != "" && o.Anonymous && x.about.Roles != nil && o.Sides == store.ByChoice:
		// To be told that a side is taken would tell whose it is.
		x.Role, x.Prefers = "", store.Ranking{{x.Role}}
	case x.Role != "" && o.Sides == store.ByChoice && chosen(*o, x.Role):
		return wrong("Another player has chosen %s.", x.Role)
	}
	o.Takers = append(o.Takers, store.Taker{Member: m.from.ID, Role: x.Role, Bid: x.Bid, Prefers: x.Prefers})
	return nil
}

func chosen(o store.Offer, role engine.Role) bool {
	return slices.ContainsFunc(o.Takers, func(t store.Taker) bool { return t.Role == role })
}

// allot gives every taker a role, and returns any points that a bid has won.
func (m *Meeting) allot(o *store.Offer) (engine.Handicap, error) {
	lots, err := m.lots()
	if err != nil {
		return nil, err
	}
	var loser *store.Taker
	points := 0
	if a, b := &o.Takers[0], &o.Takers[1]; o.Sides == store.ByBid && a.Role == b.Role {
		loser = b
		points = max(a.Bid, b.Bid)
		if cmp.Or(cmp.Compare(a.Bid, b.Bid), 2*lots.IntN(2)-1) < 0 {
			loser = a
		}
		loser.Role = ""
	}
	free := slices.DeleteFunc(slices.Clone(m.about(o.Rules).Roles), func(role engine.Role) bool { return chosen(*o, role) })
	lots.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	if o.Sides == store.ByChoice {
		free = suit(free, m.rankings(*o), lots)
	}
	for i, t := range o.Takers {
		switch {
		case t.Role != "":
		case len(free) > 0:
			o.Takers[i].Role = free[0]
			free = free[1:]
		default:
			o.Takers[i].Role = m.ownRole(*o, t.Member)
		}
	}
	if points == 0 {
		return nil, nil
	}
	return engine.Handicap{loser.Role: points}, nil
}

// rankings are those of the takers who have not chosen a role.
func (m *Meeting) rankings(o store.Offer) (rankings []store.Ranking) {
	for _, t := range o.Takers {
		if t.Prefers == nil {
			t.Prefers = m.person(t.Member).Preferences[o.Rules]
		}
		if t.Role == "" {
			rankings = append(rankings, t.Prefers)
		}
	}
	return rankings
}

// ownRole names a seat in a game that has no roles of its own. Records keep it for good, so it is not the member's name.
func (m *Meeting) ownRole(o store.Offer, id store.MemberID) engine.Role {
	role := engine.Role(fmt.Sprint("player", id))
	for chosen(o, role) {
		role += "x"
	}
	return role
}

// playFilled comes after a letter's last command. If any could be refused for how the
// sides fell, its writer could search out a sealed bid, or draw lots until they won.
func (m *Meeting) playFilled() error {
	for _, number := range m.filled {
		o, err := m.Tx.Offer(number)
		if err == nil && len(o.Takers) == o.Seats && o.FirstLeg == "" {
			err = m.play(o)
		}
		if err != nil && !missing(err) {
			return err
		}
	}
	return nil
}

// play starts the game of an offer that is full.
func (m *Meeting) play(o store.Offer) error {
	bids := templates.Note{Kind: templates.NoteBids}
	for _, t := range o.Takers {
		bids.Lines = append(bids.Lines, fmt.Sprintf("%s: BID %d FOR %s", m.name(t.Member), t.Bid, t.Role))
	}
	handicap, err := m.allot(&o)
	if err != nil {
		return err
	}
	f := fixture(o, fmt.Sprint(o.Rules, "-", o.Number))
	f.Handicap = handicap
	switch {
	case o.Ladder:
		f.Name = fmt.Sprint("ladder-", o.Number)
		f.Event.Kind = store.LadderGame
	case o.Sides == store.SplitMatch:
		f.Name = f.Name + "a"
		f.Event.Kind = store.MatchGame
	}
	g, err := m.start(f)
	if err != nil {
		return err
	}
	switch {
	case o.Ladder:
		err = m.beginBout(o, g.Name)
	case o.Sides == store.ByBid:
		for role, points := range handicap {
			bids.Role = role
			bids.Number = points
		}
		m.announce(g, bids)
	case o.Sides == store.SplitMatch:
		// One event makes one letter to each, so the second game is an event of its own.
		m.announce(g, templates.Note{Kind: templates.NoteMatchBegun})
		o.FirstLeg, o.Takers[0].Role, o.Takers[1].Role = g.Name, o.Takers[1].Role, o.Takers[0].Role
		return errors.Join(m.Tx.PutOffer(o), m.Tx.SetTimer(offerAlarm(o, m.Now)))
	}
	return errors.Join(err, m.forgetOffer(o.Number))
}

func fixture(o store.Offer, name string) NewGame {
	f := NewGame{Name: name, GameSpec: o.GameSpec}
	for _, t := range o.Takers {
		f.Seats = append(f.Seats, store.Seat{Role: t.Role, Tenure: store.Tenure{Member: t.Member}})
	}
	return f
}

func (m *Meeting) playSecondLeg(o store.Offer) error {
	f := fixture(o, fmt.Sprint(o.Rules, "-", o.Number, "b"))
	f.Event = store.Event{Kind: store.MatchGame, Name: o.FirstLeg}
	first, errFirst := m.Games.Take(o.FirstLeg)
	second, err := m.start(f)
	if err = errors.Join(err, errFirst); err != nil {
		return err
	}
	first.Stored().Event.Name = second.Name
	first.Amend()
	m.announce(second, templates.Note{Kind: templates.NoteMatchBegun, Name: o.FirstLeg})
	return m.forgetOffer(o.Number)
}

// start begins a game under its name or, if that is taken, one like it.
func (m *Meeting) start(f NewGame) (*store.Game, error) {
	for base, n := f.Name, 2; m.Tx.HasGame(f.Name) || !record.PlainName.MatchString(f.Name); n++ {
		f.Name = fmt.Sprintf("%.34s-%d", spelling.Fold(base), n)
	}
	g, err := m.Games.Start(f)
	if err != nil {
		return nil, err
	}
	return g.Stored(), nil
}

// Begun tells the players of a new game who they are playing, and on what terms.
func (m *Meeting) Begun(g *store.Game) error {
	m.announce(g, templates.Note{Kind: templates.NoteBegun, Terms: new(shownTerms(g.Terms)), Players: m.players(*g)})
	return m.Tx.KeepTitle(g.Spec())
}

// players lists nobody while a game is anonymous.
func (m *Meeting) players(g store.Game) (players []templates.Seated) {
	if g.Masked() {
		return nil
	}
	for _, seat := range g.Seats {
		if !seat.Nobody {
			players = append(players, templates.Seated{Role: seat.Role, Name: cmp.Or(seat.Name, m.name(seat.Member))})
		}
	}
	return players
}
