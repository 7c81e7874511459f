package table

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func TestMistakesInABoxAreNamedByLine(t *testing.T) {
	const chart = "[tables.crt]\ndice = 'd6'\ncolumns = ['a', 'b']\n[tables.crt.rows]\n"
	for text, want := range map[string]string{
		"titel = 'x'":                     `line 1: "titel" is not a setting here; did you mean title?`,
		"\ntitle = '<b>'":                 "line 2: a title has",
		"[decks]\nkarma = 'Ambush'":       "line 2: this value must be a list",
		"[decks]\nk = ['a']\nnotes = 'x'": "line 3: notes must stand above", "[counters]\ntitle = 'x'": "line 2: title must stand above",
		"[decks]\nkarma = []":                        "line 2: karma is empty",
		"[decks]\nk = [\n'a',\n'b, c']":              "line 4: the name of a card cannot hold",
		"[decks]\nk = ['2001 x a']":                  "line 2: there must be at least one",
		"[decks]\n'two words' = ['a']":               "line 2: \"two words\" cannot name",
		"[decks]\nk = ['a']\n[cups]\nK = ['a']":      "line 4: there is another deck or cup",
		"[decks]\nk = ['a'\nj = ['b']":               "line 3: ",
		"[tables.crt]\nrows.1 = ['x']":               "line 1: tables.crt.dice is missing",
		"[tables.crt]\ndice = 'six'\nrows.1 = ['x']": "line 2: dice are written as",
		chart:                                    "line 4: the table crt has no rows",
		chart + "1 = ['x']":                      "line 5: the row 1 has 1 results, and needs 2",
		chart + "one = ['x', 'y']":               "line 5: a row is a number",
		chart + "1 = ['x', '']":                  "line 5: a result is one line",
		chart + "1 = ['x', 'y']\n3 = ['x', 'y']": "line 6: there is no row for 2",
		chart + "'1-3' = ['x', 'y']\n'3+' = ['x', 'y']": "line 6: the row 3+ overlaps the row 1-3",
		"places = ['A1',\n'C3..A1']":                    "line 2: \"C3..A1\" is not a place",
		"[counters]\nHood = ''\nHOOD = ''":              "line 3: there is another counter",
		"[fakes]\npairs = 0\nopponent_chooses.x = 1":    "line 2: fakes.pairs must be from 1 to 50",
		"[fakes]\npairs = 6\nopponent_chooses.x = 7":    "line 3: fakes.opponent_chooses.x must be from 0 to 6",
		"[fakes]\npairs = 6":                            "line 1: fakes.opponent_chooses is missing",
		strings.Repeat("#\n", 40_000):                   "line 1: a box has up to 64 KB",
	} {
		if _, _, err := readBox([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.80q: want %q, got %v", text, want, err)
		}
	}
}

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	game, _ := openForThree(t, []byte("decks.d = ['Me\u0302le\u0301e']\ncounters.'Be\u0301arn' = ''"))
	testTable{game.Start().(*state), t}.do("north", "DRAW d\nHIDE Béarn AT A1\nSEAL de\u0301fi: x").do("north", "PLAY MÊLÉE\nREVEAL défi")
}

func TestARowAndColumnTableHasNoGapsBetweenItsTens(t *testing.T) {
	box, _, err := readBox([]byte("tables.t = { dice = 'd66', rows = { '11-26' = ['low'], '31-66' = ['high'] } }"))
	if err != nil {
		t.Fatal(err)
	}
	if cell := box.Charts[0].lookUp(31, ""); cell != "high" {
		t.Errorf("31 gives %s", cell)
	}
}

func TestEveryBoxThatIsShippedOrShownCanBeRetitled(t *testing.T) {
	guide, _ := os.ReadFile("../../docs/games/table/boxes.md")
	all := map[string][]byte{"guide": regexp.MustCompile("(?s)```toml\n(.*?)```").FindSubmatch(guide)[1], "empty": nil}
	for name, text := range boxes {
		all[name] = text
		if !strings.Contains(string(guide), "`"+name+"`") {
			t.Errorf("the guide does not list %s", name)
		}
	}
	for name, text := range all {
		text, title, err := withTitle(text, " D-Day  '77")
		if err != nil || title != "D-Day '77" || (Rules{}).About().BoxTitle(text) != title {
			t.Errorf("%s is called %q: %v", name, title, err)
		}
	}
	if _, _, err := withTitle(nil, "x\"\n[decks]"); err == nil {
		t.Error("a title could add to its box")
	}
}

func TestATableHasFromTwoToFiftySeats(t *testing.T) {
	for n, ok := range map[int]bool{1: false, 2: true, 50: true, 51: false} {
		setup := engine.Setup{Version: 1}
		for i := range n {
			setup.Roles = append(setup.Roles, engine.Role(strings.Repeat("x", i+1)))
		}
		if _, err := (Rules{}).Open(setup); (err == nil) != ok {
			t.Errorf("%d seats: %v", n, err)
		}
	}
}
