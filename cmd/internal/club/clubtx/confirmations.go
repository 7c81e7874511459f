package clubtx

import (
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// confirmationLife is how long a request to confirm can be answered.
const confirmationLife = 14 * clock.Day

// RequireConfirmation is for a command that cannot be undone. It reports whether the command has been read back to the sender.
// If not, the letter is held until it has: a key can be had from a forwarded letter, but a new one only from the mailbox.
func (tx *Tx) RequireConfirmation() (confirmed bool) {
	if !tx.Sender.Confirmed {
		tx.NeedsConfirmation = true
	}
	return tx.Sender.Confirmed
}

// KeepConfirmation stores a request to confirm until it is answered or too old.
func (tx *Tx) KeepConfirmation(pending store.PendingConfirmation) error {
	timer, err := tx.Store.Timers().Get(store.ConfirmationTimer, "")
	if err != nil {
		return fmt.Errorf("reading when requests to confirm lapse: %w", err)
	}
	if timer.At.IsZero() {
		if err := tx.sweepAfter(confirmationLife); err != nil {
			return err
		}
	}
	return tx.Store.Confirmations().Put(pending)
}

func (tx *Tx) sweepAfter(wait time.Duration) error {
	return tx.Store.Timers().Set(store.Timer{At: tx.Now.Add(wait), Kind: store.ConfirmationTimer})
}

// SweepConfirmations forgets the requests that are too old. While any are left, it is due again in a day.
func (tx *Tx) SweepConfirmations() error {
	all, err := tx.Store.Confirmations().All()
	if err != nil {
		return fmt.Errorf("reading the requests to confirm: %w", err)
	}
	left := 0
	for _, pending := range all {
		if tx.Now.Sub(pending.Received) < confirmationLife {
			left++
			continue
		}
		if err := tx.Store.Confirmations().Delete(pending); err != nil {
			return err
		}
	}
	if left == 0 {
		return nil
	}
	return tx.sweepAfter(clock.Day)
}

// AskToConfirm writes to an address that has not written to us, for a reply that confirms something.
func (tx *Tx) AskToConfirm(pending store.PendingConfirmation, note templates.Note) error {
	pending.Received = tx.At().UTC()
	label := fmt.Sprint("ask ", pending.Address, pending.Claimant, pending.Received.Unix())
	pending.Code = tx.Store.Sign(label).String()[:8]
	mail := &Mail{Address: pending.Address, Rank: store.Courtesy, Notes: []templates.Note{note}, Confirmation: &pending}
	tx.Notes.Post = append(tx.Notes.Post, mail)
	return tx.KeepConfirmation(pending)
}
