package table

import (
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

// scripted dice give their faces in order, and shuffle nothing.
type scripted struct{ faces []int }

func (s *scripted) Roll(int) int {
	face := s.faces[0]
	s.faces = s.faces[1:]
	return face
}

func (s *scripted) Secret(label string) engine.Dice {
	if label == "cards" {
		return highest{s}
	}
	return s
}

func (*scripted) Pledge(string, []string) engine.Pledge { return engine.Pledge{} }
func (*scripted) Open(engine.Opening)                   {}

type highest struct{ *scripted }

func (highest) Roll(sides int) int { return sides }

var three = []engine.Role{"north", "south", "east"}

func openForThree(t testing.TB, box []byte) (engine.Game, engine.Setup) {
	t.Helper()
	setup := engine.Setup{Version: version, Roles: three, Scenario: box}
	game, err := Rules{}.Open(setup)
	if err != nil {
		t.Fatal(err)
	}
	return game, setup
}

func newMatch(t testing.TB, seed byte) *engine.Match {
	t.Helper()
	game, setup := openForThree(t, boxes["sampler"])
	m, _, err := engine.Begin(game, setup, engine.Digest{seed}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// testTable is the sampler under scripted dice.
type testTable struct {
	*state
	t *testing.T
}

func sampler(t *testing.T) testTable {
	game, _ := openForThree(t, boxes["sampler"])
	return testTable{game.Start().(*state), t}
}

func (s testTable) check(role engine.Role, letter string) engine.Reading {
	return s.View(role).Check(strings.Split(letter, "\n"))
}

// do plays a letter, which must use up its dice.
func (s testTable) do(role engine.Role, letter string, faces ...int) testTable {
	s.t.Helper()
	reading := s.check(role, letter)
	dice := &scripted{faces}
	if wrong := reading.With(engine.Wrong); wrong != nil || reading.Orders() == nil {
		s.t.Fatalf("%q is refused: %+v", letter, wrong)
	}
	if _, err := s.Play(role, reading.Orders(), dice); err != nil || len(dice.faces) > 0 {
		s.t.Fatalf("%q left the dice %v: %v", letter, dice.faces, err)
	}
	return s
}

func (s testTable) expire(faces ...int) {
	s.t.Helper()
	if _, err := s.Expire(&scripted{faces}); err != nil {
		s.t.Fatal(err)
	}
}
