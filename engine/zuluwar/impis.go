package zuluwar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// zuluPlan works through a letter's Zulu orders on a copy of the host. Rule 6.2.
type zuluPlan struct {
	sc      *Scenario
	ground  ground
	host    host
	markers []legs
	ibuthos []legs
	done    []string
	trails  []Trail
}

func (v *View) planZulu() *zuluPlan {
	units := make([]legs, len(v.host.Markers)+len(v.host.Ibuthos))
	p := &zuluPlan{
		sc: v.Scenario, host: v.host.clone(), markers: units[:len(v.host.Markers)], ibuthos: units[len(v.host.Markers):],
		ground: ground{Board: v.Scenario.Board, allowance: zuluAllowance, columns: v.Columns},
	}
	for marker, sq := range p.host.Markers {
		p.markers[marker].began = sq
	}
	for i := range p.ibuthos {
		p.ibuthos[i].began = p.host.squareOf(i)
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
		p.done = append(withRoom(p.done, usualOrders), note)
	}
	return note, f
}

func (p *zuluPlan) name(marker int) string { return p.sc.impiNames.All()[marker] }

// party leaves out ibuthos that have moved like an earlier member, since they can go the same ways.
func (p *zuluPlan) party(marker int) party {
	members := []legs{p.markers[marker]}
	for i, r := range p.host.Ibuthos {
		if r.with(marker) && !slices.Contains(members, p.ibuthos[i]) {
			members = append(members, p.ibuthos[i])
		}
	}
	return party{p.host.Markers[marker], members}
}

// impi reads the name of a marker that is on the map.
func (p *zuluPlan) impi(w *words) (int, *fault) {
	if i, ok := p.sc.ibuthoNames.Exact(w.peek()); ok && len(p.sc.impiNames.Match(w.peek())) == 0 {
		name, holder := p.sc.ibuthoNames.All()[i], p.name(p.host.Ibuthos[i].Marker)
		if p.host.Ibuthos[i].Strength == 0 {
			return 0, faultf("%s has been destroyed.", name)
		}
		return 0, faultf("%s is an ibutho, and this order needs an impi. Name %s to mean the whole impi that it is with, "+
			"or first SPLIT a spare marker FROM %[2]s WITH %[1]s.", name, holder)
	}
	marker, f := w.name(&p.sc.impiNames, "impi")
	if f == nil && p.host.Markers[marker] == offMap {
		f = faultf("%s is a spare marker, not on the map. SPLIT it from an impi first.", p.name(marker))
	}
	return marker, f
}

func (p *zuluPlan) move(w *words) (string, *fault) {
	marker, f := p.impi(w)
	if f = cmp.Or(f, w.alone(&p.sc.impiNames)); f != nil {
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
	trail := Trail{p.name(marker), p.host.Markers[marker], slices.Clone(r.path()), p.host.dummy(marker)}
	p.trails = append(withRoom(p.trails, usualOrders/2), trail)
	p.host.Markers[marker], p.markers[marker] = r.end.at, p.ground.after(p.markers[marker], r.end)
	for i, regiment := range p.host.Ibuthos {
		if regiment.with(marker) {
			p.ibuthos[i] = p.ground.after(p.ibuthos[i], r.end)
		}
	}
	return moveOrder(trail.Impi, trail.Path)
}

// Ruling 3: a spare marker is placed on another and inherits its movement.
func (p *zuluPlan) split(w *words) (string, *fault) {
	spare, f := w.name(&p.sc.impiNames, "impi")
	if f != nil {
		return "", f
	}
	if sq := p.host.Markers[spare]; sq != offMap {
		free := slices.Index(p.host.Markers, offMap)
		if free < 0 {
			return "", faultf("All %d markers are on the map. MERGE two impis or REMOVE a dummy first.", len(p.markers))
		}
		f := faultf("%s is already on the map, in square %d. SPLIT names a spare marker first.", p.name(spare), sq)
		if w.skip("from") {
			return "", f.suggest("SPLIT " + p.name(free) + " FROM " + w.remainder())
		}
		return "", f.suggest("SPLIT " + p.name(free) + " FROM " + p.name(spare) + " " + w.remainder())
	}
	if !w.skip("from") {
		return "", faultf("SPLIT needs the impi to split from: SPLIT %s FROM impi WITH ibutho, ibutho.", p.name(spare))
	}
	parent, f := p.impi(w)
	if f != nil {
		return "", f
	}
	note := "SPLIT " + p.name(spare) + " FROM " + p.name(parent)
	var taken []int
	if w.skip("with") {
		if taken, f = p.ibuthoList(w); f != nil {
			return "", f
		}
		note += " WITH " + p.ibuthoNames(taken)
	} else if w.more() {
		return "", faultf("The word WITH must come before the ibuthos.").suggest(note + " WITH " + w.remainder())
	}
	for _, i := range taken {
		if holder := p.host.Ibuthos[i].Marker; holder != parent {
			return "", faultf("%s is with %s, not %s.", p.sc.ibuthoNames.All()[i], p.name(holder), p.name(parent))
		}
	}
	if f := w.end(); f != nil {
		return "", f
	}
	p.host.Markers[spare], p.markers[spare] = p.host.Markers[parent], p.markers[parent]
	p.assign(taken, spare)
	return note, nil
}

func (p *zuluPlan) transfer(w *words) (string, *fault) {
	moved, f := p.ibuthoList(w)
	if f != nil {
		return "", f
	}
	if !w.skip("to", "into") {
		return "", faultf("TRANSFER needs the impi to join: TRANSFER %s TO impi.", p.ibuthoNames(moved))
	}
	marker, f := p.impi(w)
	if f != nil {
		return "", f
	}
	for _, i := range moved {
		name := p.sc.ibuthoNames.All()[i]
		if p.host.Ibuthos[i].Marker == marker {
			return "", faultf("%s is already with %s.", name, p.name(marker))
		}
		if f := p.together(name, p.host.squareOf(i), marker); f != nil {
			return "", f
		}
	}
	if f := w.end(); f != nil {
		return "", f
	}
	p.assign(moved, marker)
	return "TRANSFER " + p.ibuthoNames(moved) + " TO " + p.name(marker), nil
}

func (p *zuluPlan) merge(w *words) (string, *fault) {
	from, f := p.impi(w)
	if f != nil {
		return "", f
	}
	if !w.skip("into", "to", "with") {
		return "", faultf("MERGE needs the impi to join: MERGE %s INTO impi.", p.name(from))
	}
	into, f := p.impi(w)
	if f != nil {
		return "", f
	}
	if from == into {
		return "", faultf("%s cannot merge into itself.", p.name(from))
	}
	if f := cmp.Or(p.together(p.name(from), p.host.Markers[from], into), w.end()); f != nil {
		return "", f
	}
	p.assign(p.host.under(from), into)
	p.host.Markers[from] = offMap
	return "MERGE " + p.name(from) + " INTO " + p.name(into), nil
}

func (p *zuluPlan) remove(w *words) (string, *fault) {
	marker, f := p.impi(w)
	if f != nil {
		return "", f
	}
	if !p.host.dummy(marker) {
		return "", faultf("%s still holds ibuthos. Only a dummy can be removed; MERGE joins two impis.", p.name(marker))
	}
	if f := w.end(); f != nil {
		return "", f
	}
	p.host.Markers[marker] = offMap
	return "REMOVE " + p.name(marker), nil
}

func (p *zuluPlan) together(name string, sq Square, marker int) *fault {
	if sq == p.host.Markers[marker] {
		return nil
	}
	return faultf("At this point in your orders %s is in square %d and %s in square %d. They must share a square.",
		name, sq, p.name(marker), p.host.Markers[marker])
}

func (p *zuluPlan) assign(ibuthos []int, marker int) {
	for _, i := range ibuthos {
		p.host.Ibuthos[i].Marker = marker
	}
}

// ibuthoList reads one or more living ibuthos.
func (p *zuluPlan) ibuthoList(w *words) ([]int, *fault) {
	var ibuthos []int
	for {
		i, f := w.name(&p.sc.ibuthoNames, "ibutho")
		switch {
		case f != nil:
			return nil, f
		case p.host.Ibuthos[i].Strength == 0:
			return nil, faultf("%s has been destroyed.", p.sc.ibuthoNames.All()[i])
		case slices.Contains(ibuthos, i):
			return nil, faultf("%s is named twice.", p.sc.ibuthoNames.All()[i])
		}
		ibuthos = append(ibuthos, i)
		if !w.skip("and") && (!w.more() || isJoiner(w.peek())) {
			return ibuthos, nil
		}
	}
}

func (p *zuluPlan) ibuthoNames(ibuthos []int) string {
	names := make([]string, len(ibuthos))
	for n, i := range ibuthos {
		names[n] = p.sc.ibuthoNames.All()[i]
	}
	return strings.Join(names, ", ")
}

// carryOut is a Zulu player turn, as far as any question. Rule 5.
func (p *zuluPlan) carryOut(s *state, dice engine.Dice) {
	s.Last.Before = s.Host.faceDown()
	s.Host, s.Manoeuvres.Orders, s.Manoeuvres.Trails = p.host, p.done, p.trails
	for _, trail := range p.trails {
		// Ruling 5: a dummy takes control of nothing.
		for _, sq := range trail.Path {
			if !trail.Dummy {
				s.enter(sq, Zulu)
			}
		}
	}
	// Ruling 5. The British are not told: they see markers only after the phase.
	for marker, sq := range s.Host.Markers {
		if sq != offMap && s.Columns.at(sq) && s.Host.dummy(marker) {
			s.Host.Markers[marker] = offMap
			s.Manoeuvres.Unmasked = append(s.Manoeuvres.Unmasked, p.name(marker))
		}
	}
	s.settleControl()
	s.sight(Sighting{Kind: sawMarkers, Markers: s.Host.faceDown()})
	s.fightBattles(s.contested(), dice)
}

func (p *zuluPlan) routes(marker int) []route {
	if p.host.Markers[marker] == offMap {
		return nil
	}
	return p.ground.routes(p.party(marker))
}
