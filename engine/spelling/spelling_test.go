package spelling

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for line, want := range map[string]string{
		"MOVE\tGlyn  23,24.":          "MOVE Glyn 23 24",
		"- move Glyn 22->23 → 24":     "move Glyn 22 23 24",
		"2. MOVE Rorke’s Drift 23":    "MOVE Rorke’s Drift 23",
		"(2) PASS # nothing to do 23": "PASS",
		"# MOVE Glyn 23":              "",
		"23 24":                       "23 24",
		"3 cheers":                    "3 cheers",
		"' ... '":                     "",
	} {
		if got := strings.Join(Words(line), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	var n Names
	n.Add("Pearson")
	n.Add("Pulleine", "Pulliene")
	n.Add("Pea")
	for typed, want := range map[string][]int{
		"PEAR": {0}, "pull": {1}, "pulliene": {1}, "pea": {2}, "p": {0, 1, 2}, "": nil, "Wood": nil,
	} {
		if got := n.Match(typed); !slices.Equal(got, want) {
			t.Errorf("Match(%q) = %v, want %v", typed, got, want)
		}
	}
	for typed, want := range map[string]string{"Peasron": "Pearson", "Puliene": "Pulleine", "Glyn": ""} {
		if got, _ := n.Nearest(typed); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestMisspeltSparesASignOff(t *testing.T) {
	for _, c := range []struct {
		word       string
		last, want bool
	}{
		{"Chuck", true, false}, {"Chuck", false, true}, {"CHUCK", true, true}, {"chack", true, true},
		{"Chekc", true, true}, {"Chek", true, true}, {"Anne", false, false},
	} {
		if _, got := Misspelt(c.word, []string{"CHECK"}, c.last); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
