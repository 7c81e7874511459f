package store

import (
	"errors"
	"strings"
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
	// Roles have been awaited since Start. Unsent are those whose report or warning has yet to go.
	Roles  []engine.Role `json:"roles,omitempty"`
	Unsent []engine.Role `json:"unsent,omitempty"`
	// Debts are other letters that someone awaited needs, and that have yet to go. Delays are the times for which earlier ones waited.
	Debts  []OwedLetter `json:"debts,omitempty"`
	Delays []Span       `json:"delays,omitempty"`
	// LastDebt numbers them.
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

// OwedLetter is a letter for which a clock has stood still since some time, such as a receipt that names a mistake.
type OwedLetter struct {
	Number int       `json:"number"`
	Since  time.Time `json:"since"`
}

// Proposal waits for the players' consent. It is an extension, a pause or, with no Length, an end to one.
type Proposal struct {
	Extension bool          `json:"extension,omitempty"`
	Length    time.Duration `json:"length"`
	Agreed    []engine.Role `json:"agreed"`
}

// TimerKind is a kind of thing that is done at a set time.
type TimerKind string

// A game's errand is named after it, an offer's by its number, and so on.
const (
	GameTimer         TimerKind = "game"
	OfferTimer        TimerKind = "offer"
	TournamentTimer   TimerKind = "tournament"
	NewsletterTimer   TimerKind = "edition"
	ConfirmationTimer TimerKind = "slips"
	ErasureTimer      TimerKind = "erasure"
	PressTimer        TimerKind = "press"
	// ContentErasureTimer is named by an erased member's number, a space, and the next game that has their words.
	ContentErasureTimer TimerKind = "effacing"
)

// Timer is when something next needs a look. One that rings early does no harm.
type Timer struct {
	At   time.Time `json:"at"`
	Kind TimerKind `json:"errand"`
	Name string    `json:"name,omitempty"`
}

func (a Timer) subject() []byte { return key(string(a.Kind), strings.ToLower(a.Name)) }

func (a Timer) key() []byte { return append(timeKey(a.At), a.subject()...) }

// Get returns the one that is set for something. Its time is zero if there is none.
func (self Timers) Get(errand TimerKind, name string) (Timer, error) {
	return optional(get[Timer](self.tx, errandsBucket, Timer{Kind: errand, Name: name}.subject()))
}

// Set replaces any other for the same thing. With a zero time, it leaves none.
func (self Timers) Set(a Timer) error {
	old, err := self.tx.Timers().Get(a.Kind, a.Name)
	if err != nil || old.At.Equal(a.At) {
		return err
	}
	logged := len(self.tx.rows)
	if !old.At.IsZero() {
		err = errors.Join(self.tx.dropRow(alarmsBucket, old.key()), self.tx.dropRow(errandsBucket, a.subject()))
	}
	if !a.At.IsZero() {
		err = errors.Join(err, putRow(self.tx, alarmsBucket, a.key(), a), putRow(self.tx, errandsBucket, a.subject(), a))
	}
	// A game's alarm follows from the game.
	if a.Kind == GameTimer {
		self.tx.rows = self.tx.rows[:logged]
	}
	return err
}

// Clear takes away an alarm that has rung.
func (self Timers) Clear(a Timer) error {
	err := self.tx.Timers().Set(Timer{Kind: a.Kind, Name: a.Name})
	// A restore from a logbook with a page missing can leave two for one thing.
	return errors.Join(err, self.tx.bucket(alarmsBucket).Delete(a.key()))
}

// First returns the earliest, or ErrNotFound.
func (self Timers) First() (Timer, error) {
	k, stored := self.tx.bucket(alarmsBucket).Cursor().First()
	if k == nil {
		return Timer{}, ErrNotFound
	}
	return decode[Timer](self.tx, alarmsBucket, k, stored)
}

// Heartbeat returns when the moderator last noted that it was reading its mail, or the zero time.
func (self Uptime) Heartbeat() (time.Time, error) {
	return optional(get[time.Time](self.tx, clubBucket, key("pulse")))
}

// PutHeartbeat notes that it is.
func (self Uptime) PutHeartbeat(now time.Time) error {
	return put(self.tx, clubBucket, key("pulse"), now.UTC())
}

// AddOutage notes a time in which it was not.
func (self Uptime) AddOutage(s Span) error { return put(self.tx, outagesBucket, timeKey(s.To), s) }

// OutagesAfter lists those that ended after a time.
func (self Uptime) OutagesAfter(after time.Time) ([]Span, error) {
	return scanFrom[Span](self.tx, outagesBucket, timeKey(after.Add(1)))
}
