package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Imported is a game that a record gave the club.
type Imported struct {
	Summary
	// Already is true if the club had all of it before.
	Already bool
}

// ImportRecord verifies a record, and adds its game to the club, under another name if one is given.
// A running game's players are told where it now is.
func (m *Moderator) ImportRecord(file io.Reader, name string) (imported Imported, err error) {
	staging := m.Store.Stage()
	defer m.closeStaging(staging)
	err = survive(func() error {
		v, err := m.verifyToImport(file, staging)
		if err != nil {
			return err
		}
		v.Name = cmp.Or(name, v.Name)
		if err := checkGameName(v.Name); err != nil {
			return err
		}
		return m.update(func(tx *store.Tx) error {
			s, err := m.install(tx, v, staging, nil)
			if err != nil {
				return err
			}
			imported.Already = !s.changed
			if s.changed && !v.Status.Over() {
				s.reportToAll(v.Match.Proof.Step > 0)
				for _, letter := range s.letters {
					letter.Arrived = m.Address
				}
			}
			if err := s.adjourn(); err != nil {
				return err
			}
			imported.Summary, err = m.summarise(tx, s.game)
			return err
		})
	})
	return imported, err
}

// verifyToImport stages the record's files as it reads them.
func (m *Moderator) verifyToImport(file io.Reader, staging *store.Staging) (record.Verified, error) {
	v, err := record.VerifyFrom(file, record.Open(m.Rules), staging.Add)
	switch {
	case err != nil:
		return v, err
	case errors.Is(v.Skipped, record.ErrRunning):
		return v, errors.New("this is a running game's record, with its secrets left out; to move the game, its host must use induna export --private")
	case v.Skipped != nil:
		return v, fmt.Errorf("it cannot be replayed: %w", v.Skipped)
	}
	return v, staging.Flush()
}

// install takes up a record's game as the club's own. Nothing changes if the club has it all already.
// The arrangements are the logbook's, in a restore, and otherwise nil.
func (m *Moderator) install(tx *store.Tx, v record.Verified, staging *store.Staging, logged *store.Arrangements) (*sitting, error) {
	rules, err := m.Rules.Find(v.Setup.Rules)
	if err != nil {
		return nil, err
	}
	s := &sitting{session: m.convene(tx), about: rules.About(), match: v.Match, game: store.Game{
		Name: v.Name, Rules: v.Setup.Rules, Version: v.Setup.Version, SetUpStep: v.Setup.SetUpStep, Handicap: v.Setup.Handicap, Started: v.Started(),
	}}
	s.sittings, s.game.Title = []*sitting{s}, s.about.OwnTitle(v.Setup.Scenario)
	if v.Status.Over() && v.Club != m.Club {
		s.game.Club = v.Club
	}
	s.game.Scenario, err = tx.PutScenario(v.Setup.Scenario)
	if err != nil {
		return nil, err
	}
	kept := 0
	var before *store.Game
	name, err := tx.NameOf(v.Seeds[0].Commitment())
	switch known := !errors.Is(err, store.ErrNotFound); {
	case !known && tx.HasGame(v.Name):
		return nil, fmt.Errorf("there is already another game called %s; give this one a new name with --name", v.Name)
	case known && err != nil:
		return nil, err
	case known:
		old, err := m.sit(tx, name)
		if err != nil {
			return nil, err
		}
		if returning, err := isReturning(tx, old.game, v.Record); !returning || err != nil {
			return old, err
		}
		before = &old.game
		s.game.Name = old.game.Name
		s.game.Revision = old.game.Revision
		s.listed = old.listed
		kept = old.match.Entries
	}
	if err := s.seat(v, before, logged); err != nil {
		return nil, err
	}
	press := s.takePress(v.Record)
	if err := s.found(); err != nil {
		return nil, err
	}
	if err := tx.KeepTitle(s.game.Spec()); err != nil {
		return nil, err
	}
	if err := tx.AppendAll(s.game.Name, v.Journal()[kept:]); err != nil {
		return nil, err
	}
	for _, p := range press {
		if err := staging.Keep(tx, s.game.Name, p.Files); err != nil {
			return nil, err
		}
		if err := tx.PutPress(s.game.Name, p); err != nil {
			return nil, err
		}
	}
	return s, s.takeKeys(v.Custody)
}

// takePress notes what a record has beside its journal, and returns its press.
func (s *sitting) takePress(r record.Record) (all []engine.Press) {
	for seq, e := range r.Entries {
		if e.For != "" {
			s.game.Proxies = append(s.game.Proxies, store.Proxy{Entry: seq, Name: e.For})
		}
		if e.Press != nil {
			all = append(all, *e.Press)
			s.game.FileBytes += sizeOf(e.Press.Files)
			s.game.Grey.Journalled = max(s.game.Grey.Journalled, e.Press.Number)
		}
	}
	s.game.Grey.Written = s.game.Grey.Journalled
	for _, p := range r.Grey {
		all = append(all, p)
		s.game.Grey.Written = max(s.game.Grey.Written, p.Number)
	}
	return all
}

// seatOf is a seat with only the names that a record gives.
func seatOf(p record.Player, entries []record.Entry) store.Seat {
	seat := store.Seat{Role: p.Role, Nobody: p.Nobody}
	seqs, _ := record.Handovers(entries, p.Role, len(p.Former))
	for i, seq := range seqs {
		seat.Former = append(seat.Former, store.Tenure{Name: p.Former[i].Name, Since: seat.Since})
		seat.Since = seq + 1
	}
	seat.Name = p.Name
	return seat
}

// isReturning reports whether a record goes on from where a game was when it moved away.
func isReturning(tx *store.Tx, old store.Game, r record.Record) (bool, error) {
	journal, err := tx.Journal(old.Name)
	shared := min(len(journal), len(r.Entries))
	switch {
	case err != nil:
		return false, err
	case journal[shared-1].Hash != r.Entries[shared-1].Hash:
		return false, fmt.Errorf("the game %s is already here, with the same start as this record but another history", old.Name)
	case old.Status.Over() && r.Status.Over():
		return false, nil // They differ at most in press after the end.
	case shared < len(journal):
		return false, fmt.Errorf("the game %s is already here, and has gone further than this record", old.Name)
	case !old.Moved() && shared < len(r.Entries):
		return false, fmt.Errorf("the game %s is in play here, yet this record has more of it, so two hosts have been playing it", old.Name)
	case old.Moved() && r.Custody != nil && r.Custody.Moves <= old.Moves+1:
		return false, fmt.Errorf("this file is for the host that %s moved to, who may be playing it; to call the move off, run: `induna game resume %s`", old.Name, old.Name)
	}
	return old.Moved(), nil
}

// seat fills the seats from a record, which has only names unless it is private. The club may have had the game before.
func (s *sitting) seat(v record.Verified, before *store.Game, logged *store.Arrangements) (err error) {
	c := v.Custody
	for _, p := range v.Players {
		s.game.Seats = append(s.game.Seats, seatOf(p, v.Entries))
	}
	s.game.Terms.Anonymous = v.Anonymous
	if c == nil {
		// A published record has no addresses, but the club still knows its players.
		if before != nil {
			s.game.Seats = before.Seats
			s.game.Secret = before.Secret
			s.game.Master = before.Master
			s.game.Club = ""
		}
		return nil
	}
	// Each key up to a seat's current one is stored, so their number must be sane.
	mostKeys := (keysAhead+2)*len(v.Entries) + 10_000
	if !slices.EqualFunc(c.Seats, s.game.Seats, func(h record.Holder, seat store.Seat) bool {
		return h.Role == seat.Role && h.Key >= 0 && h.Key <= mostKeys
	}) {
		return errors.New("the record's seats do not fit its game")
	}
	s.game.Secret = c.Secret
	s.game.Moves = c.Moves
	if logged != nil {
		for i, seat := range logged.Seats[:min(len(logged.Seats), len(s.game.Seats))] {
			s.game.Seats[i].Tenure = seat.Tenure
		}
		return nil
	}
	// Ratings are a club's own, so a game from another is unrated.
	s.game.Terms = store.Terms{Pace: cmp.Or(seconds(c.PaceSeconds), s.Pace), Grace: seconds(c.GraceSeconds), Late: store.Lateness(c.Late)}
	if !slices.Contains(store.Latenesses(), s.game.Terms.Late) {
		return fmt.Errorf("%q is not something that can be agreed for a missed deadline", c.Late)
	}
	s.game.Terms.Manners = store.Manners{Press: store.PressRule(c.Press), PublicPress: c.PublicPress, Anonymous: v.Anonymous}
	if !slices.Contains([]store.PressRule{store.White, store.Grey, store.Mixed, store.NoPress}, s.game.Terms.Press) {
		return fmt.Errorf("%q is not a kind of press", c.Press)
	}
	if c.Master != "" {
		master, err := s.enrol(person{address: c.Master})
		s.game.Master = master.ID
		if err != nil {
			return fmt.Errorf("the master: %w", err)
		}
	}
	for i, holder := range c.Seats {
		seat := &s.game.Seats[i]
		if holder.Address == "" && (seat.Bot() || seat.Nobody || v.Status.Over() || v.Match.Out(seat.Role)) {
			continue
		}
		member, err := s.enrol(person{holder.Name, holder.Address})
		if err != nil {
			return fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
		seat.Member = member.ID
		seat.Epoch = member.Epoch
		seat.Name = ""
		seat.Leaving = member.Membership != store.Active && !v.Status.Over()
	}
	return nil
}

func seconds(n int64) time.Duration { return time.Duration(min(max(0, n), 1e9)) * time.Second }

// takeKeys knows every key that the seats have ever had, so that old letters can be answered.
func (s *sitting) takeKeys(c *record.Custody) (err error) {
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		seat.Decision = s.match.State.Decision(seat.Role)
		err = errors.Join(err, s.tx.ForgetAnswer(s.ref(seat.Role)))
		if c != nil {
			seat.Floor, err = c.Seats[i].Floor, errors.Join(err, s.issueKeysUpTo(seat, c.Seats[i].Key))
		}
	}
	return err
}
