package moderator

import (
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// sendReview has the review that a command asked for go as the answer or, if that has other things to show, in a letter of its own.
func (d *decision) sendReview(answer *notify.Answer) error {
	asked := d.tx.Club.Notes.Review
	if asked == nil || answer == nil {
		return nil
	}
	review := &templates.Review{Game: asked.Game, Role: asked.Role}
	l := &answer.Letter
	elsewhere := answer.Campaign.Game != "" || answer.Seat.Game != "" && answer.Seat.Game != asked.Game
	crowded := l.Long() || l.Report || l.Help || l.Rules || l.Lesson != nil || l.Refusal != nil
	if elsewhere || crowded {
		alone := templates.Letter{Game: templates.Game{Rules: asked.Rules}, Review: review}
		return d.tx.Writer.ToAddress(d.tx.Store, d.sender.Address(), store.Reply, alone)
	}
	l.Game = templates.Game{Rules: asked.Rules}
	l.Review = review
	return nil
}
