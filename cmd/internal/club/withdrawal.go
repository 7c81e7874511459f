package club

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// dropOffer forgets an offer that came to nothing, and tells those concerned.
func (m *Meeting) dropOffer(o store.Offer, note templates.Note) error {
	note.Number = o.Number
	note.Name = m.title(o.Pool())
	for _, id := range append(takers(o), o.Invited...) {
		if m.unsayChallenge(id, o.Number) {
			continue
		}
		note.Own = id == m.from.ID && note.Who == m.name(id)
		m.tell(note, id)
	}
	if o.Vacancy != nil {
		if g, err := m.Games.Take(o.Vacancy.Game); err != nil {
			return err
		} else if seat := g.Stored().Seat(o.Vacancy.Role); seat.Vacancy == o.Number {
			seat.Vacancy = 0
			g.Amend()
			// A game that is waiting for a player must go on looking.
			m.announce(g.Stored(), note)
			if !seat.Vacant.IsZero() {
				return errors.Join(m.forgetOffer(o.Number), m.offerSeat(g, seat, 0, 0))
			}
		}
	}
	return m.forgetOffer(o.Number)
}

// unsayChallenge takes back the note of one that was made in this same letter, and reports whether there was one.
func (m *Meeting) unsayChallenge(id store.MemberID, number int) (unsaid bool) {
	m.Post = slices.DeleteFunc(m.Post, func(mail *Mail) bool {
		if mail.Member != id {
			return false
		}
		before := len(mail.Notes)
		mail.Notes = slices.DeleteFunc(mail.Notes, func(n templates.Note) bool { return n.Kind == templates.NoteChallenged && n.Offers[0].Number == number })
		unsaid = len(mail.Notes) < before
		return len(mail.Notes) == 0
	})
	return unsaid
}

// endOffer drops one that was not taken up. If it was for a rung, that bout ends with the verdict.
func (m *Meeting) endOffer(o store.Offer, note templates.Note, v verdict) error {
	if err := m.dropOffer(o, note); err != nil || !o.Ladder {
		return err
	}
	return m.endBout(o.Pool(), func(b store.Bout) bool { return b.Offer == o.Number }, v)
}

func (m *Meeting) forgetOffer(number int) error {
	return errors.Join(m.Tx.DropOffer(number), m.Tx.SetTimer(offerAlarm(store.Offer{Number: number}, time.Time{})))
}

func (m *Meeting) withdraw(w *words) error {
	w.take("FROM")
	if t, err := m.Tx.Tournament(w.peek()); err == nil {
		w.next()
		return cmp.Or(w.end(), m.withdrawEntry(t))
	} else if !missing(err) {
		return err
	} else if _, numbered := (&words{rest: w.rest}).number(); !numbered && !w.take("OFFER") {
		return w.lacks("the number of an offer, or the name of a tournament")
	}
	o, err := m.takeOffer(w)
	err = cmp.Or(err, w.end())
	switch {
	case err != nil:
		return err
	case !slices.Contains(takers(o), m.from.ID):
		return wrong("You are not in offer %d.", o.Number)
	case o.Ladder:
		// Two players could otherwise keep everyone from their rungs, and never play.
		return wrong("A challenge on the ladder cannot be taken back, except by leaving it.")
	}
	return m.standUp(o, m.from.ID)
}

// standUp takes a player out of an offer, which goes too if it was theirs.
func (m *Meeting) standUp(o store.Offer, id store.MemberID) error {
	note := templates.Note{Kind: templates.NoteOfferWithdrawn, Who: m.name(id), Number: o.Number, Name: m.title(o.Pool())}
	if poster(o) != id {
		o.Takers = slices.DeleteFunc(o.Takers, func(t store.Taker) bool { return t.Member == id })
		note.Own = true
		m.tell(note, id)
		return m.Tx.PutOffer(o)
	}
	return m.dropOffer(o, note)
}

func (m *Meeting) leaveOffers(id store.MemberID) error {
	offers, err := m.Tx.OffersOf(id)
	for _, o := range offers {
		switch taken := slices.Contains(takers(o), id); {
		case slices.Contains(o.Invited, id):
			err = errors.Join(err, m.turnDown(o, id))
		case taken && o.FirstLeg != "":
			err = errors.Join(err, m.forgetOffer(o.Number))
		case taken:
			err = errors.Join(err, m.standUp(o, id))
		}
	}
	return err
}

// tendOffer starts the second game of a split match, or lets an offer lapse.
func (m *Meeting) tendOffer(name string) error {
	number, _ := strconv.Atoi(name) // It was written from one.
	o, err := m.Tx.Offer(number)
	switch {
	case missing(err):
		return nil
	case err != nil:
		return err
	case o.Standing:
		return nil
	case o.FirstLeg != "":
		return m.playSecondLeg(o)
	case o.Vacancy != nil && o.Invited == nil:
		// A game that waits for a taker keeps the time itself.
		if g, err := m.Tx.Game(o.Vacancy.Game); err == nil && !g.Seat(o.Vacancy.Role).Vacant.IsZero() {
			return nil
		}
	}
	if o.Unsent {
		o.Unsent, err = m.owesLetter(o)
		if o.Unsent {
			o.Posted = m.Now.UTC()
		}
	}
	lapses, errLapses := m.lapses(o)
	if err = errors.Join(err, errLapses); err != nil || lapses.After(m.Now) {
		return errors.Join(err, m.keepOffer(o, lapses))
	}
	return m.endOffer(o, templates.Note{Kind: templates.NoteOfferLapsed}, ignored)
}

// owesLetter reports whether the outbox still has a letter for someone invited, whose address has not been found to fail.
func (m *Meeting) owesLetter(o store.Offer) (bool, error) {
	queue, err := m.Tx.Outbox()
	return slices.ContainsFunc(queue, func(q store.Queued) bool {
		_, failing := m.Tx.Failing(q.To)
		return missing(failing) && !q.Since.After(o.Posted) && slices.ContainsFunc(o.Invited, func(id store.MemberID) bool { return m.person(id).Has(q.To) })
	}), err
}
