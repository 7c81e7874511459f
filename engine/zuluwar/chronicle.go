package zuluwar

import "github.com/induna/induna/engine"

// Chronicle is the part of a step that both sides saw, in the order it
// happened. It never names an impi marker.
type Chronicle struct {
	Turn int         `json:"turn"`
	Side engine.Role `json:"side"`
	// Answers is the question that the step answered, if it is not the start of a turn.
	Answers QuestionKind `json:"answers,omitempty"`
	// Before is where the face-down markers stood as a Zulu turn began.
	Before   []Square `json:"before,omitempty"`
	Marches  []March  `json:"marches,omitempty"`
	Probes   []Probe  `json:"probes,omitempty"`
	Redoubts []string `json:"redoubts,omitempty"`
	Battles  []Battle `json:"battles,omitempty"`
}

// Kind names the event in the journal.
func (Chronicle) Kind() string { return "turn" }

// Witnesses is everyone.
func (Chronicle) Witnesses() []engine.Role { return nil }

// IsSetUp reports whether the step was only for standing orders, before the first turn.
func (c Chronicle) IsSetUp() bool { return c.Answers == askSetUp }

// Clashes counts the battles that were fought.
func (c Chronicle) Clashes() (n int) {
	for _, b := range c.Battles {
		n += min(1, len(b.Segments))
	}
	return n
}

// manoeuvres are the part of a Zulu turn that the British do not see.
type manoeuvres struct {
	Orders   []string `json:"orders,omitempty"`
	Unmasked []string `json:"unmasked,omitempty"`
	Trails   []Trail  `json:"trails,omitempty"`
}

// Trail is one move of one impi marker.
type Trail struct {
	Impi  string   `json:"impi"`
	From  Square   `json:"from"`
	Path  []Square `json:"path"`
	Dummy bool     `json:"dummy,omitempty"`
}

func (manoeuvres) Kind() string             { return "manoeuvres" }
func (manoeuvres) Witnesses() []engine.Role { return []engine.Role{Zulu} }

// March is what one column did in a movement phase.
type March struct {
	Column string `json:"column"`
	// Arrived says that the column came on to the map at From.
	Arrived bool     `json:"arrived,omitempty"`
	From    Square   `json:"from"`
	Path    []Square `json:"path,omitempty"`
	// Dummies has a square for each dummy that the column found and removed.
	Dummies []Square `json:"dummies,omitempty"`
	// Halted says that a real impi stopped it.
	Halted bool `json:"halted,omitempty"`
}

// Probe is a meeting with real impis in a British movement phase.
type Probe struct {
	Square Square `json:"square"`
	// Reports are the ibuthos that each marker claimed to hold, lowest first.
	Reports []int `json:"reports"`
	// Response is "redoubt", "fight" or "withdraw", to the square To. It is
	// empty until a question about the turn's probes has been answered.
	Response string `json:"response"`
	To       Square `json:"to,omitempty"`
}

// Battle is everything rolled for one square in a combat phase.
type Battle struct {
	Square Square `json:"square"`
	// Surprise succeeds when the British are caught; Option when the Zulus are
	// free to leave a redoubt alone.
	Surprise *Attempt `json:"surprise,omitempty"`
	Option   *Attempt `json:"option,omitempty"`
	// Surprised outlasts its roll, which is in the step before if a question came between.
	Surprised bool `json:"surprised,omitempty"`
	// The forces are empty if no attack was made, so nothing is given away.
	British  []Column  `json:"british,omitempty"`
	Zulu     []Ibutho  `json:"zulu,omitempty"`
	Strength int       `json:"strength,omitempty"`
	Segments []Segment `json:"segments,omitempty"`
	// End is one of the BattleEnd values; To is where the loser went.
	End         BattleEnd `json:"end"`
	To          Square    `json:"to,omitempty"`
	ZuluLost    int       `json:"zulu_lost,omitempty"`
	BritishLost int       `json:"british_lost,omitempty"`
}

// BattleEnd is why a battle stopped.
type BattleEnd string

const (
	endAsked            BattleEnd = "asked"
	endDeclined         BattleEnd = "declined"
	endBritishDestroyed BattleEnd = "british destroyed"
	endZulusDestroyed   BattleEnd = "zulus destroyed"
	endBothDestroyed    BattleEnd = "both destroyed"
	endZulusWithdrew    BattleEnd = "zulus withdrew"
	endBritishWithdrew  BattleEnd = "british withdrew"
	endLossLimit        BattleEnd = "loss limit"
	endExhausted        BattleEnd = "exhausted"
)

// Attempt is one die that succeeds at or under a number.
type Attempt struct {
	Roll   int `json:"roll"`
	AtMost int `json:"at_most"`
}

// Succeeded reports whether the roll was low enough.
func (a *Attempt) Succeeded() bool { return a != nil && a.Roll <= a.AtMost }

// Segment is one Zulu charge: through the fire, into melee, until it breaks.
type Segment struct {
	Horns    []Horn  `json:"horns"`
	Advance  []Fire  `json:"advance,omitempty"`
	Melee    []Round `json:"melee,omitempty"`
	ZuluLost int     `json:"zulu_lost"`
	// Trapped says that the Zulus had to withdraw and had nowhere to go.
	Trapped bool `json:"trapped,omitempty"`
	// Withdrawal is the British roll to break off, and To where it took them.
	Withdrawal *Attempt `json:"withdrawal,omitempty"`
	To         Square   `json:"to,omitempty"`
}

// Horn is one of the three lines of attack, and the fire that faces it.
type Horn struct {
	Name    string   `json:"name"`
	Ibuthos []string `json:"ibuthos,omitempty"`
	Weapons
}

// Weapons counts British fire factors.
type Weapons struct {
	Artillery int `json:"artillery,omitempty"`
	Gatlings  int `json:"gatlings,omitempty"`
	Rifles    int `json:"rifles,omitempty"`
}

// Fire is the British fire on one line, and the morale checks that it caused.
type Fire struct {
	// Line is "artillery", "Gatling", "rifle" or "melee".
	Line    string   `json:"line"`
	Volleys []Volley `json:"volleys,omitempty"`
	Checks  Checks   `json:"checks,omitzero"`
}

// Volley is all the dice aimed at one ibutho, or at a whole horn, on one line.
type Volley struct {
	// Dice has one digit for each die.
	Dice string `json:"dice"`
	Loss
	// Shared is set for fire with no target. Unit is then a horn, and these are its losses.
	Shared []Loss `json:"shared,omitempty"`
}

// Loss is the points that one unit lost, and what it has left.
type Loss struct {
	Unit string `json:"unit"`
	Lost int    `json:"lost"`
	Left int    `json:"left"`
}

// Checks are the morale checks of the ibuthos just damaged.
type Checks struct {
	FailsOn int     `json:"fails_on"`
	Rolls   []Check `json:"rolls"`
}

// Check is one ibutho's morale roll.
type Check struct {
	Ibutho string `json:"ibutho"`
	Roll   int    `json:"roll"`
	Failed bool   `json:"failed,omitempty"`
}

// Round is one round of melee.
type Round struct {
	Zulu    int  `json:"zulu"`
	British int  `json:"british"`
	Odds    int  `json:"odds"`
	Redoubt bool `json:"redoubt,omitempty"`
	// Roll is zero if the odds were too low to enter a redoubt.
	Roll int `json:"roll,omitempty"`
	// Column and Result are the table's heading and cell, such as "2/3" or "DE".
	Column        string `json:"column,omitempty"`
	Result        string `json:"result,omitempty"`
	Multiplier    int    `json:"multiplier,omitempty"`
	ZuluLosses    []Loss `json:"zulu_losses,omitempty"`
	BritishLosses []Loss `json:"british_losses,omitempty"`
	Checks        Checks `json:"checks,omitzero"`
	RedoubtFire   *Fire  `json:"redoubt_fire,omitempty"`
}
