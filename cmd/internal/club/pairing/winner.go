package pairing

import (
	"slices"

	"github.com/induna/induna/store"
)

// Winner returns who has won a tournament whose rounds have all ended, or 0 if play did not decide it.
// Somebody always heads the table, but seeding, byes and walkovers alone win no title.
func Winner(t store.Tournament) store.MemberID {
	table := Table(t)
	if len(table) == 0 {
		return 0
	}
	first := table[0]
	if t.Format.Eliminates() {
		final, over := finalOf(t)
		if !over || final.Outcome == store.NoResult || first.Wins == 0 && first.GamePoints == 0 {
			return 0
		}
		return first.Member
	}
	if first.Withdrawn || first.Wins == 0 && !leadsInPlay(t, first.Member) {
		return 0
	}
	return first.Member
}

// finalOf returns a knockout's last board, and reports whether it has ended.
func finalOf(t store.Tournament) (final store.Board, over bool) {
	if !t.Format.Eliminates() || len(t.Rounds) == 0 || len(t.Rounds) < t.Length {
		return final, false
	}
	final = t.Rounds[len(t.Rounds)-1][0]
	return final, final.Outcome != ""
}

// leadsInPlay reports whether someone scored more than anyone else in games that were played.
func leadsInPlay(t store.Tournament, id store.MemberID) bool {
	unplayed := func(b store.Board) bool { return !b.Played() }
	t.Rounds = [][]store.Board{slices.DeleteFunc(slices.Concat(t.Rounds...), unplayed)}
	f := newField(t)
	leader := f.of(id)
	return !slices.ContainsFunc(f, func(p *player) bool { return p != leader && p.halfPoints >= leader.halfPoints })
}
