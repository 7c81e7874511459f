// Package merging joins two entries that the club has for one person.
//
// No game or result is rewritten. The entry that goes keeps its number, which from then on stands for the other member.
package merging

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Merge has one entry stand for another member, who gains its addresses, and returns that member as they then are.
func Merge(tx *clubtx.Tx, from, into store.Member) (store.Member, error) {
	if err := check(tx, from, into); err != nil {
		return into, err
	}
	for _, id := range tx.Store.Members().MergedInto(from.ID) {
		earlier := tx.Member(id)
		earlier.Into = into.ID
		if err := tx.SaveMember(earlier); err != nil {
			return into, err
		}
	}
	gone := store.Member{ID: from.ID, Into: into.ID, Epoch: from.Epoch + 1}
	if err := leaving.Leave(tx, gone, store.Merged); err != nil {
		return into, err
	}
	into.Name = cmp.Or(into.Name, from.Name)
	into.Addresses = slices.Concat(into.Addresses, from.Addresses)
	into.Vocabulary = into.Vocabulary.Plus(from.Vocabulary)
	into.Punctuality = into.Punctuality.Plus(from.Punctuality)
	if err := tx.SaveMember(into); err != nil {
		return into, err
	}
	if err := oldgames.RememberName(tx, from.Name, from.ID); err != nil {
		return into, err
	}
	// Another mailbox can now speak for them, which they must know.
	if from.Addresses != nil && into.Membership == store.Active {
		tx.Tell(templates.Note{Kind: templates.NoteMerged, Name: from.PublicName(), Whom: into.PublicName()}, into.ID)
	}
	return into, standings.Recompute(tx.Store)
}

func check(tx *clubtx.Tx, from, into store.Member) error {
	switch {
	case from.ID == into.ID:
		return fmt.Errorf("both of those are %s", into.PublicName())
	case from.Membership == store.Banned || from.Membership == store.Applicant:
		return fmt.Errorf("%s is listed as %s, which a master must settle first", from.PublicName(), from.Membership)
	case from.Addresses != nil && into.Membership == store.Past, from.Membership == store.Active && into.Membership != store.Active:
		return fmt.Errorf("%s is listed as %s, so name that entry first, as the one to go", into.PublicName(), into.Membership)
	case tx.Policy.IsMaster(from):
		return fmt.Errorf("%s is a master, so name that entry second, as the one to stay", from.PublicName())
	}
	running, err := games.PlayedBy(tx, from.ID)
	if err != nil {
		return err
	}
	campaigning, err := campaigns.PlayedBy(tx, from.ID)
	if err != nil {
		return err
	}
	running = append(running, campaigning...)
	if len(running) > 0 {
		return fmt.Errorf("%s is playing in %s; merge the two once that is over, or the other way round", from.PublicName(), running[0])
	}
	return checkNeverMet(tx, from, into)
}

// checkNeverMet refuses two who have played against each other, and so are two people.
func checkNeverMet(tx *clubtx.Tx, a, b store.Member) error {
	ofA, err := sidesOf(tx, a.ID)
	if err != nil {
		return err
	}
	ofB, err := sidesOf(tx, b.ID)
	if err != nil {
		return err
	}
	for _, game := range slices.Sorted(maps.Keys(ofA)) {
		if side, played := ofB[game]; played && side != ofA[game] {
			return fmt.Errorf("%s and %s played against each other in %s, so they cannot be one person", a.PublicName(), b.PublicName(), game)
		}
	}
	return nil
}

// sidesOf gives the place of a member's seat in each game that they have played, under any of their numbers.
func sidesOf(tx *clubtx.Tx, member store.MemberID) (map[string]int, error) {
	sides := map[string]int{}
	for _, id := range append(tx.Store.Members().MergedInto(member), member) {
		here, err := tx.Store.Games().PlayedBy(id)
		if err != nil {
			return nil, fmt.Errorf("finding the games of player %d: %w", id, err)
		}
		for _, name := range here {
			g, err := tx.Store.Games().Get(name)
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", name, err)
			}
			sides[name] = slices.IndexFunc(g.Seats, func(seat store.Seat) bool {
				return slices.ContainsFunc(seat.Tenures(), func(t store.Tenure) bool { return t.Member == id })
			})
		}
		elsewhere, err := tx.Store.OldGames().PlayedBy(id)
		if err != nil {
			return nil, fmt.Errorf("finding the old games of player %d: %w", id, err)
		}
		for _, name := range elsewhere {
			g, err := tx.Store.OldGames().Get(name)
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", name, err)
			}
			if i := slices.IndexFunc(g.Seats, func(seat store.OldSeat) bool { return seat.HeldBy(id) }); i >= 0 {
				sides[name] = i
			}
		}
	}
	return sides, nil
}
