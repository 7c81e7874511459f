package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	mostAddresses = 5
	// slipLife is how long a request to confirm can be answered.
	slipLife = 14 * clock.Day
)

// Keep stores a slip until it is confirmed or too old.
func (m *Meeting) Keep(slip store.PendingConfirmation) error {
	alarm, err := m.Tx.Timer(store.ConfirmationTimer, "")
	if err == nil && alarm.At.IsZero() {
		err = m.Tx.SetTimer(store.Timer{At: m.Now.Add(slipLife), Kind: store.ConfirmationTimer})
	}
	return errors.Join(err, m.Tx.PutConfirmation(slip))
}

func (m *Meeting) sweepSlips() error {
	slips, err := m.Tx.AllConfirmations()
	for _, slip := range slips {
		if m.Now.Sub(slip.Received) >= slipLife {
			err = errors.Join(err, m.Tx.DropConfirmation(slip))
		} else {
			err = errors.Join(err, m.Tx.SetTimer(store.Timer{At: m.Now.Add(clock.Day), Kind: store.ConfirmationTimer}))
		}
	}
	return err
}

// ask writes to an address that has not written to us, for a reply that confirms a slip.
func (m *Meeting) ask(slip store.PendingConfirmation, note templates.Note) error {
	slip.Received = m.at().UTC()
	slip.Code = m.Tx.Sign(fmt.Sprint("ask ", slip.Address, slip.Claimant, slip.Received.Unix())).String()[:8]
	m.Post = append(m.Post, &Mail{Address: slip.Address, Rank: store.Courtesy, Notes: []templates.Note{note}, Slip: &slip})
	return m.Keep(slip)
}

// grave reports whether a command must wait until it has been read back to the sender.
// A key can be had from a forwarded letter, but a new one only from the mailbox.
func (m *Meeting) grave() bool {
	m.Grave = m.Grave || !m.from.Confirmed
	return !m.from.Confirmed
}

func without(addresses []string, address string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(own string) bool { return strings.EqualFold(own, address) })
}

func (m *Meeting) address(w *words) error {
	add := w.take("ADD")
	remove := w.take("REMOVE", "DELETE")
	w.take("CHANGE")
	w.take("TO")
	address, err := m.email(w)
	if err == nil {
		err = w.end()
	}
	switch me := m.from.Member; {
	case err != nil:
		return err
	case remove && !me.Has(address):
		return wrong("That is not one of your addresses. PROFILE lists them.")
	case remove && strings.EqualFold(address, me.Address()):
		return wrong("Your mail goes to that address. Send ADDRESS with another one to move it.")
	case remove && strings.EqualFold(address, m.Master):
		return wrong("That address makes you the club's master, until the host names another.")
	case remove:
		if err := m.Tx.ForgetCorrespondence(address); err != nil {
			return err
		}
		if err := m.Tx.NotePastAddress(me.ID, address, m.Now); err != nil {
			return err
		}
		return m.change(w, func(me *store.Member) { me.Addresses = without(me.Addresses, address) })
	case me.Has(address) && add:
		return wrong("That is one of your addresses already.")
	case me.Has(address):
		return m.change(w, func(me *store.Member) { me.Addresses = append([]string{address}, without(me.Addresses, address)...) })
	case add && len(me.Addresses) >= mostAddresses:
		return wrong("A member can have %d addresses. ADDRESS REMOVE takes one away.", mostAddresses)
	case m.grave():
		return nil
	}
	return m.claim(m.from.Member, address, !add)
}

// claim asks an address whether it is a member's. The asker is not told if it is another's already.
func (m *Meeting) claim(member store.Member, address string, moving bool) error {
	slips, err := m.Tx.AllConfirmations()
	if err != nil {
		return err
	}
	claims := slices.DeleteFunc(slips, func(s store.PendingConfirmation) bool { return s.Claimant != member.ID })
	if len(claims) >= mostAddresses && member.ID == m.from.ID {
		return wrong("%d addresses have yet to confirm that they are yours, so no more will be asked for now.", len(claims))
	}
	m.answer(templates.Note{Kind: templates.NoteClaimSent, Name: address})
	slip := store.PendingConfirmation{Address: address, Claimant: member.ID, Moving: moving}
	if member.ID != m.from.ID {
		slip.Sponsor = m.from.ID
	}
	return m.ask(slip, templates.Note{Kind: templates.NoteClaim, Whom: member.PublicName()})
}

// Grant gives a member the address that has confirmed their claim. They are then the sender.
func (m *Meeting) Grant(slip store.PendingConfirmation) error {
	member := m.person(slip.Claimant)
	// A master may have become the member's opponent since asking.
	shared, errRivals := m.Rivals(slip.Sponsor, member.ID)
	owner, err := m.Tx.MemberAt(slip.Address)
	switch {
	case errRivals != nil || err != nil && !missing(err):
		return cmp.Or(errRivals, err)
	case member.Membership != store.Active || shared != "":
		m.answer(templates.Note{Kind: templates.NoteCancelled})
		return nil
	case err == nil && owner.ID != member.ID:
		m.answer(templates.Note{Kind: templates.NoteAddressTaken})
		return nil
	}
	old := member.Address()
	rest := without(member.Addresses, slip.Address)
	m.from = Sender{Member: member}
	if !slip.Moving || strings.EqualFold(old, slip.Address) {
		return m.change(&words{}, func(me *store.Member) {
			if !me.Has(slip.Address) {
				me.Addresses = append(me.Addresses, slip.Address)
			}
		})
	}
	if !strings.EqualFold(old, m.Master) {
		rest = without(rest, old)
	}
	if err := m.Tx.NotePastAddress(member.ID, old, m.Now); err != nil {
		return err
	}
	_, failing := m.Tx.Failing(old)
	if err := m.dropMailTo(old); err != nil {
		return err
	}
	if missing(failing) {
		m.write(old, templates.Note{Kind: templates.NoteAddressChanged})
	} else if err := m.eachSeat(member.ID, m.giveTime); err != nil {
		return err
	}
	if err := m.change(&words{}, func(me *store.Member) { me.Addresses = append([]string{slip.Address}, rest...) }); err != nil {
		return err
	}
	return m.newKeys(&words{})
}

// giveTime lets someone whose mail has been failing have the whole pace, from when their new report is written.
func (m *Meeting) giveTime(g Game, seat *store.Seat) error {
	if game := g.Stored(); game.Status.Awaits(seat.Role) && seat.Vacant.IsZero() {
		clock.Renew(game, m.Now)
	}
	return nil
}

// dropMailTo forgets an address, and starts any clock that was waiting on a letter to it.
func (m *Meeting) dropMailTo(address string) error {
	queue, err := m.Tx.Outbox()
	for _, q := range queue {
		if q.Summons != nil && strings.EqualFold(q.To, address) {
			g, err := m.Games.Take(q.Game)
			if err != nil {
				return err
			}
			clock.Sent(g.Stored(), *q.Summons, m.Now)
		}
	}
	return errors.Join(err, m.Tx.ForgetMail(address))
}

// newKeys withdraws the keys of running games at once, and those of finished ones when they are next used.
func (m *Meeting) newKeys(w *words) error {
	me := m.from.Member
	me.Key = me.Key + 1
	me.Epoch = me.Epoch + 1
	if err := errors.Join(w.end(), m.save(me)); err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteNewKeys}
	err := m.eachSeat(me.ID, func(g Game, seat *store.Seat) error {
		seat.Epoch = me.Epoch
		if m.from.Seat == nil || *m.from.Seat != (store.SeatRef{Game: g.Stored().Name, Role: seat.Role}) {
			seat.Owed = true
			note.Number = note.Number + 1
		}
		return g.Rekey(seat.Role)
	})
	m.answer(note)
	return err
}
