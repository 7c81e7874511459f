package engine

// Charted is a View with a figure for each role that is worth following through a game, such as its points.
type Charted interface {
	// Figures says what is counted, and gives the counts for each moment that the view knows of, earliest first.
	Figures() (of string, moments []Figures)
}

// Figures are what each role had at one moment.
type Figures struct {
	// When is a year or a turn.
	When   int
	Roles  []Role
	Counts []int
	// Halves is true if the Counts are in halves of what is counted.
	Halves bool
}

// NamedScenario is a Game whose scenario has a name, by which games are told apart when their results are compared.
type NamedScenario interface{ ScenarioName() string }

// Opener is a View that knows how each role opened, if its last step was the first that is worth comparing between games.
type Opener interface {
	Openings() map[Role]string
}
