package desk

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// address words an item, and says which master it is for. That is nobody if it no longer needs one, or the club has none.
func address(tx *clubtx.Tx, item store.DeskItem) (master store.MemberID, note templates.Note, err error) {
	g, err := gameOf(tx, item)
	if err != nil {
		return 0, note, err
	}
	note, stands, err := word(tx, item, g)
	if err != nil || !stands {
		return 0, note, err
	}
	if err := authority.EnrolChief(tx); err != nil {
		return 0, note, err
	}
	referee, _, err := authority.RefereeOf(tx, g)
	if err != nil {
		return 0, note, err
	}
	// A master who plays in the game has heard as a player.
	if item.Kind != store.Appeal && slices.Contains(clubtx.Seated(&g), referee.ID) {
		return 0, note, nil
	}
	return referee.ID, note, nil
}

// gameOf returns an item's game as this transaction has left it. It is empty if the item is about none.
func gameOf(tx *clubtx.Tx, item store.DeskItem) (store.Game, error) {
	for _, g := range tx.Games.Loaded() {
		if g.Name == item.Game {
			return g.Game, nil
		}
	}
	if item.Game == "" {
		return store.Game{}, nil
	}
	return gametx.Find(tx.Store, item.Game)
}

// word reports false if the item has been settled since it was filed.
func word(tx *clubtx.Tx, item store.DeskItem, g store.Game) (note templates.Note, stands bool, err error) {
	switch item.Kind {
	case store.Appeal:
		return templates.Note{Kind: templates.NoteAppeal, Who: tx.NameOf(item.Member), Number: int(item.Member), Name: g.Name, Lines: item.Lines}, true, nil
	case store.LeftClub:
		return templates.Note{Kind: templates.NoteMemberLeft, Who: tx.NameOf(item.Member), At: item.At}, tx.HasLeft(item.Member), nil
	default:
	}
	seat := g.Seat(item.Role)
	note = templates.Note{Game: g.Name, Role: seat.Role}
	if !g.Masked() {
		note.Who = tx.NameOf(seat.Member)
	}
	if item.Kind == store.EmptySeat {
		note.Kind = templates.NoteSeatLost
		note.Number = seat.Vacancy
		return note, seat.Vacancy != 0, nil
	}
	times, err := clock.Of(tx.Store, g, tx.Now)
	if err != nil {
		return note, false, err
	}
	note.Kind = templates.NotePlayerLate
	note.Number = seat.MissedInARow
	if slices.Contains(games.Late(g, times, tx.Now), seat.Role) {
		note.At = times.Final
	}
	inPlay := !g.Status.Over() && !g.Ledger.Out(seat.Role) && seat.Vacant.IsZero()
	return note, inPlay && (note.Number > 0 || !note.At.IsZero()), nil
}
