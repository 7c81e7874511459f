package admin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/results"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/store"
)

// GameResult is how a game ended, for a spreadsheet.
type GameResult struct {
	// Date is in ISO 8601's form, and may be only a year or be empty.
	Name, Date, Title, Event string
	Void                     bool
	// Players are those who finished it.
	Players []oldrecord.Player
}

// Results lists every finished game but the campaigns, old ones too, in order of date.
func (a *Admin) Results() (all []GameResult, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		err := t.Store.OldGames().Each(func(g store.OldGame) error {
			if g.Status.Over() && !g.Campaign {
				all = append(all, a.oldResult(t.Club, g))
			}
			return nil
		})
		if err != nil {
			return err
		}
		return t.Store.Games().Each(func(g store.Game) error {
			if !g.Status.Over() {
				return nil
			}
			result, err := a.ownResult(t.Club, g)
			all = append(all, result)
			return err
		})
	})
	slices.SortStableFunc(all, func(x, y GameResult) int { return cmp.Compare(x.Date, y.Date) })
	return all, err
}

func (a *Admin) oldResult(tx *clubtx.Tx, g store.OldGame) GameResult {
	result := GameResult{Name: g.Name, Title: oldgames.Title(tx, g), Event: g.Event, Void: g.Status.Result.Void, Players: oldgames.Players(tx, g)}
	switch {
	case g.YearOnly:
		result.Date = g.Last.In(a.m.Zone).Format("2006")
	case !g.Last.IsZero():
		result.Date = g.Last.In(a.m.Zone).Format(time.DateOnly)
	}
	return result
}

func (a *Admin) ownResult(tx *clubtx.Tx, g store.Game) (GameResult, error) {
	ended := g.Status.Result
	result := GameResult{Name: g.Name, Title: cmp.Or(tx.Catalog.Title(g.Pool()), g.Title), Void: ended.Void}
	if g.Event.Kind == store.TournamentGame {
		result.Event = g.Event.Name
	}
	last, err := tx.Store.Journals().Between(g.Name, g.Ledger.Entries-1, g.Ledger.Entries)
	if err != nil {
		return result, fmt.Errorf("reading when %s ended: %w", g.Name, err)
	}
	result.Date = last[0].At.In(a.m.Zone).Format(time.DateOnly)
	for _, seat := range g.Seats {
		if seat.Nobody || seat.Role == g.Options.Referee {
			continue
		}
		player := oldrecord.Player{Role: seat.Role, Name: cmp.Or(tx.NameOf(seat.Member), seat.Name, "the bot")}
		fate := results.FateOf(&g, seat)
		player.Won = fate == store.Won
		player.Drew = fate == store.Drew
		result.Players = append(result.Players, player)
	}
	return result, nil
}
