package admin

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"path"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/commentary"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/store"
)

// OldRecord returns all that anyone may know of an imported game.
func (a *Admin) OldRecord(name string) (r oldrecord.Record, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := t.Store.OldGames().Get(name)
		if err != nil {
			return fmt.Errorf("reading the old game %s: %w", name, err)
		}
		r, err = oldgames.Record(t.Club, g, a.m.Club)
		return err
	})
	return r, err
}

// WriteOldTurn is Campaigns.WritePublishedTurn for a campaign that was imported, whose files were made safe then.
func (a *Admin) WriteOldTurn(to io.Writer, ref TurnRef) error {
	var files []store.OldFile
	err := a.m.Store.View(func(tx *store.Tx) error {
		g, err := tx.OldGames().Get(ref.Name)
		if err != nil {
			return fmt.Errorf("reading the old campaign %s: %w", ref.Name, err)
		}
		if !g.Status.Over() {
			return fmt.Errorf("the campaign %s is not over", g.Name)
		}
		files, err = oldgames.TurnFiles(tx, g.Name, *ref.Turn)
		return err
	})
	if err != nil {
		return err
	}
	out := filetree.NewWriter(to)
	for _, file := range files {
		text, err := file.Text()
		if err != nil {
			return fmt.Errorf("unpacking %s: %w", file.Name, err)
		}
		if err := out.Add(path.Join(string(file.Seat), file.Name), text); err != nil {
			return err
		}
	}
	return out.Close()
}

// Commentary returns what may be published of the comments on a game.
func (a *Admin) Commentary(name string) (comments []record.Comment, err error) {
	err = a.m.Store.View(func(tx *store.Tx) error {
		comments, err = commentary.Published(tx, name)
		return err
	})
	return comments, err
}

func oldGameVersion(tx *store.Tx, g store.OldGame) (record.GameVersion, error) {
	version := record.GameVersion{Name: g.Name, Old: true, Campaign: g.Campaign}
	stored, err := json.Marshal(g)
	if err != nil {
		return version, fmt.Errorf("encoding the old game %s: %w", g.Name, err)
	}
	for _, id := range g.Members() {
		member, err := tx.Members().Person(id)
		if err != nil {
			return version, fmt.Errorf("reading a player of %s: %w", g.Name, err)
		}
		stored = fmt.Appendln(stored, member.PublicName())
	}
	comments, err := commentary.Digest(tx, g.Name)
	version.Version = fmt.Sprintf("%.12x %s", sha256.Sum256(stored), comments)
	return version, err
}
