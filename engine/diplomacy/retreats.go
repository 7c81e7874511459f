package diplomacy

import "slices"

// vetRetreat returns an order of a retreat phase with its unit and coast as they really are.
func (pos *position) vetRetreat(o Order) (Order, fault) {
	retreat, dislodged := pos.retreatFrom(o.Unit.At)
	switch {
	case !dislodged:
		return o, noUnit
	case retreat.Unit.Power != o.Unit.Power:
		return o, foreignUnit
	}
	o.Unit = retreat.Unit
	if o.Verb == Disband {
		return o, sound
	} else if o.Verb != Move {
		return o, wrongStage
	}
	to, f := destination(o.Unit, o.To, area{})
	o.To = to
	o.ByConvoy = false
	if f == noFleets {
		f = tooFar
	} else if f == sound && !slices.Contains(retreat.To, to) {
		f = barred
	}
	return o, f
}

// retreat plays a retreat phase. A unit with no valid order is disbanded, and so are all that go to one province.
func (pos *position) retreat(orders []Order) []Result {
	var results []Result
	for _, retreat := range pos.retreats {
		r := Result{Order: Order{Unit: retreat.Unit, Verb: Disband}, Default: true}
		for _, given := range orders {
			if o, f := pos.vetRetreat(given); f == sound && o.Unit == retreat.Unit {
				r = Result{Order: o}
			}
		}
		results = append(results, r)
	}
	for i, r := range results {
		rival := slices.IndexFunc(results, func(other Result) bool { return other.Unit != r.Unit && other.To.whole() == r.To.whole() })
		switch {
		case r.Verb != Move:
		case rival >= 0:
			results[i].Cause, results[i].By, results[i].Destroyed = standoff, results[rival].Unit.At.whole(), true
		default:
			pos.put(Unit{r.Unit.Power, r.Unit.Kind, r.To})
		}
	}
	pos.retreats = nil
	return results
}
