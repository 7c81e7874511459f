package diplomacy

import "testing"

func TestTheBoardIsWhole(t *testing.T) {
	var centres, homes, waters, inland int
	for _, p := range Provinces() {
		switch {
		case p.Sea():
			waters++
		case !p.Place().admits(Fleet) && p.Coasts() == nil:
			inland++
		}
		if p.Centre() {
			centres++
		}
		if p.Home() != 0 {
			homes++
		}
	}
	if centres != 34 || homes != 22 || waters != 19 || inland != 14 {
		t.Errorf("%d centres, %d homes, %d seas and %d inland provinces", centres, homes, waters, inland)
	}
	for p := Place(1); p <= places; p++ {
		for _, kind := range []Kind{Army, Fleet} {
			for _, next := range p.Neighbours(kind) {
				if !board[next].moves[kind].has(p) {
					t.Errorf("%s can move from %s to %s, and not back", withArticle(kind), p, next)
				}
			}
		}
	}
}

func TestPhasesAreReadAsPlayersWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"S1901M": "Spring 1901 moves", "f1901r": "Fall 1901 retreats", "F1901B": "Winter 1901 adjustments", "W1901A": "Winter 1901 adjustments",
		"Fall 1902 Movement": "Fall 1902 moves", "Autumn 1902": "Fall 1902 moves", "Fall 1902 Builds": "Winter 1902 adjustments",
		"Winter 1903": "Winter 1903 adjustments", "Summer 1904": "Spring 1904 retreats", "S'05": "Spring 1905 moves", "Spring, 1901, Retreat": "Spring 1901 retreats",
		"S1901B": "", "W1901M": "", "S1900M": "", "Fall": "", "": "",
	} {
		if got, err := readPhase(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: %v, %v; want %q", text, got, err, want)
		}
	}
}
