package engine

// Reviewer is a Game that can look back over a finished match.
type Reviewer interface {
	// Review tells a role what mattered. It may show anything, so it fails for a match that is not over.
	Review(setup Setup, seeds []Digest, journal []Entry, role Role) (Review, error)
}

// Review is a finished match as one role should remember it. Its texts are whole sentences, addressed to that role.
type Review struct {
	// Summary is how the match ended, and Measure how its Moments were chosen.
	Summary, Measure string
	Moments          []Moment
	// Verdict says how much was luck, Gambles where it fell, and Method how it was reckoned.
	Verdict string
	Gambles []string `json:",omitempty"`
	Method  string   `json:",omitempty"`
}

// Moment is a turn that mattered.
type Moment struct {
	Title string
	// Why says what came of it, and Hidden what the role could not see then.
	Why, Hidden []string
	// Position is the state afterwards, as saved.
	Position []byte
}
