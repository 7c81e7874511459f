package diplomacy

// Result is an order and what came of it. A move is ByConvoy if that is how it was taken.
type Result struct {
	Order
	// Default is true if nobody gave the order.
	Default bool `json:"default,omitzero"`
	// Cause is why it failed, and By the place of any unit that made it fail.
	Cause Cause  `json:"cause,omitzero"`
	By    *Place `json:"by,omitzero"`
	// Strength and Against are those of a move that bounced, and of what stopped it.
	Strength uint8 `json:"strength,omitzero"`
	Against  uint8 `json:"against,omitzero"`
	// Dislodger is where the unit that drove this one out came from.
	Dislodger *Place `json:"dislodger,omitzero"`
	// FromFog is true, in place of a Dislodger, if that was out of sight.
	FromFog bool `json:"from_fog,omitzero"`
	// Destroyed is true of a unit that had nowhere to retreat, or whose retreat failed.
	Destroyed bool `json:"destroyed,omitzero"`
}

// Failed reports whether the order had no effect.
func (r Result) Failed() bool { return r.Cause != "" }

// Dislodged reports whether the unit was driven out.
func (r Result) Dislodged() bool { return r.Dislodger != nil || r.FromFog }

// Cause is a reason for an order to fail.
type Cause string

const (
	// standoff is for a move that met another, as strong, into the same province.
	standoff Cause = "standoff"
	// repelled is for an attack on a unit that stayed, and headOn for one on a unit that came the other way.
	repelled Cause = "repelled"
	headOn   Cause = "head-on"
	// ownUnit is for a move against a unit of the same power, and ownSupport for one that needed that unit's power's help.
	ownUnit    Cause = "own unit"
	ownSupport Cause = "own support"
	// An army is stranded if no route was ordered, and broken if each lost a fleet.
	stranded Cause = "stranded"
	broken   Cause = "broken"
	paradox  Cause = "paradox"
	cut      Cause = "cut"
	// unmatched is for a support or convoy of something that was not ordered.
	unmatched Cause = "unmatched"
	illegal   Cause = "illegal"
	// obscured is for any failure whose true cause could tell of something in the fog.
	obscured Cause = "obscured"
	// overruled is for an order that an old game's record has fail, where the rules would not.
	overruled Cause = "overruled"
)

// Marks are the customary words for what went wrong: bounce, cut, void, no convoy, dislodged and destroyed.
func (r Result) Marks() (marks []string) {
	switch r.Cause {
	case standoff, repelled, headOn, ownUnit, ownSupport:
		marks = append(marks, "bounce")
	case stranded, broken, paradox:
		marks = append(marks, "no convoy")
	case cut:
		marks = append(marks, "cut")
	case unmatched, illegal:
		marks = append(marks, "void")
	case obscured, overruled:
		marks = append(marks, "failed")
	}
	if r.Dislodged() {
		marks = append(marks, "dislodged")
	}
	if r.Destroyed {
		marks = append(marks, "destroyed")
	}
	return marks
}
