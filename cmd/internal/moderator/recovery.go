package moderator

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// errUnrepeatable stops a letter that is being read again from choosing a new seed, which would roll the dice twice.
var errUnrepeatable = errors.New("this cannot be done again in the same way")

// Recovery brings a restored club up to date: from the logbook as far as that goes,
// and from the letters in the mailbox for the rest. It writes to nobody until
// Finish, and if it is cut short it can be begun again.
type Recovery struct {
	loud, quiet *Moderator
	asOf        time.Time
	// trails has each game's changes in the logbook, by its ID.
	trails map[engine.Digest]*trail
	// begun has the same, oldest first, so that new players get the numbers that they had.
	begun []*trail
	// lost has the addresses of those who played in each game that is not here.
	lost   map[string][]string
	reread int
	// gap is nil unless the backup is older than the logbook.
	gap *store.Gap
	// staging has the files that the logbook brought.
	staging *store.Staging
}

// trail is what the logbook says of one game.
type trail struct {
	// name is the game's here, or empty while it is not.
	name    string
	changes map[int]store.Change
	last    store.Change
}

// Reach is how far back a Recovery from a backup made at some time must look. The mail server's clock may not agree with ours.
func Reach(asOf time.Time) time.Time { return asOf.AddDate(0, 0, -2) }

// Recover begins a Recovery from a backup made at some time, and applies the logbook's lines. Their
// files may have been staged already, so that the lines need not hold them. The caller closes the staging.
func (m *Moderator) Recover(asOf time.Time, lines []store.Line, staging *store.Staging) (*Recovery, error) {
	if err := staging.Flush(); err != nil {
		return nil, err
	}
	r := &Recovery{loud: m, asOf: asOf, trails: map[engine.Digest]*trail{}, lost: map[string][]string{}, quiet: m.quietOn(m.Store), staging: staging}
	lines = slices.SortedStableFunc(slices.Values(lines), func(a, b store.Line) int { return a.Compare(b.Place) })
	era := 0
	settled := map[engine.Digest]bool{}
	var games []string
	err := m.Store.Update(func(tx *store.Tx) (err error) {
		for _, line := range lines {
			era = line.Era
			if line.Change != nil {
				r.follow(*line.Change)
			}
			for _, mark := range line.Seen {
				settled[mark] = true
			}
			err = errors.Join(err, m.markSeen(tx, line.Seen))
		}
		if err != nil {
			return err
		}
		if err := tx.RedoRows(lines); err != nil {
			return err
		}
		if err := staging.KeepForSlips(tx); err != nil {
			return err
		}
		if err := tx.Recount(); err != nil {
			return err
		}
		if err := tx.UnlistErased(asOf); err != nil {
			return err
		}
		if err := tx.BeginEra(era); err != nil {
			return err
		}
		return tx.EachGame(func(g store.Game) error {
			if t := r.trails[g.ID()]; t != nil {
				t.name = g.Name
			} else if !g.Status.Over() {
				games = append(games, g.Name)
			}
			return nil
		})
	})
	for _, t := range r.begun {
		if err == nil {
			err = r.refound(t)
			games = append(games, t.name)
		}
	}
	for _, name := range games {
		if err == nil && name != "" {
			err = r.advance(name)
		}
	}
	if err != nil {
		return nil, err
	}
	return r, r.releaseHeld(settled)
}

func (r *Recovery) follow(change store.Change) {
	t := r.trails[change.Game]
	if t == nil {
		t = &trail{changes: map[int]store.Change{}}
		r.trails[change.Game] = t
		r.begun = append(r.begun, t)
	}
	// A resumption gave up whatever had been known beyond it.
	if slices.ContainsFunc(change.Acts, func(act engine.Act) bool { return act.Kind == engine.ActResume }) {
		maps.DeleteFunc(t.changes, func(revision int, _ store.Change) bool { return revision > change.Revision })
		t.last = change
	}
	t.changes[change.Revision] = change
	if change.Revision >= t.last.Revision {
		t.last = change
	}
}

// refound brings back a game that began after the backup.
func (r *Recovery) refound(t *trail) error {
	first, begun := t.changes[1]
	if t.name != "" || !begun {
		return nil
	}
	name := first.Name
	err := r.quiet.update(func(tx *store.Tx) error {
		// Its name may have been given to another since the restore.
		for n := 2; tx.HasGame(name); n++ {
			name = fmt.Sprintf("%.36s-%d", first.Name, n)
		}
		return r.redo(tx, name, first)
	})
	if err == nil {
		t.name = name
	}
	return r.tolerate(name, err)
}

// tolerate logs a failure that concerns one game, which Finish will find to be behind.
func (r *Recovery) tolerate(game string, err error) error {
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	r.loud.Log.Error("a game cannot be brought further", "game", game, "error", err)
	return nil
}

// advance does all that needs no letter: the logbook's changes, and where it has none, the bots' turns.
func (r *Recovery) advance(name string) error {
	for {
		var g store.Game
		if err := r.quiet.Store.View(func(tx *store.Tx) (err error) { g, err = tx.Game(name); return err }); err != nil {
			return err
		}
		var next store.Change
		if t := r.trails[g.ID()]; t != nil {
			next = t.changes[g.Revision+1]
		}
		bot := slices.IndexFunc(g.Seats, func(seat store.Seat) bool { return botsTurn(g, seat) })
		var err error
		switch people := slices.ContainsFunc(g.Seats, func(seat store.Seat) bool { return !seat.Bot() }); {
		case next.Revision > 0:
			err = r.quiet.update(func(tx *store.Tx) error { return r.redo(tx, name, next) })
		case bot >= 0 && people:
			err = r.quiet.PlayBot(store.SeatRef{Game: name, Role: g.Seats[bot].Role})
		default:
			return nil
		}
		if err != nil {
			return r.tolerate(name, err)
		}
	}
}

// redo makes a change again, and fails unless the journal comes out as it did before.
func (r *Recovery) redo(tx *store.Tx, name string, change store.Change) error {
	s, err := r.sitFor(tx, name, change)
	if err != nil {
		return err
	}
	for _, act := range change.Acts {
		if err := s.apply(act); err != nil {
			return err
		}
	}
	if s.match.Head != change.Head || len(change.Seats) != len(s.game.Seats) {
		return fmt.Errorf("step %d does not come out as the logbook has it", change.Step)
	}
	for _, press := range change.Press {
		if err := r.staging.Keep(tx, s.game.Name, press.Files); err != nil {
			return err
		}
		if err := s.keepPress(press); err != nil {
			return err
		}
	}
	for i, seat := range change.Seats {
		// A number that no member has would be given to the next to join, and the seat with it.
		if _, err := personIn(tx, seat); err != nil {
			return fmt.Errorf("the player of %s: %w", seat.Role, err)
		}
		s.game.Seats[i].Tenure = seat.Tenure
		err = errors.Join(err, s.issueKeysUpTo(&s.game.Seats[i], seat.Key), tx.ForgetAnswer(s.ref(seat.Role)))
	}
	s.game.Arrangements = change.Arrangements
	s.game.Revision = change.Revision
	s.unlogged = true
	s.changed = true
	return errors.Join(err, s.save())
}

func (r *Recovery) sitFor(tx *store.Tx, name string, change store.Change) (*sitting, error) {
	if change.Record == nil {
		return r.quiet.sit(tx, name)
	}
	// A record in the logbook lists its files, and later lines bring them.
	v, err := r.quiet.verifyToImport(bytes.NewReader(change.Record), r.staging)
	if err != nil {
		return nil, err
	}
	v.Name = name
	return r.quiet.install(tx, v, r.staging, &change.Arrangements)
}

// releaseHeld deals with the letters that were waiting their turn in the backup, which come before any others.
func (r *Recovery) releaseHeld(settled map[engine.Digest]bool) error {
	for {
		var held store.Held
		err := r.quiet.Store.View(func(tx *store.Tx) (err error) {
			if addresses := tx.Holding(); addresses != nil {
				held, err = tx.FirstHeld(addresses[0])
			}
			return err
		})
		release := func(tx *store.Tx) error { return tx.Release(held) }
		switch {
		case err != nil || held.From == "":
			return err
		case settled[held.Letter]:
			err = r.quiet.update(release)
		default:
			err = r.take(heldLetter(held), release)
		}
		if err != nil {
			return err
		}
	}
}

// Known reports whether a letter has been accounted for.
func (r *Recovery) Known(a mailer.Arrival) bool { return r.quiet.seen(r.quiet.refiled(a).id) }

// Reread deals again with a letter that was filed as handled, unless it is Known.
func (r *Recovery) Reread(a mailer.Arrival) error {
	in := r.quiet.refiled(a)
	if r.quiet.seen(in.id) {
		return nil
	}
	return r.take(in, func(*store.Tx) error { return nil })
}

func (r *Recovery) take(in *incoming, done func(*store.Tx) error) error {
	if _, err := r.quiet.handle(in, done); err != nil {
		return err
	}
	if in.rehearsal != nil && in.rehearsal.unbegun != "" && (in.forClub || in.seat.Game != "") {
		r.lost[in.rehearsal.unbegun] = append(r.lost[in.rehearsal.unbegun], in.From)
	}
	if in.seat.Game == "" {
		r.noteIfLost(in)
		return nil
	}
	r.reread++
	return r.advance(in.seat.Game)
}
