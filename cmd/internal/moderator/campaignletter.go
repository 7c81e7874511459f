package moderator

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/campaigns/campaignmail"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// decideForCampaign repeats an answer, refuses a letter or obeys it.
func (d *decision) decideForCampaign() (*notify.Answer, error) {
	c := d.facts.Campaign
	if d.trial.Wrong != nil {
		d.letter.Refusal = &templates.Refusal{Reason: templates.WrongOrders, Wrong: d.trial.Wrong}
	}
	var err error
	switch {
	case d.letter.Refusal != nil:
		d.outcome.summary = "refused: " + string(d.letter.Refusal.Reason)
		err = campaignmail.Refused(d.tx.Club, c.Letter)
		d.tx.Club.Notes.CampaignMail(c.From, store.Reply).Letter.Ignored = c.Ignored
	case d.route.Action == triage.RepeatInCampaign:
		d.outcome.summary = "repeated"
		err = campaignmail.Repeat(d.tx.Club, c.From)
	default:
		d.outcome.summary = "obeyed"
		if c.Acts() || c.Club != nil {
			d.outcome.delivery = c.Delivery
		}
		err = d.obeyCommands()
		if c.Seat.Out && !c.ForCampaign() && !d.letter.NewKey {
			return d.answerPastSeat(), err
		}
	}
	return d.answerInCampaign(), err
}

// answerPastSeat says nothing of an eliminated seat whose letter was only for the club, as one that joins again is.
func (d *decision) answerPastSeat() *notify.Answer {
	notes := &d.tx.Club.Notes
	notes.Campaigns = slices.DeleteFunc(notes.Campaigns, func(mail *clubtx.CampaignMail) bool { return mail.Seat == d.facts.Campaign.From })
	return d.answerAddress()
}

func (d *decision) answerInCampaign() *notify.Answer {
	answer := d.answerAddress()
	answer.Campaign = d.facts.Campaign.From
	d.tx.Club.Notes.CampaignMail(answer.Campaign, store.Reply)
	return answer
}

// answerKeylessInCampaign sends a seat its key. That goes to the address on record, so a forger gains nothing.
func (d *decision) answerKeylessInCampaign() (*notify.Answer, error) {
	d.outcome.summary = "refused: " + string(templates.NoKey)
	allowed, err := d.spendAllowance()
	if err != nil || !allowed {
		return nil, err
	}
	answer := d.answerInCampaign()
	answer.Unproven = true
	return answer, nil
}

// checkCampaignKey holds a campaign that the letter's key shows to be behind, and replaces a key that others have seen.
func (d *decision) checkCampaignKey() error {
	f := d.facts
	c := f.Campaign
	behind := c.Key > c.Seat.Key
	// A letter that showed a restore to be wrong must show it again after the next.
	d.outcome.settled = !behind
	switch {
	case behind:
		return campaigns.Update(d.tx.Club, c.From.Game, campaigns.Hold)
	case c.ByPassword || !replykey.Exposed(f.Letter, d.sender):
		return nil
	}
	d.letter.NewKey = true
	return campaigns.Update(d.tx.Club, c.From.Game, func(loaded *campaigns.Campaign) error {
		return loaded.ChangeSeat(c.From.Role, campaigns.WithdrawKeys)
	})
}

// prepareForCampaign takes apart a letter that has a campaign's key. If it brings an umpire's
// reports, they are sorted and stored now, so that its transaction has only to name them.
func (m *Moderator) prepareForCampaign(p *prepared) error {
	var seat campaignmail.Seat
	var found bool
	err := m.Store.View(func(tx *store.Tx) (err error) {
		seat, found, err = m.identifier(tx, m.Now()).CampaignSeatOf(p.Incoming)
		return err
	})
	if err != nil || !found {
		return err
	}
	letter := p.InCampaign(seat, m.Limits)
	if !seat.IsUmpire() {
		return nil
	}
	r := campaignmail.Read(letter, seat)
	if !r.Posts() {
		return nil
	}
	bundle, err := m.Store.NewBundle(m.Now())
	if err != nil {
		return err
	}
	p.dropFiles = bundle.Close
	posting, err := campaigns.Stage(bundle, seat.Readers, r.HandIn)
	if command.IsMistake(err) {
		p.StagingError = err
		return nil
	}
	p.Staged = &posting
	return err
}
