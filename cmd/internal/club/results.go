package club

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Finished scores a game that has just ended, for ratings and for whatever it was played for.
// Unplayed are the roles that were out of it from the start, for which nobody is scored.
func (m *Meeting) Finished(g *store.Game, unplayed []engine.Role) (err error) {
	err = m.WithdrawOffers(g)
	if g.Terms.Anonymous {
		m.unmask(g)
	}
	if g.Event.Kind == store.PracticeGame {
		return err
	}
	result := store.Result{At: m.Now.UTC(), Pool: g.Pool(), Game: g.Name, Summary: g.Status.Result.Summary, Finishes: finishes(g)}
	result.Finishes = slices.DeleteFunc(result.Finishes, func(f store.Finish) bool { return slices.Contains(unplayed, f.Role) })
	if len(result.Finishes) == 0 {
		return err
	}
	for _, f := range result.Finishes {
		member := m.person(f.Member)
		member.Punctuality = member.Punctuality.Plus(f.Punctuality)
		err = errors.Join(err, m.save(member))
	}
	err = errors.Join(err, m.record(result))
	switch g.Event.Kind {
	case store.MatchGame:
		return errors.Join(err, m.scoreMatch(g))
	case store.LadderGame:
		return errors.Join(err, m.scoreBout(g))
	case store.TournamentGame:
		return errors.Join(err, m.scoreBoard(g))
	default:
		return err
	}
}

// unmask tells all who were in an anonymous game, or watching it, who was who.
func (m *Meeting) unmask(g *store.Game) {
	readers := slices.Clone(g.Watchers)
	note := templates.Note{Kind: templates.NoteUnmasked, Game: g.Name, Players: m.players(*g)}
	for _, seat := range g.Seats {
		readers = append(readers, seat.Member)
		for _, t := range seat.Former {
			note.Lines = append(note.Lines, fmt.Sprint(cmp.Or(t.Name, m.name(t.Member), "the bot"), " played ", seat.Role))
		}
	}
	m.tell(note, readers...)
}

// fate is that of whoever holds a seat at the end.
func fate(g *store.Game, seat store.Seat) store.Fate {
	switch result := g.Status.Result; {
	case slices.Contains(result.Winners, seat.Role):
		return store.Won
	case seat.Punctuality.Abandoned > 0:
		return store.Left
	case result.Draws(seat.Role) && !g.Ledger.Out(seat.Role):
		return store.Drew
	}
	return store.Lost
}

// answerable reports whether whoever began in a seat has kept it or given it up. Nobody answers for another's position.
func answerable(seat store.Seat) bool {
	return len(seat.Former) == 0 || seat.Former[0].Punctuality.Abandoned > 0 || seat.Former[0].Resigned
}

// rateable counts the players who can still be rated.
func rateable(g *store.Game) int {
	return len(slices.DeleteFunc(slices.Clone(g.Seats), func(seat store.Seat) bool { return seat.Nobody || !answerable(seat) }))
}

func finishes(g *store.Game) (all []store.Finish) {
	for _, seat := range g.Seats {
		for i, t := range seat.Tenures() {
			f := store.Finish{Member: t.Member, Role: seat.Role, Fate: store.Left, Punctuality: t.Punctuality}
			if i == len(seat.Former) {
				f.Fate = fate(g, seat)
			}
			f.Rated = g.Terms.Rated && !g.Status.Result.Void && i == 0 && answerable(seat)
			if t.Member != 0 {
				all = append(all, f)
			}
		}
	}
	return all
}

// record keeps a result, and tells those whose ratings it changes.
func (m *Meeting) record(result store.Result) error {
	err := errors.Join(m.Tx.AddResult(result), m.WindEdition())
	changes := map[store.MemberID][]templates.RatingChange{}
	for _, r := range rating.After(result, m.rating) {
		changes[r.Member] = append(changes[r.Member], templates.RatingChange{Title: m.title(r.Pool), Before: m.shown(m.rating(r.Pool, r.Member)), After: m.shown(r)})
		err = errors.Join(err, m.Tx.PutRating(r))
	}
	for _, f := range result.Finishes {
		if changes[f.Member] != nil {
			m.tell(templates.Note{Kind: templates.NoteRated, Game: result.Game, Changes: changes[f.Member], Number: m.Established}, f.Member)
		}
	}
	return err
}

// rating is a member's in a pool. A damaged one has already failed the transaction.
func (m *Meeting) rating(pool string, id store.MemberID) store.Rating {
	if r, err := m.Tx.Rating(pool, id); err == nil {
		return r
	}
	return rating.New(pool, id)
}

func (m *Meeting) shown(r store.Rating) templates.Rating {
	return templates.Rating{
		Value: int(math.Round(r.Value)), Deviation: int(math.Round(r.Deviation)), Provisional: r.Games < m.Established,
		Games: r.Games, Won: r.Won, Drawn: r.Drawn, Lost: r.Lost,
	}
}

// CheckRatings reports the first rating that does not follow from the results.
func CheckRatings(tx *store.Tx) error {
	results, errResults := tx.Results(0)
	stored, err := tx.Ratings()
	if err = errors.Join(err, errResults); err != nil {
		return err
	}
	want := rating.Recompute(results)
	for i := range max(len(want), len(stored)) {
		if i >= len(want) || i >= len(stored) || !rating.Same(want[i], stored[i]) {
			return fmt.Errorf("the rating of player %d does not follow from the results; to mend it, run: `induna standings --recompute`", append(want[i:], stored[min(i, len(stored)):]...)[0].Member)
		}
	}
	return nil
}

// Recompute replaces every rating with what the results give.
func Recompute(tx *store.Tx) error {
	results, errResults := tx.Results(0)
	stored, err := tx.Ratings()
	for _, r := range stored {
		err = errors.Join(err, tx.DropRating(r))
	}
	for _, r := range rating.Recompute(results) {
		err = errors.Join(err, tx.PutRating(r))
	}
	return errors.Join(err, errResults)
}

// winner is who began in the seat that won a game for two. It is 0 if neither won.
func winner(g *store.Game) store.MemberID {
	if winners := g.Status.Result.Winners; len(winners) == 1 {
		return g.Seat(winners[0]).Tenures()[0].Member
	}
	return 0
}

func (m *Meeting) scoreMatch(g *store.Game) error {
	other, err := m.Tx.Game(g.Event.Name)
	if missing(err) || err == nil && !other.Status.Over() {
		return nil
	} else if err != nil {
		return err
	}
	wins := map[store.MemberID]int{winner(g): 1}
	wins[winner(&other)]++
	a, b := g.Seats[0].Tenures()[0].Member, g.Seats[1].Tenures()[0].Member
	note := templates.Note{Kind: templates.NoteMatchOver, Name: other.Name, Number: max(wins[a], wins[b])}
	note.Void = g.Status.Result.Void && other.Status.Result.Void
	if wins[a] > wins[b] {
		note.Who = m.name(a)
	} else if wins[b] > wins[a] {
		note.Who = m.name(b)
	}
	m.announce(g, note)
	return nil
}
