package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// reach is how many rungs up a challenge may go.
	reach = 3
	// rematchWait keeps two players from holding each other's rungs against all comers.
	rematchWait = 14 * clock.Day
	// mostIgnored is the number of challenges in a row, left unanswered, that takes a player off the ladder.
	mostIgnored = 2
)

// ladderAction finds what a LADDER command is to do, and takes that word out. It is empty if that is only to show it.
func ladderAction(w *words) string {
	for i := range w.rest {
		for _, action := range []string{"JOIN", "LEAVE", "CHALLENGE"} {
			if (&words{rest: w.rest[i:]}).take(action) {
				w.rest = slices.Concat(w.rest[:i], w.rest[i+1:])
				return action
			}
		}
	}
	return ""
}

func rungOf(l store.Ladder, id store.MemberID) int {
	return slices.IndexFunc(l.Rungs, func(r store.Rung) bool { return r.Member == id })
}

func boutOf(l store.Ladder, id store.MemberID) int {
	return slices.IndexFunc(l.Bouts, func(b store.Bout) bool { return b.Challenger == id || b.Defender == id })
}

func (m *Meeting) ladderTerms() store.Terms {
	terms := contestTerms(m.Terms)
	terms.Rated = true
	return terms
}

func (m *Meeting) shownLadder(l store.Ladder, part store.Window) templates.Ladder {
	shown := templates.Ladder{Rules: l.Rules, Title: m.title(l.Rules), Terms: shownTerms(m.ladderTerms()), Above: part.Skip}
	for _, r := range within(l.Rungs, part) {
		rung := templates.Rung{Name: m.name(r.Member)}
		if i := boutOf(l, r.Member); i >= 0 {
			b := l.Bouts[i]
			rung.Against = m.name(b.Challenger + b.Defender - r.Member)
			rung.Game = b.Game
		}
		shown.Rungs = append(shown.Rungs, rung)
	}
	return shown
}

// ladderNote shows one page of a ladder to a member.
func (m *Meeting) ladderNote(kind templates.NoteKind, l store.Ladder, q templates.Question) templates.Note {
	return templates.Note{
		Kind: kind, Number: rungOf(l, store.MemberID(q.Reader)) + 1, Paging: paging(q, linesToAPage, len(l.Rungs)),
		Tables: templates.Tables{Ladders: []templates.Ladder{m.shownLadder(l, window(q, linesToAPage))}},
	}
}

// ownPage asks for the page of a ladder that has a member's rung.
func (m *Meeting) ownPage(l store.Ladder, id store.MemberID) templates.Question {
	command := "LADDER " + l.Rules
	if strings.Contains(l.Rules, ":") {
		title, _ := m.Tx.Title(l.Rules) // A damaged one has already failed the transaction.
		command = "LADDER TITLE " + title
	}
	return templates.Question{Command: command, Reader: int(id), Page: rungOf(l, id)/linesToAPage + 1}
}

func (m *Meeting) ladderPage(q templates.Question) (templates.Note, error) {
	l, err := m.Tx.Ladder(q.Pool)
	return m.ladderNote(templates.NoteLadder, l, q), err
}

func (m *Meeting) ladder(w *words) (err error) {
	action := ladderAction(w)
	var q templates.Question
	if action == "" {
		q, err = m.question(w)
		if err != nil {
			return err
		}
	}
	bill, named := m.pool(w)
	var defender store.Member
	if action == "CHALLENGE" {
		defender, err = m.member(w)
		if err == nil && !named {
			w.take("AT", "IN")
			bill, named = m.pool(w)
		}
	}
	if !named && action != "JOIN" {
		if own, found := m.ownLadder(); found {
			bill = own
		}
	}
	about := m.about(bill.Rules)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	} else if about.Roles != nil && len(about.Roles) != 2 {
		return wrong("A ladder needs a game for two, and %s is for %d.", about.Title, len(about.Roles))
	}
	if action == "" {
		q.Pool = bill.Pool()
		return m.put(q, w)
	}
	l, err := m.Tx.Ladder(bill.Pool())
	switch rung := rungOf(l, m.from.ID); {
	case err != nil:
		return err
	case action == "JOIN" && rung >= 0:
		return wrong("You are on rung %d of that ladder already.", rung+1)
	case action == "JOIN":
		l.Rungs = append(l.Rungs, store.Rung{Member: m.from.ID})
		err = errors.Join(m.Tx.PutLadder(l), m.Tx.KeepTitle(bill))
	case rung < 0:
		return suggest("LADDER JOIN "+cmp.Or(bill.Title, about.Name), "You are not on the %s ladder.", cmp.Or(bill.Title, about.Title))
	case action == "LEAVE":
		return m.leaveLadder(l, m.from.ID)
	case action == "CHALLENGE":
		return m.climb(l, bill, defender)
	}
	m.answer(m.ladderNote(templates.NoteLadder, l, m.ownPage(l, m.from.ID)))
	return err
}

func (m *Meeting) climb(l store.Ladder, bill store.GameSpec, defender store.Member) error {
	own := rungOf(l, m.from.ID)
	theirs := rungOf(l, defender.ID)
	switch name := defender.PublicName(); {
	case theirs < 0:
		return wrong("%s is not on this ladder. CHALLENGE offers a game outside it.", name)
	case theirs >= own || theirs < own-reach:
		return wrong("You are on rung %d, and can challenge up to %d rungs above you. %s is on rung %d.", own+1, reach, name, theirs+1)
	case boutOf(l, m.from.ID) >= 0:
		return wrong("You are in a challenge on this ladder already, and must finish that first.")
	case boutOf(l, defender.ID) >= 0:
		return wrong("%s is in another challenge on this ladder.", name)
	case l.Rungs[own].Met == defender.ID && m.Now.Sub(l.Rungs[own].Ended) < rematchWait:
		return wrong("Your last challenge was with %s, so you must wait %s more, or meet someone else first.",
			name, spelling.Length(rematchWait-m.Now.Sub(l.Rungs[own].Ended)))
	}
	bill.Terms = m.ladderTerms()
	o := store.Offer{
		GameSpec: bill, Seats: 2, Sides: store.ByLot, Ladder: true,
		Takers: []store.Taker{{Member: m.from.ID}}, Invited: []store.MemberID{defender.ID},
	}
	err := m.publish(&o)
	l.Bouts = append(l.Bouts, store.Bout{Challenger: m.from.ID, Defender: defender.ID, Offer: o.Number})
	return errors.Join(err, m.Tx.PutLadder(l))
}

func (m *Meeting) beginBout(o store.Offer, game string) error {
	l, err := m.Tx.Ladder(o.Pool())
	for i, b := range l.Bouts {
		if b.Offer == o.Number {
			l.Bouts[i].Game = game
		}
	}
	return errors.Join(err, m.Tx.PutLadder(l))
}

// verdict is how a bout ended.
type verdict int

const (
	calledOff verdict = iota
	defended
	conceded
	ignored
)

func (m *Meeting) scoreBout(g *store.Game) error {
	l, err := m.Tx.Ladder(g.Pool())
	which := func(b store.Bout) bool { return b.Game == g.Name }
	i := slices.IndexFunc(l.Bouts, which)
	switch {
	case err != nil || i < 0:
		return err
	case g.Status.Result.Void:
		return m.endBout(g.Pool(), which, calledOff)
	case winner(g) == l.Bouts[i].Challenger:
		return m.endBout(g.Pool(), which, conceded)
	}
	return m.endBout(g.Pool(), which, defended)
}

// endBout frees its players. Unless it was defended or called off, the challenger takes the defender's rung, and those between move down.
func (m *Meeting) endBout(rules string, which func(store.Bout) bool, v verdict) error {
	l, err := m.Tx.Ladder(rules)
	i := slices.IndexFunc(l.Bouts, which)
	if err != nil || i < 0 {
		return err
	}
	b := l.Bouts[i]
	l.Bouts = slices.Delete(l.Bouts, i, i+1)
	from := rungOf(l, b.Challenger)
	to := rungOf(l, b.Defender)
	if v == calledOff || from < 0 || to < 0 {
		return m.Tx.PutLadder(l)
	}
	challenger := store.Rung{Member: b.Challenger, Met: b.Defender, Ended: m.Now.UTC()}
	defender := store.Rung{Member: b.Defender, Met: b.Challenger, Ended: m.Now.UTC()}
	if v == ignored {
		defender.Ignored = l.Rungs[to].Ignored + 1
	}
	l.Rungs[from], l.Rungs[to] = challenger, defender
	if v != defended && to < from {
		l.Rungs = slices.Insert(slices.Delete(l.Rungs, from, from+1), to, challenger)
	}
	title := m.title(rules)
	if defender.Ignored >= mostIgnored {
		l.Rungs = slices.DeleteFunc(l.Rungs, func(r store.Rung) bool { return r.Member == b.Defender })
		m.tell(templates.Note{Kind: templates.NoteLadderLeft, Name: title, Number: mostIgnored}, b.Defender)
	}
	for _, id := range []store.MemberID{b.Challenger, b.Defender} {
		if rungOf(l, id) >= 0 {
			note := m.ladderNote(templates.NoteLadderMoved, l, m.ownPage(l, id))
			note.Game = b.Game
			if b.Game != "" {
				note.Paging = nil // The game's last report does not show the ladder.
			}
			m.tell(note, id)
		}
	}
	return m.Tx.PutLadder(l)
}

// leaveLadder calls off any challenge that has not been accepted. A game goes on, for the ratings.
func (m *Meeting) leaveLadder(l store.Ladder, id store.MemberID) error {
	if i := boutOf(l, id); i >= 0 {
		o, err := m.Tx.Offer(l.Bouts[i].Offer)
		if err == nil {
			err = m.dropOffer(o, templates.Note{Kind: templates.NoteOfferWithdrawn, Who: m.name(id)})
		}
		// An offer that was accepted is no longer stored.
		if err != nil && !missing(err) {
			return fmt.Errorf("calling off a challenge on the ladder: %w", err)
		}
		l.Bouts = slices.Delete(l.Bouts, i, i+1)
	}
	l.Rungs = slices.DeleteFunc(l.Rungs, func(r store.Rung) bool { return r.Member == id })
	m.tell(templates.Note{Kind: templates.NoteLadderLeft, Name: m.title(l.Rules)}, id)
	return m.Tx.PutLadder(l)
}

func (m *Meeting) leaveLadders(id store.MemberID) error {
	ladders, err := m.Tx.Ladders()
	for _, l := range ladders {
		if rungOf(l, id) >= 0 {
			err = errors.Join(err, m.leaveLadder(l, id))
		}
	}
	return err
}
