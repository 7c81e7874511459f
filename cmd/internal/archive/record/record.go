package record

import (
	"encoding/json"
	"regexp"
	"time"

	"github.com/induna/induna/engine"
)

// PlainName is what games and roles may be called. Their names stand in subjects,
// orders and the names of files.
var PlainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$`)

// View says how much of a game a record holds.
type View string

// Whole is a finished game. Public and Seat are as much of a running one as an
// onlooker, or one role, may know. Private is everything, for the host alone.
const (
	Whole   View = "whole"
	Public  View = "public"
	Seat    View = "seat"
	Private View = "private"
)

// Record is one game.
type Record struct {
	View View
	// As is the role of a Seat view.
	As         engine.Role
	Club, Name string
	Setup      engine.Setup
	// Players are in the order of the set-up's roles.
	// While an Anonymous game runs, only a Private view says who they are.
	Players   []Player
	Anonymous bool
	Entries   []Entry
	// Grey is the grey press that has no entry yet, oldest first. A file has it only in a Private view.
	Grey   []engine.Press
	Status engine.Status
	// Seeds are in Whole and Private views, and Custody only in the second.
	Seeds   []engine.Digest
	Custody *Custody
}

// GameVersion names a game. Its record stays the same while its Version does.
type GameVersion struct {
	Name, Version string
	// Moved is true if it is now played at another host. A Campaign has a record of another kind.
	Moved, Campaign bool
	// Old is true of a game that was imported from elsewhere, whose record is an oldrecord.Record.
	Old bool
	// Tournament names the one that it was played in. Continues names the old game that it took up.
	Tournament, Continues string
}

// Player is who held a seat, as anyone may know it.
type Player struct {
	Role engine.Role `json:"role"`
	Name string      `json:"name,omitempty"`
	Bot  bool        `json:"bot,omitempty"`
	// Nobody is true of a role that was out of the game when it began.
	Nobody bool `json:"nobody,omitempty"`
	// Former are those who held the seat before, earliest first.
	Former []Stint `json:"former,omitempty"`
}

// Stint is a former player's time in a seat.
type Stint struct {
	Name string `json:"name,omitempty"`
	Bot  bool   `json:"bot,omitempty"`
	// Until is the last step that was taken in their time.
	Until int `json:"until"`
}

// named reports whether anything is said of who plays.
func (p Player) named() bool { return p.Name != "" || p.Bot || p.Nobody || p.Former != nil }

// Handovers returns the entries at which a role's last few players took over, oldest first.
// Beside each is the last step before it.
func Handovers(entries []Entry, role engine.Role, players int) (seqs, steps []int) {
	step := 0
	for seq, e := range entries {
		if e.Proof != nil {
			step = e.Proof.Step
		}
		if e.Kind == engine.ActReplace && e.Role == role {
			seqs = append(seqs, seq)
			steps = append(steps, step)
		}
	}
	unnamed := max(0, len(seqs)-players)
	return seqs[unnamed:], steps[unnamed:]
}

// Entry is one of the journal's, with what is kept beside it.
type Entry struct {
	engine.Entry
	// Salt lets a seat check its own orders before the seed is opened.
	Salt  engine.Digest `json:"salt,omitzero"`
	Press *engine.Press `json:"press,omitempty"`
	// For names the master for whom the host gave a command.
	For string `json:"for,omitempty"`
}

// Custody is what a host needs, beyond the journal, to go on with a game.
type Custody struct {
	Secret      engine.Digest `json:"secret"`
	PaceSeconds int64         `json:"pace_seconds"`
	// GraceSeconds and Late are what was agreed for a missed deadline.
	GraceSeconds int64  `json:"grace_seconds"`
	Late         string `json:"late"`
	// Press and PublicPress are what was agreed about that.
	Press       string `json:"press,omitempty"`
	PublicPress bool   `json:"public_press,omitempty"`
	// These say when a sealed step is taken.
	Schedule     string   `json:"schedule,omitempty"`
	NeverEarly   bool     `json:"never_early,omitempty"`
	DelaySeconds int64    `json:"delay_seconds,omitempty"`
	Master       string   `json:"master,omitempty"`
	Seats        []Holder `json:"seats"`
	// Moves counts the game's changes of host, this one included.
	Moves int `json:"moves"`
}

// Holder is the person in a seat, and how far their reply keys have got.
type Holder struct {
	Role    engine.Role `json:"role"`
	Address string      `json:"address,omitempty"`
	// Name is empty if none was given.
	Name  string `json:"name,omitempty"`
	Key   int    `json:"key"`
	Floor int    `json:"floor,omitempty"`
}

// Journal returns the entries alone.
func (r Record) Journal() []engine.Entry {
	journal := make([]engine.Entry, len(r.Entries))
	for i, e := range r.Entries {
		journal[i] = e.Entry
	}
	return journal
}

// Started is the time of the first entry.
func (r Record) Started() time.Time { return r.Entries[0].At }

// Masked reports whether the game is anonymous, and not over.
func (r Record) Masked() bool { return r.Anonymous && !r.Status.Over() }

// Correction returns the result that an entry of engine.ActCorrect gave the game.
func (e Entry) Correction() (result engine.Result) {
	if e.Kind == engine.ActCorrect && len(e.Events) > 0 {
		_ = json.Unmarshal(e.Events[0].Detail, &result) // Verifying the record finds one that cannot be read.
	}
	return result
}
