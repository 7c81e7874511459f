package lesson

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Sitting is a lesson's position, ready to be played from.
type Sitting struct {
	Lesson
	Game  engine.Game
	Match *engine.Match
}

// Sit sets up a lesson's position.
func (l Lesson) Sit(rules engine.Rules) (*Sitting, error) {
	about := rules.About()
	setup := engine.Setup{Rules: about.Name, Version: about.Version, Roles: about.Roles}
	if l.Roles != nil {
		setup.Roles = l.Roles
	}
	base := l.shared
	if base == nil && l.Scenario != "" {
		base = about.Variants[l.Scenario]
		if base == nil {
			return nil, fmt.Errorf("no scenario is called %s", l.Scenario)
		}
	}
	setup.Scenario = slices.Concat(base, []byte("\n"+l.Position))
	if l.Scenario+l.Position == "" {
		setup.Scenario = about.Scenario
	}
	if !slices.Contains(setup.Roles, l.Role) {
		return nil, fmt.Errorf("its role, %s, is not among %s", l.Role, engine.JoinRoles(setup.Roles))
	}
	if err := about.Admit(setup); err != nil {
		return nil, err
	}
	game, err := rules.Open(setup)
	if err != nil {
		return nil, fmt.Errorf("its position cannot be set up: %w", err)
	}
	// A lesson has nothing to hide, and one seed lets it speak of its own dice.
	match, _, err := engine.Begin(game, setup, sha256.Sum256([]byte("lesson")), time.Time{})
	if err != nil {
		return nil, err
	}
	s := &Sitting{Lesson: l, Game: game, Match: match}
	for _, move := range l.Before {
		if err := s.playBefore(move); err != nil {
			return nil, fmt.Errorf("playing %q before it: %w", move.Orders, err)
		}
	}
	return s, nil
}

func (s *Sitting) playBefore(move Move) error {
	if move.Role == "" {
		return s.takeStep()
	}
	orders := Lines(move.Orders)
	if wrong := s.Match.State.View(move.Role).Check(orders).With(engine.Wrong); wrong != nil {
		return errors.New(wrong[0].Note)
	}
	return s.give(move.Role, orders)
}

func (s *Sitting) give(role engine.Role, orders []string) error {
	_, err := s.Match.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: orders})
	return err
}

// takeStep plays a sealed one, in which whoever has given no orders has the default ones.
func (s *Sitting) takeStep() error {
	_, err := s.Match.Apply(engine.Act{Kind: engine.ActExpire})
	return err
}

// Play carries out some orders that the learner's view has accepted, and then the replies. It calls seen after each step.
// The facts after the learner's own step are as they are, and those after any later one start with "then".
func (s *Sitting) Play(orders []string, seen func() error) (Facts, error) {
	step := s.Match.Proof.Step
	sealed := s.Match.State.Status().Sealed
	if err := s.give(s.Role, orders); err != nil {
		return nil, err
	}
	if sealed {
		return s.playSealed(seen)
	}
	facts := factsOf(s.Match.State, "")
	if s.Match.Proof.Step == step {
		return append(facts, "turn not ended"), nil
	}
	if err := seen(); err != nil {
		return nil, err
	}
	replied, err := s.reply(facts)
	if err != nil || !replied {
		return facts, err
	}
	return append(facts, factsOf(s.Match.State, "then ")...), seen()
}

func (s *Sitting) playSealed(seen func() error) (Facts, error) {
	if _, err := s.reply(nil); err != nil {
		return nil, err
	}
	if err := s.takeStep(); err != nil {
		return nil, err
	}
	return factsOf(s.Match.State, ""), seen()
}

// reply has each other role make the first of its replies that fits the facts, and that the rules allow.
func (s *Sitting) reply(facts Facts) (replied bool, err error) {
	done := map[engine.Role]bool{}
	for _, move := range s.Replies {
		orders, fits := move.ordersFor(facts)
		if !fits || done[move.Role] || s.Match.State.Status().Over() || s.Match.Out(move.Role) {
			continue
		}
		reading := s.Match.State.View(move.Role).Check(orders)
		if reading.OutOfTurn || reading.With(engine.Wrong) != nil {
			continue
		}
		done[move.Role] = true
		if err := s.give(move.Role, orders); err != nil {
			return false, fmt.Errorf("playing the reply %q: %w", move.Orders, err)
		}
	}
	return len(done) > 0, nil
}

func (m Move) ordersFor(facts Facts) (orders []string, fits bool) {
	if m.When == "" {
		return Lines(m.Orders), true
	}
	when := whole(m.When)
	i := slices.IndexFunc(facts, when.MatchString)
	if i < 0 {
		return nil, false
	}
	return Lines(when.ReplaceAllString(facts[i], m.Orders)), true
}
