package campaigns

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

const (
	// mostReadersAtOnce is the most seats that one message is mailed to by itself. One for more goes with their next reports.
	mostReadersAtOnce = 20
	// mostWaiting is how many of one seat's messages may wait for a turn's reports, or for the umpire.
	mostWaiting = 20
)

// SendPress sends a seat's message, or holds it, as the terms say. With no readers named, it is for everyone.
// It reports whether the message has to wait.
func SendPress(c *Campaign, from store.CampaignSeat, to []engine.Role, lines []string) (waits bool, err error) {
	c.LastMessage++
	m := store.CampaignMessage{
		Campaign: c.Name, Number: c.LastMessage, Turn: c.Turn, From: from.Role, Author: from.Member, To: to, Lines: lines,
	}
	amongPlayers := !from.IsMaster() && !slices.Equal(to, []engine.Role{campaign.Master})
	over := c.Stage == store.Over
	m.Due = c.Turn
	m.Waiting = !from.IsMaster() && len(readersOf(c, m)) > mostReadersAtOnce
	switch {
	case over && m.Waiting:
		return false, command.Wrong("Now that the campaign is over, press can go to at most %d seats at once.", mostReadersAtOnce)
	case over || !amongPlayers:
	case c.Terms.Messages == store.NoMessages:
		return false, command.Wrong("This campaign has no press between seats. You can write to its %s.", c.MasterTitle())
	case c.Terms.Messages == store.HeldMessages:
		m.Waiting = true
		m.Held = true
		m.Due += c.Terms.MessageTurns
	case c.Terms.Messages == store.ReadMessages:
		m.Unread = true
	}
	if !m.Waiting {
		return false, Deliver(c, m)
	}
	if err := checkRoomToWait(c, from.Role); err != nil {
		return false, err
	}
	return true, c.Tx.Store.CampaignMessages().Put(m)
}

func checkRoomToWait(c *Campaign, from engine.Role) error {
	seat, err := c.Seat(from)
	if err != nil {
		return err
	}
	if seat.WaitingPress >= mostWaiting {
		return command.Wrong("A seat can send %d messages in a turn that must wait for the reports, and you have.", mostWaiting)
	}
	seat.WaitingPress++
	return c.PutSeat(seat)
}

func readersOf(c *Campaign, m store.CampaignMessage) []engine.Role {
	if m.To != nil {
		return m.To
	}
	return slices.DeleteFunc(c.Listed(store.SeatsInPlay), func(role engine.Role) bool { return role == m.From })
}

// Deliver mails a message now.
func Deliver(c *Campaign, m store.CampaignMessage) error {
	readers := readersOf(c, m)
	for _, role := range readers {
		letter := &c.Mail(role).Letter
		letter.Press = append(letter.Press, m.Number)
		if len(readers) > mostReadersAtOnce {
			continue
		}
		// The same words in reply are then an answer to this, and no repeat.
		if err := c.ChangeSeat(role, func(seat *store.CampaignSeat) { seat.LastLetter = engine.Digest{} }); err != nil {
			return err
		}
	}
	m.Waiting = false
	m.Held = false
	return c.Tx.Store.CampaignMessages().Put(m)
}

// ShowMessages shows the umpire those that are held, and any others that are theirs to read and are new.
func ShowMessages(c *Campaign) error {
	pending, err := c.Tx.Store.CampaignMessages().Pending(c.Name)
	if err != nil {
		return err
	}
	letter := &c.Mail(campaign.Master).Letter
	for _, m := range pending {
		if (m.Unread || m.Held) && !slices.Contains(letter.Press, m.Number) {
			letter.Press = append(letter.Press, m.Number)
		}
		if !m.Unread || c.Stage == store.TakingOrders {
			continue
		}
		m.Unread = false
		if err := c.Tx.Store.CampaignMessages().Put(m); err != nil {
			return err
		}
	}
	return nil
}

// deliverDue puts in the turn's letters the messages that have waited for it.
func deliverDue(c *Campaign, turn int) error {
	pending, err := c.Tx.Store.CampaignMessages().Pending(c.Name)
	if err != nil {
		return err
	}
	for _, m := range pending {
		if !m.Waiting || m.Due > turn {
			continue
		}
		if err := Deliver(c, m); err != nil {
			return err
		}
	}
	return nil
}
