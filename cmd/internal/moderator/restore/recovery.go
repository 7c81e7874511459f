package restore

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Recovery is one that is under way.
type Recovery struct {
	// live writes to the players at the end, and replay does all before that.
	live, replay *moderator.Moderator
	// asOf is when the backup was made.
	asOf time.Time
	// logs has each game's changes in the logbook, by its ID.
	logs map[engine.Digest]*gameLog
	// oldestFirst has the same, in the order in which the games began.
	oldestFirst []*gameLog
	// files has those that the logbook brought.
	files *store.Staging
	// gap is nil unless the backup is older than the logbook.
	gap *store.Gap
	// lost has the addresses of those who played in each game that is not here.
	lost   map[string][]string
	reread int
}

// gameLog is what the logbook says of one game.
type gameLog struct {
	// name is the game's here, or empty while it is not here.
	name string
	// changes are by revision.
	changes map[int]store.Change
	last    store.Change
}

// Reach is how far back a Recovery from a backup made at some time must look. The mail server's clock may not agree with ours.
func Reach(asOf time.Time) time.Time { return asOf.AddDate(0, 0, -2) }

// Begin starts a Recovery from a backup made at some time, and applies the logbook's lines. Their
// files may have been staged already, so that the lines need not hold them. The caller closes the staging.
func Begin(m *moderator.Moderator, asOf time.Time, lines []store.LogLine, files *store.Staging) (*Recovery, error) {
	if err := files.Flush(); err != nil {
		return nil, fmt.Errorf("storing the logbook's files: %w", err)
	}
	r := &Recovery{
		live: m, replay: m.Replaying(m.Store), asOf: asOf, files: files,
		logs: map[engine.Digest]*gameLog{}, lost: map[string][]string{},
	}
	lines = slices.SortedStableFunc(slices.Values(lines), func(a, b store.LogLine) int { return a.Compare(b.Place) })
	var handled []engine.Digest
	for _, line := range lines {
		handled = append(handled, line.Seen...)
		if line.Change != nil {
			r.addChange(*line.Change)
		}
	}
	var games []string
	err := m.Store.Update(func(tx *store.Tx) (err error) {
		if err := moderator.MarkHandled(tx, handled, m.Now()); err != nil {
			return err
		}
		if err := r.redoRows(tx, lines); err != nil {
			return fmt.Errorf("restoring the club's records: %w", err)
		}
		games, err = r.matchGames(tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, log := range r.oldestFirst {
		if err := r.beginAgain(log); err != nil {
			return nil, err
		}
		if log.name != "" {
			games = append(games, log.name)
		}
	}
	for _, name := range games {
		if err := r.advance(name); err != nil {
			return nil, err
		}
	}
	return r, r.releaseHeld(handled)
}

func (r *Recovery) addChange(change store.Change) {
	log := r.logs[change.Game]
	if log == nil {
		log = &gameLog{changes: map[int]store.Change{}}
		r.logs[change.Game] = log
		r.oldestFirst = append(r.oldestFirst, log)
	}
	// A resumption gave up whatever had been known beyond it.
	if slices.ContainsFunc(change.Acts, func(act engine.Act) bool { return act.Kind == engine.ActResume }) {
		maps.DeleteFunc(log.changes, func(revision int, _ store.Change) bool { return revision > change.Revision })
		log.last = change
	}
	log.changes[change.Revision] = change
	if change.Revision >= log.last.Revision {
		log.last = change
	}
}

// redoRows writes again the club's own records, such as its members, offers and results, and all that follows from them.
func (r *Recovery) redoRows(tx *store.Tx, lines []store.LogLine) error {
	if err := tx.Backups().ReplayRows(lines); err != nil {
		return err
	}
	if err := r.files.KeepForConfirmations(tx); err != nil {
		return err
	}
	if err := r.files.KeepForBundles(tx); err != nil {
		return err
	}
	if err := tx.Ratings().Recount(); err != nil {
		return err
	}
	if err := tx.Erasure().UnindexAddresses(r.asOf); err != nil {
		return err
	}
	era := 0
	if len(lines) > 0 {
		era = lines[len(lines)-1].Era
	}
	return tx.Logbook().BeginEra(era)
}

// matchGames ties each game in the backup to its log, and names the running ones that have none.
func (r *Recovery) matchGames(tx *store.Tx) (unlogged []string, err error) {
	err = tx.Games().Each(func(g store.Game) error {
		if log := r.logs[g.ID()]; log != nil {
			log.name = g.Name
		} else if !g.Status.Over() {
			unlogged = append(unlogged, g.Name)
		}
		return nil
	})
	return unlogged, err
}

// tolerate logs a failure that concerns one game, which Finish will find to be behind.
func (r *Recovery) tolerate(game string, err error) error {
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	r.live.Log.Error("a game cannot be brought further", "game", game, "error", err)
	return nil
}
