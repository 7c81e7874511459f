package diplomacy

import "slices"

// validateRetreat returns an order of a retreat phase with its unit and coast as they really are.
func (pos *position) validateRetreat(o Order) (Order, fault) {
	retreat, dislodged := pos.retreatFrom(o.Unit.At)
	switch {
	case !dislodged:
		return o, noUnit
	case retreat.Unit.Power != o.Unit.Power:
		return o, foreignUnit
	}
	o.Unit = retreat.Unit
	if o.Verb == Disband {
		return o, noFault
	} else if o.Verb != Move {
		return o, wrongStage
	}
	to, f := destination(o.Unit, o.To, noFerry)
	o.To = to
	o.ByConvoy = false
	if f == noFleets {
		f = tooFar
	} else if f == noFault && !slices.Contains(retreat.To, to) {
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
			if o, f := pos.validateRetreat(given); f == noFault && o.Unit == retreat.Unit {
				r = Result{Order: o}
			}
		}
		results = append(results, r)
	}
	for i, r := range results {
		rival := slices.IndexFunc(results, func(other Result) bool { return other.Unit != r.Unit && other.To.Province() == r.To.Province() })
		switch {
		case r.Verb != Move:
		case rival >= 0:
			results[i].Cause = standoff
			results[i].By = results[rival].Unit.At.Province()
			results[i].Destroyed = true
		default:
			pos.put(Unit{Power: r.Unit.Power, Kind: r.Unit.Kind, At: r.To})
		}
	}
	pos.retreats = nil
	return results
}
