package club

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func (m *Meeting) isChief(member store.Member) bool { return m.Master != "" && member.Has(m.Master) }

func (m *Meeting) isMaster(member store.Member) bool {
	return member.Membership == store.Active && (member.Assistant || m.isChief(member))
}

// officers lists the club's master, who may not be a member yet, and then the assistants.
func (m *Meeting) officers() (officers []store.Member, err error) {
	if m.Master != "" {
		chief, err := m.Tx.MemberAt(m.Master)
		if missing(err) {
			chief = store.Member{Membership: store.Active, Addresses: []string{m.Master}}
		} else if err != nil {
			return nil, err
		}
		officers = []store.Member{chief}
	}
	assistants, _, err := m.Tx.MembersOn(store.Assistants, store.Window{})
	officers = append(officers, slices.DeleteFunc(assistants, m.isChief)...)
	return slices.DeleteFunc(officers, func(member store.Member) bool { return member.Membership != store.Active }), err
}

// masters is the officers, with the master made a member so that notes can go to them.
func (m *Meeting) masters() ([]store.Member, error) {
	if m.Master != "" {
		if _, err := m.Tx.Enrol(m.Master, ""); err != nil {
			return nil, err
		}
	}
	return m.officers()
}

// Referee is who should hear of trouble in a game: the first of its masters who has no stake in it.
// If all have one, it is the first of them, who is not impartial. With no master it has no address.
func (m *Meeting) Referee(g store.Game) (referee store.Member, impartial bool, err error) {
	officers, err := m.officers()
	if own := m.person(g.Master); own.Membership == store.Active {
		officers = slices.Insert(officers, 0, own)
	}
	for _, officer := range officers {
		if !m.interested(&g, officer.ID) {
			return officer, true, err
		}
	}
	return append(officers, store.Member{})[0], false, err
}

// Rivals reports the first running game or tournament that two members both play in, if any.
func (m *Meeting) Rivals(a, b store.MemberID) (game string, err error) {
	ours, errOurs := m.Tx.SeatsOf(a)
	theirs, err := m.Tx.SeatsOf(b)
	for _, name := range gamesOf(ours) {
		if slices.Contains(gamesOf(theirs), name) {
			return name, nil
		}
	}
	tournaments, errTournaments := m.Tx.UnfinishedTournaments()
	for _, t := range tournaments {
		if t.Stage == store.Playing && slices.Contains(entrants(t), a) && slices.Contains(entrants(t), b) {
			return t.Name, nil
		}
	}
	return "", errors.Join(err, errOurs, errTournaments)
}

func (m *Meeting) done(w *words, object string) {
	m.answer(templates.Note{Kind: templates.NoteDone, Name: fmt.Sprint(w.verb, " ", object)})
}

// subject takes the name of a member whom the sender may act against. To unseat an opponent would be to rule on one's own game.
func (m *Meeting) subject(w *words) (store.Member, error) {
	member, err := m.member(w)
	if err != nil {
		return member, err
	}
	switch game, err := m.Rivals(m.from.ID, member.ID); {
	case err != nil:
		return member, err
	case member.ID == m.from.ID || m.isChief(member):
		return member, wrong("%s cannot be used on yourself, or on the club's master.", w.verb)
	case member.Assistant && m.from.ID != 0 && !m.isChief(m.from.Member):
		return member, wrong("Only the club's master can do that to an assistant.")
	case game != "":
		return member, wrong("You play against %s in %s, so an assistant must do that.", member.PublicName(), game)
	}
	return member, nil
}

// act does something to a member who has one of some standings.
func (m *Meeting) act(w *words, find func(*words) (store.Member, error), do func(store.Member) error, standings ...store.Membership) error {
	member, err := find(w)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	} else if !slices.Contains(standings, member.Membership) {
		return wrong("%s is listed as %s, so %s does not apply.", member.PublicName(), member.Membership, w.verb)
	}
	m.done(w, member.PublicName())
	return do(member)
}

var applicantInSubject = regexp.MustCompile(`\((Player \d+)\) asks to join`)

// applicant takes a name which, in a reply to an application, may be left out.
func (m *Meeting) applicant(w *words) (store.Member, error) {
	if found := applicantInSubject.FindStringSubmatch(m.from.Subject); found != nil && w.empty() {
		w.rest = strings.Fields(found[1])
	}
	return m.member(w)
}

func (m *Meeting) letIn(member store.Member) error {
	member.Membership = store.Active
	m.welcome(member, store.Reply)
	return m.save(member)
}

func (m *Meeting) approve(w *words) error {
	return m.act(w, m.applicant, m.letIn, store.Applicant)
}

func (m *Meeting) reject(w *words) error {
	return m.act(w, m.applicant, func(member store.Member) error {
		m.write(member.Address(), templates.Note{Kind: templates.NoteRejected})
		return m.forget(member)
	}, store.Applicant)
}

func (m *Meeting) ban(w *words) error {
	return m.act(w, m.subject, func(member store.Member) error {
		note := templates.Note{Kind: templates.NoteBanned, Who: m.officer()}
		if member.Membership != store.Stopped {
			m.write(member.Address(), note)
		}
		if err := m.proclaimHost(w, member); err != nil {
			return err
		}
		note.Whom = member.PublicName()
		players, _, err := m.tablemates(member.ID)
		m.tell(note, players...)
		return errors.Join(err, m.leave(member, store.Banned))
	}, store.Applicant, store.Active, store.Stopped)
}

func (m *Meeting) unban(w *words) error {
	return m.act(w, m.member, m.letIn, store.Banned)
}

func (m *Meeting) eraseMember(w *words) error {
	return m.act(w, m.subject, func(member store.Member) error {
		if m.grave() {
			return m.warn(member, templates.NoteWouldErase)
		}
		if err := m.proclaimHost(w, member); err != nil {
			return err
		}
		return m.forget(member)
	}, store.Applicant, store.Active, store.Stopped, store.Banned)
}

func (m *Meeting) readdress(w *words) error {
	member, err := m.subject(w)
	if err != nil {
		return err
	}
	w.take("TO")
	address, err := m.email(w)
	err = cmp.Or(err, w.end())
	switch {
	case err != nil:
		return err
	case member.Membership != store.Active:
		return wrong("%s is listed as %s.", member.PublicName(), member.Membership)
	case m.grave():
		return nil
	}
	if err := m.proclaimHost(w, member); err != nil {
		return err
	}
	return m.claim(member, address, true)
}

func (m *Meeting) invite(w *words) error {
	// The name may come first.
	if i := slices.IndexFunc(w.rest, func(word string) bool { return strings.Contains(word, "@") }); i > 0 {
		w.rest = slices.Concat(w.rest[i:], w.rest[:i])
	}
	address, err := m.email(w)
	if err != nil {
		return err
	}
	w.take("AS")
	name := w.allPunctuated()
	member, err := m.Tx.MemberAt(address)
	switch {
	case err == nil && member.Membership != store.Applicant:
		return wrong("That address is known here already, and is listed as %s.", member.Membership)
	case err != nil && !missing(err):
		return err
	case name != "":
		if err := m.checkChoice(name, member.ID); err != nil {
			return err
		}
	}
	m.done(w, address)
	slip := store.PendingConfirmation{Address: address, Invited: true, Lines: []string{strings.TrimSpace("REGISTER AS " + name)}}
	return m.ask(slip, templates.Note{Kind: templates.NoteInvitation, Who: m.officer(), Whom: name})
}

func (m *Meeting) appoint(w *words) error { return m.setAssistant(w, true, templates.NoteAppointed) }

func (m *Meeting) dismiss(w *words) error { return m.setAssistant(w, false, templates.NoteDismissed) }

func (m *Meeting) setAssistant(w *words, assistant bool, kind templates.NoteKind) error {
	if m.from.ID != 0 && !m.isChief(m.from.Member) {
		return wrong("Only the club's master can %s an assistant.", strings.ToLower(w.verb.name))
	}
	return m.act(w, m.member, func(member store.Member) error {
		if m.isChief(member) || member.Assistant == assistant {
			return wrong("That would change nothing for %s. ROSTER shows who the masters are.", member.PublicName())
		}
		member.Assistant = assistant
		m.tell(templates.Note{Kind: kind, Who: m.officer()}, member.ID)
		return m.save(member)
	}, store.Active)
}

func (m *Meeting) roster(q templates.Question) (templates.Note, error) {
	members, total, err := m.Tx.MembersOn(store.Roster, window(q, linesToAPage))
	note := templates.Note{Kind: templates.NoteRoster, Paging: paging(q, linesToAPage, total)}
	for _, member := range members {
		remarks := []string{fmt.Sprint("Player ", member.ID), member.Name, string(member.Membership)}
		if m.isChief(member) {
			remarks[2] = "master"
		} else if member.Assistant {
			remarks[2] = "assistant"
		}
		if _, err := m.Tx.Failing(member.Address()); err == nil {
			remarks = append(remarks, "mail is failing")
		} else if !missing(err) {
			return note, err
		}
		separator := ", "
		if strings.Contains(member.Name, ",") {
			separator = "; "
		}
		note.Lines = append(note.Lines, strings.Join(slices.DeleteFunc(remarks, func(s string) bool { return s == "" }), separator))
	}
	return note, err
}
