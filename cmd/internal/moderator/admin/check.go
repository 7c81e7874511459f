package admin

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// CheckGame verifies a stored game's journal, that it replays to the stored position, and that its files are whole.
func (a *Admin) CheckGame(name string) error {
	if a.isCampaign(name) {
		return campaigns.Check(a.m.Store, name)
	}
	if a.isOld(name) {
		return a.m.View(func(t *moderator.Tx) error { return oldgames.Check(t.Club, name) })
	}
	var g *gametx.Game
	var whole record.Record
	err := a.m.View(func(t *moderator.Tx) (err error) {
		g, err = t.Games.Load(name)
		if err != nil {
			return err
		}
		if err := checkKeys(t.Store, g.Game); err != nil {
			return err
		}
		whole, err = t.Games.Record(g.Game)
		return err
	})
	if err != nil {
		return err
	}
	if err := panics.Catch(func() error { return checkReplay(g, whole) }); err != nil {
		return err
	}
	return a.checkFiles(whole)
}

func checkKeys(tx *store.Tx, g store.Game) error {
	for _, seat := range g.Seats {
		if seat.Member == 0 {
			continue
		}
		if _, err := tx.Keys().Get(replykey.OfSeat(g, seat)); err != nil {
			return fmt.Errorf("the reply key of %s: %w", seat.Role, err)
		}
	}
	return nil
}

func checkReplay(g *gametx.Game, whole record.Record) error {
	v, err := whole.Verify(func(engine.Setup) (engine.Game, error) { return g.Engine, nil })
	if err != nil {
		return err
	}
	// The stored position is saved afresh, since a newer program may spell the same one differently.
	stored, err := g.Match.State.Save()
	if err != nil {
		return fmt.Errorf("encoding the stored position: %w", err)
	}
	replayed, err := v.Match.State.Save()
	if err != nil {
		return fmt.Errorf("encoding the replayed position: %w", err)
	}
	if !bytes.Equal(stored, replayed) || v.Match.Head != g.Match.Head || v.Match.Mark != g.Match.Mark {
		return errors.New("its journal does not replay to the position that is stored")
	}
	return nil
}

// checkFiles compares each file that a game keeps with its digest.
func (a *Admin) checkFiles(whole record.Record) error {
	for seq, e := range whole.Entries {
		if e.Press == nil {
			continue
		}
		for _, file := range e.Press.Files {
			data, err := a.m.Store.File(whole.Name, file.SHA256)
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
