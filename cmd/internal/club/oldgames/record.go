package oldgames

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Record returns all that anyone may know of an old game.
func Record(tx *clubtx.Tx, g store.OldGame, club string) (oldrecord.Record, error) {
	r := oldrecord.Record{
		Club: club, Name: g.Name, Rules: g.Rules, Title: Title(tx, g), Event: g.Event, Source: g.Source,
		Started: g.Started, Last: g.Last, YearOnly: g.YearOnly, Status: g.Status, ContinuedAs: g.ContinuedAs,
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
		saved, err := tx.Store.OldGames().Data(g.Name, part.History)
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

// Files lists a campaign's files in order of turn and seat. Where two imports have one of the same name, the first stands.
func Files(g store.OldGame) []store.OldFile {
	var files []store.OldFile
	for _, part := range g.Parts {
		files = append(files, part.Files...)
	}
	slices.SortStableFunc(files, compareFiles)
	return slices.CompactFunc(files, func(a, b store.OldFile) bool { return compareFiles(a, b) == 0 })
}

// compareFiles has factions in order of number, and each one's orders before its report.
func compareFiles(a, b store.OldFile) int {
	isReport := func(f store.OldFile) int {
		if f.Name == campaignrecord.OrdersName(f.Seat) {
			return 0
		}
		return 1
	}
	return cmp.Or(
		cmp.Compare(a.Turn, b.Turn), cmp.Compare(len(a.Seat), len(b.Seat)), cmp.Compare(a.Seat, b.Seat),
		cmp.Compare(isReport(a), isReport(b)), cmp.Compare(a.Name, b.Name),
	)
}

func turnsOf(g store.OldGame) (turns []int) {
	for _, file := range Files(g) {
		turns = append(turns, file.Turn)
	}
	return slices.Compact(turns)
}
