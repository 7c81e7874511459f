package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

// NewCampaign is a host's request for one.
type NewCampaign struct {
	Name, Title string
	Players     []Player
	// Master is the umpire's address or, with a Program, that of whoever is to look after it.
	Master  string
	Program *store.Program
	// HasWorld is true if one comes with the request. Turn, if set, is the first that orders are for.
	HasWorld bool
	Turn     int
	// Terms has no Pace if the club's is to be used, and Seats of -1 if that is left to the kind of campaign.
	Terms store.CampaignTerms
}

// campaignPlan is a request that has been checked.
type campaignPlan struct {
	store.Campaign
	roles  []engine.Role
	people map[engine.Role]contact
}

func (a *Campaigns) planCampaign(asked NewCampaign) (*campaignPlan, error) {
	c, err := campaigns.New(asked.Name, a.m.Entropy)
	if err != nil {
		return nil, err
	}
	c.Program = asked.Program
	c.Terms = asked.Terms
	c.Terms.Pace = cmp.Or(c.Terms.Pace, a.m.Pace)
	e, err := campaigns.EngineOf(c)
	if err != nil {
		return nil, err
	}
	if e != nil {
		c.Title = e.Title
	}
	c.Title = cmp.Or(asked.Title, c.Title)
	if c.Terms.Seats < 0 {
		c.Terms.Seats = 0
		if e == nil || e.MakesSeats() {
			c.Terms.Seats = campaign.MostSeats
		}
	}
	p := &campaignPlan{Campaign: c}
	p.roles, p.people, err = readCampaignPlayers(asked.Players, e)
	if err != nil {
		return nil, err
	}
	return p, a.m.View(func(t *moderator.Tx) error {
		if err := checkCaughtUp(t.Store); err != nil {
			return err
		}
		return campaigns.CheckName(t.Store, c.Name)
	})
}

func readCampaignPlayers(players []Player, e *campaign.Engine) (roles []engine.Role, people map[engine.Role]contact, err error) {
	if len(players) > campaign.MostSeats {
		return nil, nil, fmt.Errorf("a campaign can have at most %d seats, and this has %d", campaign.MostSeats, len(players))
	}
	people = map[engine.Role]contact{}
	named := map[string]bool{}
	for _, player := range players {
		role, err := campaign.ReadSeat(string(player.Role))
		if err != nil {
			return nil, nil, err
		}
		id := string(role)
		if e != nil && e.Dialect != campaign.Atlantis {
			id = e.ID(id)
			if err := e.CheckID(id); err != nil {
				return nil, nil, err
			}
		}
		if named[id] {
			return nil, nil, fmt.Errorf("the seat %s is named twice", role)
		}
		named[id] = true
		if strings.EqualFold(player.Address, Bot) {
			return nil, nil, fmt.Errorf("no bot can play %s, since Induna does not know a campaign's rules", role)
		}
		people[role], err = parseContact(player.Address)
		if err != nil {
			return nil, nil, fmt.Errorf("the player for %s: %w", role, err)
		}
		roles = append(roles, role)
	}
	return roles, people, nil
}

// CampaignOutlook checks a request, and says whether the club's mail budget can carry the campaign. It changes nothing.
func (a *Campaigns) CampaignOutlook(asked NewCampaign) (outlook string, err error) {
	p, err := a.planCampaign(asked)
	if err != nil {
		return "", err
	}
	seats := len(p.roles)
	if asked.Terms.Seats > seats {
		seats = asked.Terms.Seats
	}
	err = a.m.View(func(t *moderator.Tx) (err error) {
		outlook, err = campaigns.Outlook(t.Club, p.Name, p.Terms, seats)
		return err
	})
	return outlook, err
}

// StartCampaign begins one, and queues each seat's first letter. The stream has its world, if it has one.
func (a *Campaigns) StartCampaign(ctx context.Context, asked NewCampaign, stream io.Reader) (Summary, error) {
	p, err := a.planCampaign(asked)
	if err != nil {
		return Summary{}, err
	}
	var opened *turns.Workshop
	if !p.Umpired() {
		opening := turns.Opening{Seats: p.roles, Turn: asked.Turn}
		if asked.HasWorld {
			opening.World = stream
		}
		opened, err = turns.New(a.m).Open(ctx, p.Campaign, opening)
		if err != nil {
			return Summary{}, err
		}
		defer opened.Close()
	}
	err = a.updateAsHost(func(t *moderator.Tx) error {
		first := store.CampaignTurn{Opening: true, Turn: max(0, asked.Turn-1)}
		if opened != nil {
			first = opened.Turn
		}
		c, err := a.beginCampaign(t, p, asked.Master, first)
		if err != nil {
			return err
		}
		if opened != nil {
			first.After, err = campaigns.AddWorld(c, opened.World)
		} else {
			err = campaigns.ShareOut(c, &first)
		}
		if err != nil {
			return err
		}
		if err := campaigns.Publish(c, first, ""); err != nil {
			return err
		}
		return c.Save()
	})
	if err != nil {
		return Summary{}, err
	}
	a.m.Log.Info("game started", "game", p.Name, "rules", campaign.Rules)
	return a.club.Show(store.SeatRef{Game: p.Name})
}

// updateAsHost is updateClub for a change that a campaign's journal is to put down to the host.
func (a *Campaigns) updateAsHost(decide func(*moderator.Tx) error) error {
	return a.club.updateClub(func(t *moderator.Tx) error {
		t.Club.Sender = clubtx.Sender{Host: true}
		return decide(t)
	})
}

func (a *Campaigns) beginCampaign(t *moderator.Tx, p *campaignPlan, masterAddress string, first store.CampaignTurn) (*campaigns.Campaign, error) {
	var seats []campaigns.NewSeat
	for _, role := range p.roles {
		member, err := a.enrolActive(t, p.people[role])
		if err != nil {
			return nil, fmt.Errorf("the player for %s: %w", role, err)
		}
		seat := campaigns.NewSeat{Role: role, Member: member.ID}
		if part := first.Seat(role); part != nil {
			seat.ID = part.ID
		}
		seats = append(seats, seat)
	}
	master, err := a.campaignMaster(t, masterAddress, seats)
	if err != nil {
		return nil, err
	}
	c, err := campaigns.Begin(t.Club, p.Campaign, master)
	if err != nil {
		return nil, err
	}
	return c, campaigns.AddSeats(c, seats...)
}

func (a *Campaigns) enrolActive(t *moderator.Tx, who contact) (store.Member, error) {
	return a.club.enrolPlayer(t, &plan{}, who)
}

// campaignMaster is whoever was named or, failing that, the club's master if they do not play. It is otherwise nobody.
func (a *Campaigns) campaignMaster(t *moderator.Tx, named string, seats []campaigns.NewSeat) (store.MemberID, error) {
	address := cmp.Or(named, a.m.Master)
	if address == "" {
		return 0, nil
	}
	who, err := parseContact(address)
	if err != nil {
		return 0, fmt.Errorf("the umpire or master: %w", err)
	}
	master, err := a.enrolActive(t, who)
	if err != nil {
		return 0, fmt.Errorf("the umpire or master: %w", err)
	}
	switch plays := slices.ContainsFunc(seats, func(seat campaigns.NewSeat) bool { return seat.Member == master.ID }); {
	case plays && named != "":
		return 0, fmt.Errorf("%s cannot both play in the campaign and run it, since that shows every secret", who.address)
	case plays:
		return 0, nil
	}
	return master.ID, nil
}

// Seating is a host's request to add seats to a campaign or, with Replace, to give some that it has to other people.
type Seating struct {
	Name    string
	Players []Player
	Replace bool
}

// JoinCampaign seats them all, or none.
func (a *Campaigns) JoinCampaign(asked Seating) (Summary, error) {
	runner := turns.New(a.m)
	defer runner.Lock(asked.Name)()
	factions, err := a.existingFactions(runner, asked)
	if err != nil {
		return Summary{}, err
	}
	err = a.changeCampaign(asked.Name, func(t *moderator.Tx, c *campaigns.Campaign) error {
		if err := c.CheckRunning(); err != nil {
			return err
		}
		for _, player := range asked.Players {
			if err := a.seatInCampaign(t, c, player, factions[player.Role], asked.Replace); err != nil {
				return fmt.Errorf("the seat %s: %w", player.Role, err)
			}
		}
		return nil
	})
	if err != nil {
		return Summary{}, err
	}
	return a.club.Show(store.SeatRef{Game: asked.Name})
}

// existingFactions finds those of an Atlantis world that some seats are named after.
func (a *Campaigns) existingFactions(runner turns.Runner, asked Seating) (map[engine.Role]*campaign.Faction, error) {
	c, err := a.findCampaign(asked.Name)
	if err != nil {
		return nil, err
	}
	e, err := campaigns.EngineOf(c)
	if err != nil || e == nil || e.Dialect != campaign.Atlantis {
		return nil, err
	}
	factions := map[engine.Role]*campaign.Faction{}
	for _, player := range asked.Players {
		if !campaign.IsPlayersFaction(string(player.Role)) {
			return nil, fmt.Errorf("%s cannot be a seat, since factions 1 and 2 are the guards and the monsters", player.Role)
		}
		factions[player.Role], err = runner.FactionIn(c, string(player.Role))
		if err != nil {
			return nil, err
		}
	}
	return factions, nil
}

func (a *Campaigns) seatInCampaign(t *moderator.Tx, c *campaigns.Campaign, player Player, faction *campaign.Faction, replace bool) (err error) {
	role := campaign.Master
	if !campaign.NamesMaster(string(player.Role)) {
		role, err = campaign.ReadSeat(string(player.Role))
		if err != nil {
			return err
		}
	}
	who, err := parseContact(player.Address)
	if err != nil {
		return err
	}
	member, err := a.enrolActive(t, who)
	if err != nil {
		return err
	}
	if err := campaigns.CheckMayHold(c, role, member.ID); err != nil {
		return err
	}
	if !c.HasSeat(role) {
		added := campaigns.NewSeat{Role: role, Member: member.ID}
		if faction != nil {
			added.ID = faction.Number
			added.Password = faction.Password
		}
		return campaigns.AddSeats(c, added)
	}
	seat, err := c.Seat(role)
	switch {
	case err != nil:
		return err
	case seat.Out:
		return errors.New("it has been eliminated; give its player a seat with a new name")
	case seat.Member != 0 && !replace:
		return errors.New("it has a player already; to give it to another, add --replace")
	}
	return campaigns.GiveSeat(c, seat, member.ID)
}
