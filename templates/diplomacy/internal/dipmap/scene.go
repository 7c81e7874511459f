package dipmap

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// scene is a chart turned into things to draw.
type scene struct {
	pieces []piece
	lines  []line
}

// sceneBuilder works out a scene.
type sceneBuilder struct {
	Chart
	scene
	*geography
}

func newScene(g *geography, c Chart) scene {
	s := sceneBuilder{Chart: c, geography: g}
	s.Orders = slices.DeleteFunc(slices.Clone(c.Orders), func(r diplomacy.Result) bool { return !drawable(r.Order) })
	for _, u := range c.Units {
		s.add(piece{Unit: u})
	}
	for _, u := range c.Dislodged {
		s.add(piece{Unit: u, aside: true, dislodged: true})
	}
	for i := range s.Orders {
		s.markUnit(i)
	}
	s.traceOrders()
	slices.SortStableFunc(s.pieces, func(a, b piece) int { return cmp.Compare(a.layer(), b.layer()) })
	slices.SortStableFunc(s.lines, func(a, b line) int { return cmp.Compare(a.stroke, b.stroke) })
	return s.scene
}

// drawable reports whether an order names the places that its mark needs.
func drawable(o diplomacy.Order) bool {
	if o.Unit.At == nil {
		return false
	}
	switch o.Verb {
	case diplomacy.Move:
		return o.To != nil && !together(o.To, o.Unit.At)
	case diplomacy.Support:
		elsewhere := func(p *diplomacy.Place) bool { return p != nil && !together(p, o.Unit.At) }
		return elsewhere(o.Aided.At) && (o.To == nil || elsewhere(o.To))
	case diplomacy.Convoy:
		return o.Aided.At != nil && o.To != nil
	}
	return true
}

func together(a, b *diplomacy.Place) bool { return a.Province() == b.Province() }

func (s *sceneBuilder) add(p piece) {
	if p.At != nil {
		p.at = s.spot(p.At, p.aside)
		s.pieces = append(s.pieces, p)
	}
}

func (g *geography) spot(p *diplomacy.Place, aside bool) canvas.Point {
	if aside {
		return g.stations[p.Index()].aside
	}
	return g.stations[p.Index()].unit
}

// find returns the piece that shows a unit, or nil.
func (s *sceneBuilder) find(u diplomacy.Unit, aside bool) *piece {
	for i, p := range s.pieces {
		if p.Power == u.Power && together(p.At, u.At) && p.aside == aside {
			return &s.pieces[i]
		}
	}
	return nil
}

// occupant returns the piece that holds a province, or nil.
func (s *sceneBuilder) occupant(place *diplomacy.Place) *piece {
	for i, p := range s.pieces {
		if together(p.At, place) && !p.aside {
			return &s.pieces[i]
		}
	}
	return nil
}

// retreating reports whether an order is for a unit that had already been driven out.
func (s *sceneBuilder) retreating(i int) bool {
	r := s.Orders[i]
	if s.Planned {
		return s.find(r.Unit, true) != nil
	}
	// Only a retreat destroys a unit without a dislodger.
	destroyedInRetreat := r.Destroyed && !r.Dislodged()
	if r.Verb == diplomacy.Move && (s.Retreats || destroyedInRetreat) {
		return true
	}
	return slices.ContainsFunc(s.Orders[:i], func(earlier diplomacy.Result) bool {
		return earlier.Dislodged() && earlier.Unit.Power == r.Unit.Power && together(earlier.Unit.At, r.Unit.At)
	})
}

// shownDislodged reports whether an order's unit is shown beside its place.
func (s *sceneBuilder) shownDislodged(i int) bool {
	return s.Orders[i].Dislodged() || s.retreating(i)
}

// markUnit shows what an order does to its own unit.
func (s *sceneBuilder) markUnit(i int) {
	r := s.Orders[i]
	aside := s.shownDislodged(i)
	switch {
	case r.Destroyed || r.Verb == diplomacy.Disband && !r.Failed():
		// A unit that has gone makes way for any that stands there now.
		taken := slices.ContainsFunc(s.Units, func(u diplomacy.Unit) bool { return together(u.At, r.Unit.At) })
		s.ensure(r.Unit, aside || taken && !s.Planned).struck = true
	case r.Verb == diplomacy.Build && !r.Failed():
		s.ensure(r.Unit, false).built = true
	case r.Verb == diplomacy.Convoy && !aside:
		if p := s.find(r.Unit, false); p != nil {
			p.convoying = true
			p.failed = r.Failed()
		}
	}
}

// ensure returns the piece for a unit, adding one that has gone or is yet to come.
func (s *sceneBuilder) ensure(u diplomacy.Unit, aside bool) *piece {
	if s.find(u, aside) == nil {
		s.add(piece{Unit: u, aside: aside})
	}
	return s.find(u, aside)
}
