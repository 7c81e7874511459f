package dipmap

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// journey is a move's two provinces.
type journey struct{ from, to *diplomacy.Place }

func ownJourney(o diplomacy.Order) journey   { return journey{o.Unit.At.Province(), o.To.Province()} }
func aidedJourney(o diplomacy.Order) journey { return journey{o.Aided.At.Province(), o.To.Province()} }

// traceOrders adds the lines: moves first, because supports end on them.
func (s *sceneBuilder) traceOrders() {
	arrows := map[journey]canvas.Path{}
	for i, r := range s.Orders {
		if r.Verb != diplomacy.Move {
			continue
		}
		l := s.move(i)
		s.lines = append(s.lines, l)
		if l.stroke != retreat {
			arrows[ownJourney(r.Order)] = l.path
		}
	}
	for i, r := range s.Orders {
		aids := r.Verb == diplomacy.Support && r.To != nil || r.Verb == diplomacy.Convoy
		if aids && s.Planned && !r.Failed() && !together(r.Aided.At, r.To) && arrows[aidedJourney(r.Order)] == nil {
			j := aidedJourney(r.Order)
			arrows[j] = trimmed(s.course(r.Aided.At, r.To, s.standing(r.Aided.At), s.standing(r.To), true), unitRadius, unitRadius)
			s.lines = append(s.lines, line{stroke: expected, path: arrows[j]})
		}
		if r.Verb == diplomacy.Support {
			s.lines = append(s.lines, s.support(i, arrows))
		}
	}
}

// origin is where an order's line starts.
func (s *sceneBuilder) origin(i int) canvas.Point {
	return s.spot(s.Orders[i].Unit.At, s.shownDislodged(i))
}

// standing is where the unit in a province is shown, whichever coast an order named.
func (s *sceneBuilder) standing(place *diplomacy.Place) canvas.Point {
	if p := s.occupant(place); p != nil {
		return p.at
	}
	return s.spot(place, false)
}

func (s *sceneBuilder) move(i int) line {
	r := s.Orders[i]
	l := line{stroke: march, ink: liveryOf(r.Unit.Power), failed: r.Failed()}
	if s.retreating(i) {
		l.stroke = retreat
	} else if r.ByConvoy {
		l.stroke = voyage
	}
	j := ownJourney(r.Order)
	to := s.standing(r.To)
	if r.To != r.To.Province() && (s.Planned || !r.Failed()) {
		to = s.spot(r.To, false)
	}
	l.path = s.course(r.Unit.At, r.To, s.origin(i), to, r.ByConvoy)
	opposite := slices.IndexFunc(s.Orders, func(other diplomacy.Result) bool {
		return other.Verb == diplomacy.Move && ownJourney(other.Order) == journey{j.to, j.from}
	})
	switch {
	case s.shownDislodged(i) && (opposite >= 0 || passes(l.path, s.standing(r.Unit.At), unitRadius)):
		// The loser gives way, and the victor keeps to the middle.
		l.path = alongside(s.origin(i), s.course(r.Unit.At, r.To, s.standing(r.Unit.At), to, r.ByConvoy))
	case opposite >= 0 && !s.shownDislodged(opposite):
		l.path = keptRight(l.path)
	}
	short := float64(unitRadius)
	if s.occupant(r.To) == nil {
		short /= 2
	}
	l.path = trimmed(l.path, 0, short)
	return l
}

// course is the way that a move goes: past the fleets that convoy it, if it may go by sea.
func (s *sceneBuilder) course(a, b *diplomacy.Place, from, to canvas.Point, bySea bool) canvas.Path {
	j := journey{a.Province(), b.Province()}
	var ordered, sound []*diplomacy.Place
	for _, r := range s.Orders {
		if water := r.Unit.At.Province(); bySea && r.Verb == diplomacy.Convoy && aidedJourney(r.Order) == j {
			ordered = append(ordered, water)
			if r.Dislodger == nil && !r.Failed() {
				sound = append(sound, water)
			}
		}
	}
	for _, seas := range [][]*diplomacy.Place{sound, ordered} {
		if chain := passage(j.from, j.to, seas); chain != nil {
			return s.voyage(a, b, from, to, chain)
		}
	}
	return s.route(a, b, from, to)
}

func (s *sceneBuilder) support(i int, arrows map[journey]canvas.Path) line {
	r := s.Orders[i]
	from := s.origin(i)
	l := line{stroke: supportToHold, ink: liveryOf(r.Unit.Power), failed: r.Failed()}
	if r.To == nil {
		l.path = s.route(r.Unit.At, r.Aided.At, from, s.holding(r.Aided.At))
		if slices.ContainsFunc(s.Orders, func(other diplomacy.Result) bool {
			return other.Verb == diplomacy.Support && other.To == nil &&
				together(other.Unit.At, r.Aided.At) && together(other.Aided.At, r.Unit.At)
		}) {
			// The ring stays on the unit.
			l.path = append(trimmed(keptRight(l.path), 0, holdRadius), l.end())
		}
		return l
	}
	l.stroke = supportToMove
	if arrow := arrows[aidedJourney(r.Order)]; arrow != nil {
		l.path = clearOf(s.standing(r.To), s.route(r.Unit.At, r.To, from, back(arrow, min(32, 0.6*arrow.Length()))))
	} else {
		l.path = trimmed(s.route(r.Unit.At, r.To, from, s.standing(r.To)), 0, unitRadius)
	}
	return l
}

// holding is where the unit that began in a province is shown.
func (s *sceneBuilder) holding(place *diplomacy.Place) canvas.Point {
	if i := slices.IndexFunc(s.Orders, func(r diplomacy.Result) bool { return together(r.Unit.At, place) }); i >= 0 {
		return s.origin(i)
	}
	return s.standing(place)
}
