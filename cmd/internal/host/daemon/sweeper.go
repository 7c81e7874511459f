package daemon

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

const (
	sweepEvery = 24 * time.Hour
	// vigil is how long after an erasure every letter in or out calls for a sweep. The
	// confirmation, the farewell and any bounce of it are all filed after the erasure itself.
	vigil = 10 * time.Minute
)

// sweeper clears the mail folders of passwords and of erased members. It looks at each
// letter once: soon after one with a password is filed, and otherwise on starting and daily.
type sweeper struct {
	*daemon
	// due calls for a sweep. Stirred is true if a letter has been filed or sent since the last.
	due, stirred atomic.Bool

	// These belong to the purger's loop.
	swept, lastErasure time.Time
}

// watch has an inbox tell the sweeper of letters, once they have been moved.
func (s *sweeper) watch(inbox *mailer.Inbox) {
	handle := inbox.Handle
	drained := inbox.Drained
	// The last run may have filed a password, and then been killed.
	password := true
	handled := false
	inbox.Handle = func(a mailer.Arrival) (mailer.Folder, error) {
		handled = true
		password = password || moderator.MayHoldPassword(a)
		return handle(a)
	}
	inbox.Drained = func(read time.Time) {
		if password {
			s.due.Store(true)
		}
		if password || handled {
			s.stir()
		}
		password = false
		handled = false
		drained(read)
	}
}

func (s *sweeper) stir() {
	s.stirred.Store(true)
	s.purges.Ring()
}

// notice tells the sweeper when members were erased.
func (s *sweeper) notice(purges []store.Purge) {
	for _, purge := range purges {
		if purge.Begun.After(s.lastErasure) {
			s.lastErasure = purge.Begun
		}
	}
}

func (s *sweeper) sweepIfDue(ctx context.Context) error {
	due := s.due.Swap(false)
	stirred := s.stirred.Swap(false)
	vigilant := time.Since(s.lastErasure) < vigil
	overdue := !s.swept.IsZero() && time.Since(s.swept) > sweepEvery
	if !due && !overdue && (!stirred || !vigilant) {
		return nil
	}
	if err := s.sweep(ctx); err != nil {
		s.due.Store(true)
		return err
	}
	s.swept = time.Now()
	if s.lastErasure.IsZero() {
		return nil
	}
	return s.club.Store.Update(func(tx *store.Tx) error { return tx.ErasedPress().DeleteExpired(time.Now()) })
}

func (s *sweeper) sweep(ctx context.Context) error {
	client, err := s.account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	m := s.club
	sweeps := []mailer.Sweep{
		{Folder: mailer.Handled, Judge: m.JudgeReceived},
		{Folder: mailer.SetAside, Judge: m.JudgeReceived},
		{Folder: mailer.Incoming, Flagged: true, Judge: m.JudgeLeftover},
	}
	if !s.lastErasure.IsZero() {
		sweeps = append(sweeps, mailer.Sweep{Folder: mailer.Sent, Judge: m.JudgeSent})
	}
	var failures []error
	for _, sweep := range sweeps {
		failures = append(failures, s.sweepFolder(client, sweep))
	}
	return errors.Join(failures...)
}

// sweepFolder goes on from where the last sweep got to. Flagged letters are few, and any may be flagged later.
func (s *sweeper) sweepFolder(client *mailer.Client, sweep mailer.Sweep) error {
	db := s.club.Store
	sweep.Limits = s.Limits
	if !sweep.Flagged {
		sweep.Save = func(progress mailer.Progress) error {
			return db.Update(func(tx *store.Tx) error { return tx.Mailboxes().PutSweepProgress(s.Address, sweep.Folder, progress) })
		}
	}
	err := db.View(func(tx *store.Tx) (err error) {
		sweep.After, err = tx.Mailboxes().SweepProgress(s.Address, sweep.Folder)
		return err
	})
	if err != nil {
		return err
	}
	removed, err := client.Sweep(sweep)
	if removed > 0 {
		s.log.Info("deleted or replaced letters that held a password, or something of an erased member's", "folder", sweep.Folder, "letters", removed)
	}
	return err
}
