package club

import (
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/deadlines"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/club/matchmaking"
	"github.com/induna/induna/cmd/internal/club/newsletter"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
)

// RunTimer does what one calls for. Every letter that came before read must have been dealt with.
func RunTimer(tx *clubtx.Tx, timer store.Timer, read time.Time) error {
	switch timer.Kind {
	case store.GameTimer, store.PressTimer:
		return runGameTimer(tx, timer, read)
	case store.CampaignTimer:
		return campaigns.RunTimer(tx, timer.Name, read)
	case store.OfferTimer:
		return matchmaking.RunTimer(tx, timer.Name)
	case store.TournamentTimer, store.RoundTimer:
		return tournament.RunTimer(tx, timer.Name, read)
	case store.DeskTimer:
		return desk.Send(tx)
	case store.NewsletterTimer:
		return newsletter.Issue(tx)
	case store.ConfirmationTimer:
		return tx.SweepConfirmations()
	case store.ContentErasureTimer:
		return leaving.ContinueErasure(tx, timer.Name)
	case store.ErasureTimer:
		return leaving.FinishErasure(tx, timer.Name)
	}
	return nil
}

func runGameTimer(tx *clubtx.Tx, timer store.Timer, read time.Time) error {
	g, err := tx.Games.Load(timer.Name)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if timer.Kind == store.PressTimer {
		return g.Press().DeliverDelayed()
	}
	return deadlines.RunTimer(tx, g, read)
}
