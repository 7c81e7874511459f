package pruning

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/store"
)

// Policy is what a club keeps beyond the needs of its backups.
type Policy struct {
	// Sent is how long the server's copies of our letters are kept.
	Sent time.Duration
	// History is the least time for which handled letters and the logbook are. Unless it is Strict, it gives way when
	// room is short.
	History time.Duration
	Strict  bool
}

// Forever is longer than any club has lasted.
const Forever = 200 * 365 * clock.Day

// DefaultPolicy leaves time for a backup that the host made by other means.
func DefaultPolicy() Policy { return Policy{History: 90 * clock.Day} }

// Promised is the date of the oldest backup that can be restored whole while there is room, wherever
// it is kept. It does not depend on the backups' folder, which may be on a disk that is not mounted.
func (p Policy) Promised(plan backups.Plan, now time.Time) time.Time {
	return earliest(now.Add(-p.History), plan.Oldest(now))
}

func earliest(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }

// horizonFor is the day before which a backup of some date needs nothing.
func horizonFor(backup time.Time) time.Time { return restore.Reach(backup).UTC().Truncate(clock.Day) }

// knownBackups returns the dates of the backups that must stay fit to restore.
func (p *Pruner) knownBackups(now time.Time) ([]time.Time, error) {
	made, err := p.Backups.Made()
	if err != nil {
		return nil, fmt.Errorf("listing the backups: %w", err)
	}
	var byHand time.Time
	err = p.Club.Store.View(func(tx *store.Tx) (err error) {
		byHand, err = tx.Backups().LastByHand()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the date of the host's last backup: %w", err)
	}
	// The host's last counts for ever if the club has no others.
	counts := p.Backups.Keep == 0 || len(made) == 0 || now.Sub(byHand) < p.History
	if !byHand.IsZero() && counts {
		made = append(made, byHand)
	}
	return made, nil
}

// horizon is the time before which history may go, or the zero time if none may.
func (p *Pruner) horizon(now time.Time, short bool) (time.Time, error) {
	known, err := p.knownBackups(now)
	if err != nil {
		return time.Time{}, err
	}
	promised := p.Promised(p.Backups, now)
	switch {
	// The host may be copying the database by some means of their own, however seldom.
	case len(known) == 0 && !short:
		return time.Time{}, nil
	// Without the logbook in the mailbox, a restore on a new disk has only the promise to tell it what is missing.
	case len(known) == 0 || !short || !p.LogbookInMailbox:
		known = append(known, promised)
	case p.Strict:
		known = append(known, now.Add(-p.History))
	}
	return horizonFor(earliest(append(known, now)...)), nil
}
