package oldgames

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

// This file decides whether an arrival is of a game that the club has.

// findGame returns the one with the arrival's key or its name that nothing in it contradicts.
func (in *Importer) findGame(e examined) (g store.OldGame, found bool, err error) {
	candidates, err := in.Tx.Store.OldGames().WithKey(e.Key)
	if err != nil {
		return g, false, err
	}
	keyed := len(candidates)
	if !e.Invented && in.Tx.Store.OldGames().Has(e.Name) {
		named, err := in.Tx.Store.OldGames().Get(e.Name)
		if err != nil {
			return g, false, err
		}
		candidates = append(candidates, named)
	}
	// Of games that had one name in turn, it is likeliest to be the nearest in time.
	slices.SortStableFunc(candidates[:keyed], func(a, b store.OldGame) int {
		return cmp.Compare(distance(a.OldFacts, e.OldFacts), distance(b.OldFacts, e.OldFacts))
	})
	for i, g := range candidates {
		fits, err := in.fits(g, e, i < keyed)
		if err != nil || fits {
			return g, fits, err
		}
	}
	return store.OldGame{}, false, nil
}

// distance is the time between two games. It is 0 if they overlap, or if either has no dates.
func distance(a, b store.OldFacts) time.Duration {
	if a.Last.IsZero() || b.Last.IsZero() {
		return 0
	}
	return max(0, a.Started.Sub(b.Last), b.Started.Sub(a.Last))
}

// fits reports whether an arrival can be of a game. It is refused if it must be of that game, and cannot be.
func (in *Importer) fits(g store.OldGame, e examined, sameKey bool) (bool, error) {
	const year = 366 * 24 * time.Hour
	if g.Campaign != e.Campaign || g.Rules != e.spec.Rules {
		return false, nil
	}
	if e.Campaign {
		return in.fitsCampaign(g, e)
	}
	known, err := History(in.Tx, g)
	if err != nil {
		return false, err
	}
	if known != nil && e.history != nil {
		_, joins := known.Join(e.history)
		return joins && (sameKey || !tellsMore(known, e.history) || e.Chosen), nil
	}
	// A sheet may say only Diplomacy of a game whose history names its board.
	sameBoard := g.Spec().Pool() == e.spec.Pool() || known != nil && e.spec.Board == "" || e.history != nil && g.Board == ""
	if !sameBoard || distance(g.OldFacts, e.OldFacts) > year {
		return false, nil
	}
	if known == nil && e.history == nil && !sameKey && !in.allAmong(e, g.Members()) {
		return false, nil
	}
	if known != nil && slices.ContainsFunc(e.Sides, func(side Side) bool { return side.Role == "" }) {
		return false, refuse("the club has the history of %s, so each player needs a side", g.Name)
	}
	if !sameResult(g, e) {
		return false, refuse("the club has this game as %s, with another result; to replace that, first remove the import that brought it", g.Name)
	}
	return true, nil
}

func (in *Importer) fitsCampaign(g store.OldGame, e examined) (bool, error) {
	for _, file := range e.Files {
		known, err := in.Tx.Store.OldGames().Files().InPlaceOf(g.Name, file)
		if err != nil {
			return false, err
		}
		if known == nil {
			continue
		}
		before, errBefore := known.Text()
		after, errAfter := file.Text()
		if err := errors.Join(errBefore, errAfter); err != nil || !SameWords(before, after) {
			return false, err
		}
	}
	return true, nil
}

// SameWords reports whether two texts differ only in their spaces and line breaks, as copies that were saved in two ways do.
func SameWords(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(a), bytes.Fields(b), bytes.Equal)
}

// sameResult is true too if either has none.
func sameResult(g store.OldGame, e examined) bool {
	if !g.Status.Over() || !e.Status.Over() {
		return true
	}
	for i, side := range e.Sides {
		place := i
		if side.Role != "" {
			place = slices.IndexFunc(g.Seats, func(seat store.OldSeat) bool { return seat.Role == side.Role })
		}
		fate := side.Fate
		if e.history != nil {
			fate = fateOf(*e.Status.Result, side.Role)
		}
		if place >= 0 && place < len(g.Seats) && g.Seats[place].Fate != fate {
			return false
		}
	}
	return true
}

// allAmong reports whether all whom an arrival names are among some members.
func (in *Importer) allAmong(e examined, seated []store.MemberID) bool {
	var names []string
	for _, id := range seated {
		names = append(names, nameform.Key(in.Tx.NameOf(id)))
	}
	for _, side := range e.Sides {
		for _, player := range side.Players {
			if player.Name != "" && !slices.Contains(names, nameform.Key(player.Name)) {
				return false
			}
		}
	}
	return true
}

// playedHere names the game, if a line of results is for one of the club's own, as it is in a sheet that the club wrote.
func (in *Importer) playedHere(e examined) string {
	if e.history != nil || e.Campaign {
		return ""
	}
	g, err := in.Tx.Store.Games().Get(e.Name)
	if err != nil || !g.Status.Over() || g.Pool() != e.spec.Pool() {
		return "" // A damaged one has already failed the transaction.
	}
	var seated []store.MemberID
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			seated = append(seated, t.Member)
		}
	}
	if g.Club == "" && !in.allAmong(e, seated) {
		return ""
	}
	return g.Name
}
