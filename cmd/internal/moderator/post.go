package moderator

import (
	"errors"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// addressee is whom a letter is for, how they like their mail, and the key that a reply will carry.
type addressee struct {
	address, zone    string
	member, textOnly bool
	key              mailer.Key
}

func addresseeOf(tx *store.Tx, m store.Member) addressee {
	return addressee{address: m.Address(), zone: m.Zone, member: m.Membership == store.Active, textOnly: m.TextOnly, key: memberKey(tx, m)}
}

// envelope is all of a letter but its words.
type envelope struct {
	addressee
	game    string
	rank    store.Rank
	summons *store.ClockTrigger
	// tags go in the Message-ID.
	tags []string
	// thread is that of the letter answered, and nil only if there is none.
	thread []string
	draft  *store.Draft
	// These go on its label.
	role   engine.Role
	newKey int
}

// post queues a letter.
func (m *Moderator) post(tx *store.Tx, e envelope, page worded) error {
	if m.muted {
		return nil
	}
	letter := mailer.Outgoing{To: e.address, Subject: page.Subject, Text: page.Text, Key: e.key, Thread: e.thread, Answer: e.thread != nil}
	unsubscribe, err := unsubscribeSubject(tx, e, page)
	if err != nil {
		return err
	}
	letter.Unsubscribe = unsubscribe
	letter.Stamp(m.Address, m.Now(), e.tags...)
	if e.draft != nil {
		e.draft.Zone = e.zone
		e.draft.TextOnly = e.textOnly
	}
	// A letter that anyone could have caused must not fill the database.
	if e.key != "" && e.member && !page.unworded {
		if err := tx.RememberFingerprint(e.address, e.game, letter.Fingerprint()); err != nil {
			return err
		}
	}
	if err := tx.EnqueueAs(store.QueuedMessage{Letter: letter, Draft: e.draft}, labelFor(e, page)); err != nil {
		return err
	}
	return leaveIfLong(tx, page)
}

// tell queues a letter that is about no one seat.
func (m *Moderator) tell(tx *store.Tx, e envelope, letter templates.Letter) error {
	letter.Member = e.member
	letter.Closed = m.Admission == club.Closed
	w, err := m.wordAtOnce(&letter, e.addressee)
	if err != nil {
		return err
	}
	// A specimen game is not illustrated, nor is a letter to a stranger.
	illustrated := e.member && letter.Game.View == nil
	if illustrated || letter.Long() {
		e.draft = &store.Draft{Letter: w.draft}
		e.textOnly = e.textOnly || !illustrated
	}
	return m.post(tx, e, w)
}

// tellAddress writes to someone who need not be a member. An empty address is nobody's.
func (m *Moderator) tellAddress(tx *store.Tx, address string, rank store.Rank, letter templates.Letter) error {
	e := envelope{addressee: addressee{address: address}, rank: rank}
	switch member, err := tx.MemberAt(address); {
	case address == "" || err == nil && member.Membership != store.Active:
		return nil
	case err == nil:
		e.addressee = addresseeOf(tx, member)
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return m.tell(tx, e, letter)
}

func (m *Moderator) tellMaster(tx *store.Tx, master string, letter templates.Letter) error {
	letter.Master = true
	return m.tellAddress(tx, master, store.Report, letter)
}
