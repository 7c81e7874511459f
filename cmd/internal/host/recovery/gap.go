package recovery

import (
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/store"
)

// findGap returns nil unless a restored copy is older than what has been kept of the club's history.
func findGap(c config.Config, db *store.Store, asOf time.Time, outline *store.LogbookOutline) (gap *store.Gap, err error) {
	err = db.View(func(tx *store.Tx) (err error) {
		gap, err = tx.Backups().FindGap(outline)
		return err
	})
	if err != nil || gap != nil || c.LogbookInMailbox {
		return gap, err
	}
	// If the only logbook is lost, nothing says what was pruned, so all that may have been is taken as gone.
	last, err := logbook.Of(c.Data, db).Last()
	if err != nil {
		return nil, err
	}
	promised := c.Pruning.Promised(c.Backups, time.Now())
	if last != nil || !asOf.Before(promised) {
		return nil, nil
	}
	return &store.Gap{From: asOf, Until: promised}, nil
}

// predictGap is findGap for a backup that has yet to be put in place. It has only the disk to go by.
func predictGap(c config.Config, backup *store.Store, asOf time.Time) (*store.Gap, error) {
	var outline store.LogbookOutline
	if _, err := logbook.Of(c.Data, backup).Read(restore.Reach(asOf), outline.Add); err != nil {
		return nil, fmt.Errorf("reading the logbook: %w", err)
	}
	return findGap(c, backup, asOf, &outline)
}

// noteGap records any history that is missing. It must come before the lines are applied, since a later try could no
// longer tell.
func (c CatchUp) noteGap(asOf time.Time, lines []store.LogLine) error {
	var outline store.LogbookOutline
	outline.Add(lines)
	gap, err := findGap(c.Config, c.Club.Store, asOf, &outline)
	if err != nil || gap == nil {
		return err
	}
	c.Log.Warn("the backup is older than the logbook and the letters that were kept, so part of the club's history is missing",
		"from", gap.From, "until", gap.Until)
	return c.Club.Store.Update(func(tx *store.Tx) error { return tx.Backups().PutGap(*gap) })
}
