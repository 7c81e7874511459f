package campaigns

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Campaign is one within a transaction.
type Campaign struct {
	store.Campaign
	// Engine is nil if it is umpired.
	Engine *campaign.Engine
	Tx     *clubtx.Tx
}

// Load reads a campaign. Nothing that is done to it is kept unless it is saved.
func Load(tx *clubtx.Tx, name string) (*Campaign, error) {
	stored, err := Find(tx.Store, name)
	if err != nil {
		return nil, err
	}
	c := &Campaign{Campaign: stored, Tx: tx}
	c.Engine, err = EngineOf(stored)
	return c, err
}

// Find returns a campaign's record, or says that there is none.
func Find(tx *store.Tx, name string) (store.Campaign, error) {
	switch {
	case tx.Games().Has(name):
		return store.Campaign{}, fmt.Errorf("the game %s is not a campaign", name)
	case !tx.Campaigns().Has(name):
		return store.Campaign{}, fmt.Errorf("there is no campaign called %q", name)
	}
	return tx.Campaigns().Get(name)
}

// Update loads a campaign, changes it and saves it.
func Update(tx *clubtx.Tx, name string, change func(*Campaign) error) error {
	c, err := Load(tx, name)
	if err != nil {
		return err
	}
	if err := change(c); err != nil {
		return err
	}
	return c.Save()
}

// Save stores the campaign, and sets its timer.
func (c *Campaign) Save() error {
	c.noteReadiness()
	_, at := c.nextDuty()
	if err := c.Tx.Store.Timers().Set(store.Timer{At: at, Kind: store.CampaignTimer, Name: c.Name}); err != nil {
		return fmt.Errorf("setting the timer of %s: %w", c.Name, err)
	}
	return c.Tx.Store.Campaigns().Put(c.Campaign)
}

// engines has each engine file that has been read, by its text. Only the host can add one.
var engines sync.Map

// EngineOf returns a campaign's engine file, or nil if it is umpired.
func EngineOf(c store.Campaign) (*campaign.Engine, error) {
	if c.Umpired() {
		return nil, nil
	}
	if known, found := engines.Load(string(c.Program.Engine)); found {
		return known.(*campaign.Engine), nil
	}
	e, err := campaign.ReadEngine(c.Program.Engine)
	if err != nil {
		return nil, fmt.Errorf("reading the engine file of %s: %w", c.Name, err)
	}
	engines.Store(string(c.Program.Engine), e)
	return e, nil
}

// Ref names one of the campaign's seats.
func (c *Campaign) Ref(role engine.Role) store.SeatRef {
	return store.SeatRef{Game: c.Name, Role: role}
}

// HasSeat reports whether there is one of some name, in play or not.
func (c *Campaign) HasSeat(role engine.Role) bool { return c.Tx.Store.CampaignSeats().Has(c.Ref(role)) }

// Seat returns one that exists.
func (c *Campaign) Seat(role engine.Role) (store.CampaignSeat, error) {
	seat, err := c.Tx.Store.CampaignSeats().Get(c.Ref(role))
	if err != nil {
		return seat, fmt.Errorf("reading the seat %s in %s: %w", role, c.Name, err)
	}
	return seat, nil
}

// PutSeat stores one.
func (c *Campaign) PutSeat(seat store.CampaignSeat) error {
	return c.Tx.Store.CampaignSeats().Put(seat)
}

// ChangeSeat reads a seat, changes it and stores it.
func (c *Campaign) ChangeSeat(role engine.Role, change func(*store.CampaignSeat)) error {
	seat, err := c.Seat(role)
	if err != nil {
		return err
	}
	change(&seat)
	return c.PutSeat(seat)
}

// Players returns every seat but the master's, with those that are out.
func (c *Campaign) Players() ([]store.CampaignSeat, error) {
	return c.Tx.Store.CampaignSeats().Players(c.Name)
}

// Listed returns the roles on one of the index's lists.
func (c *Campaign) Listed(list store.SeatList) []engine.Role {
	return slices.SortedFunc(c.Tx.Store.CampaignSeats().Listed(list, c.Name), campaign.CompareSeats)
}

// Draft returns the turn that has yet to be sent, or nil.
func (c *Campaign) Draft() (*store.CampaignTurn, error) {
	return c.Tx.Store.CampaignTurns().Draft(c.Name)
}

// Mail returns the letter that a seat is to be sent. One that nobody holds is sent nothing.
func (c *Campaign) Mail(role engine.Role) *clubtx.CampaignMail {
	return c.Tx.Notes.CampaignMail(c.Ref(role), store.Reply)
}

// Urgent is Mail for a letter that the campaign waits on.
func (c *Campaign) Urgent(role engine.Role) *clubtx.CampaignMail {
	return c.Tx.Notes.CampaignMail(c.Ref(role), store.Report)
}

// Announce tells every seat in play.
func (c *Campaign) Announce(note templates.Note) {
	for _, role := range c.Listed(store.SeatsInPlay) {
		c.Urgent(role).Add(note)
	}
}

// Journal adds an entry, which is of the present turn unless it records another. It returns the entry as it was stored.
func (c *Campaign) Journal(e store.CampaignEntry) (store.CampaignEntry, error) {
	e.Seq = c.Entries
	e.At = c.Tx.Now.UTC().Truncate(time.Second)
	if e.Kind != campaign.Played && e.Kind != campaign.Replayed {
		e.Turn = c.Turn
	}
	e.Text = Publishable(e.Text)
	e.Hash = e.HashAfter(c.Head)
	c.Entries++
	c.Head = e.Hash
	if err := c.Tx.Store.Campaigns().PutEntry(c.Name, e); err != nil {
		return e, fmt.Errorf("adding to the journal of %s: %w", c.Name, err)
	}
	return e, nil
}

// Publishable takes the keys and addresses out of words that anyone may read.
func Publishable(text string) string {
	return message.ReplaceAddresses(message.StripKeys(text), func(string) string { return engine.AddressWithheld })
}

func (c *Campaign) record(e campaign.Entry) error {
	_, err := c.Journal(store.CampaignEntry{Entry: e})
	return err
}

// Intervene records something that the sender has done, which the players then read of with their next reports.
// The words follow "The host", "The umpire" or "The master".
func (c *Campaign) Intervene(format string, args ...any) error {
	who := "The " + c.MasterTitle()
	if c.Tx.Sender.Host {
		who = "The host"
	}
	return c.record(campaign.Entry{Kind: campaign.Intervened, Text: who + " " + fmt.Sprintf(format, args...)})
}

// MasterTitle is what the campaign's master is called.
func (c *Campaign) MasterTitle() string {
	if c.Umpired() {
		return "umpire"
	}
	return "master"
}

// CheckRunning refuses a campaign that is over or on hold.
func (c *Campaign) CheckRunning() error {
	switch {
	case c.Stage == store.Over:
		return command.Wrong("The campaign %s is over.", c.Name)
	case c.Held:
		return command.Wrong("The campaign %s is on hold after a restore, until the host resumes it.", c.Name)
	}
	return nil
}
