package notify

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// CampaignLetter returns what a seat is to be told, with how its campaign now stands.
func CampaignLetter(c store.Campaign, seat store.CampaignSeat, mail *clubtx.CampaignMail) (templates.Letter, error) {
	known, err := campaigns.KnownTo(c, seat)
	about := mail.Letter
	about.Campaign = known
	d := mail.Draft
	about.Record = d.Record
	about.Encloses = len(d.Files)+len(d.OrdersOf)+len(about.Press) > 0 || d.Record || about.Orders != nil
	return templates.Letter{Campaign: &about, Notes: mail.Notes, Member: true}, err
}

// campaignCarrier takes out of the post the letter about a campaign that an answer is to go in, or returns nil.
func (p *Post) campaignCarrier(tx *store.Tx, a *Answer) *clubtx.CampaignMail {
	// These have a key or templates of their own.
	ownLetter := a.Pending != nil || a.Letter.Help || a.Letter.Rules || a.Letter.Receipt != nil && a.Letter.Receipt.Queries != nil
	if ownLetter || a.Member.ID == 0 {
		return nil
	}
	i := slices.IndexFunc(p.campaigns, func(mail *clubtx.CampaignMail) bool {
		if a.Campaign.Game != "" && mail.Seat != a.Campaign {
			return false
		}
		seat, err := tx.CampaignSeats().Get(mail.Seat) // A damaged record fails the whole transaction.
		return err == nil && seat.Member == a.Member.ID
	})
	if i < 0 {
		return nil
	}
	carrier := p.campaigns[i]
	p.campaigns = slices.Concat(p.campaigns[:i], p.campaigns[i+1:])
	return carrier
}

// toCampaignSeat queues a seat's letter, with any answer to its holder. Its files are added as it is sent.
func (q *queuer) toCampaignSeat(mail *clubtx.CampaignMail, e envelope, answer templates.Letter) error {
	seat, err := q.tx.CampaignSeats().Get(mail.Seat)
	if err != nil || seat.Member == 0 {
		return err
	}
	holder, err := q.tx.Members().Get(seat.Member)
	if err != nil || holder.Membership != store.Active {
		return err
	}
	c, err := q.tx.Campaigns().Get(seat.Game)
	if err != nil {
		return err
	}
	letter, err := CampaignLetter(c, seat, mail)
	if err != nil {
		return err
	}
	letter.Notes = slices.Concat(answer.Notes, letter.Notes)
	letter.Refusal = answer.Refusal
	letter.NewKey = answer.NewKey
	if answer.Receipt != nil {
		letter.Campaign.Ignored = answer.Receipt.Ignored
	}
	e.to = recipientOf(q.tx, holder)
	e.to.key = replykey.OfCampaignSeat(c, seat, holder)
	e.game = c.Name
	e.role = seat.Role
	if e.rank != store.Courtesy {
		e.rank = mail.Rank
	}
	worded, err := q.wordShort(&letter, e.to.zone)
	if err != nil {
		return err
	}
	e.draft = &store.Draft{Letter: worded.Draft, Campaign: &mail.Draft}
	return q.enqueue(q.tx, e, worded)
}

// labelForCampaign completes the label of a letter about one, which never goes inside another.
func labelForCampaign(q store.Queued, draft *store.CampaignDraft) store.Queued {
	q.Bytes += int64(len(draft.Orders))
	for _, file := range draft.Files {
		q.Bytes += file.Size
	}
	q.Slow = draft.Record || draft.OrdersOf != nil
	return q
}
