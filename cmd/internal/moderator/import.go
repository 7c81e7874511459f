package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/record"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Consignment is a record to be imported.
type Consignment struct {
	File []byte
	// Name, if set, replaces the game's own.
	Name string
}

// Imported is a game that a record gave the club.
type Imported struct {
	Summary
	// Already is true if the club had all of it before.
	Already bool
}

// Import verifies a record, and adds its game to the club. A running game's players are told where it now is.
func (m *Moderator) Import(c Consignment) (imported Imported, err error) {
	err = survive(func() error {
		v, err := m.verifyToImport(c.File)
		if err != nil {
			return err
		}
		v.Name = cmp.Or(c.Name, v.Name)
		if err := checkGameName(v.Name); err != nil {
			return err
		}
		return m.update(func(tx *store.Tx) error {
			s, err := m.install(tx, v)
			if err != nil {
				return err
			}
			if imported.Already = !s.changed; s.changed && !v.Status.Over() {
				s.reportToAll(v.Match.Proof.Step > 0)
				for _, letter := range s.letters {
					letter.Arrived = m.Address
				}
			}
			if err := s.rise(); err != nil {
				return err
			}
			imported.Summary, err = summarise(tx, s.game)
			return err
		})
	})
	return imported, err
}

func (m *Moderator) verifyToImport(file []byte) (record.Verified, error) {
	v, err := record.Verify(file, record.Open(m.Rules))
	switch {
	case err != nil:
		return v, err
	case errors.Is(v.Skipped, record.ErrRunning):
		return v, errors.New("this is a running game's record, with its secrets left out; to move the game, its host must use induna export --private")
	case v.Skipped != nil:
		return v, fmt.Errorf("it cannot be replayed: %w", v.Skipped)
	}
	return v, nil
}

// install takes up a record's game as the club's own. Nothing changes if the club has it all already.
func (m *Moderator) install(tx *store.Tx, v record.Verified) (*sitting, error) {
	rules, err := m.Rules.Find(v.Setup.Rules)
	if err != nil {
		return nil, err
	}
	s := &sitting{Moderator: m, tx: tx, about: rules.About(), match: v.Match, game: store.Game{
		Name: v.Name, Rules: v.Setup.Rules, Version: v.Setup.Version, SetUpStep: v.Setup.SetUpStep, Started: v.Started(),
	}}
	if v.Status.Over() && v.Club != m.Club {
		s.game.Club = v.Club
	}
	if s.game.Scenario, err = tx.PutScenario(v.Setup.Scenario); err != nil {
		return nil, err
	}
	if err := s.seat(v.Record); err != nil {
		return nil, err
	}
	kept := 0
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
		s.game.Name, s.game.Revision, kept = old.game.Name, old.game.Revision, old.match.Entries
		// A published record has no addresses, but the club still knows its players.
		if v.Custody == nil {
			s.game.Seats, s.game.Secret, s.game.Master, s.game.Club = old.game.Seats, old.game.Secret, old.game.Master, ""
		}
	}
	err = s.found()
	for _, e := range v.Entries[kept:] {
		if err = errors.Join(err, tx.Append(s.game.Name, e.Entry)); e.Press != nil {
			err = errors.Join(err, tx.PutPress(s.game.Name, *e.Press))
		}
	}
	return s, errors.Join(err, s.takeKeys(v.Custody))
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
		return false, fmt.Errorf("this file is for the host that %s moved to, who may be playing it; to call the move off, use induna game resume", old.Name)
	}
	return old.Moved(), nil
}

// seat fills the seats from a record, which has only names unless it is private.
func (s *sitting) seat(r record.Record) error {
	for _, p := range r.Players {
		s.game.Seats = append(s.game.Seats, store.Seat{Role: p.Role, Name: p.Name})
	}
	c := r.Custody
	if c == nil {
		return nil
	}
	// Each key up to a seat's current one is stored, so their number must be sane.
	mostKeys := (keysAhead+2)*len(r.Entries) + 10_000
	s.game.Secret, s.game.Pace, s.game.Master = c.Secret, cmp.Or(max(0, time.Duration(c.PaceSeconds)*time.Second), s.Pace), c.Master
	s.game.Moves = c.Moves
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		if len(c.Seats) != len(s.game.Seats) || c.Seats[i].Role != seat.Role || c.Seats[i].Key < 0 || c.Seats[i].Key > mostKeys {
			return errors.New("the record's seats do not fit its game")
		}
		holder := c.Seats[i]
		if holder.Address == "" && (seat.Bot() || r.Status.Over()) {
			continue
		}
		address, err := mailer.ParseAddress(holder.Address)
		if err != nil {
			return fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
		seat.Address, seat.Name = address, holder.Name
		if err := s.checkSeat(*seat); err != nil {
			return err
		}
	}
	return nil
}

// takeKeys knows every key that the seats have ever had, so that old letters can be answered.
func (s *sitting) takeKeys(c *record.Custody) (err error) {
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		seat.Decision = s.match.State.Decision(seat.Role)
		if err = errors.Join(err, s.tx.ForgetAnswer(s.ref(seat.Role))); c != nil {
			seat.Floor, err = c.Seats[i].Floor, errors.Join(err, s.issueKeysUpTo(seat, c.Seats[i].Key))
		}
	}
	return err
}
