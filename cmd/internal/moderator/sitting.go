package moderator

import (
	"errors"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// sitting is one game taken up in a session. Its exported methods make it a club.Game.
type sitting struct {
	*session
	game   store.Game
	about  engine.About
	loaded engine.Game
	match  *engine.Match
	// listed are the seats as the store's index has them, and times those of the clock once it is saved.
	listed []store.Seat
	times  clock.Times

	// letters and watching gather what each seat and each observer is to be told.
	letters  map[engine.Role]*templates.Letter
	watching map[store.MemberID]*templates.Letter

	// reporting is true while those are being queued, and placeholder is the text of any that is left unworded.
	reporting   bool
	placeholder *templates.Page

	// changed is true once there is anything to store, and change is what the logbook is to be told of it.
	changed bool
	change  store.Change
	// tended is true if the clock may have changed, which a restore need not know.
	tended bool
	// founding is true if the game is new here, and unlogged if the logbook is not to hear.
	founding, unlogged bool
	// stepped is true once the game has started, moved on or ended, and ended until its result has been scored.
	stepped, ended bool
	// summoned is true if the clock is to wait for these letters to go.
	summoned bool
	// debts numbers the other letters that the clock is to wait for, and rekeyed has the seats that have a new key.
	debts   map[engine.Role]int
	rekeyed []engine.Role
}

func listed(g store.Game) []store.Seat {
	if g.Status.Over() {
		return nil
	}
	return slices.Clone(g.Seats)
}

func otherRoles(g store.Game, role engine.Role) []engine.Role {
	return slices.DeleteFunc(slices.Clone(g.Ledger.Roles), func(r engine.Role) bool { return r == role })
}

// seatsOf lists a member's seats, with any that is awaited first.
func (s *sitting) seatsOf(id store.MemberID) (seats []store.Seat) {
	for _, role := range slices.Concat(s.game.Status.WaitingFor, s.game.Ledger.Roles) {
		if seat := s.game.Seat(role); id != 0 && seat.Member == id {
			seats = append(seats, *seat)
		}
	}
	return seats
}

func (s *sitting) ref(role engine.Role) store.SeatRef {
	return store.SeatRef{Game: s.game.Name, Role: role}
}

func (s *sitting) Stored() *store.Game { return &s.game }

func (s *sitting) CanReturn(role engine.Role) bool { return s.match.CanReturn(role) }

func (s *sitting) Amend() { s.changed = true }

func (s *sitting) Summon() {
	s.summoned = true
	s.stepped = true
	s.tended = true
	for _, role := range s.game.Status.WaitingFor {
		s.letter(role)
	}
}

// revision is the version of the rules that new acts are played by, or 0 if that is the one which the game began with.
func (s *sitting) revision() int {
	if _, revisable := s.match.State.(engine.Revisable); revisable && s.about.Version > s.game.Version {
		return s.about.Version
	}
	return 0
}

// Apply journals a new act, under the newest version of the rules that the game can take.
func (s *sitting) Apply(act engine.Act) error {
	act.Version = s.revision()
	before := s.match.Proof.Step
	if err := s.apply(act); err != nil {
		return err
	}
	// A bot's step follows its opponent's at once, so it must not cut a delay short.
	byBot := act.Kind == engine.ActOrders && s.game.Seat(act.Role).Bot()
	if s.match.Proof.Step != before && !byBot || s.ended {
		return s.DeliverPress()
	}
	return nil
}

// apply journals an act as it is. A public step or the end of the game is reported to all.
func (s *sitting) apply(act engine.Act) (err error) {
	if act.Kind == engine.ActTakeBack {
		act.Earlier, err = s.rewind()
		if err != nil {
			return err
		}
	}
	before := s.game.Status
	entry, err := s.match.Apply(act)
	if err != nil {
		return err
	}
	s.game.Ledger, s.game.Status = s.match.Ledger, s.match.State.Status()
	called := s.game.Status.Call != before.Call
	s.ended = s.ended || s.game.Status.Over() != before.Over()
	switch {
	case act.Kind == engine.ActOrders && entry.Proof != nil && before.Call > 0 && !called && !s.ended:
		// A free act gives nobody more time.
		s.stepped = true
		s.tellAll(true)
	case entry.Proof != nil || s.ended || called:
		s.reportToAll(entry.Proof != nil)
	}
	s.changed = true
	s.change.Acts = append(s.change.Acts, act)
	return errors.Join(s.meeting.WithdrawSeats(s), s.journal(entry))
}

// listeners are those of some roles who still want the game's letters.
func (s *sitting) listeners(roles []engine.Role) []engine.Role {
	return slices.DeleteFunc(slices.Clone(roles), func(role engine.Role) bool { return s.game.Seat(role).Quiet })
}

func (s *sitting) keepPress(press engine.Press) error {
	s.change.Press = append(s.change.Press, press)
	// A restore brings an imported game's files after the press that lists them.
	if _, err := s.tx.Press(s.game.Name, press.Digest()); errors.Is(err, store.ErrNotFound) {
		s.game.FileBytes += sizeOf(press.Files)
	} else if err != nil {
		return err
	}
	return s.tx.PutPress(s.game.Name, press)
}

// reportToAll also starts the clock afresh.
func (s *sitting) reportToAll(news bool) {
	clock.Restart(&s.game, s.Now())
	s.Summon()
	s.tellAll(news)
}

func (s *sitting) tellAll(news bool) {
	var letters []*templates.Letter
	// Bots that are left to themselves play faster than anyone could read.
	unattended := !slices.ContainsFunc(s.game.Seats, func(seat store.Seat) bool { return !seat.Bot() && !s.match.Out(seat.Role) })
	over := s.game.Status.Over()
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		// A take-back can bring a player back.
		seat.StandIn, seat.Quiet = false, seat.Quiet && s.match.Out(seat.Role)
		if !seat.Quiet || over {
			letters = append(letters, s.letter(seat.Role))
		}
		seat.Quiet = seat.Quiet || unattended && !seat.Bot() && !over
	}
	for _, id := range s.game.Watchers {
		if !unattended || over {
			letters = append(letters, s.watcher(id))
		}
	}
	for _, letter := range letters {
		letter.Report = true
		letter.News = letter.News || news
		letter.Record = over
	}
}

// followUp does what follows from all that the session did to the game.
func (s *sitting) followUp() error {
	if err := s.journalGreyPress(); err != nil {
		return err
	}
	if (s.changed || s.tended) && !s.unlogged {
		if err := s.meeting.OfferEmptySeats(s); err != nil {
			return err
		}
	}
	if !s.ended {
		return nil
	}
	s.ended = false
	if !s.unlogged {
		if err := s.meeting.Finished(&s.game, s.loaded.Start().Status().Eliminated); err != nil {
			return err
		}
	}
	if s.game.Status.Over() {
		return s.shelve()
	}
	return nil
}

// save stores the game, with new keys for seats at a new decision point, a job
// for each bot that it waits for, and an alarm for its clock.
func (s *sitting) save() (err error) {
	if !s.changed && !s.tended {
		s.times, err = clock.Of(s.tx, s.game, s.Now())
		return err
	}
	if err := errors.Join(s.readySeats(), s.tx.Relist(s.game.Name, s.listed, listed(s.game))); err != nil {
		return err
	}
	s.listed = listed(s.game)
	if s.changed {
		s.game.State, err = s.match.State.Save()
		if err != nil {
			return err
		}
		s.game.Changed = s.Now().UTC()
		if !s.unlogged {
			err = s.log()
		}
	}
	var errClock error
	s.times, errClock = clock.Schedule(s.tx, s.game, s.Now())
	return errors.Join(err, errClock, s.tx.PutGame(s.game))
}

func (s *sitting) readySeats() (err error) {
	c := &s.game.Clock
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		if decision := s.match.State.Decision(seat.Role); decision != seat.Decision || seat.Key == 0 {
			seat.Decision = decision
			err = errors.Join(err, s.issueKey(seat))
		}
		if !s.game.Status.Awaits(seat.Role) || s.game.Hold != nil {
			continue
		}
		if !slices.Contains(c.Roles, seat.Role) {
			c.Roles = append(c.Roles, seat.Role)
		}
		if botsTurn(s.game, *seat) {
			err = errors.Join(err, s.tx.AddJob(s.ref(seat.Role)))
		}
		if s.summoned && !s.muted && !slices.Contains(c.Unsent, seat.Role) {
			member, errMember := personIn(s.tx, *seat)
			err = errors.Join(err, errMember)
			if member.Membership == store.Active {
				c.Unsent = append(c.Unsent, seat.Role)
			}
		}
	}
	return err
}
