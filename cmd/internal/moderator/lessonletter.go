package moderator

import (
	"github.com/induna/induna/cmd/internal/club/courses"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/tutor"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// TutorOf gives the tutor of a club's games.
func TutorOf(m *Moderator) tutor.Tutor { return tutor.Tutor{Rules: m.Rules, Pages: m.Pages} }

// teach answers a reply to a lesson. Anyone could have written one with no key, so that moves nobody's place.
func (d *decision) teach() (*notify.Answer, error) {
	reply := d.facts.Lesson
	d.outcome.summary = "answered a lesson"
	earlier := d.letter
	d.letter = reply.Letter
	d.letter.NewKey = earlier.NewKey
	// An answer to an earlier lesson is only practice.
	earlierLesson := reply.Next.Number < courses.Reached(d.tx.Club, d.sender, reply.Next.Rules)
	if d.proven() && (reply.Steered || !earlierLesson) {
		if err := courses.KeepPlace(d.tx.Club, d.sender, reply.Next.Rules, reply.Next.Number); err != nil {
			return nil, err
		}
	}
	return d.answerSender()
}

// sendLesson has the lesson that a command asked for go as the answer or, if that is about a game, in a letter of its own.
func (d *decision) sendLesson(answer *notify.Answer) error {
	asked := d.tx.Club.Notes.Lesson
	if asked == nil || answer == nil {
		return nil
	}
	place := tutor.Place{Rules: asked.Rules, Number: asked.Number}
	if answer.Seat.Game == "" && answer.Campaign.Game == "" {
		return TutorOf(d.m).Set(&answer.Letter, place)
	}
	var letter templates.Letter
	if err := TutorOf(d.m).Set(&letter, place); err != nil {
		return err
	}
	return d.tx.Writer.ToAddress(d.tx.Store, d.sender.Address(), store.Reply, letter)
}
