package turns

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Runner does the work of a moderator's campaigns. It is safe for concurrent use.
type Runner struct{ m *moderator.Moderator }

// New returns the one for a moderator.
func New(m *moderator.Moderator) Runner { return Runner{m: m} }

// Jobs names the campaigns that have a program to be run, or reports to be queued.
func (r Runner) Jobs() (names []string, err error) {
	err = r.m.Store.View(func(tx *store.Tx) error {
		names, err = tx.Campaigns().WithWork()
		return err
	})
	return names, err
}

// Lock waits until no other work is being done on a campaign, and keeps it so until the result is called.
func (r Runner) Lock(name string) (unlock func()) {
	stored, _ := r.m.CampaignLocks.LoadOrStore(strings.ToLower(name), &sync.Mutex{})
	lock := stored.(*sync.Mutex)
	lock.Lock()
	return lock.Unlock
}

// FailedError says that a turn could not be worked out, and that its master has been told.
type FailedError struct{ Cause error }

func (e *FailedError) Error() string { return e.Cause.Error() }

// Work does whatever a campaign is waiting for. The caller holds its Lock.
// After any error but a *FailedError, the job is still there, and can be tried again.
func (r Runner) Work(ctx context.Context, name string) error {
	c, seats, err := r.read(name)
	if err != nil || !c.HasWork() {
		return err
	}
	if c.Stage == store.Sending {
		return r.send(c, seats)
	}
	const mostStarts = 5
	if c.Job.Starts >= mostStarts {
		return r.fail(c, fmt.Errorf("the moderator has been killed %d times while running it, perhaps for want of memory", c.Job.Starts))
	}
	if err := r.countStart(c, 1); err != nil {
		return err
	}
	err = panics.Catch(func() error {
		if c.Job.Rerun != "" {
			return r.Rerun(ctx, name, Correction{Reason: c.Job.Rerun})
		}
		return r.play(ctx, c, seats)
	})
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil, errors.Is(err, store.ErrUnavailable), errors.Is(err, errOvertaken):
		return errors.Join(err, r.countStart(c, -1))
	}
	return r.fail(c, err)
}

func (r Runner) read(name string) (c store.Campaign, seats []store.CampaignSeat, err error) {
	err = r.m.Store.View(func(tx *store.Tx) error {
		c, err = campaigns.Find(tx, name)
		if err != nil {
			return err
		}
		seats, err = tx.CampaignSeats().Players(name)
		return err
	})
	return c, seats, err
}

func (r Runner) countStart(c store.Campaign, more int) error {
	return r.m.Update(func(t *moderator.Tx) error {
		return campaigns.Update(t.Club, c.Name, func(now *campaigns.Campaign) error {
			now.Job.Starts = max(0, now.Job.Starts+more)
			return nil
		})
	})
}

var errOvertaken = errors.New("the campaign was ended, held or changed while its turn was being worked out")

// commit changes a campaign, unless it has moved on from where the work began.
func (r Runner) commit(before store.Campaign, change func(*campaigns.Campaign) error) error {
	return r.m.Update(func(t *moderator.Tx) error {
		return campaigns.Update(t.Club, before.Name, func(c *campaigns.Campaign) error {
			if c.Held || c.Stage != before.Stage || c.Turn != before.Turn || c.World != before.World {
				return errOvertaken
			}
			return change(c)
		})
	})
}

func (r Runner) fail(c store.Campaign, cause error) error {
	// What a program prints may be a secret of its game, so the log has only how it failed.
	brief, _, _ := strings.Cut(cause.Error(), ". The last that it printed")
	r.m.Log.Error("a campaign's turn could not be worked out", "game", c.Name, "turn", c.Turn, "error", brief)
	why := strings.Join(message.TidyLines(strings.Split(cause.Error(), "\n")), "\n")
	if err := r.commit(c, func(c *campaigns.Campaign) error { return campaigns.Fail(c, why) }); err != nil {
		return err
	}
	return &FailedError{Cause: cause}
}

// play runs the present turn, and sends it or holds it for the master.
func (r Runner) play(ctx context.Context, c store.Campaign, seats []store.CampaignSeat) error {
	w, err := r.openWorkshop(c, c.Turn)
	if err != nil {
		return err
	}
	defer w.Close()
	for _, seat := range seats {
		if seat.InPlay() {
			w.Turn.Seats = append(w.Turn.Seats, store.SeatTurn{Role: seat.Role, ID: seat.ID, New: seat.New})
		}
	}
	if err := w.layOut(c.World); err != nil {
		return err
	}
	if err := w.run(ctx, r.heldOrders(c)); err != nil {
		return err
	}
	return r.commit(c, func(c *campaigns.Campaign) error {
		if err := w.KeepWorld(c); err != nil {
			return err
		}
		if c.Job.Preview {
			return campaigns.Preview(c, w.Turn)
		}
		return campaigns.Publish(c, w.Turn, "")
	})
}

// ordersSource returns a seat's orders, or nil if it has none.
type ordersSource func(engine.Role) ([]byte, error)

func (r Runner) heldOrders(c store.Campaign) ordersSource {
	return func(role engine.Role) ([]byte, error) {
		return campaigns.OrdersIn(r.m.Store, r.m.Store.ReadBundles(), store.SeatRef{Game: c.Name, Role: role}, c.Turn)
	}
}

// send publishes a draft that has been approved. An umpire's has yet to be given the orders that it answers.
func (r Runner) send(c store.Campaign, seats []store.CampaignSeat) error {
	bundle, err := r.m.Store.NewBundle(r.m.Now())
	if err != nil {
		return err
	}
	defer bundle.Close()
	orders := map[engine.Role]*store.BundledFile{}
	for _, seat := range seats {
		if !c.Umpired() || seat.Orders == nil {
			continue
		}
		text, err := r.heldOrders(c)(seat.Role)
		if err != nil {
			return err
		}
		file, err := bundle.Add(campaignrecord.OrdersName(seat.Role), bytes.NewReader(text))
		if err != nil {
			return err
		}
		orders[seat.Role] = &file
	}
	if err := bundle.Finish(); err != nil {
		return err
	}
	return r.commit(c, func(c *campaigns.Campaign) error {
		draft, err := c.Draft()
		if err != nil || draft == nil {
			return cmp.Or(err, errors.New("the reports that were approved are missing"))
		}
		if err := campaigns.ShareOut(c, draft); err != nil {
			return err
		}
		for i, part := range draft.Seats {
			draft.Seats[i].Orders = cmp.Or(part.Orders, orders[part.Role])
		}
		draft.Bundles = append(draft.Bundles, bundle.ID())
		return campaigns.Publish(c, *draft, "")
	})
}
