package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func (m *Meeting) register(w *words) error {
	w.take("ME")
	w.take("AS")
	me := m.from.Member
	name := w.allPunctuated()
	if name != "" {
		if err := m.checkChoice(name, me.ID); err != nil {
			return err
		}
	}
	if me.ID == 0 {
		if m.Admission == Closed && !m.from.Invited {
			return wrong("This club is closed, and takes only those whom its master invites.")
		}
		me = store.Member{Membership: store.Applicant, Addresses: []string{m.from.From}, Newsletter: true}
	}
	was := m.from.Membership
	me.Name = cmp.Or(name, me.Name)
	if was == store.Stopped || m.Admission == Open || m.from.Invited {
		me.Membership = store.Active
	}
	if err := m.Tx.PutMember(&me); err != nil {
		return err
	}
	m.from.Member = me
	if me.Membership == store.Active {
		m.welcome(me, store.Reply)
		return nil
	}
	officers, err := m.masters()
	m.answer(templates.Note{Kind: templates.NoteApplied, Number: len(officers)})
	if was == store.Applicant {
		return err
	}
	for _, master := range officers {
		m.tell(templates.Note{Kind: templates.NoteApplication, Who: me.PublicName(), Number: int(me.ID), Name: me.Address()}, master.ID)
	}
	return err
}

func (m *Meeting) welcome(member store.Member, rank store.Rank) {
	m.tellAt(rank, m.welcomeNote(member), member.ID)
}

func (m *Meeting) welcomeNote(member store.Member) templates.Note {
	note := templates.Note{Kind: templates.NoteWelcome, Who: member.Name, Number: int(member.ID)}
	if member.Zone == "" {
		note.Name = m.Zone.String()
	}
	return note
}

// directory lists those who can be challenged.
func (m *Meeting) directory(q templates.Question) (templates.Note, error) {
	members, total, err := m.Tx.MembersOn(store.Directory, window(q, linesToAPage))
	note := templates.Note{Kind: templates.NoteMembers, Paging: paging(q, linesToAPage, total)}
	for _, member := range members {
		note.Lines = append(note.Lines, member.PublicName())
	}
	return note, err
}

// change stores the sender's new settings, and shows them once however many were changed.
func (m *Meeting) change(w *words, edit func(*store.Member)) error {
	me := m.from.Member
	edit(&me)
	if err := w.end(); err != nil {
		return err
	}
	if err := m.save(me); err != nil {
		return err
	}
	for i, note := range m.Answer {
		if note.Kind == templates.NoteWelcome {
			m.Answer[i] = m.welcomeNote(me)
		}
	}
	return m.showCard(me)
}

// showCard answers with the sender's profile, in place of any that the answer has already. If they asked for that, it comes later.
func (m *Meeting) showCard(me store.Member) error {
	if slices.ContainsFunc(m.Answer, func(n templates.Note) bool { return n.Question != nil && n.Question.Member == int(me.ID) }) {
		return nil
	}
	m.dropCard(me.ID)
	card, err := m.card(me)
	m.answer(templates.Note{Kind: templates.NoteCard, Card: card})
	return err
}

func (m *Meeting) dropCard(id store.MemberID) {
	m.Answer = slices.DeleteFunc(m.Answer, func(n templates.Note) bool { return n.Kind == templates.NoteCard && n.Card.Number == int(id) })
}

func (m *Meeting) rename(w *words) error {
	name := w.allPunctuated()
	if name == "" {
		return w.lacks("the name that others are to know you by")
	}
	if err := m.checkChoice(name, m.from.ID); err != nil {
		return err
	}
	return m.change(w, func(me *store.Member) { me.Name = name })
}

func (m *Meeting) setZone(w *words) error {
	typed := w.all()
	zone, err := clock.ParseZone(typed)
	// EST and the like never change for summer, and Local is the host's.
	if err != nil || !strings.Contains(zone.String(), "/") && zone.String() != "UTC" {
		return wrong("%q is not a time zone that is known here. Name a large city that keeps your time, such as Chicago, so that summer time comes out right.", typed)
	}
	return m.change(w, func(me *store.Member) { me.Zone = zone.String() })
}

func (m *Meeting) setFormat(w *words) error {
	w.take("PLAIN")
	text := w.take("TEXT")
	if !text && !w.take("HTML") {
		return suggest("FORMAT TEXT", "Write FORMAT TEXT for plain letters, or FORMAT HTML for those with maps.")
	}
	w.take("ONLY")
	return m.change(w, func(me *store.Member) { me.TextOnly = text })
}

func (m *Meeting) setNewsletter(w *words) error {
	on := w.take("ON", "YES")
	switch {
	case !on && !w.take("OFF", "NO"):
		return suggest("NEWSLETTER OFF", "Write NEWSLETTER ON or NEWSLETTER OFF.")
	case on && m.Newsletter == 0 && !m.from.Unsubscribed:
		return wrong("This club has no newsletter. STANDINGS, WANTED and TOURNAMENTS give its news.")
	}
	return m.subscribe(w, on)
}

func (m *Meeting) subscribe(w *words, on bool) error {
	return m.change(w, func(me *store.Member) {
		me.Newsletter = on
		me.Unsubscribed = !on
	})
}

func (m *Meeting) profile(w *words) error {
	q, err := m.question(w)
	if err != nil {
		return err
	}
	member := m.from.Member
	if !w.empty() || member.ID == 0 {
		member, err = m.member(w)
		if err != nil {
			return err
		}
	}
	q.Member = int(member.ID)
	q.Command = fmt.Sprint("PROFILE Player ", member.ID)
	m.dropCard(member.ID)
	return m.put(q, w)
}

func (m *Meeting) profileOf(q templates.Question) (templates.Note, error) {
	member := m.person(store.MemberID(q.Member))
	card, err := m.card(member)
	if err != nil {
		return templates.Note{}, err
	}
	names, err := m.gamesShownFor(member.ID)
	if err != nil {
		return templates.Note{}, err
	}
	fixtures, err := m.fixtures(within(names, window(q, paragraphsToAPage)))
	return templates.Note{Kind: templates.NoteCard, Card: card, Fixtures: fixtures, Paging: paging(q, paragraphsToAPage, len(names))}, err
}

// card has a member's settings only if they are the sender.
func (m *Meeting) card(member store.Member) (*templates.Card, error) {
	p := member.Punctuality
	card := &templates.Card{Name: member.PublicName(), Number: int(member.ID), Turns: p.OnTime + p.Late + p.Missed, Abandoned: p.Abandoned}
	card.Reliability, _ = rating.Reliability(p)
	for _, pool := range append([]string{store.Overall}, m.ruleNames()...) {
		r, err := m.Tx.Rating(pool, member.ID)
		if err == nil {
			card.Ratings = append(card.Ratings, m.shown(r))
			card.Ratings[len(card.Ratings)-1].Title = m.about(pool).Title
		} else if !missing(err) {
			return nil, err
		}
	}
	// With only one game played, the overall rating would only repeat it.
	if r := card.Ratings; len(r) == 2 && r[0].Value == r[1].Value && r[0].Games == r[1].Games {
		card.Ratings = r[1:]
	}
	card.Own = member.ID == m.from.ID && member.Membership != store.Erased
	if card.Own {
		card.Addresses = member.Addresses
		card.Zone = clock.Zone(member.Zone, m.Zone).String()
		card.TextOnly = member.TextOnly
		card.Newsletter = member.Newsletter && m.Newsletter > 0
		card.VacationLeft = m.vacationLeft(member, m.Now.In(m.Zone).Year())
		for _, v := range member.Vacations {
			if v.To.After(m.Now) {
				card.Vacations = append(card.Vacations, templates.Vacation(v))
			}
		}
	}
	return card, nil
}
