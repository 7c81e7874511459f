package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/campaigns/campaignmail"
	"github.com/induna/induna/cmd/internal/club/campaigns/posting"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Campaigns carries out a host's commands about those.
type Campaigns struct {
	m    *moderator.Moderator
	club *Admin
}

// Campaigns gives access to the commands that only a campaign takes.
func (a *Admin) Campaigns() *Campaigns { return &Campaigns{m: a.m, club: a} }

func (a *Campaigns) findCampaign(name string) (c store.Campaign, err error) {
	err = a.m.Store.View(func(tx *store.Tx) error {
		c, err = campaigns.Find(tx, name)
		return err
	})
	return c, err
}

func (a *Campaigns) changeCampaign(name string, change func(*moderator.Tx, *campaigns.Campaign) error) error {
	return a.updateAsHost(func(t *moderator.Tx) error {
		return campaigns.Update(t.Club, name, func(c *campaigns.Campaign) error { return change(t, c) })
	})
}

// TurnRequest is a host's request to close a campaign's orders.
type TurnRequest struct {
	Name    string
	Preview bool
}

// TurnDone is how a campaign stands after a host's command about its turn.
type TurnDone struct {
	Summary
	// Remarks are for whoever runs it.
	Remarks []string
}

// RunTurn closes a campaign's orders and, if it has a program, works out the turn.
func (a *Campaigns) RunTurn(ctx context.Context, asked TurnRequest) (TurnDone, error) {
	runner := turns.New(a.m)
	before, err := a.findCampaign(asked.Name)
	if err != nil {
		return TurnDone{}, err
	}
	defer runner.Lock(asked.Name)()
	err = a.changeCampaign(asked.Name, func(_ *moderator.Tx, c *campaigns.Campaign) error {
		// The daemon may have run this very turn while the lock was waited for.
		if c.Turn != before.Turn {
			return nil
		}
		if err := c.CheckRunning(); err != nil {
			return err
		}
		switch {
		case c.Umpired() && asked.Preview:
			return errors.New("an umpire's reports are previewed with: `induna campaign post --dry-run`")
		case c.Stage == store.Previewing:
			return fmt.Errorf("a preview of turn %d is waiting; send or discard it with: `induna campaign master %s SEND`", c.Turn, c.Name)
		case c.Stage == store.Gathering:
			return fmt.Errorf("its first turn has yet to open; open it with: `induna campaign master %s START`", c.Name)
		case c.Job.Rerun != "":
			return errors.New("its master has asked for the last turn to be run again, which must be done first; start the moderator")
		case c.Stage == store.TakingOrders:
			if err := campaigns.Close(c); err != nil {
				return err
			}
		}
		c.Job.Preview = c.Job.Preview || asked.Preview
		return nil
	})
	if err != nil {
		return TurnDone{}, err
	}
	return a.finishWork(ctx, runner, asked.Name)
}

// finishWork does whatever a campaign is waiting for. The caller holds its lock.
func (a *Campaigns) finishWork(ctx context.Context, runner turns.Runner, name string) (done TurnDone, err error) {
	if err := runner.Work(ctx, name); err != nil {
		return done, fmt.Errorf("the turn was not worked out, and no player has been sent anything: %w", err)
	}
	return a.turnDone(name)
}

func (a *Campaigns) turnDone(name string) (done TurnDone, err error) {
	done.Summary, err = a.club.Show(store.SeatRef{Game: name})
	if err != nil {
		return done, err
	}
	err = a.m.View(func(t *moderator.Tx) error {
		c, err := campaigns.Load(t.Club, name)
		if err != nil || c.Umpired() {
			return err
		}
		turn, err := newestTurn(c)
		done.Remarks = turn.Remarks
		return err
	})
	return done, err
}

// newestTurn returns a program's preview if there is one, and otherwise the last turn that was sent.
func newestTurn(c *campaigns.Campaign) (store.CampaignTurn, error) {
	if c.Stage != store.Previewing {
		return c.Tx.Store.CampaignTurns().Get(c.Name, c.LastPlayed())
	}
	draft, err := c.Draft()
	if err != nil {
		return store.CampaignTurn{}, err
	}
	return *draft, nil
}

// noteLook records that the host is about to see a running campaign's secrets.
func noteLook(c *campaigns.Campaign, format string, args ...any) error {
	if c.Stage == store.Over {
		return nil
	}
	return c.Intervene(format, args...)
}

// OrdersWritten says whose orders a stream has.
type OrdersWritten struct {
	Turn          int
	Open          bool
	With, Without []engine.Role
}

// WriteOrders writes a stream with a file SEAT.txt for each seat that has orders for the present turn.
func (a *Campaigns) WriteOrders(to io.Writer, name string) (written OrdersWritten, err error) {
	var seats []store.CampaignSeat
	err = a.changeCampaign(name, func(_ *moderator.Tx, c *campaigns.Campaign) (err error) {
		name = c.Name
		written = OrdersWritten{Turn: c.Turn, Open: c.Stage == store.TakingOrders}
		seats, err = c.Players()
		// To collect closed orders is only an umpire's ordinary work.
		if err != nil || c.Umpired() && !written.Open {
			return err
		}
		return noteLook(c, "read the orders for turn %d before it was worked out.", c.Turn)
	})
	if err != nil {
		return written, err
	}
	out := filetree.NewWriter(to)
	files := a.m.Store.ReadBundles()
	for _, seat := range seats {
		text, err := campaigns.OrdersIn(a.m.Store, files, seat.SeatRef, written.Turn)
		switch {
		case err != nil:
			return written, err
		case text == nil:
			written.Without = append(written.Without, seat.Role)
			continue
		}
		written.With = append(written.With, seat.Role)
		if err := out.Add(string(seat.Role)+".txt", text); err != nil {
			return written, err
		}
	}
	return written, out.Close()
}

// PostRequest is a host's request to send an umpire's reports.
type PostRequest struct {
	Name   string
	Notice string
	// DryRun asks only who would get what.
	DryRun bool
}

// Posted is what came of one.
type Posted struct {
	Summary
	// Deliveries says who gets what.
	Deliveries string
}

var errDryRun = errors.New("the dry run is over")

// PostReports sends the files in a stream to the seats that they are named for, and opens the next turn.
func (a *Campaigns) PostReports(ctx context.Context, asked PostRequest, stream io.Reader) (posted Posted, err error) {
	runner := turns.New(a.m)
	defer runner.Lock(asked.Name)()
	var readers []engine.Role
	err = a.m.Store.View(func(tx *store.Tx) error {
		c, err := campaigns.Find(tx, asked.Name)
		if err != nil {
			return err
		}
		if !c.Umpired() {
			return fmt.Errorf("a program writes the reports of %s; to run it, use: `induna campaign run %[1]s`", c.Name)
		}
		readers, err = campaigns.Readers(tx, c.Name)
		return err
	})
	if err != nil {
		return posted, err
	}
	bundle, err := a.m.Store.NewBundle(a.m.Now())
	if err != nil {
		return posted, err
	}
	defer bundle.Close()
	staged, err := campaigns.Stage(bundle, readers, func(sorter *posting.Sorter) error {
		return filetree.Each(stream, func(f filetree.File, data io.Reader) error {
			if f.Folder {
				return nil
			}
			return sorter.Add(f.Name, data)
		})
	})
	if err != nil {
		return posted, err
	}
	err = a.changeCampaign(asked.Name, func(_ *moderator.Tx, c *campaigns.Campaign) (err error) {
		posted.Deliveries, err = a.post(c, staged, asked.Notice)
		if err == nil && asked.DryRun {
			return errDryRun
		}
		return err
	})
	if err != nil && !errors.Is(err, errDryRun) {
		return posted, err
	}
	done, err := a.finishWork(ctx, runner, asked.Name)
	posted.Summary = done.Summary
	return posted, err
}

// post approves some reports, in place of any that the umpire has sent by mail, and says who gets what.
func (a *Campaigns) post(c *campaigns.Campaign, staged campaigns.Posting, notice string) (string, error) {
	if err := campaigns.Discard(c); err != nil && !command.IsMistake(err) {
		return "", err
	}
	if notice != "" {
		c.Notice = message.TidyLines(strings.Split(notice, "\n"))
	}
	if err := campaigns.Post(c, staged); err != nil {
		return "", err
	}
	draft, err := c.Draft()
	if err != nil {
		return "", err
	}
	shown, err := campaigns.Describe(c, *draft)
	if err != nil {
		return "", err
	}
	text, err := a.m.Pages.DescribeCampaign(templates.Letter{Campaign: &templates.CampaignLetter{Draft: shown}})
	if err != nil {
		return "", err
	}
	return text, campaigns.Approve(c)
}

// TurnRef names one of a campaign's turns. With no Turn, it is the newest.
type TurnRef struct {
	Name string
	Turn *int
}

// WriteReports writes a stream of a turn's reports and orders, with a folder for each seat.
func (a *Campaigns) WriteReports(to io.Writer, ref TurnRef) error {
	var turn store.CampaignTurn
	err := a.changeCampaign(ref.Name, func(t *moderator.Tx, c *campaigns.Campaign) (err error) {
		if ref.Turn == nil {
			turn, err = newestTurn(c)
		} else {
			turn, err = t.Store.CampaignTurns().Get(c.Name, *ref.Turn)
		}
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("%s has no reports of that turn", c.Name)
		}
		if err != nil {
			return err
		}
		return noteLook(c, "read the reports of turn %d.", turn.Turn)
	})
	if err != nil {
		return err
	}
	files := campaigns.FilesByFolder(turn)
	for _, part := range turn.Seats {
		if part.Orders != nil {
			orders := *part.Orders
			orders.Name = string(part.Role) + "/" + orders.Name
			files = append(files, orders)
		}
	}
	out := filetree.NewWriter(to)
	if err := turns.WriteFiles(out, a.m.Store.ReadBundles(), files); err != nil {
		return err
	}
	return out.Close()
}

// WriteWorld writes a stream of the world that a turn started from, or that the next one will.
func (a *Campaigns) WriteWorld(to io.Writer, ref TurnRef) error {
	var number int
	err := a.changeCampaign(ref.Name, func(t *moderator.Tx, c *campaigns.Campaign) error {
		number = c.World
		if ref.Turn != nil && *ref.Turn != c.Turn {
			turn, err := t.Store.CampaignTurns().Get(c.Name, *ref.Turn)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			number = turn.Before
		}
		if number == 0 {
			return fmt.Errorf("%s has no such world", c.Name)
		}
		return noteLook(c, "took out a copy of the world.")
	})
	if err != nil {
		return err
	}
	out := filetree.NewWriter(to)
	if err := turns.New(a.m).WriteWorld(out, ref.Name, number); err != nil {
		return err
	}
	return out.Close()
}

// CampaignCommand is some of a campaign's master's commands, typed at the command line.
type CampaignCommand struct {
	Name  string
	Lines []string
}

// CommandCampaign carries them all out, or none of them, and returns the answer.
func (a *Campaigns) CommandCampaign(ctx context.Context, typed CampaignCommand) (answer string, err error) {
	runner := turns.New(a.m)
	defer runner.Lock(typed.Name)()
	err = a.updateAsHost(func(t *moderator.Tx) (err error) {
		answer, err = a.obeyAsMaster(t, typed)
		return err
	})
	if err != nil {
		return "", err
	}
	c, err := a.findCampaign(typed.Name)
	if err != nil || !c.HasWork() {
		return answer, err
	}
	if _, err := a.finishWork(ctx, runner, typed.Name); err != nil {
		return "", err
	}
	return "", nil
}

func (a *Campaigns) obeyAsMaster(t *moderator.Tx, typed CampaignCommand) (string, error) {
	c, err := campaigns.Find(t.Store, typed.Name)
	if err != nil {
		return "", err
	}
	seat, err := triage.CampaignSeat(t.Store, store.SeatRef{Game: c.Name, Role: campaign.Master})
	if err != nil {
		return "", err
	}
	r := campaignmail.ReadHostLines(typed.Lines, seat)
	wrong, err := campaignmail.Obey(t.Club, campaignmail.Letter{Request: r, From: seat.SeatRef, Key: seat.Key, Received: t.Now})
	if err != nil || wrong != nil {
		return "", cmp.Or(err, mistakesIn(wrong))
	}
	c, err = campaigns.Find(t.Store, typed.Name)
	if err != nil {
		return "", err
	}
	mail := t.Club.Notes.CampaignMail(seat.SeatRef, store.Reply)
	letter, err := notify.CampaignLetter(c, seat.CampaignSeat, mail)
	if err != nil {
		return "", err
	}
	letter.In(a.m.Zone)
	// The campaign's own master hears what the host has done, but not what they have asked.
	mail.Letter.ByHost = true
	if !r.Acts() && mail.Draft.OrdersOf == nil {
		t.Club.Notes.Campaigns = nil
	}
	return a.m.Pages.DescribeCampaign(letter)
}
