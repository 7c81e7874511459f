package zuluwar

import (
	"fmt"
	"strings"
	"testing"
)

func TestEmbeddedScenarioHasThePrintedTotals(t *testing.T) {
	f := start(t)
	british := 0
	for _, c := range f.Columns {
		british += c.Strength
	}
	same(t, "British", british, 64)
	same(t, "Zulu by square", []int{f.Zulus.strength(0), f.Zulus.strength(1), f.Zulus.strength(2)}, []int{350, 40, 50})
	same(t, "ibuthos by square", []int{len(f.Zulus.under(0)), len(f.Zulus.under(1)), len(f.Zulus.under(2))}, []int{16, 2, 1})
	same(t, "markers", f.Zulus.Markers, []Square{12, 33, 3, 0, 0, 0})
}

func TestScenarioMistakesAreNamedByLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"turns = 15", "turns = 0", "turns must be from 1 to 99, not 0"},
		{"turns = 15", `turns = "many"`, "must be a whole number, not this string"},
		{"turns = 15", "turns = 1.5", "must be a whole number, not this float"},
		{"turns = 15", "turns = 15 15", "expected"},
		{"impi_markers = 6", "impi_markers = 5", "[impis] names 6"},
		{"columns = 7", "colums = 7", `"colums" is not a setting here; did you mean columns?`},
		{"drifts = [22, 38, 39]", "drifts = 22", "must be a list in square brackets"},
		{"drifts = [22, 38, 39]", "drifts = [22, 24]", "square 24 has a drift but no river"},
		{"drifts = [22, 38, 39]", "drifts = [22,\n38,\n 50]", "map.drifts has square 50"},
		{`"Hlobane" = 3`, `"Hlobane" = 1`, "already named Utrecht"},
		{`"Ulundi" = 12`, `"Ulundi" = 120`, "map.places.Ulundi has square 120"},
		{`capital = "Ulundi"`, `capital = "Durban"`, `"Durban" is not listed`},
		{`capital = "Ulundi"`, `capital = 12`, "must be text in quotation marks"},
		{`"Middle Drift" = 5 }`, `"Top Drift" = 5 }`, `"Top Drift" is not listed`},
		{"surprise = [4, 3,", "surprise = [", "has 13 numbers"},
		{"surprise = [4, 3,", "surprise = [7, 3,", "turn_track.surprise must be from 0 to 6, not 7"},
		{"rifle_line = 5", "rifle_line = 9", "from 1 to 6"},
		{"square = 39, strength = 11", "square = 93, strength = 11", "british.Pearson.square has square 93"},
		{"square = 39, strength = 11", "square = 39, strength = -1", "from 1 to 999"},
		{"square = 39, strength = 11", "square = 39", "british.Pearson.strength is missing"},
		{"square = 39, strength = 11", "square = 39, strenqth = 11", "did you mean strength?"},
		{"Durnford = { square = 38, strength = 2 }", "Durnford = 2", "must be a table"},
		{"Durnford = {", "WOOD = {", "cannot be told apart from Wood"},
		{"Durnford = {", "Wood = {", "already defined"},
		{"Durnford = {", `"<b>" = {`, "cannot be a name"},
		{"Durnford = {", "Pass = {", "orders use the word"},
		{"arrives = 3,", "arrives = 3, redoubt = 1,", "cannot start in a redoubt"},
		{"abaQulusi = { square = 3", "abaQulusi = { square = 4", "puts no marker"},
		{"Somopho = {}", "Somopho = { square = 0 }", "has square 0"},
		{"Somopho = {}", "Somopho = { square = 39 }", "Somopho is a dummy, so it cannot start with a column"},
		{`"Middle Drift" = 5 }`, `"Middle Drift" = 5, "ULUNDI" = 9 }`, `"ULUNDI" is given points twice`},
	} {
		before, after, found := strings.Cut(string(scenario1879), c.old)
		if !found {
			t.Fatalf("no %q in the scenario", c.old)
		}
		line := fmt.Sprintf("line %d: ", 1+strings.Count(before+c.new, "\n"))
		_, err := parseScenario([]byte(before + c.new + after))
		if err == nil || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want %s%s", c.new, err, line, c.want)
		}
	}
}

func TestScenarioPlacesMatchInAnyCase(t *testing.T) {
	sc, err := parseScenario([]byte(strings.Replace(string(scenario1879), `capital = "Ulundi"`, `capital = "ESHOWE"`, 1)))
	if err != nil || sc.Capital != 33 {
		t.Errorf("got %+v, %v", sc, err)
	}
}

func TestScenarioWithAnyLineMissingLoadsOrSaysWhy(t *testing.T) {
	lines := strings.SplitAfter(string(scenario1879), "\n")
	for i := range lines {
		for _, text := range []string{strings.Join(lines[:i], ""), strings.Join(lines[:i], "") + strings.Join(lines[i+1:], "")} {
			sc, err := parseScenario([]byte(text))
			if err == nil {
				same(t, "a turn can be ordered", len(newState(sc).view(Zulu).Samples()) > 0, true)
			} else if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("without line %d: %v", i+1, err)
			}
		}
	}
}

func TestTheBalancedScenarioMovesOnlyTheBorder(t *testing.T) {
	settings := func(scenario []byte) (lines []string) {
		for line := range strings.Lines(string(scenario)) {
			line, _, _ = strings.Cut(line, "#")
			line = strings.TrimSpace(line)
			if line != "" && !strings.HasPrefix(line, "name =") && !strings.HasPrefix(line, "natal =") {
				lines = append(lines, line)
			}
		}
		return lines
	}
	same(t, "everything else", settings(scenarioBalanced), settings(scenario1879))
	sc, err := parseScenario(scenarioBalanced)
	if err != nil || sc.Board.At(22).Natal || !sc.Board.At(44).Natal {
		t.Errorf("the border has not moved: %v", err)
	}
}
