package games

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// running names the games that members are playing, in order.
func running(tx *clubtx.Tx) ([]string, error) {
	refs, err := tx.Store.Seats().All()
	if err != nil {
		return nil, fmt.Errorf("listing the running games: %w", err)
	}
	return namesOf(refs), nil
}

// PlayedBy names the running games that a member has a seat in, in order.
func PlayedBy(tx *clubtx.Tx, id store.MemberID) ([]string, error) {
	refs, err := tx.Store.Seats().HeldBy(id)
	if err != nil {
		return nil, fmt.Errorf("finding the games of player %d: %w", id, err)
	}
	return namesOf(refs), nil
}

func namesOf(refs []store.SeatRef) (names []string) {
	for _, ref := range refs {
		names = append(names, ref.Game)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ShownFor is PlayedBy without the anonymous games, unless the member is the sender.
func ShownFor(tx *clubtx.Tx, id store.MemberID) ([]string, error) {
	all, err := PlayedBy(tx, id)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range all {
		g, err := tx.Store.Games().Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
		if id == tx.Sender.ID || !g.Masked() {
			names = append(names, name)
		}
	}
	return names, nil
}

// Fixtures describes some games as the public may know them. A master is also shown who is late.
func Fixtures(tx *clubtx.Tx, names []string) ([]templates.Fixture, error) {
	var fixtures []templates.Fixture
	for _, name := range names {
		g, err := tx.Store.Games().Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
		times, err := clock.Of(tx.Store, g, tx.Now)
		if err != nil {
			return nil, err
		}
		var late []engine.Role
		if tx.Sender.Host || tx.Policy.IsMaster(tx.Sender.Member) || g.Master != 0 && g.Master == tx.Sender.ID {
			late = Late(g, times, tx.Now)
		}
		fixtures = append(fixtures, templates.Fixture{
			Name: g.Name, Title: tx.Catalog.Title(g.Pool()), Players: Players(tx, g),
			Status: g.Status.KnownTo(engine.Public), Deadline: times.Deadline, Vacant: g.Vacant(), Late: late,
		})
	}
	return fixtures, nil
}

// Late lists the roles that have given no orders by the deadline. That is no secret, even where orders are sealed.
func Late(g store.Game, times clock.Times, now time.Time) []engine.Role {
	if !times.Overdue(now) {
		return nil
	}
	return slices.DeleteFunc(g.Status.Lacking(), func(role engine.Role) bool { return g.Seat(role).Bot() || !g.Seat(role).Vacant.IsZero() })
}

// InItsTournament reports whether a member is playing in the tournament that a game is part of.
func InItsTournament(tx *clubtx.Tx, g *store.Game, id store.MemberID) bool {
	if g.Event.Kind != store.TournamentGame {
		return false
	}
	t, _ := tx.Store.Tournaments().Get(g.Event.Name) // A damaged one has already failed the transaction.
	return t.Plays(id)
}

// Ask carries out GAMES.
func Ask(tx *clubtx.Tx, w *command.Words) error {
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	if tx.Store.Games().Has(w.Peek()) {
		q.Name = strings.ToLower(w.Next())
	}
	return paging.Ask(tx, w, q)
}

// Page answers GAMES.
func Page(tx *clubtx.Tx, q templates.Question) (note templates.Note, err error) {
	names := []string{q.Name}
	if q.Name == "" {
		names, err = running(tx)
		if err != nil {
			return note, err
		}
	}
	page := paging.Window(q, paging.Paragraphs)
	fixtures, err := Fixtures(tx, paging.Within(names, page))
	if err != nil {
		return note, err
	}
	if q.Name == "" && q.Page <= 1 {
		note.Campaigns, err = campaigns.Listings(tx)
		if err != nil {
			return note, err
		}
	}
	return templates.Note{
		Campaigns: note.Campaigns,
		Kind:      templates.NoteGames, Fixtures: fixtures, Paging: paging.Footer(q, paging.Paragraphs, len(names)),
		Number: max(0, len(names)-page.Skip-len(fixtures)),
	}, nil
}

// Opponents lists all who play in a member's running games, the member too.
// Anonymous games are listed apart, since their players must not hear the member named.
func Opponents(tx *clubtx.Tx, id store.MemberID) (players []store.MemberID, anonymous []*store.Game, err error) {
	held, err := tx.SeatsOf(id)
	if err != nil {
		return nil, nil, err
	}
	for _, seat := range held {
		switch g := &seat.Game.Game; {
		case g.Ledger.Out(seat.Role):
		case g.Masked():
			anonymous = append(anonymous, g)
		default:
			players = append(players, clubtx.Seated(g)...)
		}
	}
	return players, anonymous, nil
}
