package admin

import (
	"fmt"
	"io"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/commentary"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// filesOf reads a game's files, each in a transaction of its own.
func (a *Admin) filesOf(game string) record.Source {
	return func(file engine.File) ([]byte, error) { return a.m.Store.File(game, file.SHA256) }
}

// privateRecord returns a game's, with no files' data. It fails if the game lacks the role.
func (a *Admin) privateRecord(as store.SeatRef) (whole record.Record, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := gametx.Find(t.Store, as.Game)
		if err != nil {
			return err
		}
		if as.Role != engine.Public {
			if _, err := gametx.FindSeat(&g, as.Role); err != nil {
				return err
			}
		}
		whole, err = t.Games.Record(g)
		return err
	})
	return whole, err
}

// recordWithFitFiles is privateRecord with only those files that a role, or the public, may be given.
func (a *Admin) recordWithFitFiles(as store.SeatRef) (record.Record, error) {
	whole, err := a.privateRecord(as)
	if err != nil {
		return whole, err
	}
	if as.Role == engine.Public && !whole.Status.Over() {
		return whole.WithoutFiles(), nil
	}
	return whole.WithoutUnfitFiles(a.filesOf(whole.Name))
}

// WriteRecord writes a game's record, as much of it as a role or the public may have.
func (a *Admin) WriteRecord(w io.Writer, as store.SeatRef) error {
	if err := a.journalLook(as, "export"); err != nil {
		return err
	}
	if a.isCampaign(as.Game) {
		return a.writeCampaignRecord(w, as.Game)
	}
	if a.isOld(as.Game) {
		return a.writeOldRecord(w, as.Game)
	}
	whole, err := a.recordWithFitFiles(as)
	if err != nil {
		return err
	}
	return whole.For(as.Role).Write(w, a.filesOf(whole.Name))
}

// ArchiveRecord returns what the archive needs of a game, but for its files' data. It has a running game's seed and hidden orders.
func (a *Admin) ArchiveRecord(name string) (record.Record, error) {
	whole, err := a.recordWithFitFiles(store.SeatRef{Game: name})
	if err != nil {
		return record.Record{}, err
	}
	return whole.Redacted(), nil
}

// GameVersions lists the games, each with a word that changes whenever its record may have.
func (a *Admin) GameVersions() (versions []record.GameVersion, err error) {
	err = a.m.Store.View(func(tx *store.Tx) error {
		versions, err = allVersions(tx)
		return err
	})
	return versions, err
}

func allVersions(tx *store.Tx) (versions []record.GameVersion, err error) {
	add := func(version record.GameVersion, err error) error {
		versions = append(versions, version)
		return err
	}
	campaigns, err := tx.Campaigns().All()
	if err != nil {
		return nil, err
	}
	for _, c := range campaigns {
		if err := add(campaignVersion(tx, c)); err != nil {
			return nil, err
		}
	}
	if err := tx.OldGames().Each(func(g store.OldGame) error { return add(oldGameVersion(tx, g)) }); err != nil {
		return nil, err
	}
	err = tx.Games().Each(func(g store.Game) error { return add(gameVersion(tx, g)) })
	return versions, err
}

func gameVersion(tx *store.Tx, g store.Game) (record.GameVersion, error) {
	version := record.GameVersion{Name: g.Name, Moved: g.Moved()}
	if g.Event.Kind == store.TournamentGame {
		version.Tournament = g.Event.Name
	}
	people, err := peopleNamedIn(tx, g)
	if err != nil {
		return version, err
	}
	comments, err := commentary.Digest(tx, g.Name)
	if err != nil {
		return version, err
	}
	version.Continues, err = tx.OldGames().ContinuedBy(g.Name)
	version.Version = fmt.Sprint(g.Ledger.Head, g.Revision, people, comments, version.Continues)
	return version, err
}

// peopleNamedIn lists all whom a game's record names, with their standing, since to be erased takes their press out too.
func peopleNamedIn(tx *store.Tx, g store.Game) ([]string, error) {
	var ids []store.MemberID
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			ids = append(ids, t.Member)
		}
	}
	for _, proxy := range g.Proxies {
		ids = append(ids, proxy.Member)
	}
	var people []string
	for _, id := range ids {
		if id == 0 {
			continue
		}
		member, err := tx.Members().Person(id)
		if err != nil {
			return nil, fmt.Errorf("reading a player of %s: %w", g.Name, err)
		}
		people = append(people, member.PublicName(), string(member.Membership))
	}
	return people, nil
}
