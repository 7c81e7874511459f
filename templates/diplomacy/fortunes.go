package diplomacy

import "github.com/induna/induna/engine/diplomacy"

// fortunes is how a phase went for the reader.
type fortunes struct {
	// Orders counts those that they gave, and Failed lists those that did not work.
	Orders int
	Failed []string
	// Dislodged are the provinces that they were driven from. Taken and Lost are centres.
	Dislodged, Taken, Lost []string
}

func fortunesIn(v *diplomacy.View, played diplomacy.Played) (f fortunes) {
	if v.Power == nil {
		return f
	}
	for _, r := range played.Results {
		if r.Unit.Power != v.Power {
			continue
		}
		if !r.Default {
			f.Orders++
		}
		if !r.Default && (r.Failed() || r.Dislodged()) {
			f.Failed = append(f.Failed, r.String())
		}
		if r.Dislodged() {
			f.Dislodged = append(f.Dislodged, r.Unit.At.Province().Name())
		}
	}
	for _, c := range played.Captures {
		switch v.Power {
		case c.By:
			f.Taken = append(f.Taken, c.Centre.Name())
		case c.From:
			f.Lost = append(f.Lost, c.Centre.Name())
		}
	}
	return f
}
