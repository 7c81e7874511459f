package club

import (
	"errors"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func message(w *words) []string {
	return strings.Split(mailer.StripKeys(strings.Join(w.text, "\n")), "\n")
}

// broadcast writes to the players of a game, the entrants of a tournament, or everyone.
func (m *Meeting) broadcast(w *words) error {
	if w.text == nil {
		return suggest("BROADCAST: your message", "BROADCAST needs a colon and then the message. A game's name may go before the colon.")
	}
	note := templates.Note{Kind: templates.NoteBroadcast, Who: m.officer(), Lines: message(w)}
	var to []store.MemberID
	t, errTournament := m.Tx.Tournament(w.peek())
	switch {
	case !w.empty() && errTournament != nil && !w.take("ALL"):
		g, err := m.game(w)
		if err != nil {
			return err
		} else if err := m.mayRule(g.Stored()); err != nil {
			return err
		}
		note.Game = g.Stored().Name
		to = seated(g.Stored())
	case !m.isMaster(m.from.Member) && m.from.ID != 0:
		return wrong("Only a master can send BROADCAST. To write to one, use APPEAL.")
	case errTournament == nil:
		note.Name = t.Name
		to = entrants(t)
	default:
		to = m.Tx.OnRoll(store.Actives)
	}
	to = m.others(to)
	if err := m.circulate(store.Reply, note, to); err != nil {
		return err
	}
	m.answer(templates.Note{Kind: templates.NoteSent, Number: len(to), Lines: note.Lines})
	return nil
}

// answerMember writes to one member alone.
func (m *Meeting) answerMember(w *words) error {
	if w.text == nil {
		return w.lacks("a member's name, a colon and a message")
	}
	member, err := m.onlyMember(w)
	if err == nil && (member.Membership != store.Active || member.ID == m.from.ID) {
		err = wrong("ANSWER writes to another member, who must not have left.")
	}
	m.tell(templates.Note{Kind: templates.NoteBroadcast, Who: m.officer(), Own: true, Lines: message(w)}, member.ID)
	m.answer(templates.Note{Kind: templates.NoteSent, Whom: member.PublicName(), Lines: message(w)})
	return err
}

// appeal writes to the master or, about a game, to one who is not in it.
func (m *Meeting) appeal(w *words) error {
	if w.text == nil {
		return suggest("APPEAL: your message", "APPEAL needs a message for the master.")
	}
	var g store.Game
	name := w.next()
	if name == "" && m.from.Seat != nil {
		name = m.from.Seat.Game
	}
	_, err := m.masters()
	if name != "" && err == nil {
		g, err = m.Tx.Game(name)
		if missing(err) {
			return wrong("There is no game called %s.", name)
		}
	}
	referee, impartial, errReferee := m.Referee(g)
	err = errors.Join(err, errReferee)
	switch {
	case err != nil:
		return err
	case referee.ID == 0:
		return wrong("This club has no master to write to.")
	case !impartial:
		return wrong("Every master of this club plays in %s, so none can rule on it. In a new letter, APPEAL can ask the master to appoint an assistant.", g.Name)
	}
	note := templates.Note{Kind: templates.NoteAppeal, Who: m.from.PublicName(), Number: int(m.from.ID), Name: g.Name, Lines: message(w)}
	m.tell(note, referee.ID)
	note.Kind = templates.NoteAppealed
	m.answer(note)
	return nil
}
