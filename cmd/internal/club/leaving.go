package club

import (
	"errors"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func (m *Meeting) stop(w *words) error {
	w.take("THE")
	if w.take("NEWSLETTER", "NEWSLETTERS") {
		return m.subscribe(w, false)
	}
	seats, err := m.Tx.SeatsOf(m.from.ID)
	err = errors.Join(err, w.end())
	switch {
	case err != nil:
		return err
	case (seats != nil || m.isChief(m.from.Member)) && m.grave():
		return m.warn(m.from.Member, templates.NoteWouldStop)
	case m.from.Membership == store.Applicant:
		return m.forget(m.from.Member)
	}
	m.answer(templates.Note{Kind: templates.NoteStopped, Number: len(seats)})
	return m.leave(m.from.Member, store.Stopped)
}

// warn says what would become of a member's games.
func (m *Meeting) warn(member store.Member, kind templates.NoteKind) error {
	seats, err := m.Tx.SeatsOf(member.ID)
	m.Warnings = append(m.Warnings, templates.Note{Kind: kind, Whom: member.PublicName(), Own: member.ID == m.from.ID, Lines: gamesOf(seats)})
	if m.isChief(member) {
		m.Warnings = append(m.Warnings, templates.Note{Kind: templates.NoteMasterless})
	}
	return err
}

// leave takes a member out of everything. Each of their games is settled afterwards, as an event of its own.
func (m *Meeting) leave(member store.Member, now store.Membership) error {
	member.Membership = now
	member.Assistant = false
	return errors.Join(m.save(member), m.leaveLadders(member.ID), m.leaveOffers(member.ID), m.leaveTournaments(member.ID),
		m.eachSeat(member.ID, func(g Game, seat *store.Seat) error {
			seat.Leaving = true
			g.Amend()
			return nil
		}))
}

func (m *Meeting) forgetMe(w *words) error {
	if err := w.end(); err != nil {
		return err
	} else if m.grave() {
		return m.warn(m.from.Member, templates.NoteWouldErase)
	}
	return m.forget(m.from.Member)
}
