package zuluwar

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine"
)

// zuluPlan works through a letter's Zulu orders on a copy of their army. Rule 6.2.
type zuluPlan struct {
	sc      *Scenario
	ground  ground
	zulus   zuluArmy
	markers []unitMove
	ibuthos []unitMove
	done    []string
	trails  []Trail
}

func (v *View) planZulu() *zuluPlan {
	units := make([]unitMove, len(v.zulus.Markers)+len(v.zulus.Ibuthos))
	p := &zuluPlan{
		sc: v.Scenario, zulus: v.zulus.clone(), markers: units[:len(v.zulus.Markers)], ibuthos: units[len(v.zulus.Markers):],
		ground: ground{Board: v.Scenario.Board, allowance: zuluAllowance, columns: v.Columns},
	}
	for marker, sq := range p.zulus.Markers {
		p.markers[marker].began = sq
	}
	for i := range p.ibuthos {
		p.ibuthos[i].began = p.zulus.squareOf(i)
	}
	return p
}

func (p *zuluPlan) add(verb verb, w *words) (string, *fault) {
	var note string
	var f *fault
	switch verb {
	case verbMove:
		note, f = p.move(w)
	case verbSplit:
		note, f = p.split(w)
	case verbTransfer:
		note, f = p.transfer(w)
	case verbMerge:
		note, f = p.merge(w)
	case verbRemove:
		note, f = p.remove(w)
	default:
		f = faultf("Only the British can give the order %s.", verb)
	}
	if f == nil {
		p.done = append(withCapacity(p.done, usualOrders), note)
	}
	return note, f
}

func (p *zuluPlan) name(marker int) string { return p.sc.impiNames.All()[marker] }

// party leaves out ibuthos that have moved like an earlier member, since they can go the same ways.
func (p *zuluPlan) party(marker int) party {
	members := []unitMove{p.markers[marker]}
	for i, r := range p.zulus.Ibuthos {
		if r.with(marker) && !slices.Contains(members, p.ibuthos[i]) {
			members = append(members, p.ibuthos[i])
		}
	}
	return party{at: p.zulus.Markers[marker], members: members}
}

// impi reads the name of a marker that is on the map.
func (p *zuluPlan) impi(w *words) (int, *fault) {
	if i, ok := p.sc.ibuthoNames.Exact(w.peek()); ok && len(p.sc.impiNames.Match(w.peek())) == 0 {
		name := p.sc.ibuthoNames.All()[i]
		holder := p.name(p.zulus.Ibuthos[i].Marker)
		if p.zulus.Ibuthos[i].Strength == 0 {
			return 0, faultf("%s has been destroyed.", name)
		}
		return 0, faultf("%s is an ibutho, and this order needs an impi. Name %s to mean the whole impi that it is with, "+
			"or first SPLIT a spare marker FROM %[2]s WITH %[1]s.", name, holder)
	}
	marker, f := w.name(&p.sc.impiNames, "impi")
	if f == nil && p.zulus.Markers[marker] == offMap {
		f = faultf("%s is a spare marker, not on the map. SPLIT it from an impi first.", p.name(marker))
	}
	return marker, f
}

func (p *zuluPlan) move(w *words) (string, *fault) {
	marker, f := p.impi(w)
	f = cmp.Or(f, w.expectOneUnit(&p.sc.impiNames))
	if f != nil {
		return "", f
	}
	r, f := w.route(p.sc, &p.ground, p.name(marker), p.party(marker))
	if f != nil {
		return "", f
	}
	return p.advance(marker, r), nil
}

// advance makes a legal move, and returns the order for it.
func (p *zuluPlan) advance(marker int, r route) string {
	trail := Trail{Impi: p.name(marker), From: p.zulus.Markers[marker], Path: slices.Clone(r.path()), Dummy: p.zulus.dummy(marker)}
	p.trails = append(withCapacity(p.trails, usualOrders/2), trail)
	p.zulus.Markers[marker] = r.end.at
	p.markers[marker] = p.ground.after(p.markers[marker], r.end)
	for i, regiment := range p.zulus.Ibuthos {
		if regiment.with(marker) {
			p.ibuthos[i] = p.ground.after(p.ibuthos[i], r.end)
		}
	}
	return moveOrder(trail.Impi, trail.Path)
}

// carryOut is a Zulu player turn, as far as any question. Rule 5.
func (p *zuluPlan) carryOut(s *state, dice engine.Dice) {
	s.Last.Before = s.Zulus.faceDown()
	s.Zulus = p.zulus
	s.Manoeuvres.Orders = p.done
	s.Manoeuvres.Trails = p.trails
	for _, trail := range p.trails {
		// Ruling 5: a dummy takes control of nothing.
		for _, sq := range trail.Path {
			if !trail.Dummy {
				s.enter(sq, Zulu)
			}
		}
	}
	// Ruling 5. The British are not told: they see markers only after the phase.
	for marker, sq := range s.Zulus.Markers {
		if sq != offMap && s.Columns.at(sq) && s.Zulus.dummy(marker) {
			s.Zulus.Markers[marker] = offMap
			s.Manoeuvres.Unmasked = append(s.Manoeuvres.Unmasked, p.name(marker))
		}
	}
	s.settleControl()
	s.recordSighting(Sighting{Kind: sawMarkers, Markers: s.Zulus.faceDown()})
	s.fightBattles(s.contested(), dice)
}

func (p *zuluPlan) routes(marker int) []route {
	if p.zulus.Markers[marker] == offMap {
		return nil
	}
	return p.ground.routes(p.party(marker))
}
