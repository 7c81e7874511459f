package engine

// Scorer is a State of a game that is played for centres, and so can be scored by more than who won.
type Scorer interface {
	// Scorecard is asked for only when the game is over.
	Scorecard() Scorecard
}

// Scorecard is how a game that is played for centres stood at its end.
type Scorecard struct {
	// Holdings has one for each role that was played.
	Holdings []Holding
	// Centres counts those on the board, and Years those that had passed since the first.
	Centres, Years int
	// OutOfTime is true if the game was stopped by its last year. Whoever then led has not won outright.
	OutOfTime bool
}

// Holding is what one role had at the end.
type Holding struct {
	Role    Role
	Centres int
	// Lasted is for a role with no centres. It counts the years from the first to the one in which it lost the last.
	Lasted int
}
