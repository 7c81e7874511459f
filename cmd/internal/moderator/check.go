package moderator

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// CheckGame verifies a stored game's journal, and that it replays to the stored position.
func (m *Moderator) CheckGame(name string) error {
	return survive(func() error {
		var whole record.Record
		var s *sitting
		err := m.look(store.SeatRef{Game: name}, func(sat *sitting) (err error) {
			s = sat
			for _, seat := range s.game.Seats {
				if _, err := s.tx.Key(seatKey(s.game, seat)); seat.Member != 0 && err != nil {
					return fmt.Errorf("the reply key of %s: %w", seat.Role, err)
				}
			}
			whole, err = m.record(s.tx, s.game)
			return err
		})
		if err != nil {
			return err
		}
		v, err := whole.Verify(func(engine.Setup) (engine.Game, error) { return s.loaded, nil })
		if err != nil {
			return err
		}
		// Saved afresh, since a newer program may spell the same position differently.
		stored, errStored := s.match.State.Save()
		replayed, errReplayed := v.Match.State.Save()
		if !bytes.Equal(stored, replayed) || v.Match.Head != s.match.Head || v.Match.Mark != s.match.Mark {
			return errors.New("its journal does not replay to the position that is stored")
		}
		if err := cmp.Or(errStored, errReplayed); err != nil {
			return err
		}
		return m.checkFiles(whole)
	})
}

// checkFiles compares each file that a game keeps with its digest.
func (m *Moderator) checkFiles(whole record.Record) error {
	for seq, e := range whole.Entries {
		if e.Press == nil {
			continue
		}
		for _, file := range e.Press.Files {
			data, err := m.Store.File(whole.Name, file.SHA256)
			if err != nil {
				return err
			}
			if data != nil && sha256.Sum256(data) != file.SHA256 {
				return fmt.Errorf("entry %d: the file %q does not match its digest", seq, file.Name)
			}
		}
	}
	return nil
}
