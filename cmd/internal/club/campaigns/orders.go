package campaigns

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// MostOrderBytes is the most that one seat's orders may come to.
const MostOrderBytes = 1 << 20

// CheckTakesOrders says why a seat can send none now, if it cannot.
func CheckTakesOrders(c *Campaign, seat store.CampaignSeat) error {
	if err := c.CheckRunning(); err != nil {
		return err
	}
	switch {
	case seat.Out:
		return command.Suggest("JOIN "+c.Name, "Your position has been eliminated, so it can give no orders.")
	case c.Stage == store.Gathering:
		return command.Wrong("The umpire has yet to open the first turn. You will be told when orders are due.")
	case seat.New:
		return command.Wrong("Your position will be made when turn %d is run, and can give orders once you have its first report.", c.Turn)
	case c.Stage != store.TakingOrders && (c.Stage != store.Closed || !seat.Returned):
		return command.Wrong("Orders for turn %d have closed, and it is being worked out.", c.Turn)
	}
	return nil
}

// CheckOrders refuses a text that could command another seat, or that the program would drop.
func CheckOrders(c *Campaign, seat store.CampaignSeat, text []byte) error {
	if len(text) > MostOrderBytes {
		return command.Wrong("Orders can be at most %s, and these are %s.", spelling.Size(MostOrderBytes), spelling.Size(len(text)))
	}
	if c.Umpired() || c.Engine.Dialect != campaign.Atlantis {
		return nil
	}
	if _, err := campaign.CheckAtlantisOrders(text, seat.ID); err != nil {
		return command.Wrong("These orders cannot be taken, since %v.", err)
	}
	return nil
}

// HoldOrders puts some in place of any that a seat has. They are not final until it says so.
func HoldOrders(c *Campaign, seat store.CampaignSeat, text []byte, received time.Time) error {
	corrected := seat.Returned
	seat.Orders = &store.HeldOrders{SHA256: sha256.Sum256(text), Received: received.UTC()}
	seat.Final = false
	seat.Returned = false
	seat.Offered = false
	seat.Missed = 0
	if err := c.Tx.Store.CampaignSeats().PutOrders(seat.SeatRef, text); err != nil {
		return fmt.Errorf("keeping the orders of %s: %w", seat.Role, err)
	}
	if corrected && c.Stage == store.Closed {
		mail := c.Urgent(campaign.Master)
		mail.Add(templates.Note{Kind: templates.NoteCampaignCorrected, Role: seat.Role})
		mail.Draft.OrdersOf = append(mail.Draft.OrdersOf, seat.Role)
	}
	ShowReceipt(c, seat, text)
	return c.PutSeat(seat)
}

// ShowReceipt shows a seat some orders of its own.
func ShowReceipt(c *Campaign, seat store.CampaignSeat, text []byte) {
	shown := &templates.CampaignOrders{SHA256: sha256.Sum256(text)}
	for range bytes.Lines(text) {
		shown.Lines++
	}
	if !c.Umpired() {
		shown.ToCheck = c.Engine.Check != nil
		shown.Remarks = remarksOn(c.Engine, seat, text)
	}
	mail := c.Mail(seat.Role)
	mail.Letter.Orders = shown
	mail.Draft.Orders = text
}

func remarksOn(e *campaign.Engine, seat store.CampaignSeat, text []byte) (remarks []string) {
	if bytes.ContainsAny(text, "“”") {
		remarks = append(remarks, "They have curly quotation marks, which your mail program may have put in place of straight ones. "+
			"The game may not understand those. An attached file is never changed so.")
	}
	if e.Dialect != campaign.Atlantis {
		return remarks
	}
	if password, _ := campaign.CheckAtlantisOrders(text, seat.ID); seat.Password() != "" && password != seat.Password() { // They have been checked.
		remarks = append(remarks, "They do not have your faction's password. Your reply shows that they are yours, so it will be put in for you.")
	}
	if campaign.HasAtlantisAddress(text) {
		remarks = append(remarks, "ADDRESS will be left out, since Atlantis would show it to any player who asked. "+
			"To have your mail sent elsewhere, write to the club with HELP ADDRESS.")
	}
	return remarks
}

// ShowHeldOrders shows a seat its orders, if it has any.
func ShowHeldOrders(c *Campaign, seat store.CampaignSeat) error {
	if seat.Orders == nil {
		return nil
	}
	text, err := c.Tx.Store.CampaignSeats().Orders(seat.SeatRef)
	if err != nil {
		return fmt.Errorf("reading the orders of %s: %w", seat.Role, err)
	}
	ShowReceipt(c, seat, text)
	return nil
}

// ShowOrders sends the umpire every seat's orders, and the messages that are theirs to read.
func ShowOrders(c *Campaign) error {
	seats, err := c.Players()
	if err != nil {
		return err
	}
	mail := c.Mail(campaign.Master)
	mail.Draft.OrdersOf = nil
	for _, seat := range seats {
		if seat.Orders != nil {
			mail.Draft.OrdersOf = append(mail.Draft.OrdersOf, seat.Role)
		}
	}
	if err := ShowMessages(c); err != nil {
		return err
	}
	return ShowDesk(c)
}

// OrdersIn returns a seat's orders for a turn, from its seat while that turn lasts and from its bundle afterwards.
// They are nil if it had none.
func OrdersIn(db *store.Store, files *store.BundleReader, seat store.SeatRef, turn int) (text []byte, err error) {
	var bundled *store.BundledFile
	err = db.View(func(tx *store.Tx) error {
		played, err := tx.CampaignTurns().Get(seat.Game, turn)
		if errors.Is(err, store.ErrNotFound) {
			text, err = tx.CampaignSeats().Orders(seat)
		} else if part := played.Seat(seat.Role); part != nil {
			bundled = part.Orders
		}
		return err
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, nil
	case err != nil || bundled == nil:
		return text, err
	}
	return files.Bytes(*bundled)
}
