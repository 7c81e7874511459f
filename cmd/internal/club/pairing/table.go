package pairing

import (
	"cmp"
	"slices"

	"github.com/induna/induna/store"
)

// player is an entrant's tournament so far.
type player struct {
	store.Entrant
	seed int
	// halfPoints is their score in half points.
	halfPoints, wins, byes int
	// gamePoints is what a team has scored in the games of its matches.
	gamePoints float64
	// imbalance is how much oftener they have had the first role than the second, and last is 1 or -1 for the latest.
	imbalance, last int
	// met are their opponents, and took the half points taken from each.
	met  []*player
	took []int
	// survived counts the knockout rounds that they came through.
	survived int
}

// field is the players in order of seeding.
type field []*player

func (f field) of(id store.MemberID) *player {
	if i := slices.IndexFunc(f, func(p *player) bool { return p.Member == id }); i >= 0 {
		return f[i]
	}
	return nil
}

func (f field) present() []*player {
	return slices.DeleteFunc(slices.Clone(f), func(p *player) bool { return p.Withdrawn })
}

func newField(t store.Tournament) (f field) {
	for seed, e := range t.Entrants {
		f = append(f, &player{Entrant: e, seed: seed})
	}
	for _, b := range slices.Concat(t.Rounds...) {
		first := f.of(b.First)
		second := f.of(b.Second)
		first.score(second, b, store.FirstWon, 1)
		if second != nil {
			second.score(first, b, store.SecondWon, -1)
		}
		if b.Match != nil {
			own, theirs := b.Match.Points()
			first.gamePoints += own
			second.gamePoints += theirs
		}
		if t.Format == store.Knockout && b.Outcome != "" {
			f.through(b).survived++
		}
	}
	if t.Format == store.DoubleKnockout && len(t.Rounds) > 0 {
		f.playDouble(t)
	}

	// Nobody comes through a final that had no result.
	if final, over := finalOf(t); over && final.Outcome == store.NoResult && t.Format == store.Knockout {
		f.through(final).survived--
	}
	return f
}

func (p *player) score(opponent *player, b store.Board, win store.Outcome, side int) {
	halfPoints := map[store.Outcome]int{win: 2, store.Drawn: 1}[b.Outcome]
	p.halfPoints += halfPoints
	if opponent == nil {
		p.byes++
		return
	}
	p.met = append(p.met, opponent)
	p.took = append(p.took, halfPoints)
	if !b.Played() {
		return
	}
	p.wins += halfPoints / 2
	p.last = side
	if b.Replays == "" {
		p.imbalance += side
	}
}

// Standing is one line of a tournament's table.
type Standing struct {
	store.Entrant
	Points float64
	// GamePoints is what a team has scored in the games of its matches.
	GamePoints float64
	// Buchholz adds up the opponents' points, and SonnebornBerger each of those times what was taken from them.
	Buchholz, SonnebornBerger float64
	// Wins leaves out byes and walkovers.
	Wins int
	// Survived counts a knockout's rounds come through.
	Survived int
}

// Table ranks the entrants. A knockout goes by rounds survived. The others put those who
// withdrew last, and go by points, then by a team's game points, then in a Swiss by Buchholz, then by Sonneborn-Berger and wins. Seeding settles the rest.
func Table(t store.Tournament) (table []Standing) {
	for _, p := range newField(t) {
		s := Standing{Entrant: p.Entrant, Points: float64(p.halfPoints) / 2, GamePoints: p.gamePoints, Wins: p.wins, Survived: p.survived}
		for i, opponent := range p.met {
			s.SonnebornBerger += float64(opponent.halfPoints*p.took[i]) / 4
			if t.Format == store.Swiss {
				s.Buchholz += float64(opponent.halfPoints) / 2
			}
		}
		table = append(table, s)
	}
	slices.SortStableFunc(table, func(a, b Standing) int {
		if t.Format.Eliminates() {
			return cmp.Compare(b.Survived, a.Survived)
		}
		if a.Withdrawn != b.Withdrawn {
			if a.Withdrawn {
				return 1
			}
			return -1
		}
		return cmp.Or(
			cmp.Compare(b.Points, a.Points),
			cmp.Compare(b.GamePoints, a.GamePoints),
			cmp.Compare(b.Buchholz, a.Buchholz),
			cmp.Compare(b.SonnebornBerger, a.SonnebornBerger),
			cmp.Compare(b.Wins, a.Wins),
		)
	})
	return table
}
