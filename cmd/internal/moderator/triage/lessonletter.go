package triage

import "github.com/induna/induna/store"

// readForLesson reads a member's letter as a reply to the lesson in its subject. With no such subject and no game
// that it could be for, one that has their key and some good orders is taken for the lesson that they are at.
func (id Identifier) readForLesson(f *Facts) error {
	if f.Sender.Membership != store.Active {
		return nil
	}
	place, named := id.Tutor.PlaceIn(f.Letter.Subject)
	if !named {
		var learning bool
		place, learning = id.Tutor.PlaceOf(f.Sender)
		if !learning || !f.Key.Club || f.Seat != nil || f.Club.Request.Commands != nil {
			return nil
		}
	}
	reply, err := id.Tutor.Read(place, f.Letter)
	if err == nil && reply != nil && (named || reply.Steered || reply.Request.Acts()) {
		f.Lesson = reply
	}
	return err
}
