package admin

import (
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// MoveRequest is a host's request to hand a game to another.
type MoveRequest struct {
	Game string
	// To is the new moderator's address, if players are to be told it.
	To string
}

// HandOver writes a game's private record. A running game stops here for good, since
// two hosts playing one game would roll twice under one key. It can be asked again.
func (a *Admin) HandOver(w io.Writer, move MoveRequest) (err error) {
	if a.isCampaign(move.Game) {
		return errNotPortable(move.Game)
	}
	if a.isOld(move.Game) {
		return errOnlyRecorded(move.Game)
	}
	if move.To != "" {
		move.To, err = message.ParseAddress(move.To)
		if err != nil {
			return fmt.Errorf("the new moderator: %w", err)
		}
	}
	if err := a.m.Update(func(t *moderator.Tx) error { return stopToMove(t, move) }); err != nil {
		return err
	}
	whole, err := a.privateRecord(store.SeatRef{Game: move.Game})
	if err != nil {
		return err
	}
	return whole.Write(w, a.filesOf(whole.Name))
}

func stopToMove(t *moderator.Tx, move MoveRequest) error {
	g, err := t.Games.Load(move.Game)
	if err != nil {
		return err
	}
	if err := checkCaughtUp(t.Store); err != nil {
		return err
	}
	if err := checkMovable(g); err != nil {
		return err
	}
	if g.Status.Over() || g.Moved() && move.To == "" {
		return nil
	}
	if !g.Moved() {
		if err := offers.WithdrawSeats(t.Club, &g.Game); err != nil {
			return err
		}
		// The host gets all of the game's secrets.
		if err := g.JournalLook(engine.Umpire, "export --private"); err != nil {
			return err
		}
	}
	g.Stop(store.Hold{Cause: store.HoldMoved, Address: move.To})
	return nil
}

func checkMovable(g *gametx.Game) error {
	inCompetition := g.Event.Kind == store.LadderGame || g.Event.Kind == store.TournamentGame
	// An empty seat is no obstacle, since the new host will offer it again.
	changingHands := func(seat store.Seat) bool {
		return !g.Match.Out(seat.Role) && (seat.Vacancy != 0 || !seat.Vacant.IsZero() || seat.Leaving)
	}
	switch {
	case g.Hold != nil && !g.Moved():
		return fmt.Errorf("the game %s is on hold; resume it before moving it", g.Name)
	case inCompetition && !g.Status.Over():
		return fmt.Errorf("the club's %s waits on the game %s, so it cannot move alone; to move the whole club, use a backup", g.Event.Kind, g.Name)
	case slices.ContainsFunc(g.Seats, changingHands):
		return fmt.Errorf("a seat in the game %s is changing hands; move it once that is settled", g.Name)
	case len(g.Grey.Delayed) > 0:
		return fmt.Errorf("the game %s has press that is yet to be delivered; move it in an hour or two", g.Name)
	}
	return nil
}
