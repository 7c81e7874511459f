package campaigns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Join carries out JOIN for a campaign. The sender gets the seat that they name, or one that has been
// handed over to them, or else a new one. If the campaign has no room, they get any that is on offer.
func Join(tx *clubtx.Tx, w *command.Words) error {
	return Update(tx, w.Next(), func(c *Campaign) error {
		w.Take("AS")
		named := engine.Role(strings.ToLower(w.Next()))
		if err := w.End(); err != nil {
			return err
		}
		if err := c.CheckRunning(); err != nil {
			return err
		}
		past, err := pastOf(c, tx.Sender.ID)
		if err != nil {
			return err
		}
		if named == "" || campaign.NamesMaster(string(named)) && past.inherits == campaign.Master {
			named = past.inherits
		}
		if err := CheckMayHold(c, named, tx.Sender.ID); err != nil {
			return err
		}
		if past.holds != "" {
			return command.Wrong("You play %s in %s already. Reply to its newest letter with STATUS to see how it stands.", past.holds, c.Name)
		}
		offered := c.Listed(store.OfferedSeats)
		switch {
		case named != "" && c.HasSeat(named):
			return takeSeat(c, named, past)
		case named == "" && past.left != "" && slices.Contains(offered, past.left):
			return takeSeat(c, past.left, past)
		case named == "" && len(offered) > 0 && (Room(c) == 0 || c.Umpired()):
			return takeSeat(c, offered[0], past)
		}
		return takeNewSeat(c, named)
	})
}

// past is what a member has to do with a campaign's seats that are in play.
type past struct {
	// They hold one, have left one, or have had one handed over to them.
	holds, left, inherits engine.Role
}

func pastOf(c *Campaign, member store.MemberID) (p past, err error) {
	seats, err := c.Tx.Store.CampaignSeats().Involving(member)
	for _, seat := range seats {
		switch {
		case seat.Game != c.Name || seat.Out:
		case seat.Heir == member:
			p.inherits = seat.Role
		case seat.IsMaster():
		case seat.Member == member:
			p.holds = seat.Role
		default:
			p.left = seat.Role
		}
	}
	return p, err
}

func takeSeat(c *Campaign, role engine.Role, p past) error {
	seat, err := c.Seat(role)
	if err != nil {
		return err
	}
	switch {
	case role != p.inherits && (!seat.Offered || !seat.InPlay()):
		return command.Wrong("The seat %s in %s is not on offer. WANTED lists those that are.", role, c.Name)
	case p.left != "" && p.left != role && role != campaign.Master && c.Turn > 0:
		// Otherwise anyone could read each vacant seat's report in turn.
		return command.Wrong("You have played %s in %s, which is still in play, so you cannot take over another seat there.", p.left, c.Name)
	}
	return GiveSeat(c, seat, c.Tx.Sender.ID)
}

func takeNewSeat(c *Campaign, named engine.Role) (err error) {
	switch {
	case Room(c) == 0:
		return command.Wrong("The campaign %s has no room for a new seat. WANTED lists those that have.", c.Name)
	case named == "":
		named = NextSeatName(c)
	case !c.Umpired():
		return command.Suggest("JOIN "+c.Name, "There is no seat called %.40s in %s, where new seats are named for you.", named, c.Name)
	default:
		named, err = campaign.ReadSeat(string(named))
		if err != nil {
			return command.Wrong("%s.", spelling.Capitalise(err.Error()))
		}
	}
	return AddSeats(c, NewSeat{Role: named, Member: c.Tx.Sender.ID})
}

// Room is how many more seats members may add by joining.
func Room(c *Campaign) int { return max(0, c.Terms.Seats-len(c.Listed(store.SeatsInPlay))) }

// HandOver offers a seat to one member. Its holder plays on until they take it.
func HandOver(c *Campaign, seat store.CampaignSeat, heir store.Member) error {
	if heir.ID == seat.Member {
		return command.Wrong("The seat is theirs already.")
	}
	seat.Heir = heir.ID
	c.Tx.Tell(templates.Note{Kind: templates.NoteCampaignHeir, Game: c.Name, Role: shownRole(c, seat.Role), Who: c.Tx.NameOf(seat.Member)}, heir.ID)
	c.Mail(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignHandedOver, Whom: heir.PublicName()})
	return c.PutSeat(seat)
}

// eachSeat calls a function for each of a member's seats in a running campaign, which is then saved.
func eachSeat(tx *clubtx.Tx, id store.MemberID, do func(*Campaign, store.CampaignSeat) error) error {
	seats, err := RunningSeats(tx.Store, id)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if seat.Out {
			continue
		}
		if err := Update(tx, seat.Game, func(c *Campaign) error { return do(c, seat) }); err != nil {
			return err
		}
	}
	return nil
}

// PlayedBy names the running campaigns that a member plays in or runs.
func PlayedBy(tx *clubtx.Tx, id store.MemberID) (names []string, err error) {
	seats, err := RunningSeats(tx.Store, id)
	for _, seat := range seats {
		if !seat.Out {
			names = append(names, seat.Game)
		}
	}
	return slices.Compact(names), err
}

// LeaveAll takes a member who is leaving the club out of every campaign.
func LeaveAll(tx *clubtx.Tx, id store.MemberID) error { return eachSeat(tx, id, Vacate) }

// SendNewKeys writes to each of a member's seats, once their keys or their address have changed.
func SendNewKeys(tx *clubtx.Tx, id store.MemberID) error {
	return eachSeat(tx, id, func(c *Campaign, seat store.CampaignSeat) error {
		c.Urgent(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignNewKey})
		return nil
	})
}

// NoteVacations has each of a member's campaigns see whether it need still wait for them.
func NoteVacations(tx *clubtx.Tx, id store.MemberID) error {
	return eachSeat(tx, id, func(*Campaign, store.CampaignSeat) error { return nil })
}

// ErasePress takes out all that a member has written to others in any campaign.
func ErasePress(tx *clubtx.Tx, id store.MemberID) error {
	// A backup of an older format has no index, and no campaigns either.
	seats, err := tx.Store.CampaignSeats().Involving(id)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if err := tx.Store.CampaignMessages().Erase(seat.Game, id, tx.Now); err != nil {
			return fmt.Errorf("erasing press in %s: %w", seat.Game, err)
		}
	}
	return nil
}
