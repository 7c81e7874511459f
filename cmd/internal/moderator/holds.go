package moderator

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// seal goes in the Message-ID of each letter to a seat. It says where the game
// stood, in a way that no player can forge.
func seal(g store.Game) string {
	return sealOf(g, strconv.Itoa(g.Ledger.Proof.Step), g.Ledger.Mark.String()[:8])
}

func sealOf(g store.Game, step, mark string) string {
	return "s" + step + "x" + mark + g.Secret.Sign("seal " + step + " " + mark).String()[:10]
}

var sealPattern = regexp.MustCompile(`\bs(\d{1,9})x([0-9a-f]{8})[0-9a-f]{10}\b`)

// holdIfOvertaken stops a game if a letter answers one of ours from a history that
// the database does not have. To play on would roll again what was rolled before.
func (s *sitting) holdIfOvertaken(in *incoming, seat store.Seat, key int) error {
	if s.game.Hold != nil || key < seat.Floor {
		return nil
	}
	var hold store.Hold
	if key > seat.Key {
		hold.Cause = store.Behind
	}
	m := sealPattern.FindStringSubmatch(in.AnsweredID())
	if m != nil && m[0] == sealOf(s.game, m[1], m[2]) {
		step, _ := strconv.Atoi(m[1]) // The pattern allows only digits.
		switch {
		case step > s.match.Proof.Step:
			hold = store.Hold{Cause: store.Behind, Reached: step}
		case step == s.match.Proof.Step && m[0] != seal(s.game):
			hold = store.Hold{Cause: store.Astray, Reached: step}
		}
	}
	if hold.Cause == "" {
		return nil
	}
	s.hold(hold)
	master, _, err := s.meeting.Referee(s.game)
	return errors.Join(err, s.tellMaster(s.tx, master.Address(), templates.Letter{Stopped: []templates.Stopped{stopped(s.game)}}))
}

// hold stops the game, and gathers a letter to say so for each seat.
func (s *sitting) hold(hold store.Hold) {
	hold.Since = s.Now().UTC()
	// The logbook is not told of a failed restore, so that the restore can be tried again.
	s.game.Hold = &hold
	s.changed = true
	s.stepped = true
	s.unlogged = hold.Cause != store.Moved
	for _, role := range s.match.Roles {
		s.letter(role).Report = hold.Cause != store.Moved
	}
	s.Log.Warn("a game is on hold", "game", s.game.Name, "cause", hold.Cause, "step", s.match.Proof.Step, "had_reached", hold.Reached)
}

func holdOf(g store.Game) templates.Hold {
	return templates.Hold{
		Cause: string(g.Hold.Cause), Step: g.Ledger.Proof.Step, Reached: g.Hold.Reached, Address: g.Hold.Address, Awaited: g.Status.WaitingFor,
	}
}

func stopped(g store.Game) templates.Stopped { return templates.Stopped{Name: g.Name, Hold: holdOf(g)} }

// Resume lets a held game go on from where it stands. Its players may have seen
// later keys, or the seed itself, so it takes a new seed and new reply keys.
func (m *Moderator) Resume(name string) (summary Summary, err error) {
	err = m.update(func(tx *store.Tx) error {
		s, err := m.sit(tx, name)
		if err != nil {
			return err
		}
		if s.game.Hold == nil {
			return fmt.Errorf("the game %s is not on hold", s.game.Name)
		}
		if err := s.Release(); err != nil {
			return err
		}
		if err := s.meeting.ResumedByHost(s); err != nil {
			return err
		}
		if err := s.adjourn(); err != nil {
			return err
		}
		summary, err = m.summarise(tx, s.game)
		return err
	})
	return summary, err
}

func (s *sitting) Release() error {
	if s.muted {
		return errUnrepeatable
	}
	s.game.Hold = nil
	s.changed = true
	if s.game.Status.Over() {
		return nil
	}
	act := engine.Act{Kind: engine.ActResume, At: s.Now()}
	if _, err := io.ReadFull(s.Entropy, act.Seed[:]); err != nil {
		return fmt.Errorf("choosing a seed: %w", err)
	}
	err := s.Apply(act)
	for i := range s.game.Seats {
		seat := &s.game.Seats[i]
		err = errors.Join(err, s.issueKeysUpTo(seat, seat.Key+keysAhead+1), s.tx.ForgetAnswer(s.ref(seat.Role)))
		seat.Floor = seat.Key
	}
	return err
}
