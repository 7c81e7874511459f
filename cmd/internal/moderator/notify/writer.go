package notify

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Writer words and queues letters in a club's name.
type Writer struct {
	// Club is its name, and Address the moderator's.
	Club, Address string
	// Zone is for readers who have not given their own.
	Zone *time.Location
	// Closed is true if only those whom a master invites may join.
	Closed bool
	Pages  *templates.Set
	Now    time.Time
	// Replaying is true while a restore goes over old letters. Their answers went long ago, so nothing is queued.
	Replaying bool
}

// recipient is whom a letter is for, how they like their mail, and the key that a reply will carry.
type recipient struct {
	address, zone    string
	member, textOnly bool
	// reader is the member, if it is one.
	reader store.Member
	key    message.Key
}

func recipientOf(tx *store.Tx, m store.Member) recipient {
	return recipient{
		reader:  m,
		address: m.Address(), zone: m.Zone, key: replykey.OfMember(tx, m),
		member: m.Membership == store.Active, textOnly: m.TextOnly,
	}
}

// envelope is all of a letter but its words.
type envelope struct {
	to   recipient
	rank store.Rank
	// answers is true of an answer to a letter, whose thread it then has.
	answers bool
	thread  []string
	// tags go in the Message-ID.
	tags  []string
	draft *store.Draft

	// The rest is for a letter to a seat. NewKey numbers its key, if no earlier letter has had it.
	game    string
	role    engine.Role
	newKey  int
	trigger *store.ClockTrigger
}

// ToAddress queues a letter by itself for someone who need not be a member.
// Nothing goes to a member who is no longer active, or to an empty address.
func (w Writer) ToAddress(tx *store.Tx, address string, rank store.Rank, letter templates.Letter) error {
	if address == "" {
		return nil
	}
	e := envelope{to: recipient{address: address}, rank: rank}
	member, err := tx.Members().ByAddress(address)
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return fmt.Errorf("finding the reader of a letter: %w", err)
	case member.Membership != store.Active:
		return nil
	default:
		e.to = recipientOf(tx, member)
	}
	return w.aboutClub(tx, e, letter)
}

// ToMaster is ToAddress for a letter that tells a master of trouble.
func (w Writer) ToMaster(tx *store.Tx, address string, letter templates.Letter) error {
	letter.Master = true
	return w.ToAddress(tx, address, store.Report, letter)
}

// Apologise tells a player that their letter made the moderator fail.
// It uses none of the game's rules or templates, which may be what failed.
func (w Writer) Apologise(tx *store.Tx, g store.Game, seat store.Seat, holder store.Member, thread []string) error {
	times, err := clock.Of(tx, g, w.Now)
	if err != nil {
		return err
	}
	letter := templates.Letter{Game: outline(g, seat.Role), Refusal: &templates.Refusal{Reason: templates.Failed}}
	SetTimes(&letter.Game, times, w.Now)
	e := envelope{to: recipientOf(tx, holder), game: g.Name, rank: store.Reply, answers: true, thread: thread}
	e.to.key = replykey.OfSeat(g, seat)
	worded, err := w.Word(&letter, e.to.zone)
	if err != nil {
		return err
	}
	return w.enqueue(tx, e, worded)
}

// aboutClub queues a letter that is about no one game.
func (w Writer) aboutClub(tx *store.Tx, e envelope, letter templates.Letter) error {
	letter.Member = e.to.member
	letter.Closed = w.Closed
	worded, err := w.wordAboutClub(tx, e, &letter)
	if err != nil {
		return err
	}
	// An example of a game is not illustrated, nor is a letter to a stranger.
	illustrated := e.to.member && (letter.Game.View == nil || letter.Lesson != nil)
	if illustrated || letter.Long() {
		e.draft = &store.Draft{Letter: worded.Draft}
		e.to.textOnly = e.to.textOnly || !illustrated
	}
	return w.enqueue(tx, e, worded)
}

// wordAboutClub explains no terms in a letter that goes to a crowd, or that anyone could have caused.
func (w Writer) wordAboutClub(tx *store.Tx, e envelope, letter *templates.Letter) (Worded, error) {
	if e.rank >= store.Courtesy || !explainsWords(letter) {
		return w.wordShort(letter, e.to.zone)
	}
	pupil, err := w.meet(tx, e.to.reader, letter)
	if err != nil {
		return Worded{}, err
	}
	worded, err := w.wordFor(pupil, letter, e.to.zone)
	if err != nil {
		return Worded{}, err
	}
	return worded, pupil.save(tx)
}

func (w Writer) enqueue(tx *store.Tx, e envelope, worded Worded) error {
	if w.Replaying {
		return nil
	}
	unsubscribe, err := unsubscribeSubject(tx, e, worded.letter)
	if err != nil {
		return err
	}
	letter := message.Outgoing{
		To: e.to.address, Subject: worded.Subject, Text: worded.Text,
		Key: e.to.key, Thread: e.thread, Answer: e.answers, Unsubscribe: unsubscribe,
	}
	letter.Stamp(w.Address, w.Now, e.tags...)
	if e.draft != nil {
		e.draft.Zone = e.to.zone
		e.draft.TextOnly = e.to.textOnly
	}
	// A reply will quote the letter. But one that anyone could have caused must not fill the database,
	// and a campaign's orders are told from quotations by their marks.
	if e.to.key != "" && e.to.member && !worded.placeholder && (e.draft == nil || e.draft.Campaign == nil) {
		if err := tx.Fingerprints().Add(e.to.address, e.game, letter.Fingerprint()); err != nil {
			return fmt.Errorf("keeping a letter's fingerprint: %w", err)
		}
	}
	if err := tx.Outbox().EnqueueAs(store.QueuedMessage{Letter: letter, Draft: e.draft}, labelFor(e, worded)); err != nil {
		return fmt.Errorf("queueing a letter: %w", err)
	}
	unfinished, err := worded.unfinished()
	if err != nil || !unfinished {
		return err
	}
	return tx.RenderJobs().AddForLastQueued()
}
