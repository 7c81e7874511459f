package engine

import "math/rand/v2"

// Rules is one game that Induna can moderate.
type Rules interface {
	About() About
	// Open checks a set-up and prepares it for play.
	Open(Setup) (Game, error)
}

// Game is a set of rules with a scenario loaded. It never changes, so matches
// with the same set-up can share one.
type Game interface {
	Start() State
	// Restore is the reverse of State.Save.
	Restore(saved []byte) (State, error)
}

// State is the whole truth of a game in play. Only a Match changes it.
type State interface {
	Status() Status
	// Decision names the decision point that a role is at. When it changes,
	// orders written earlier are out of date.
	Decision(Role) int
	// View lists what a role, the Public or the Umpire may see.
	View(Role) View
	// Play carries out lines that the role's view has accepted. In a game of SealedOrders it is
	// given the wrong ones too, and must then go on awaiting the role.
	Play(role Role, orders []string, dice Dice) (Outcome, error)
	// Expire takes the step with the orders that there are, and default ones for the rest.
	Expire(dice Dice) (Outcome, error)
	// Resign takes a role out of the game, which may end it.
	Resign(Role)
	// End stops the game with a result reached away from the board.
	End(Result)
	Save() ([]byte, error)
}

// Handover is a State that must know when a role gets a new player, who is not to be bound by the last one's word.
type Handover interface{ HandOver(Role) }

// Returner is a State that can undo Resign, so that a role which was given up can be played again.
type Returner interface{ Return(Role) }

// Reopener is a State that must know when a take-back has returned to it.
type Reopener interface {
	// Reopen is given the roles that have had a new player since.
	Reopen(replaced []Role)
}

// Revisable is a State whose rules have had more than one version, and whose running games go on
// under the newest. Each journal entry names the version that it was played by, so old ones replay as they were.
type Revisable interface {
	// PlayBy makes the state and its views follow a version from now on. With 0, it is that of the set-up,
	// as it is after Start and Restore.
	PlayBy(version int)
}

// View is what one role knows. Order checks and bots are its methods, so neither
// can reach the state.
type View interface {
	// Check reads typed lines as orders without playing them.
	Check(lines []string) Reading
	// Bot returns legal orders chosen to win.
	Bot(*rand.Rand, Skill) []string
	// Random returns legal orders chosen blindly, to hunt for dead ends. For a
	// role that is not awaited it may return standing orders, or none.
	Random(*rand.Rand) []string
}

// Dice is a game's only source of chance.
type Dice interface {
	// Roll returns a number from 1 to sides.
	Roll(sides int) int
	// Secret returns dice that the step's key does not give away. The label is
	// public and must be unique within the step.
	Secret(label string) Dice
}

// Notary is the Dice that a Match gives a game, which can prove a secret before the seed is opened.
type Notary interface {
	Dice
	// Pledge publishes a digest of some lines under a label. For the label of secret dice, it takes none.
	Pledge(label string, lines []string) Pledge
	// Open publishes the proof of something that was pledged.
	Open(Opening)
}

// Event is something that happened. The journal keeps its JSON form.
type Event interface {
	Kind() string
	// Witnesses are the roles that may know of it; nil means everyone.
	Witnesses() []Role
}

// Outcome is what came of playing orders.
type Outcome struct {
	// Step is true if others can tell that the game moved on, and false for
	// sealed and standing orders. Only a step may roll dice.
	Step   bool
	Events []Event
}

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
