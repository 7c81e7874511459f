package campaigns

import (
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Hold stops a campaign that a restore may have left behind its players. To go on could run a turn for the second time.
func Hold(c *Campaign) error {
	if c.Held || c.Stage == store.Over {
		return nil
	}
	c.Held = true
	note := templates.Note{Kind: templates.NoteCampaignHeld, Number: c.Turn}
	master, err := c.Seat(campaign.Master)
	if err != nil {
		return err
	}
	if master.Member == 0 {
		return tellClubMaster(c, note)
	}
	c.Urgent(campaign.Master).Add(note)
	return nil
}

// Resume lets a held campaign go on, with new keys and a whole turn's time. Every seat is told, and sent the report that stands.
func Resume(c *Campaign) error {
	c.Held = false
	if err := c.Intervene("resumed the campaign at turn %d, after restoring it from a backup.", c.Turn); err != nil {
		return err
	}
	seats, err := c.Players()
	if err != nil {
		return err
	}
	master, err := c.Seat(campaign.Master)
	if err != nil {
		return err
	}
	for _, seat := range append(seats, master) {
		// The players may have keys that this database has yet to give out.
		seat.Key += replykey.CampaignLookAhead
		WithdrawKeys(&seat)
		seat.TurnKey = seat.Key
		seat.Final = false
		if err := c.PutSeat(seat); err != nil {
			return err
		}
		if seat.Out {
			continue
		}
		c.Urgent(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignRestored, Number: c.Turn})
		if _, err := Resend(c, seat.Role, c.Turn-1); err != nil {
			return err
		}
		if err := ShowHeldOrders(c, seat); err != nil {
			return err
		}
	}
	if c.Turn == 0 {
		c.Stage = store.Gathering
		return nil
	}
	c.Job = store.TurnJob{}
	c.startClock()
	if c.Umpired() {
		return nil
	}
	draft, err := c.Draft()
	if err != nil {
		return err
	}
	return dropDraft(c, draft)
}
