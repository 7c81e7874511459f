package triage

import (
	"cmp"
	"crypto/subtle"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/campaigns/campaignmail"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Campaign is a letter as it is read for a seat in one.
type Campaign struct {
	campaignmail.Letter
	// Seat is as it stood before the letter.
	Seat store.CampaignSeat
	// Repeat is true if it is the same as the seat's last. Delivery is the same for two
	// copies of one letter, and SecondCopy is true if the other has been obeyed.
	Repeat, SecondCopy bool
	Delivery           engine.Digest
}

// InCampaign returns the letter as it is read for a seat of one. It takes the letter apart only once for each.
func (in *Incoming) InCampaign(seat campaignmail.Seat, limits message.Limits) message.Letter {
	if in.Released || in.Arrival.Raw == nil {
		return in.Letter
	}
	if _, read := in.inCampaign[seat.SeatRef]; !read {
		if in.inCampaign == nil {
			in.inCampaign = map[store.SeatRef]message.Letter{}
		}
		in.inCampaign[seat.SeatRef] = message.ReadWithBlocks(in.Arrival, limits, seat.Marks())
	}
	return in.inCampaign[seat.SeatRef]
}

// CampaignSeat returns all that the reading of a seat's letters depends on.
func CampaignSeat(tx *store.Tx, ref store.SeatRef) (s campaignmail.Seat, err error) {
	c, err := campaigns.Find(tx, ref.Game)
	if err != nil {
		return s, err
	}
	s.CampaignSeat, err = tx.CampaignSeats().Get(ref)
	if err != nil {
		return s, fmt.Errorf("reading the seat %s in %s: %w", ref.Role, ref.Game, err)
	}
	s.Engine, err = campaigns.EngineOf(c)
	if err == nil && s.IsUmpire() {
		s.Readers, err = campaigns.Readers(tx, c.Name)
	}
	return s, err
}

// CampaignSeatOf returns the seat whose key a new letter has, and reports false if there is none.
func (id Identifier) CampaignSeatOf(in *Incoming) (seat campaignmail.Seat, found bool, err error) {
	if _, err := id.Tx.SeenLetters().Get(in.ID); err == nil && !in.Released || in.Letter.Forged {
		return seat, false, nil
	}
	sender, err := SenderOf(id.Tx, in.Letter)
	if err != nil {
		return seat, false, err
	}
	if held, err := id.Tx.CampaignSeats().HeldBy(sender.ID); len(held) == 0 {
		return seat, false, err
	}
	key, err := replykey.Find(id.Tx, in.Letter, sender)
	if err != nil || !key.ForCampaign() {
		return seat, false, err
	}
	seat, err = CampaignSeat(id.Tx, key.Campaign.SeatRef)
	return seat, err == nil, err
}

func (id Identifier) readForCampaign(in *Incoming, ref store.SeatRef) (*Campaign, message.Letter, error) {
	seat, err := CampaignSeat(id.Tx, ref)
	if err != nil {
		return nil, in.Letter, err
	}
	l := in.InCampaign(seat, id.Limits)
	c := &Campaign{Seat: seat.CampaignSeat}
	c.Letter = campaignmail.Letter{
		Request: campaignmail.Read(l, seat), From: ref, Key: seat.Key, Received: in.Arrival.Received,
		Staged: in.Staged, StagingError: in.StagingError,
	}
	if seat.Engine != nil && seat.Engine.Dialect == campaign.Atlantis && seat.Password() != "" {
		given, err := campaign.CheckAtlantisOrders(c.Orders, seat.ID)
		c.ByPassword = err == nil && subtle.ConstantTimeCompare([]byte(given), []byte(seat.Password())) == 1
	}
	return c, l, nil
}

// identifyCampaignLetter reads a letter that has the key of a seat in a campaign.
func (id Identifier) identifyCampaignLetter(in *Incoming, f *Facts) error {
	if !f.Proven() {
		return nil
	}
	c, l, err := id.readForCampaign(in, f.Key.Campaign.SeatRef)
	if err != nil {
		return err
	}
	c.Key = f.Key.Campaign.Number
	c.ByPassword = false
	return id.noteCampaignLetter(f, c, l)
}

func (id Identifier) noteCampaignLetter(f *Facts, c *Campaign, l message.Letter) error {
	f.Campaign = c
	f.Letter = l
	gist := fmt.Sprintf("campaign letter %s %s %d %s", c.From.Game, c.From.Role, c.Key, c.Request.Gist())
	c.Gist = id.Tx.Sign(gist)
	c.Repeat = c.Acts() && c.Wrong == nil && c.Gist == c.Seat.LastLetter
	c.Delivery = id.Tx.Sign(fmt.Sprintf("%s %q", gist, f.OwnID()))
	c.SecondCopy = id.wasObeyed(l, c.Delivery)
	return id.checkRate(f)
}

// findKeylessCampaign sees whether a letter with no seat's key is for one of its sender's campaigns. If
// it has that seat's password, as a client program's does, it counts as if it had the key.
func (id Identifier) findKeylessCampaign(in *Incoming, f *Facts) error {
	if f.Key.Pending != nil || f.Letter.Forged || f.Sender.Membership != store.Active {
		return nil
	}
	seats, err := id.Tx.CampaignSeats().HeldBy(f.Sender.ID)
	if err != nil {
		return err
	}
	// Someone who has started again has an old seat too.
	slices.SortStableFunc(seats, func(a, b store.CampaignSeat) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	tags := request.SubjectTags(f.Letter.Subject)
	for _, seat := range seats {
		tagged := names(tags, seat.Game)
		if !tagged && !id.takesOrders(seat) {
			continue
		}
		c, l, err := id.readForCampaign(in, seat.SeatRef)
		if err != nil {
			return err
		}
		if c.ByPassword {
			f.Key.Campaign = store.KeyRef{SeatRef: seat.SeatRef, Number: seat.Key}
			return id.noteCampaignLetter(f, c, l)
		}
		if f.Campaign == nil && id.seemsFor(c, f, tagged) {
			f.Campaign = c
		}
	}
	return nil
}

func rankOf(seat store.CampaignSeat) int {
	if seat.Out {
		return 1
	}
	return 0
}

func (id Identifier) takesOrders(seat store.CampaignSeat) bool {
	c, err := id.Tx.Campaigns().Get(seat.Game) // A damaged record fails the whole transaction.
	return err == nil && c.Stage != store.Over && seat.InPlay()
}

// seemsFor reports whether a letter with no key was meant for a campaign, and not for the club or another game.
func (id Identifier) seemsFor(c *Campaign, f *Facts, tagged bool) bool {
	forClub := request.SurelyCommands(request.ReadCommands(request.TypedLines(f.Letter.Lines)))
	if tagged {
		return c.Orders != nil || c.Posts() || !forClub
	}
	games, _ := id.Tx.Seats().HeldBy(f.Sender.ID) // A damaged record fails the whole transaction.
	return c.Orders != nil && (c.Pasted || len(games) == 0 && !forClub)
}

// campaignerWrote reports whether a marked letter asks something of its campaign that a responder would not.
func (id Identifier) campaignerWrote(in *Incoming, key store.KeyRef) (bool, error) {
	c, l, err := id.readForCampaign(in, key.SeatRef)
	if err != nil {
		return false, err
	}
	if in.Letter.Marks.Automatic {
		return !l.Forged && (c.Pasted || c.ByPassword || c.Sections != nil), nil
	}
	return !c.Empty() || !l.Readable(), nil
}

// classifyCampaignLetter is for one that has its seat's key or password.
func classifyCampaignLetter(f *Facts) Route {
	c := f.Campaign
	switch reason := request.Unreadable(f.Letter); {
	case reason != "":
		return refusing(RefuseInCampaign, reason)
	case c.Repeat, c.SecondCopy:
		return Route{Action: RepeatInCampaign}
	case c.Empty():
		return refusing(RefuseInCampaign, templates.NoOrders)
	case c.Trial:
		return Route{Action: PlayInCampaign}
	}
	return Route{Action: PlayInCampaign, Commands: c.Club}
}
