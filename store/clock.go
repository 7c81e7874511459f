package store

import (
	"time"

	"github.com/induna/induna/engine"
)

// Clock is the time allowed for a game's present step. Its deadline is worked out
// from this, with the pauses, vacations and outages since Start left out.
type Clock struct {
	// Serial changes whenever the clock starts afresh, or a warning is written.
	Serial  int           `json:"serial"`
	Start   time.Time     `json:"start,omitzero"`
	Allowed time.Duration `json:"allowed"`
	// Scheduled is true if the deadline is the first moment of the game's schedule after the time Allowed.
	Scheduled bool `json:"scheduled,omitempty"`
	// Ready is since when every order has been final, in a game that waits for a delay after that.
	Ready time.Time `json:"ready,omitzero"`
	// Roles have been awaited since Start. Unsent are those whose report or warning has yet to go.
	Roles  []engine.Role `json:"roles,omitempty"`
	Unsent []engine.Role `json:"unsent,omitempty"`
	// Debts are other letters that an awaited player needs, and that have yet to go.
	// Delays are the times for which the clock stood still for earlier ones.
	Debts  []OwedLetter `json:"debts,omitempty"`
	Delays []Span       `json:"delays,omitempty"`
	// LastDebt is the number of the latest owed letter.
	LastDebt int `json:"last_debt,omitempty"`
	// Reminded is the deadline that a reminder gave, and Warned when the players were told that it had passed.
	Reminded time.Time `json:"reminded,omitzero"`
	Warned   time.Time `json:"warned,omitzero"`
	// Stay, if it is later than the grace period, is when to look again for orders that may have come in time.
	Stay time.Time `json:"stay,omitzero"`

	Pauses []Span `json:"pauses,omitempty"`
	// Paused is true until the end of the last pause has been announced. While it is Halted too, nothing may be played.
	Paused   bool      `json:"paused,omitempty"`
	Halted   bool      `json:"halted,omitempty"`
	Proposal *Proposal `json:"proposal,omitempty"`
	// Granted adds up the time that the players have given each other in the whole game.
	Granted time.Duration `json:"granted,omitempty"`
}

// OwedLetter is one for which a clock has stood still since some time, such as a receipt that names a mistake.
type OwedLetter struct {
	Number int       `json:"number"`
	Since  time.Time `json:"since"`
}

// Proposal waits for the players' consent. It is for an extension, a pause or, with no Length, the end of a pause.
type Proposal struct {
	Extension bool          `json:"extension,omitempty"`
	Length    time.Duration `json:"length"`
	Agreed    []engine.Role `json:"agreed"`
}

// Span is the time from one moment up to another.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Uptime records when the moderator could not read its mail, since no clock runs then.
type Uptime struct{ tx *Tx }

// Uptime gives access to the record of outages.
func (tx *Tx) Uptime() Uptime { return Uptime{tx} }

// Heartbeat returns when the moderator last noted that it was reading its mail, or the zero time.
func (u Uptime) Heartbeat() (time.Time, error) {
	return optional(get[time.Time](u.tx, clubBucket, key("pulse")))
}

// PutHeartbeat notes that the moderator is reading its mail.
func (u Uptime) PutHeartbeat(now time.Time) error {
	return put(u.tx, clubBucket, key("pulse"), now.UTC())
}

// AddOutage notes a time in which no clock may run.
func (u Uptime) AddOutage(s Span) error { return put(u.tx, outagesBucket, timeKey(s.To), s) }

// OutagesAfter lists the outages that ended after a time.
func (u Uptime) OutagesAfter(after time.Time) ([]Span, error) {
	return scanFrom[Span](u.tx, outagesBucket, timeKey(after.Add(1)))
}
