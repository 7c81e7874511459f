package campaigns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// KnownTo lists what a seat may know of how its campaign stands. It is all that templates get.
func KnownTo(c store.Campaign, seat store.CampaignSeat) (templates.Campaign, error) {
	known := templates.Campaign{
		Name: c.Name, Title: c.Title, Umpired: c.Umpired(), Terms: shownTerms(c.Terms),
		Turn: c.Turn, Stage: string(c.Stage), Deadline: c.Clock.Deadline, Paused: c.Clock.Paused, Held: c.Held,
		Stalled: !c.Clock.Stalled.IsZero() && !c.Clock.Stalled.Before(c.Clock.Deadline),
		Master:  seat.IsMaster(), Faction: factionOf(seat), Side: seat.Side, Superior: seat.Superior,
		New: seat.New, Out: seat.Out, Offered: seat.Offered, HasOrders: seat.Orders != nil, Final: seat.Final, Returned: seat.Returned,
	}
	if !seat.IsMaster() {
		known.Seat = seat.Role
	}
	if c.Result != nil {
		known.Result = c.Result.Summary
	}
	e, err := EngineOf(c)
	if e != nil {
		known.Dialect = e.Dialect
		known.HasMarks = e.Begin != ""
	}
	return known, err
}

func factionOf(seat store.CampaignSeat) string {
	if strings.TrimLeft(string(seat.Role), "0") == seat.ID || string(seat.Role) == seat.ID {
		return ""
	}
	return seat.ID
}

func shownTerms(t store.CampaignTerms) templates.CampaignTerms {
	return templates.CampaignTerms{
		Pace: t.Pace, Timing: templates.Timing(t.Timing), Seats: t.Seats, LastTurn: t.LastTurn, Preview: t.Preview,
		Messages: string(t.Messages), MessageTurns: t.MessageTurns,
	}
}

// ShowRoster lists the seats in play for one of them. It names no player but to the master, and shows only the reader's own side.
func ShowRoster(c *Campaign, reader store.CampaignSeat) error {
	seats, err := c.Players()
	letter := &c.Mail(reader.Role).Letter
	letter.Roster = nil
	for _, seat := range seats {
		if seat.Out && !reader.IsMaster() {
			continue
		}
		shown := templates.CampaignSeat{Seat: seat.Role, Faction: factionOf(seat), Offered: seat.Offered, Out: seat.Out}
		if reader.IsMaster() || seat.Side == reader.Side {
			shown.Side = seat.Side
		}
		if reader.IsMaster() || seat.Superior == reader.Role || seat.Role == reader.Role {
			shown.Superior = seat.Superior
		}
		if reader.IsMaster() {
			shown.Player = c.Tx.NameOf(seat.Member)
		}
		letter.Roster = append(letter.Roster, shown)
	}
	return err
}

// ShowDesk tells the master who has sent orders and who has not.
func ShowDesk(c *Campaign) error {
	seats, err := c.Players()
	if err != nil {
		return err
	}
	desk := &templates.CampaignDesk{}
	if c.Job.Failure != "" {
		desk.Failure = strings.Split(c.Job.Failure, "\n")
	}
	playing := 0
	for _, seat := range seats {
		if !seat.Out {
			playing++
			list := listFor(c, desk, seat)
			*list = append(*list, seat.Role)
		}
	}
	letter := &c.Mail(campaign.Master).Letter
	letter.Desk = desk
	if c.Stage == store.Gathering {
		playing = max(playing, c.Terms.Seats)
	}
	if c.Stage == store.Gathering || letter.Welcome {
		desk.Budget, err = Outlook(c.Tx, c.Name, c.Terms, playing)
	}
	return err
}

func listFor(c *Campaign, desk *templates.CampaignDesk, seat store.CampaignSeat) *[]engine.Role {
	switch {
	case seat.Returned:
		return &desk.Returned
	case seat.Final:
		return &desk.Final
	case seat.Orders != nil:
		return &desk.Sent
	case seat.Member == 0:
		return &desk.Vacant
	case seat.New:
		return &desk.New
	case c.IsAway(seat):
		return &desk.Away
	}
	return &desk.Silent
}

// Listings describes the running campaigns as anyone may know them.
func Listings(tx *clubtx.Tx) ([]templates.CampaignListing, error) {
	all, err := tx.Store.Campaigns().All()
	if err != nil {
		return nil, fmt.Errorf("reading the campaigns: %w", err)
	}
	var listings []templates.CampaignListing
	for _, stored := range all {
		if stored.Stage == store.Over {
			continue
		}
		c := &Campaign{Campaign: stored, Tx: tx}
		listing := templates.CampaignListing{
			Name: c.Name, Title: c.Title, Terms: shownTerms(c.Terms), Turn: c.Turn,
			Playing: len(c.Listed(store.SeatsInPlay)), Room: Room(c), Offered: c.Listed(store.OfferedSeats),
		}
		if c.Umpired() {
			umpire, err := c.Seat(campaign.Master)
			if err != nil {
				return nil, err
			}
			listing.Umpire = cmp.Or(tx.NameOf(umpire.Member), "nobody at present")
		}
		listings = append(listings, listing)
	}
	return listings, nil
}

// Wanted is the Listings of those that a member could join.
func Wanted(tx *clubtx.Tx) ([]templates.CampaignListing, error) {
	all, err := Listings(tx)
	return slices.DeleteFunc(all, func(l templates.CampaignListing) bool { return l.Room == 0 && l.Offered == nil }), err
}
