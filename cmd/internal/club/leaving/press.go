package leaving

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

func erasePressIn(tx *clubtx.Tx, id store.MemberID, played []string) error {
	for _, game := range played {
		if err := erasePress(tx, id, game); err != nil {
			return fmt.Errorf("erasing press in %s: %w", game, err)
		}
	}
	return nil
}

// erasePress forgets all that a game keeps of a member's beside the journal: press, files and the
// addresses that they typed in orders. It notes what that was, so that letters which quote it can be found.
func erasePress(tx *clubtx.Tx, id store.MemberID, game string) error {
	g, err := tx.Store.Games().Get(game)
	if err != nil {
		return err
	}
	written, err := pressBy(tx, id, g)
	if err != nil {
		return err
	}
	var digests []engine.Digest
	for _, press := range written {
		digests = append(digests, press.Digest())
		if err := tx.Store.ErasedPress().Add(g.Name, press, tx.Now); err != nil {
			return err
		}
	}
	if err := tx.Store.Press().Erase(g.Name, digests...); err != nil {
		return err
	}
	// A kept answer may quote them.
	for _, seat := range g.Seats {
		if err := tx.Store.Answers().Delete(store.SeatRef{Game: g.Name, Role: seat.Role}); err != nil {
			return err
		}
	}
	return nil
}

// pressBy returns the press that a member wrote in a game.
func pressBy(tx *clubtx.Tx, id store.MemberID, g store.Game) ([]engine.Press, error) {
	all, err := tx.Store.Press().All(g.Name)
	if err != nil || all == nil {
		return nil, err
	}
	journal, err := tx.Store.Journals().Entries(g.Name)
	if err != nil {
		return nil, err
	}
	entries := map[engine.Digest]engine.Entry{}
	for _, e := range journal {
		entries[e.Digest] = e
	}
	return slices.DeleteFunc(all, func(press engine.Press) bool {
		// Grey press says itself who wrote it and when, as its entry must not.
		entry := entries[press.Digest()]
		seat := g.Seat(cmp.Or(press.Author, entry.Role))
		return seat == nil || holderAt(seat, cmp.Or(press.Entries, entry.Seq)) != id
	}), nil
}

// holderAt is who held a seat when an entry was made.
func holderAt(seat *store.Seat, entry int) store.MemberID {
	for _, t := range slices.Backward(seat.Tenures()) {
		if t.Since <= entry {
			return t.Member
		}
	}
	return 0
}
