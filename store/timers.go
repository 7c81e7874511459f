package store

import (
	"strings"
	"time"
)

// TimerKind is a kind of thing that is done at a set time.
type TimerKind string

// A game's timer is named after the game, an offer's by its number, and so on.
const (
	GameTimer         TimerKind = "game"
	OfferTimer        TimerKind = "offer"
	TournamentTimer   TimerKind = "tournament"
	NewsletterTimer   TimerKind = "edition"
	ConfirmationTimer TimerKind = "slips"
	ErasureTimer      TimerKind = "erasure"
	PressTimer        TimerKind = "press"
	CampaignTimer     TimerKind = "campaign"
	DeskTimer         TimerKind = "desk"
	// RoundTimer is named after a tournament that can move on. It is due at once, since it finds nobody late.
	RoundTimer TimerKind = "round"
	// ContentErasureTimer is named by an erased member's number, a space, and the next game that has their words.
	ContentErasureTimer TimerKind = "effacing"
)

// Timer is when something next needs attention. One that fires early does no harm.
type Timer struct {
	At   time.Time `json:"at"`
	Kind TimerKind `json:"errand"`
	Name string    `json:"name,omitempty"`
}

func (t Timer) subjectKey() []byte { return key(string(t.Kind), strings.ToLower(t.Name)) }

func (t Timer) timeKey() []byte { return append(timeKey(t.At), t.subjectKey()...) }

// Timers stores at most one timer for each subject, which is a kind and a name.
type Timers struct{ tx *Tx }

// Timers gives access to the timers.
func (tx *Tx) Timers() Timers { return Timers{tx} }

// Get returns the timer that is set for a subject. Its time is zero if there is none.
func (ts Timers) Get(kind TimerKind, name string) (Timer, error) {
	return optional(get[Timer](ts.tx, timersBySubjectBucket, Timer{Kind: kind, Name: name}.subjectKey()))
}

// First returns the earliest timer, or ErrNotFound.
func (ts Timers) First() (Timer, error) { return first[Timer](ts.tx, timersByTimeBucket, nil) }

// OfKind returns those that are set, in order of name.
func (ts Timers) OfKind(kind TimerKind) ([]Timer, error) {
	return scan[Timer](ts.tx, timersBySubjectBucket, key(string(kind)))
}

// Set replaces any other timer for the same subject. With a zero time, it leaves none.
func (ts Timers) Set(timer Timer) error {
	old, err := ts.Get(timer.Kind, timer.Name)
	if err != nil || old.At.Equal(timer.At) {
		return err
	}
	rowsBefore := len(ts.tx.rows)
	if err := ts.remove(old); err != nil {
		return err
	}
	if err := ts.add(timer); err != nil {
		return err
	}
	// A game's timer follows from the game, so the logbook need not be told of it.
	if timer.Kind == GameTimer {
		ts.tx.rows = ts.tx.rows[:rowsBefore]
	}
	return nil
}

func (ts Timers) add(timer Timer) error {
	if timer.At.IsZero() {
		return nil
	}
	if err := putRow(ts.tx, timersByTimeBucket, timer.timeKey(), timer); err != nil {
		return err
	}
	return putRow(ts.tx, timersBySubjectBucket, timer.subjectKey(), timer)
}

func (ts Timers) remove(timer Timer) error {
	if timer.At.IsZero() {
		return nil
	}
	if err := ts.tx.deleteRow(timersByTimeBucket, timer.timeKey()); err != nil {
		return err
	}
	return ts.tx.deleteRow(timersBySubjectBucket, timer.subjectKey())
}

// Clear takes away a timer that has fired.
func (ts Timers) Clear(timer Timer) error {
	if err := ts.Set(Timer{Kind: timer.Kind, Name: timer.Name}); err != nil {
		return err
	}
	// A restore from a logbook with a page missing can leave two timers for one subject.
	return ts.tx.bucket(timersByTimeBucket).delete(timer.timeKey())
}
