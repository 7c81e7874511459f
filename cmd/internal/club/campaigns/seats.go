package campaigns

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// NewSeat is a position that is to be added, for a Member or, with 0, for whoever will take it.
type NewSeat struct {
	Role   engine.Role
	Member store.MemberID
	// ID is set if the program's world has the position already, and Password if it has one for that.
	ID, Password string
}

// AddSeats makes some, and welcomes their players.
func AddSeats(c *Campaign, asked ...NewSeat) error {
	if len(c.Listed(store.SeatsInPlay))+len(asked) > campaign.MostSeats {
		return command.Wrong("A campaign can have at most %d seats in play.", campaign.MostSeats)
	}
	seats, err := c.Players()
	if err != nil {
		return err
	}
	for _, one := range asked {
		seat, err := newSeat(c, one)
		if err != nil {
			return err
		}
		for _, other := range seats {
			if other.Role == seat.Role || other.Side == seat.Role || seat.ID != "" && other.ID == seat.ID {
				return command.Wrong("The campaign %s has a seat or a side called %s already.", c.Name, seat.Role)
			}
		}
		seats = append(seats, seat)
		if err := c.PutSeat(seat); err != nil {
			return err
		}
		if seat.Member == 0 {
			continue
		}
		if err := welcome(c, seat); err != nil {
			return err
		}
	}
	return nil
}

func newSeat(c *Campaign, asked NewSeat) (store.CampaignSeat, error) {
	seat := store.CampaignSeat{SeatRef: c.Ref(asked.Role), Member: asked.Member, Offered: asked.Member == 0, ID: asked.ID}
	if c.Umpired() {
		return seat, nil
	}
	seat.SetPassword(asked.Password)
	seat.New = asked.ID == "" && c.Engine.MakesSeats()
	if seat.New && c.Engine.Dialect == campaign.Atlantis {
		return seat, nil // The program numbers its factions itself.
	}
	seat.ID = cmp.Or(asked.ID, c.Engine.ID(string(asked.Role)))
	if err := c.Engine.CheckID(seat.ID); err != nil {
		return seat, command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	return seat, nil
}

// NextSeatName returns one for a player who has joined by mail. No word of theirs is in it, since it will be in the names of files.
func NextSeatName(c *Campaign) engine.Role {
	prefix := "p"
	if !c.Umpired() && c.Engine.Numbered() {
		prefix = ""
	}
	for n := len(c.Listed(store.SeatsInPlay)) + 1; ; n++ {
		role := engine.Role(prefix + strconv.Itoa(n))
		if !c.HasSeat(role) && !c.HasSeat("0"+role) {
			return role
		}
	}
}

func welcome(c *Campaign, seat store.CampaignSeat) error {
	c.Mail(seat.Role).Letter.Welcome = true
	if seat.IsMaster() {
		return ShowDesk(c)
	}
	// Those whom the host starts it with are named in its first turn's entry.
	if c.Stage == store.Gathering && c.Tx.Sender.Host {
		return nil
	}
	tellUmpire(c, templates.Note{Kind: templates.NoteCampaignJoined, Role: seat.Role, Who: c.Tx.NameOf(seat.Member)})
	return c.record(campaign.Entry{Kind: campaign.Joined, Seat: seat.Role})
}

// tellUmpire is for news of the seats. A program's master need do nothing about that, and reads of it after the turn.
func tellUmpire(c *Campaign, note templates.Note) {
	if c.Umpired() {
		c.Mail(campaign.Master).Add(note)
	}
}

// GiveSeat puts a member in a seat that exists. They get its newest report, and whoever had it is told.
func GiveSeat(c *Campaign, seat store.CampaignSeat, member store.MemberID) error {
	if seat.Member != 0 {
		c.Tx.Tell(templates.Note{Kind: templates.NoteCampaignTaken, Game: c.Name, Role: shownRole(c, seat.Role)}, seat.Member)
	}
	release(&seat)
	seat.Member = member
	seat.Offered = false
	if err := c.PutSeat(seat); err != nil {
		return err
	}
	if err := welcome(c, seat); err != nil {
		return err
	}
	if seat.IsMaster() {
		return c.Intervene("handed the campaign to a new %s.", c.MasterTitle())
	}
	if _, err := Resend(c, seat.Role, c.Turn-1); err != nil {
		return err
	}
	return ShowHeldOrders(c, seat)
}

func shownRole(c *Campaign, role engine.Role) engine.Role {
	if role == campaign.Master {
		return engine.Role(c.MasterTitle())
	}
	return role
}

// release takes a seat from its holder, and withdraws their keys. Any orders that they sent stand.
func release(seat *store.CampaignSeat) {
	if seat.Member != 0 && !slices.Contains(seat.Former, seat.Member) {
		seat.Former = append(seat.Former, seat.Member)
	}
	seat.Member = 0
	seat.Heir = 0
	seat.Offered = true
	seat.Final = false
	seat.Missed = 0
	WithdrawKeys(seat)
}

// WithdrawKeys gives a seat a new key, and makes all before it worthless.
func WithdrawKeys(seat *store.CampaignSeat) {
	seat.Key++
	seat.Floor = seat.Key
}

// Vacate takes a seat from its holder, and puts it in Opponents Wanted.
func Vacate(c *Campaign, seat store.CampaignSeat) error {
	release(&seat)
	if err := c.PutSeat(seat); err != nil {
		return err
	}
	if seat.IsMaster() {
		return tellClubMaster(c, templates.Note{Kind: templates.NoteCampaignMasterless})
	}
	tellUmpire(c, templates.Note{Kind: templates.NoteCampaignVacant, Role: seat.Role})
	return c.record(campaign.Entry{Kind: campaign.Left, Seat: seat.Role})
}

// tellClubMaster is for trouble in a campaign that has no master of its own. The note must hold no secret, since they may play in it.
func tellClubMaster(c *Campaign, note templates.Note) error {
	if c.Tx.Policy.Master == "" {
		return nil
	}
	chief, err := c.Tx.Store.Members().Enrol(c.Tx.Policy.Master, "")
	note.Game = c.Name
	c.Tx.TellAt(store.Report, note, chief.ID)
	return err
}

// Eliminate puts a seat out of play, without a letter. Its holder may then join again.
func Eliminate(c *Campaign, seat *store.CampaignSeat) error {
	seat.Out = true
	seat.Offered = false
	seat.Heir = 0
	return c.record(campaign.Entry{Kind: campaign.Eliminated, Seat: seat.Role})
}

// CheckMayHold refuses a member who would then know both a player's secrets and everyone's.
func CheckMayHold(c *Campaign, role engine.Role, member store.MemberID) error {
	seats, err := c.Tx.Store.CampaignSeats().Involving(member)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		switch {
		case seat.Game != c.Name:
		case role != campaign.Master && seat.IsMaster() && (seat.Member == member || slices.Contains(seat.Former, member)):
			return command.Wrong("Someone who is or has been the %s of %s cannot play in it.", c.MasterTitle(), c.Name)
		case role == campaign.Master && seat.InPlay() && seat.Member == member:
			return command.Wrong("Someone who plays in %s cannot be its %s.", c.Name, c.MasterTitle())
		}
	}
	return nil
}
