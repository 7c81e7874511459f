package admin

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/commentary"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

// isCampaign is false too if the database cannot be read, which whatever is done next will report.
func (a *Admin) isCampaign(name string) (is bool) {
	_ = a.m.Store.View(func(tx *store.Tx) error {
		is = tx.Campaigns().Has(name)
		return nil
	})
	return is
}

// summariseCampaign describes one in the terms of any game. It is waiting for the seats that have no orders, or for its umpire.
func summariseCampaign(tx *store.Tx, c store.Campaign) (Summary, error) {
	s := Summary{
		Name: c.Name, Rules: campaign.Rules, Title: c.Title, Over: c.Stage == store.Over, Started: c.Started.Truncate(time.Second),
		Stage: c.Stage, Paused: c.Clock.Paused, Timing: c.Terms.Timing, Players: []Player{},
	}
	s.Status = engine.Status{Turn: c.Turn, WaitingFor: []engine.Role{}, Result: c.Result}
	s.Failure, _, _ = strings.Cut(c.Job.Failure, ". The last that it printed")
	switch {
	case c.Held:
		s.Hold = &store.Hold{Cause: store.HoldBehind}
	case c.Stage == store.TakingOrders && !c.Clock.Paused:
		s.Deadline = c.Clock.Deadline
	case c.Umpired() && (c.Stage == store.Closed || c.Stage == store.Gathering):
		s.WaitingFor = append(s.WaitingFor, "umpire")
	}
	seats, err := tx.CampaignSeats().Players(c.Name)
	if err != nil {
		return s, fmt.Errorf("reading the seats of %s: %w", c.Name, err)
	}
	for _, seat := range seats {
		player := Player{Role: seat.Role, Name: "nobody"}
		if seat.Member != 0 {
			player, err = playerIn(tx, store.Seat{Role: seat.Role, Tenure: store.Tenure{Member: seat.Member}})
			if err != nil {
				return s, err
			}
		}
		s.Players = append(s.Players, player)
		switch {
		case seat.Out:
			s.Eliminated = append(s.Eliminated, seat.Role)
		case s.Over:
		case seat.Member == 0:
			s.Vacant = append(s.Vacant, seat.Role)
		case c.Stage == store.TakingOrders && seat.GivesOrders() && seat.Orders == nil, seat.Returned:
			s.WaitingFor = append(s.WaitingFor, seat.Role)
		}
	}
	return s, nil
}

func (a *Admin) showCampaign(as store.SeatRef) (s Summary, err error) {
	if as.Role != engine.Public {
		return s, fmt.Errorf("a campaign's seats know only their reports; to read those, run: `induna campaign reports %s -o FOLDER`", as.Game)
	}
	err = a.m.Store.View(func(tx *store.Tx) error {
		c, err := tx.Campaigns().Get(as.Game)
		if err != nil {
			return err
		}
		s, err = summariseCampaign(tx, c)
		return err
	})
	return s, err
}

func listCampaigns(tx *store.Tx) (summaries []Summary, err error) {
	all, err := tx.Campaigns().All()
	if err != nil {
		return nil, err
	}
	for _, c := range all {
		s, err := summariseCampaign(tx, c)
		if err != nil {
			return nil, err
		}
		summaries = append(summaries, s)
	}
	return summaries, nil
}

func (a *Admin) resumeCampaign(name string) (Summary, error) {
	err := a.Campaigns().changeCampaign(name, func(_ *moderator.Tx, c *campaigns.Campaign) error {
		if !c.Held {
			return fmt.Errorf("the campaign %s is not on hold; to end a pause, run: `induna campaign master %[1]s RESUME`", c.Name)
		}
		return campaigns.Resume(c)
	})
	if err != nil {
		return Summary{}, err
	}
	return a.showCampaign(store.SeatRef{Game: name})
}

func (a *Admin) writeCampaignRecord(w io.Writer, name string) error {
	r, err := a.CampaignRecord(name)
	if err != nil {
		return err
	}
	return r.Write(w)
}

// errNotPortable refuses what only a game that Induna plays itself can do.
func errNotPortable(name string) error {
	return fmt.Errorf("%s is a campaign, whose record has only digests; its files are given by: `induna campaign reports` and `induna campaign world`", name)
}

// CampaignRecord returns a campaign's public record.
func (a *Admin) CampaignRecord(name string) (campaignrecord.Record, error) {
	return campaigns.RecordOf(a.m.Store, name, a.m.Club)
}

func campaignVersion(tx *store.Tx, c store.Campaign) (record.GameVersion, error) {
	comments, err := commentary.Digest(tx, c.Name)
	return record.GameVersion{Name: c.Name, Version: fmt.Sprint(c.Head, c.Title, comments), Campaign: true}, err
}
