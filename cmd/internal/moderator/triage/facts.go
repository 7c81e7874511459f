package triage

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/tutor"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Facts is all that is known about a letter before anything is done. Identify stops once it has enough to classify the
// letter, so the fields after that point are left empty.
type Facts struct {
	Letter message.Letter
	ID     engine.Digest
	// Received is when it came. For a reply that confirms some orders, it is when they did.
	Received time.Time
	// Junk is true if the provider filed it as that, and Old if it was in the mailbox before the club was.
	Junk, Old bool
	// Released is true if it has waited for its turn.
	Released bool

	// Seen is set if it has been dealt with before.
	Seen *store.SeenMark
	// Sender is the member whose address it came from. A stranger has no ID.
	Sender   store.Member
	Evidence delivery.Evidence
	// Unsubscribe is set if a mail program's button sent it.
	Unsubscribe *Unsubscribe
	Key         replykey.Found
	// Automatic is true if a program wrote it, or the club did itself. To answer could start a mail loop (RFC 3834 §2).
	Automatic bool
	// OverRate is true if its sender has had their share of this hour.
	OverRate bool

	// Seat is the one whose key it has. For a letter with no seat's key, it is the one that its sender may have meant, if any.
	Seat *Seat
	// Campaign is set if it has the key or the password of a seat in one. With neither, it is the seat that its sender may have meant.
	Campaign *Campaign
	// Club is set if it has no seat's key.
	Club *Club
	// Lesson is set if it is a member's reply to one.
	Lesson *tutor.Reply
	// Confirmation is what it does to any held letter whose code or key it has.
	Confirmation confirm.Reply
}

// Unsubscribe is a member's request for less mail.
type Unsubscribe struct {
	Member store.Member
	// Commands is empty if they are no longer an active member.
	Commands []command.Command
}

// Club is a letter as it is read for the club.
type Club struct {
	// Request has any held commands that the letter confirms, ahead of its own.
	Request request.ForClub
	// ReadBack is true if the sender has seen all of those commands in a request to confirm.
	ReadBack bool
	// Guest is true if the sender may start a course, a practice game or a challenge with no key, since every sender is known.
	Guest bool
	// Delivery is the same for two copies of one letter, and SecondCopy is true if the other has been obeyed.
	Delivery   engine.Digest
	SecondCopy bool
}

// Seat is a letter as it is read for one seat.
type Seat struct {
	// Game is as it stood before the letter, and must not be changed.
	Game   *gametx.Game
	Role   engine.Role
	Holder store.Member
	// Overtaken is set if the letter shows the game to be behind its players, so that it must be put on hold.
	Overtaken *store.Hold

	// Key is the number of the letter's key. Current is true if that is the seat's present one,
	// and Recent if it is that or the one before.
	Key             int
	Current, Recent bool
	// Request has any held lines or files that the letter confirms, ahead of its own.
	Request request.ForGame
	// PlainReply is set if it answers press in its own words, and is what would go to the author.
	PlainReply *request.Press
	// OfferGone is true if it answers an offer to send such words, which are held no longer.
	OfferGone bool
	// Boxes are the set-up files that came with it.
	Boxes []message.Attachment
	// Files is what it does to any files that wait for their readers.
	Files confirm.Reply
	// FirstAnswer is set if it repeats the seat's last act. SecondCopy is true if it is another copy of any letter that was played.
	FirstAnswer *store.Answer
	SecondCopy  bool
}

// Ref names the seat.
func (s *Seat) Ref() store.SeatRef { return s.Game.Ref(s.Role) }

// OnHold reports whether nothing may be played.
func (s *Seat) OnHold() bool { return s.Game.Hold != nil || s.Overtaken != nil }

// KeysWithdrawn reports whether the holder has had new keys since the seat did, of which a finished game does not hear.
func (s *Seat) KeysWithdrawn() bool { return s.Game.Seat(s.Role).Epoch != s.Holder.Epoch }

// RepeatDigest is the same for a letter and its repeat, while a game stands as given. Offers of
// a draw come and go under one key, so a word about them repeats only while they stand as they did.
func (s *Seat) RepeatDigest(g *gametx.Game) engine.Digest {
	r := s.Request
	var offers []engine.Role
	if r.Said != "" && !r.Orders.Decides {
		offers = g.Ledger.Draw
	}
	letter := fmt.Sprintf("letter %d %s %q", s.Key, r.Gist(), offers)
	// "Yes" may be the answer to two questions running.
	if !r.Acts() && r.Commands == nil {
		letter += fmt.Sprint(" ", g.Seat(s.Role).Heard)
	}
	return g.Secret.Sign(letter)
}

// SeatDelivery is the same for two copies of one letter to a seat, such as a mail server
// makes when it is cut off. Other letters may have come between them.
func (f *Facts) SeatDelivery() engine.Digest {
	s := f.Seat
	return s.Game.Secret.Sign(fmt.Sprintf("delivery %s %d %s %q", s.Role, s.Key, s.Request.Gist(), f.OwnID()))
}

// OwnID is the end of the letter's thread: its own Message-ID, if it has one.
func (f *Facts) OwnID() []string { return f.Letter.Thread[max(0, len(f.Letter.Thread)-1):] }

// Answerable reports whether the letter has one sender, who is a person.
func (f *Facts) Answerable() bool { return !f.Automatic && f.Letter.From != "" }

// Proven reports whether the letter has a key, and comes from whoever was given it.
func (f *Facts) Proven() bool { return f.Key.Any() && f.Answerable() && f.distrust() == "" }

// distrust returns the reason why a keyed letter does not count as its holder's, if there is one.
func (f *Facts) distrust() templates.Reason {
	if f.Key.ForSeat() {
		return f.Seat.distrust(f.Letter, f.Sender)
	}
	switch {
	case f.Letter.Forged:
		return templates.Forged
	case f.Key.ForCampaign() && f.Sender.Membership == store.Banned:
		return templates.Barred
	}
	return ""
}

func (s *Seat) distrust(l message.Letter, sender store.Member) templates.Reason {
	if !s.Holder.Has(l.From) {
		heldIt := func(t store.Tenure) bool { return sender.ID != 0 && t.Member == sender.ID }
		if slices.ContainsFunc(s.Game.Seat(s.Role).Former, heldIt) {
			return templates.Unseated
		}
		return templates.WrongAddress
	}
	switch {
	case l.Forged:
		return templates.Forged
	case s.Holder.Membership == store.Banned:
		return templates.Barred
	}
	return ""
}
