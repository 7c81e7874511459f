package engine

// Skill is how hard a bot thinks. It is a count of work and never a time, so the
// same view and randomness always give the same orders.
type Skill string

// Plain follows rules of thumb. Quick and Full search, where a game has a search.
const (
	Plain Skill = "plain"
	Quick Skill = "quick"
	Full  Skill = "full"
)

// Skills lists them, weakest first.
func Skills() []Skill { return []Skill{Plain, Quick, Full} }
