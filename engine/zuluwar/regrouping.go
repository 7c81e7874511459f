package zuluwar

import (
	"cmp"
	"slices"
	"strings"
)

// split places a spare marker on another, whose movement it inherits. Ruling 3.
func (p *zuluPlan) split(w *words) (string, *fault) {
	spare, f := w.name(&p.sc.impiNames, "impi")
	if f != nil {
		return "", f
	}
	if sq := p.zulus.Markers[spare]; sq != offMap {
		free := slices.Index(p.zulus.Markers, offMap)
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
		taken, f = p.ibuthoList(w)
		if f != nil {
			return "", f
		}
		note += " WITH " + p.ibuthoNames(taken)
	} else if w.more() {
		return "", faultf("The word WITH must come before the ibuthos.").suggest(note + " WITH " + w.remainder())
	}
	for _, i := range taken {
		if holder := p.zulus.Ibuthos[i].Marker; holder != parent {
			return "", faultf("%s is with %s, not %s.", p.sc.ibuthoNames.All()[i], p.name(holder), p.name(parent))
		}
	}
	if f := w.expectEnd(); f != nil {
		return "", f
	}
	p.zulus.Markers[spare] = p.zulus.Markers[parent]
	p.markers[spare] = p.markers[parent]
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
		if p.zulus.Ibuthos[i].Marker == marker {
			return "", faultf("%s is already with %s.", name, p.name(marker))
		}
		if f := p.together(name, p.zulus.squareOf(i), marker); f != nil {
			return "", f
		}
	}
	if f := w.expectEnd(); f != nil {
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
	if f := cmp.Or(p.together(p.name(from), p.zulus.Markers[from], into), w.expectEnd()); f != nil {
		return "", f
	}
	p.assign(p.zulus.under(from), into)
	p.zulus.Markers[from] = offMap
	return "MERGE " + p.name(from) + " INTO " + p.name(into), nil
}

func (p *zuluPlan) remove(w *words) (string, *fault) {
	marker, f := p.impi(w)
	if f != nil {
		return "", f
	}
	if !p.zulus.dummy(marker) {
		return "", faultf("%s still holds ibuthos. Only a dummy can be removed; MERGE joins two impis.", p.name(marker))
	}
	if f := w.expectEnd(); f != nil {
		return "", f
	}
	p.zulus.Markers[marker] = offMap
	return "REMOVE " + p.name(marker), nil
}

func (p *zuluPlan) together(name string, sq Square, marker int) *fault {
	if sq == p.zulus.Markers[marker] {
		return nil
	}
	return faultf("At this point in your orders %s is in square %d and %s in square %d. They must share a square.",
		name, sq, p.name(marker), p.zulus.Markers[marker])
}

func (p *zuluPlan) assign(ibuthos []int, marker int) {
	for _, i := range ibuthos {
		p.zulus.Ibuthos[i].Marker = marker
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
		case p.zulus.Ibuthos[i].Strength == 0:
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
