package campaigns

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// duty is what a campaign's clock calls for next.
type duty int

const (
	noDuty duty = iota
	// lookAtOutbox puts the deadline back if the reports have been slow to go.
	lookAtOutbox
	remind
	closeAtDeadline
	closeEarly
)

func (c *Campaign) nextDuty() (next duty, at time.Time) {
	k := c.Clock
	switch {
	case c.Stage != store.TakingOrders || c.Held || k.Paused || c.Job.Rerun != "":
		return noDuty, at
	case !k.LookAt.IsZero():
		next = lookAtOutbox
		at = k.LookAt
	case !k.Reminded:
		next = remind
		at = k.Deadline.Add(-clock.CampaignReminder(c.Terms))
	case k.Stalled.Before(k.Deadline):
		next = closeAtDeadline
		at = k.Deadline
	}
	early := k.Ready.Add(c.Terms.Delay)
	if !k.Ready.IsZero() && k.Stalled.IsZero() && (next == noDuty || early.Before(at)) {
		return closeEarly, early
	}
	return next, at
}

// noteReadiness keeps the time since which all orders have been final. Nobody waits for a player
// who will be on vacation at the deadline. It stops at the first who is awaited, so it is quick however many there are.
func (c *Campaign) noteReadiness() {
	ready := c.Stage == store.TakingOrders && c.Clock.AnyFinal && !c.Terms.NeverEarly
	for role := range c.Tx.Store.CampaignSeats().Listed(store.AwaitedSeats, c.Name) {
		if !ready {
			break
		}
		seat, _ := c.Seat(role) // A damaged record fails the whole transaction.
		ready = c.IsAway(seat)
	}
	switch {
	case !ready:
		c.Clock.Ready = time.Time{}
	case c.Clock.Ready.IsZero():
		c.Clock.Ready = c.Tx.Now.UTC()
	}
}

// IsAway reports whether a seat's holder is on vacation at the deadline.
func (c *Campaign) IsAway(seat store.CampaignSeat) bool {
	return clock.Away(c.Tx.Member(seat.Member), c.Clock.Deadline)
}

// startClock allows a whole turn from now.
func (c *Campaign) startClock() {
	now := c.Tx.Now.UTC()
	deadline := clock.FirstDeadline(c.Terms, now)
	c.Stage = store.TakingOrders
	c.Clock = store.CampaignClock{Opened: now, Deadline: deadline, LookAt: deadline.Add(-clock.LeastNotice(c.Terms)), Paused: c.Clock.Paused}
}

// SetDeadline fixes the present turn's.
func (c *Campaign) SetDeadline(deadline time.Time) {
	c.Clock.Deadline = deadline.UTC()
	c.Clock.LookAt = time.Time{}
	c.Clock.Paused = false
	// The letter that gives a near deadline is reminder enough.
	c.Clock.Reminded = deadline.Sub(c.Tx.Now) <= clock.CampaignReminder(c.Terms)
}

// RunTimer does whatever a campaign's clock calls for. Every letter that came before read must have been dealt with.
func RunTimer(tx *clubtx.Tx, name string, read time.Time) error {
	return Update(tx, name, func(c *Campaign) error {
		next, due := c.nextDuty()
		if due.After(read) {
			return nil
		}
		switch next {
		case noDuty:
		case lookAtOutbox:
			return waitForReports(c)
		case remind:
			return remindSilent(c)
		case closeAtDeadline:
			return closeIfFair(c)
		case closeEarly:
			return Close(c)
		}
		return nil
	})
}

func lookAgain(c *Campaign) time.Time {
	return c.Tx.Now.UTC().Add(min(10*time.Minute, max(time.Second, clock.LeastNotice(c.Terms)/4)))
}

// waitForReports sees that the last player to be sent a report still has fair notice.
// A report that one address has refused holds up nobody.
func waitForReports(c *Campaign) error {
	tx := c.Tx.Store
	waiting, err := tx.Outbox().All()
	if err != nil {
		return err
	}
	stoppage, err := tx.Delivery().EffectiveStoppage()
	if err != nil {
		return err
	}
	sent, err := tx.Sent().Recent()
	if err != nil {
		return err
	}
	var last time.Time
	for _, letter := range sent {
		// Once reminders have gone, they cannot be told from reports here.
		if letter.Game == c.Name && letter.Rank == store.Report && !c.Clock.Reminded {
			last = letter.At
		}
	}
	c.Clock.LookAt = time.Time{}
	if slices.ContainsFunc(waiting, func(q store.Queued) bool {
		untried := q.Tries == 0 || stoppage != nil && !stoppage.Partial
		return q.Game == c.Name && q.Rank == store.Report && !q.Since.After(c.Clock.Opened) && untried
	}) {
		last = c.Tx.Now
		c.Clock.LookAt = lookAgain(c)
	}
	if soonest := clock.SoonestDeadline(c.Terms, last); !last.IsZero() && soonest.After(c.Clock.Deadline) {
		c.Clock.Deadline = soonest
	}
	return nil
}

// remindSilent writes to those who have sent no orders, and are not on vacation.
func remindSilent(c *Campaign) error {
	c.Clock.Reminded = true
	if !c.Tx.Now.Before(c.Clock.Deadline) {
		return nil
	}
	seats, err := c.Players()
	for _, seat := range seats {
		if seat.GivesOrders() && seat.Orders == nil && !c.IsAway(seat) {
			c.Urgent(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignReminder, Number: c.Turn})
		}
	}
	return err
}

// closeIfFair closes the turn, unless players could not be answered at its deadline, or letters that came in time are waiting to be read.
func closeIfFair(c *Campaign) error {
	deadline, err := clock.AfterOutage(c.Tx.Store, c.Campaign, c.Tx.Now)
	if err != nil {
		return err
	}
	if deadline.After(c.Tx.Now) {
		c.Clock.Deadline = deadline
		return nil
	}
	const longestWait = time.Hour
	unread, err := hasUnreadLetters(c)
	if err != nil {
		return err
	}
	if unread && c.Tx.Now.Sub(deadline) < longestWait {
		c.Clock.LookAt = lookAgain(c)
		return nil
	}
	return Close(c)
}

func hasUnreadLetters(c *Campaign) (bool, error) {
	tx := c.Tx.Store
	for _, address := range tx.HeldLetters().Addresses() {
		member, err := tx.Members().ByAddress(address)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return false, err
		}
		seats, err := tx.CampaignSeats().HeldBy(member.ID)
		if err != nil || slices.ContainsFunc(seats, func(seat store.CampaignSeat) bool { return seat.Game == c.Name }) {
			return err == nil, err
		}
	}
	return false, nil
}

// Close ends the taking of orders. A program is then run, or the umpire is sent them all.
func Close(c *Campaign) error {
	c.Stage = store.Closed
	c.Clock.Paused = false
	c.Job = store.TurnJob{Preview: c.Terms.Preview}
	if !c.Umpired() {
		return nil
	}
	c.Urgent(campaign.Master).Add(templates.Note{Kind: templates.NoteCampaignClosed, Number: c.Turn})
	return ShowOrders(c)
}

// Reopen takes orders again after a turn has failed or been discarded. It is not tried again unasked, unless its deadline is still to come.
func Reopen(c *Campaign) {
	c.Stage = store.TakingOrders
	c.Clock.Stalled = c.Tx.Now.UTC()
	c.Job = store.TurnJob{}
}
