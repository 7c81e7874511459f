package zuluwar

import (
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// script is dice given in advance, one digit each. A digit followed by * is
// rolled from then on.
type script struct {
	t     testing.TB
	faces string
}

func dice(t testing.TB, faces ...string) *script {
	return &script{t, strings.ReplaceAll(strings.Join(faces, ""), " ", "")}
}

func misses(n int) string { return strings.Repeat("1", n) }

func (s *script) Roll(int) int {
	if s.faces == "" {
		s.t.Fatal("more dice were rolled than scripted")
	}
	face := int(s.faces[0] - '0')
	if s.faces[1:] != "*" {
		s.faces = s.faces[1:]
	}
	return face
}

func (s *script) Secret(string) engine.Dice { return s }

func (s *script) finish() {
	s.t.Helper()
	if s.faces != "" && s.faces[1:] != "*" {
		s.t.Fatalf("scripted dice left over: %s", s.faces)
	}
}

// testGame is a game that a test arranges by hand.
type testGame struct {
	*state
	t testing.TB
}

func start(t testing.TB) testGame {
	t.Helper()
	sc, err := parseScenario(scenario1879)
	if err != nil {
		t.Fatal(err)
	}
	return testGame{newState(sc), t}
}

// empty is the 1879 map with no forces on it.
func empty(t testing.TB) testGame {
	f := start(t)
	for i := range f.Columns {
		f.Columns[i].Square = offMap
		f.Columns[i].Redoubt = 0
		f.Columns[i].Arrives = 99
		f.Columns[i].Entry = 44
	}
	clear(f.Zulus.Markers)
	clear(f.Zulus.Ibuthos)
	return f
}

func (f testGame) column(name string) *Column {
	return &f.Columns[slices.Index(f.sc.columnNames.All(), name)]
}

// british puts a column on the map, in the open and with no guns.
func (f testGame) british(name string, sq Square, strength int) *Column {
	c := f.column(name)
	*c = Column{Name: name, Square: sq, Strength: strength, Full: strength}
	return c
}

// impi puts a marker on the map with ibuthos of the strengths given, named in
// the scenario's order: abaQulusi, unXapho, uDhlambedhlu, inGobamakhosi...
func (f testGame) impi(name string, sq Square, strengths ...int) {
	marker := slices.Index(f.sc.impiNames.All(), name)
	f.Zulus.Markers[marker] = sq
	for _, strength := range strengths {
		f.Zulus.Ibuthos[slices.IndexFunc(f.Zulus.Ibuthos, func(r regiment) bool { return r.Strength == 0 })] = regiment{strength, marker}
	}
}

func (f testGame) marker(name string) Square {
	return f.Zulus.Markers[slices.Index(f.sc.impiNames.All(), name)]
}

// play gives a side the move, and plays orders split by "/" under scripted dice.
func (f testGame) play(side engine.Role, orders string, faces ...string) *Chronicle {
	f.t.Helper()
	f.ToMove = side
	if wrong := f.check(side, orders).With(engine.Wrong); wrong != nil {
		f.t.Fatalf("refused: %+v", wrong)
	}
	script := dice(f.t, faces...)
	if _, err := f.Play(side, strings.Split(orders, "/"), script); err != nil {
		f.t.Fatal(err)
	}
	script.finish()
	return f.Last
}

// set gives a side standing orders, split by "/".
func (f testGame) set(side engine.Role, orders string) {
	f.t.Helper()
	if outcome, err := f.Play(side, strings.Split(orders, "/"), dice(f.t)); err != nil || outcome.Step {
		f.t.Fatalf("%v: %+v", err, f.view(side).Check(strings.Split(orders, "/")))
	}
}

func (f testGame) check(side engine.Role, orders string) engine.Reading {
	f.ToMove = side
	return f.view(side).Check(strings.Split(orders, "/"))
}

// verdict is the last line's note, with "!" in front if it is wrong and its
// suggestion behind.
func (f testGame) verdict(side engine.Role, orders string) string {
	f.t.Helper()
	lines := f.check(side, orders).Lines
	for _, line := range lines[:len(lines)-1] {
		if line.Verdict == engine.Wrong {
			f.t.Fatalf("refused early: %+v", line)
		}
	}
	if last := lines[len(lines)-1]; last.Verdict == engine.Wrong {
		return "!" + last.Note + " => " + last.Suggestion + "$"
	}
	return lines[len(lines)-1].Note
}

// expect checks orders against their verdicts: in full if accepted, and by a
// part if the wanted verdict starts with "!".
func (f testGame) expect(side engine.Role, cases map[string]string) {
	f.t.Helper()
	for orders, want := range cases {
		got := f.verdict(side, orders)
		part, wrong := strings.CutPrefix(want, "!")
		if wrong && (!strings.HasPrefix(got, "!") || !strings.Contains(got, part)) || !wrong && got != want {
			f.t.Errorf("%s\n got %q\nwant %q", orders, got, want)
		}
	}
}

// charge sets up a battle in square 24 and deploys for its first segment.
func (f testGame) charge(faces ...string) (*battle, *script) {
	script := dice(f.t, faces...)
	b := &battle{Battle: Battle{Square: 24}, s: f.state, dice: script}
	b.deploy()
	return b, script
}
