package oldgames

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

// Record returns all that anyone may know of an old game.
func Record(tx *clubtx.Tx, g store.OldGame, club string) (oldrecord.Record, error) {
	r := oldrecord.Record{
		Club: club, Name: g.Name, Rules: g.Rules, Title: Title(tx, g), Event: g.Event, Source: g.Source,
		Started: g.Started, Last: g.Last, YearOnly: g.YearOnly, Status: Status(tx, g), ContinuedAs: g.ContinuedAs,
		Campaign: g.Campaign, Players: Players(tx, g),
	}
	if g.Board != "" {
		r.Board = g.Title
	}
	if g.Campaign && g.Status.Over() {
		r.Turns = turnsOf(g)
	}
	history, err := History(tx, g)
	if err != nil || history == nil {
		return r, err
	}
	r.History, err = history.Save()
	return r, err
}

// Title names what was played.
func Title(tx *clubtx.Tx, g store.OldGame) string {
	about := tx.Catalog.About(g.Rules)
	if g.Board != "" || g.Title == "" {
		return about.FullTitle(g.Title)
	}
	return g.Title
}

// Players names those who held each seat.
func Players(tx *clubtx.Tx, g store.OldGame) []oldrecord.Player {
	players := []oldrecord.Player{}
	for _, seat := range g.Seats {
		var held []oldrecord.Player
		for _, holder := range seat.Holders {
			held = append(held, oldrecord.Player{Role: seat.Role, Name: tx.NameOf(holder.Member), From: holder.From})
		}
		player := oldrecord.Player{Role: seat.Role}
		if last := len(held) - 1; last >= 0 {
			player = held[last]
			player.Former = held[:last]
		}
		player.Won = seat.Fate == store.Won
		player.Drew = seat.Fate == store.Drew
		players = append(players, player)
	}
	return players
}

// History joins those of a game's parts. It is nil if none has one.
func History(tx *clubtx.Tx, g store.OldGame) (engine.History, error) {
	var whole engine.History
	for _, part := range g.Parts {
		if part.History == (engine.Digest{}) {
			continue
		}
		historian := tx.Catalog.About(g.Rules).Historian
		if historian == nil {
			return nil, fmt.Errorf("this program cannot read the old games of %s", g.Rules)
		}
		saved, err := tx.Store.OldGames().History(g.Name, part.History)
		if err != nil {
			return nil, err
		}
		history, err := historian.Restore(saved)
		if err != nil {
			return nil, fmt.Errorf("reading the history of %s: %w", g.Name, err)
		}
		if whole == nil {
			whole = history
			continue
		}
		if joined, fits := whole.Join(history); fits {
			whole = joined
		}
	}
	return whole, nil
}

// Status is a game's. If its sides are not known, its result is told by the players' present names.
func Status(tx *clubtx.Tx, g store.OldGame) engine.Status {
	status := g.Status
	if !status.Over() || status.Result.Summary != "" {
		return status
	}
	var winners, drawn []string
	for _, player := range Players(tx, g) {
		name := cmp.Or(spelling.Capitalise(string(player.Role)), nameform.Spoken(player.Name), "Someone")
		if player.Won {
			winners = append(winners, name)
		} else if player.Drew {
			drawn = append(drawn, name)
		}
	}
	status.Result = new(*status.Result)
	switch {
	case winners != nil:
		status.Result.Summary = spelling.List(winners, "and") + " won."
	case drawn == nil:
		status.Result.Summary = "The game was ended with no result."
	case len(drawn) == len(g.Seats):
		status.Result.Summary = "The game was drawn."
	default:
		status.Result.Summary = spelling.List(drawn, "and") + " drew."
	}
	return status
}

// TurnFiles returns those of a campaign's turn, with the factions in order of number and each one's orders before its report.
func TurnFiles(tx *store.Tx, game string, turn int) ([]store.OldFile, error) {
	files, err := tx.OldGames().Files().OfTurn(game, turn)
	if err != nil {
		return nil, fmt.Errorf("reading turn %d of %s: %w", turn, game, err)
	}
	place := func(f store.OldFile) int {
		if f.Name == campaignrecord.OrdersName(f.Seat) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b store.OldFile) int {
		return cmp.Or(compareFactions(a.Seat, b.Seat), cmp.Compare(place(a), place(b)))
	})
	return files, nil
}

func compareFactions(a, b engine.Role) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func turnsOf(g store.OldGame) (turns []int) {
	for _, part := range g.Parts {
		turns = append(turns, part.Turns...)
	}
	slices.Sort(turns)
	return slices.Compact(turns)
}

// StepTitles names each step of a game's history. There are none if it has only a result.
func StepTitles(tx *clubtx.Tx, g store.OldGame) (titles []string, err error) {
	history, err := History(tx, g)
	if err != nil || history == nil {
		return nil, err
	}
	err = history.Steps(func(step engine.OldStep) error {
		titles = append(titles, step.Title)
		return nil
	})
	return titles, err
}
