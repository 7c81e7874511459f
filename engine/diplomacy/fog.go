package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// sight is what a power can see in fog: the provinces of its units and its centres, their neighbours, and any other land that it holds.
// An onlooker sees nothing.
func (pos *position) sight(power *Power) (seen board.Set) {
	if power == nil {
		return seen
	}
	posts := pos.centresOf(power)
	for _, u := range slices.Concat(pos.unitsOf(power), pos.orderable(Retreats, power)) {
		posts = append(posts, u.At.Province())
	}
	for _, post := range posts {
		seen.Add(post)
		for _, next := range post.Borders() {
			seen.Add(next)
		}
	}
	for _, p := range pos.landOf(power) {
		seen.Add(p)
	}
	return seen
}

// seenBy returns a new position that has only what a power can see.
func (pos *position) seenBy(power *Power) *position {
	sight := pos.sight(power)
	seen := emptyPosition(pos.board)
	for _, p := range pos.board.Provinces {
		if !sight.Has(p) {
			seen.unseen.Add(p)
			continue
		}
		seen.give(p, pos.holder(p))
		if u := pos.unitAt(p); u.Exists() {
			seen.put(u)
		}
	}
	for _, retreat := range pos.retreats {
		if retreat.Unit.Power == power {
			seen.retreats = append(seen.retreats, retreat)
		} else if sight.Has(retreat.Unit.At) {
			// Where it can go would show which of its neighbours are empty.
			seen.retreats = append(seen.retreats, Retreat{Unit: retreat.Unit})
		}
	}
	return seen
}

// witness is a power in fog, with what it could see as a phase began.
type witness struct {
	power *Power
	sight board.Set
}

// sees is true of nowhere, which gives nothing away.
func (w *witness) sees(p *Place) bool { return p == nil || w.sight.Has(p) }

// account is a phase as the witness knows it: its own orders, and those of others that lay wholly within its sight.
func (w *witness) account(played Played) Played {
	known := Played{Phase: played.Phase}
	for _, r := range played.Results {
		inSight := r.Unit.Exists() && w.sees(r.Unit.At) && w.sees(r.Aided.At) && w.sees(r.To)
		if r.Unit.Power == w.power || inSight {
			known.Results = append(known.Results, w.blur(r))
		}
	}
	known.Captures = only(played.Captures, func(c Capture) bool { return c.By == w.power || w.sees(c.Centre) })
	return known
}

// blur takes out of a result whatever tells of a unit that was out of sight, such as the strength that stopped a move.
func (w *witness) blur(r Result) Result {
	seen := Result{Order: r.Order, Default: r.Default && r.Unit.Power == w.power, Destroyed: r.Destroyed}
	// Whether a route was to be had may depend on fleets in the fog.
	seen.ByConvoy = r.Verb == Move && !r.Unit.At.Adjoins(r.Unit.Kind, r.To)
	if !w.sees(r.Aided.At) {
		seen.Aided = Unit{At: r.Aided.At.Province()}
		seen.To = r.To.Province()
	}
	if r.Failed() {
		seen.Cause = obscured
	}
	if w.sees(r.By) && w.sees(r.Aided.At) {
		seen.By = r.By
	}
	if seen.By != nil && (r.Cause == cut || r.Cause == ownUnit) {
		seen.Cause = r.Cause
	}
	if w.sees(r.Dislodger) {
		seen.Dislodger = r.Dislodger
	} else {
		seen.FromFog = true
	}
	return seen
}
