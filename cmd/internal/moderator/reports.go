package moderator

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func gather[K comparable](letters *map[K]*templates.Letter, reader K) *templates.Letter {
	if *letters == nil {
		*letters = map[K]*templates.Letter{}
	}
	if (*letters)[reader] == nil {
		(*letters)[reader] = &templates.Letter{}
	}
	return (*letters)[reader]
}

// letter returns the one letter that a role will get.
func (s *sitting) letter(role engine.Role) *templates.Letter { return gather(&s.letters, role) }

func (s *sitting) watcher(id store.MemberID) *templates.Letter { return gather(&s.watching, id) }

func (s *sitting) Report(role engine.Role) { s.position(s.letter(role)) }

func (s *sitting) Show(id store.MemberID) { s.position(s.watcher(id)) }

func (s *sitting) position(letter *templates.Letter) {
	letter.Report = true
	letter.News = s.match.Proof.Step > 0
}

func (s *sitting) title() string { return cmp.Or(s.game.Title, s.about.Title) }

// knownTo lists what a role may know of the game. It is all that templates get.
func (s *sitting) knownTo(role engine.Role) templates.Game {
	g := outline(s.game, role)
	g.Rules = s.about.Name
	g.Title = s.title()
	g.View = s.match.State.View(role)
	g.Audit = s.match.Audit(role)
	if role != engine.Public && !g.Out {
		g.Draw = s.match.Draw
	}
	return g
}

// outline is what can be said of a game without its rules.
func outline(game store.Game, role engine.Role) templates.Game {
	g := templates.Game{Name: game.Name, Title: game.Rules, Role: role, Status: game.Status.KnownTo(role), Manners: club.ShownManners(game.Terms.Manners), Vacant: game.Vacant(), Halted: game.Clock.Halted && !game.Status.Over()}
	g.Out = game.Ledger.Out(role)
	if seat := game.Seat(role); g.Out && seat != nil {
		g.Offer = seat.Vacancy
	}
	g.Others = otherRoles(game, role)
	if game.Hold != nil {
		g.Hold = new(holdOf(game))
	}
	if g.Hold != nil || g.Halted {
		g.Status.WaitingFor = nil
	}
	for _, seat := range game.Seats {
		g.Leaving = g.Leaving || seat.Role == role && seat.Resigning
		if seat.Role != role && seat.Bot() && !game.Masked() {
			g.Bots = append(g.Bots, seat.Role)
		}
	}
	return g
}

func setTimes(g *templates.Game, t clock.Times, now time.Time) {
	g.Deadline = t.Deadline
	g.Resumes = t.Resumes
	g.Final = (time.Time{})
	if !now.Before(t.Deadline) {
		g.Final = t.Final
	}
}

// worded is a letter as text, with what its HTML will be made from.
type worded struct {
	templates.Page
	draft json.RawMessage
	// slip is the code of any that it asks its reader to confirm.
	slip string
	// letter is nil for an answer that is being sent again.
	letter *templates.Letter
	// unworded is true if the Page only stands in for one that has yet to be made from the draft.
	unworded bool
}

// word writes a letter for someone, in their own time zone.
func (m *Moderator) word(letter *templates.Letter, to addressee) (worded, error) {
	letter.Club = m.Club
	letter.In(clock.Zone(to.zone, m.Zone))
	page, errPage := m.Pages.Write(*letter)
	draft, errDraft := json.Marshal(letter)
	w := worded{Page: page, draft: draft, letter: letter}
	if letter.Confirming() {
		w.slip = letter.Notes[0].Name
	}
	return w, errors.Join(errPage, errDraft)
}

// write words a letter about the game, as a role knows it. The game must have been saved.
func (s *sitting) write(letter *templates.Letter, role engine.Role, to addressee) (worded, error) {
	letter.Game = s.knownTo(role)
	letter.Member = true
	setTimes(&letter.Game, s.times, s.Now())
	if !letter.Game.Final.IsZero() && s.game.Status.Sealed {
		letter.Game.Late = s.game.Status.Lacking()
	}
	// The view's last news is of an earlier step, and its dice would not fit the proof.
	letter.News = letter.News && !s.match.Proof.Resumed() && !s.match.TakenBack
	return s.wordForCrowd(letter, to)
}

func (s *sitting) draft(w worded) *store.Draft {
	return &store.Draft{Letter: w.draft, State: s.game.State, Entries: s.match.Entries, Serial: s.game.Clock.Serial}
}

// send goes only to the address on record, whoever asked.
func (s *sitting) send(seat store.Seat, member store.Member, w worded, thread []string) error {
	e := envelope{addressee: addresseeOf(s.tx, member), game: s.game.Name, rank: store.Reply, thread: thread, tags: []string{seal(s.game)}, draft: s.draft(w)}
	e.key = seatKey(s.game, seat)
	if s.stepped {
		e.rank = store.Report
	} else if s.unproven {
		e.rank = store.Courtesy
	}
	if s.summoned && slices.Contains(s.game.Clock.Unsent, seat.Role) {
		e.summons = &store.ClockTrigger{Role: seat.Role, Serial: s.game.Clock.Serial}
	}
	e.role = seat.Role
	if slices.Contains(s.rekeyed, seat.Role) {
		e.newKey = seat.Key
	}
	if debt := s.debts[seat.Role]; debt != 0 {
		e.rank = store.Report
		e.summons = &store.ClockTrigger{Role: seat.Role, Serial: s.game.Clock.Serial, Debt: debt}
	}
	if w.slip != "" {
		e.tags = append(e.tags, w.slip)
		w.Subject = w.Subject + " (ref " + w.slip + ")"
		e.summons = &store.ClockTrigger{Role: seat.Role, Slip: w.slip}
	}
	return s.post(s.tx, e, w)
}

// report sends a seat's gathered letter. Someone who has left the club gets only answers.
func (s *sitting) report(seat store.Seat, thread []string) (worded, error) {
	letter := s.letter(seat.Role)
	delete(s.letters, seat.Role)
	member, err := personIn(s.tx, seat)
	if err != nil || member.Address() == "" || thread == nil && member.Membership != store.Active {
		return worded{}, err
	}
	w, err := s.write(letter, seat.Role, addresseeOf(s.tx, member))
	if err != nil {
		return w, err
	}
	return w, s.send(seat, member, w, thread)
}

// show sends an observer's gathered letter, which has the public view and the club's key.
func (s *sitting) show(id store.MemberID, thread []string) error {
	letter := s.watcher(id)
	delete(s.watching, id)
	member, err := s.tx.Member(id)
	if err != nil || member.Membership != store.Active {
		return err
	}
	e := envelope{addressee: addresseeOf(s.tx, member), rank: store.Bulletin, thread: thread}
	w, err := s.write(letter, engine.Public, e.addressee)
	e.draft = s.draft(w)
	if err != nil {
		return err
	}
	return s.post(s.tx, e, w)
}

func (s *sitting) sendReports() (err error) {
	s.reporting = true
	defer func() { s.reporting = false }()
	for _, seat := range s.game.Seats {
		if s.letters[seat.Role] != nil && err == nil {
			_, err = s.report(seat, nil)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.watching)) {
		err = errors.Join(err, s.show(id, nil))
	}
	return err
}

// answer saves the session, then queues the answer to a seat's letter ahead of
// anything gathered for the others.
func (s *sitting) answer(seat *store.Seat, thread []string) (worded, error) {
	letter := s.letter(seat.Role)
	if err := s.settle(); err != nil {
		return worded{}, err
	}
	letter.Notes = slices.Concat(s.meeting.Answer, letter.Notes)
	page, err := s.report(*seat, thread)
	if err != nil {
		return page, err
	}
	return page, s.sendGathered()
}
