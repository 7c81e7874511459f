package diplomacy

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// publicCase is a line of the public test data.
type publicCase struct {
	ID   string
	Want json.RawMessage
	positionFile
	line []byte
}

func publicCases(t testing.TB, file string) (cases []publicCase) {
	t.Helper()
	text, err := os.ReadFile("../../../shared/diplomacy/" + file)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the public Diplomacy cases are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		c := publicCase{line: line}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestThePublicCases(t *testing.T) {
	for file, count := range map[string]int{"datc.jsonl": 188, "games.jsonl": 1512} {
		cases := publicCases(t, file)
		if len(cases) < count {
			t.Errorf("%s has %d cases, want %d", file, len(cases), count)
		}
		for _, c := range cases {
			text, err := Adjudicate(c.line)
			var got, want phaseReply
			_, _ = json.Unmarshal(text, &got), json.Unmarshal(c.Want, &want)
			if err != nil || want.Units == nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %v\n got %s\nwant %s", c.ID, err, text, c.Want)
			}
		}
	}
}

func (c publicCase) played(t testing.TB) position {
	t.Helper()
	stage, pos, orders, err := readRequest(c.line)
	if err != nil {
		t.Fatal(err)
	}
	pos.play(stage, orders)
	return pos
}

// Each line's retreats and centres follow from the line before.
func TestRetreatsAndCapturesInThePublicCases(t *testing.T) {
	cases := slices.Concat(publicCases(t, "datc.jsonl"), publicCases(t, "games.jsonl"))
	retreats := 0
	captures := 0
	byUnit := func(pos position) map[Unit][]Place {
		all := map[Unit][]Place{}
		for _, r := range pos.retreats {
			all[r.Unit] = slices.Sorted(slices.Values(r.To))
		}
		return all
	}
	for i, c := range cases[1:] {
		phase, want := c.read(keepFirst(new(error)))
		before, _ := readPhase(cases[i].Phase)
		got := cases[i].played(t)
		game, _, _ := strings.Cut(c.ID, ".")
		switch {
		case phase.Stage() == Retreats:
			retreats++
			if !maps.EqualFunc(byUnit(got), byUnit(want), slices.Equal) {
				t.Errorf("%s: retreats %v, want %v", c.ID, got.retreats, want.retreats)
			}
		case game != "6" && strings.HasPrefix(cases[i].ID, game+".") && before.Season() == "Fall" && phase-before <= 3 && got.units == want.units:
			captures += len(got.capture())
			if got.owners != want.owners {
				t.Errorf("%s: owners %v, want %v", c.ID, got.owners, want.owners)
			}
		}
	}
	if retreats < 477 || captures < 1000 {
		t.Errorf("only %d retreat phases and %d captures were compared", retreats, captures)
	}
}

// Each op is one phase: a copy of the position, every order's result, the new position and its retreats.
func BenchmarkMovementPhase(b *testing.B) {
	type phase struct {
		pos    position
		orders []Order
	}
	var phases []phase
	for _, c := range publicCases(b, "games.jsonl") {
		if stage, pos, orders, err := readRequest(c.line); err == nil && stage == Moves {
			phases = append(phases, phase{pos, orders})
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := &phases[i%len(phases)]
		pos := p.pos
		pos.move(p.orders)
	}
}

func TestAValueOfTheWrongTypeIsNamedByItsOwnField(t *testing.T) {
	if _, err := Adjudicate([]byte(`{"phase":1}`)); err == nil || err.Error() != "phase cannot hold this number" {
		t.Errorf("got %v", err)
	}
}
