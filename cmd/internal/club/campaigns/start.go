package campaigns

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

// New returns a campaign that has its secrets, and has yet to be stored.
func New(name string, entropy io.Reader) (store.Campaign, error) {
	c := store.Campaign{Name: name, Title: "Campaign", Stage: store.Gathering}
	if !record.PlainName.MatchString(name) {
		return c, command.Wrong("%q cannot name a campaign: use up to 40 of the letters a to z, digits, dots, hyphens and underscores.", name)
	}
	for _, secret := range [][]byte{c.Seed[:], c.Secret[:]} {
		if _, err := io.ReadFull(entropy, secret); err != nil {
			return c, fmt.Errorf("choosing the campaign's secrets: %w", err)
		}
	}
	return c, nil
}

// CheckName refuses one that is taken.
func CheckName(tx *store.Tx, name string) error {
	if tx.NameTaken(name) {
		return command.Wrong("There is already a game called %s.", name)
	}
	return nil
}

// Begin gives a new campaign its journal and its master, who may be nobody. The caller saves it.
func Begin(tx *clubtx.Tx, stored store.Campaign, master store.MemberID) (*Campaign, error) {
	if err := CheckName(tx.Store, stored.Name); err != nil {
		return nil, err
	}
	e, err := EngineOf(stored)
	if err != nil {
		return nil, err
	}
	c := &Campaign{Campaign: stored, Engine: e, Tx: tx}
	c.Started = tx.Now.UTC()
	c.Title = Publishable(c.Title)
	if err := c.record(campaign.Entry{Kind: campaign.Begun, Text: c.Name, Digest: c.Seed.Commitment()}); err != nil {
		return nil, err
	}
	c.Mail(campaign.Master).Letter.Welcome = true
	return c, c.PutSeat(store.CampaignSeat{SeatRef: c.Ref(campaign.Master), Member: master})
}

// mostUmpired is how many running campaigns one member may start by mail.
const mostUmpired = 3

// Found carries out CAMPAIGN, which starts one with the sender as its umpire.
func Found(tx *clubtx.Tx, w *command.Words) error {
	if w.Empty() {
		return w.Lacks("a name of one word")
	}
	name := w.Next()
	if err := checkMayFound(tx); err != nil {
		return err
	}
	if tx.Games.Replaying() {
		return &gametx.UnrepeatableError{NewGame: name}
	}
	stored, err := New(name, tx.Entropy)
	if err != nil {
		return err
	}
	const usualSeats = 12
	stored.Title = cmp.Or(fmt.Sprintf("%.60s", w.All()), stored.Title)
	stored.Terms = store.CampaignTerms{Pace: 7 * clock.Day, Seats: usualSeats}
	c, err := Begin(tx, stored, tx.Sender.ID)
	if err != nil {
		return err
	}
	if err := ShowDesk(c); err != nil {
		return err
	}
	return c.Save()
}

func checkMayFound(tx *clubtx.Tx) error {
	seats, err := RunningSeats(tx.Store, tx.Sender.ID)
	if err != nil {
		return err
	}
	mastered := slices.DeleteFunc(seats, func(seat store.CampaignSeat) bool { return !seat.IsMaster() })
	if len(mastered) >= mostUmpired && !tx.Policy.IsMaster(tx.Sender.Member) {
		return command.Wrong("You run %d campaigns already, which is as many as a member may.", len(mastered))
	}
	return nil
}

// RunningSeats returns a member's seats in the campaigns that are not over.
func RunningSeats(tx *store.Tx, id store.MemberID) ([]store.CampaignSeat, error) {
	seats, err := tx.CampaignSeats().HeldBy(id)
	if err != nil {
		return nil, fmt.Errorf("finding the campaigns of player %d: %w", id, err)
	}
	var running []store.CampaignSeat
	for _, seat := range seats {
		c, err := tx.Campaigns().Get(seat.Game)
		if err != nil {
			return nil, fmt.Errorf("reading the campaign %s: %w", seat.Game, err)
		}
		if c.Stage != store.Over {
			running = append(running, seat)
		}
	}
	return running, nil
}
