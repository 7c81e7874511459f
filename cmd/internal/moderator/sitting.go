package moderator

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// sitting is one game taken up for one transaction. It gathers what each seat
// is to be told, so that one event makes one letter to each.
type sitting struct {
	*Moderator
	tx     *store.Tx
	game   store.Game
	about  engine.About
	loaded engine.Game
	match  *engine.Match

	letters map[engine.Role]*templates.Letter
	// changed is true once there is anything to store, and change is what the logbook is to be told of it.
	changed bool
	change  store.Change
	// founding is true if the game is new here, and unlogged if the logbook is not to hear.
	founding, unlogged bool
	// stepped is true once the game has started, moved on or ended.
	stepped bool
	// unproven is true if the letter being answered had no good key.
	unproven bool
}

func (m *Moderator) sit(tx *store.Tx, name string) (*sitting, error) {
	g, err := findGame(tx, name)
	if err != nil {
		return nil, err
	}
	rules, err := m.Rules.Find(g.Rules)
	if err != nil {
		return nil, err
	}
	game, err := m.open(tx, rules, g)
	if err != nil {
		return nil, err
	}
	state, err := game.Restore(g.State)
	if err != nil {
		return nil, err
	}
	return &sitting{Moderator: m, tx: tx, game: g, about: rules.About(), loaded: game, match: &engine.Match{State: state, Ledger: g.Ledger}}, nil
}

// sitAs takes up a game and finds one of its seats.
func (m *Moderator) sitAs(tx *store.Tx, ref store.SeatRef) (*sitting, *store.Seat, error) {
	s, err := m.sit(tx, ref.Game)
	if err != nil {
		return nil, nil, err
	}
	seat, err := findSeat(&s.game, ref.Role)
	return s, seat, err
}

// letter returns the one letter that a role will get.
func (s *sitting) letter(role engine.Role) *templates.Letter {
	if s.letters == nil {
		s.letters = map[engine.Role]*templates.Letter{}
	}
	if s.letters[role] == nil {
		s.letters[role] = &templates.Letter{Club: s.Club}
	}
	return s.letters[role]
}

func otherRoles(g store.Game, role engine.Role) []engine.Role {
	return slices.DeleteFunc(slices.Clone(g.Ledger.Roles), func(r engine.Role) bool { return r == role })
}

// apply journals an act. A public step or the end of the game is reported to all.
func (s *sitting) apply(act engine.Act) error {
	wasOver := s.match.State.Status().Over()
	entry, err := s.match.Apply(act)
	if err != nil {
		return err
	}
	if entry.Proof != nil || s.match.State.Status().Over() != wasOver {
		s.reportToAll(entry.Proof != nil)
	}
	s.changed, s.change.Acts = true, append(s.change.Acts, act)
	return s.tx.Append(s.game.Name, entry)
}

func (s *sitting) keepPress(press engine.Press) error {
	s.change.Press = append(s.change.Press, press)
	return s.tx.PutPress(s.game.Name, press)
}

func (s *sitting) reportToAll(news bool) {
	s.stepped, s.game.Deadline = true, s.due()
	for _, role := range s.match.Roles {
		letter := s.letter(role)
		letter.Report, letter.News, letter.Record = true, letter.News || news, s.match.State.Status().Over()
	}
}

func (s *sitting) due() time.Time { return s.Now().Add(s.game.Pace).UTC().Truncate(time.Minute) }

func (s *sitting) ref(role engine.Role) store.SeatRef {
	return store.SeatRef{Game: s.game.Name, Role: role}
}

// save stores the game, with new keys for seats at a new decision point and a
// job for each bot that it waits for.
func (s *sitting) save() (err error) {
	if !s.changed {
		return nil
	}
	state := s.match.State
	s.game.Ledger, s.game.Status = s.match.Ledger, state.Status()
	if s.game.Status.Over() || s.game.Hold != nil {
		s.game.Deadline = time.Time{}
	}
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		if decision := state.Decision(seat.Role); decision != seat.Decision || seat.Key == 0 {
			seat.Decision = decision
			err = errors.Join(err, s.issueKey(seat))
		}
		if seat.Bot() && s.game.Status.Awaits(seat.Role) && s.game.Hold == nil {
			err = errors.Join(err, s.tx.AddJob(s.ref(seat.Role)))
		}
	}
	if err != nil {
		return err
	}
	if s.game.State, err = state.Save(); err != nil {
		return err
	}
	if s.game.Changed = s.Now().UTC(); !s.unlogged {
		s.game.Revision++
		err = s.log()
	}
	return errors.Join(err, s.tx.PutGame(s.game))
}

// log tells the logbook all that it would take to do again what was just done.
func (s *sitting) log() error {
	g, change := s.game, s.change
	if s.founding {
		whole, err := s.record(s.tx, g)
		if err != nil {
			return err
		}
		change = store.Change{Record: whole.Bytes()}
	}
	change.Game, change.Name, change.Revision = g.ID(), g.Name, g.Revision
	change.Step, change.Head, change.Seats, change.Hold = g.Ledger.Proof.Step, g.Ledger.Head, g.Seats, g.Hold
	return s.tx.Log(store.Line{At: g.Changed, Change: &change})
}

// knownTo lists what a role may know of the game. It is all that templates get.
func (s *sitting) knownTo(role engine.Role) templates.Game {
	g := s.outline(s.game, role)
	g.Rules, g.Title, g.Draw = s.about.Name, s.about.Title, s.match.Draw
	g.View, g.Audit = s.match.State.View(role), s.match.Audit(role)
	return g
}

// outline is what can be said of a game without its rules.
func (m *Moderator) outline(game store.Game, role engine.Role) templates.Game {
	g := templates.Game{Name: game.Name, Title: game.Rules, Role: role, Status: game.Status, Deadline: game.Deadline.In(m.Zone)}
	if g.Others = otherRoles(game, role); game.Hold != nil {
		g.Hold, g.Status.WaitingFor = new(holdOf(game)), nil
	}
	for _, seat := range game.Seats {
		if seat.Role != role && seat.Bot() {
			g.Bots = append(g.Bots, seat.Role)
		}
	}
	return g
}

// worded is a seat's letter as text, with what its HTML will be made from.
type worded struct {
	templates.Page
	draft json.RawMessage
}

// write words a seat's letter. The game must have been saved.
func (s *sitting) write(role engine.Role) (worded, error) {
	letter := s.letter(role)
	letter.Game = s.knownTo(role)
	// The view's last news is of the step before a resumption, and its dice would not fit the proof.
	letter.News = letter.News && !s.match.Proof.Resumed()
	if letter.History != nil {
		teller, err := s.teller(s.match.Entries)
		if err == nil {
			err = recount(letter, teller)
		}
		if err != nil {
			return worded{}, err
		}
	}
	page, errPage := s.Pages.Write(*letter)
	draft, errDraft := json.Marshal(letter)
	return worded{page, draft}, errors.Join(errPage, errDraft)
}

// send goes only to the address on record, whoever asked.
func (s *sitting) send(seat store.Seat, w worded, thread []string) error {
	e := envelope{
		to: seat.Address, game: s.game.Name, rank: store.Reply, key: seatKey(s.game, seat), thread: thread,
		tags: []string{seal(s.game)}, draft: &store.Draft{Letter: w.draft, State: s.game.State, Entries: s.match.Entries},
	}
	if s.stepped {
		e.rank = store.Report
	} else if s.unproven {
		e.rank = store.Courtesy
	}
	return s.post(s.tx, e, w.Page)
}

// rise saves the game and queues every letter gathered.
func (s *sitting) rise() error {
	if err := s.save(); err != nil {
		return err
	}
	return s.sendGathered()
}

func (s *sitting) sendGathered() error {
	for _, seat := range s.game.Seats {
		if s.letters[seat.Role] == nil || seat.Address == "" || s.muted {
			continue
		}
		page, err := s.write(seat.Role)
		if err == nil {
			err = s.send(seat, page, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// answer saves the game, then queues the answer to a seat's letter ahead of
// anything gathered for the others.
func (s *sitting) answer(seat *store.Seat, thread []string) (worded, error) {
	if err := s.save(); err != nil {
		return worded{}, err
	}
	page, err := s.write(seat.Role)
	if err != nil {
		return page, err
	}
	delete(s.letters, seat.Role)
	return page, errors.Join(s.send(*seat, page, thread), s.sendGathered())
}
