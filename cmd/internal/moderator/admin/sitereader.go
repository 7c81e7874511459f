package admin

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// SiteReader reads what the club's site shows: all of it at first, and then only what has changed.
type SiteReader struct {
	m    *moderator.Moderator
	feed *store.Feed
	// members and careers are as they were last read.
	members map[store.MemberID]publicMember
	careers *standings.Careers
}

// publicMember is all that the site may depend on of a member.
type publicMember struct {
	identity    identity
	punctuality store.Punctuality
}

// identity may show in any game, tournament or comment.
type identity struct {
	name       string
	membership store.Membership
	into       store.MemberID
}

func publicPart(m store.Member) publicMember {
	return publicMember{identity: identity{name: m.Name, membership: m.Membership, into: m.Into}, punctuality: m.Punctuality}
}

// NewSiteReader returns one that must be closed.
func NewSiteReader(a *Admin) *SiteReader { return &SiteReader{m: a.m, feed: a.m.Store.OpenFeed()} }

// Close stops following the club's changes.
func (r *SiteReader) Close() { r.feed.Close() }

// All returns what GameVersions and Tables would.
func (r *SiteReader) All() (games []record.GameVersion, tables templates.Tables, err error) {
	r.feed.Take()
	err = r.m.View(func(t *moderator.Tx) error {
		members, err := t.Store.Members().All()
		if err != nil {
			return fmt.Errorf("reading the members: %w", err)
		}
		r.members = map[store.MemberID]publicMember{}
		for _, m := range members {
			r.members[m.ID] = publicPart(m)
		}
		games, err = allVersions(t.Store)
		if err != nil {
			return err
		}
		r.careers, err = standings.ReadCareers(t.Club)
		if err != nil {
			return err
		}
		tables, err = club.Tables(t.Club, r.careers)
		return err
	})
	return games, tables, err
}

// Changes returns those since the last call of it or of All. After any error, All must be called next.
// The error is archive.ErrNeedsBuild if a change may show anywhere, as a new name or a corrected result may.
func (r *SiteReader) Changes() (changes archive.Changes, err error) {
	written := r.feed.Take()
	if r.careers == nil || written.OldGames && written.Ratings || slices.ContainsFunc(slices.Collect(maps.Keys(written.Results)), r.careers.Counted) {
		return changes, archive.ErrNeedsBuild
	}
	err = r.m.View(func(t *moderator.Tx) error {
		if err := r.readRankings(t, written, &changes); err != nil {
			return err
		}
		if err := readGames(t.Store, written, &changes); err != nil {
			return err
		}
		return readTournaments(t, written, &changes)
	})
	return changes, err
}

func (r *SiteReader) readRankings(t *moderator.Tx, written store.Changes, changes *archive.Changes) error {
	reranked := written.Ratings || written.Rankings
	for id := range written.Members {
		now := publicPart(t.Club.Member(id))
		before, known := r.members[id]
		if known && before.identity != now.identity || !known && now.identity.into != 0 {
			return archive.ErrNeedsBuild
		}
		reranked = reranked || before.punctuality != now.punctuality
		r.members[id] = now
	}
	careers, followed, err := r.careers.CatchUp(t.Club)
	if err != nil {
		return err
	}
	if !followed {
		return archive.ErrNeedsBuild
	}
	changes.Careers = careers
	if !reranked {
		return nil
	}
	rankings, err := club.Rankings(t.Club)
	changes.Rankings = &rankings
	return err
}

func readGames(tx *store.Tx, written store.Changes, changes *archive.Changes) error {
	for _, name := range slices.Sorted(maps.Keys(written.Games)) {
		version, exists, err := versionOf(tx, name)
		switch {
		case err != nil:
			return fmt.Errorf("reading the game %s: %w", name, err)
		case exists:
			changes.Games = append(changes.Games, version)
		default:
			changes.GamesGone = append(changes.GamesGone, name)
		}
	}
	return nil
}

func readTournaments(t *moderator.Tx, written store.Changes, changes *archive.Changes) error {
	for _, name := range slices.Sorted(maps.Keys(written.Tournaments)) {
		stored, err := t.Store.Tournaments().Get(name)
		if errors.Is(err, store.ErrNotFound) {
			return archive.ErrNeedsBuild
		}
		if err != nil {
			return fmt.Errorf("reading the tournament %s: %w", name, err)
		}
		if shown, published := club.Tournament(t.Club, stored); published {
			changes.Tournaments = append(changes.Tournaments, shown)
		} else {
			changes.TournamentsGone = append(changes.TournamentsGone, name)
		}
	}
	return nil
}

// versionOf is GameVersions for one game of any kind.
func versionOf(tx *store.Tx, name string) (version record.GameVersion, exists bool, err error) {
	switch {
	case tx.Games().Has(name):
		g, err := tx.Games().Get(name)
		if err != nil {
			return version, true, err
		}
		version, err = gameVersion(tx, g)
		return version, true, err
	case tx.Campaigns().Has(name):
		c, err := tx.Campaigns().Get(name)
		if err != nil {
			return version, true, err
		}
		version, err = campaignVersion(tx, c)
		return version, true, err
	case tx.OldGames().Has(name):
		g, err := tx.OldGames().Get(name)
		if err != nil {
			return version, true, err
		}
		version, err = oldGameVersion(tx, g)
		// A game that was removed may have left its name to another, as a second one.
		return version, strings.EqualFold(g.Name, name), err
	}
	return version, false, nil
}
