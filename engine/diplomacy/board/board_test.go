package board

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf16"
)

// isles is a small board with something of everything.
const isles = `title = "Isles"
first_phase = "Spring 0"
centres_to_win = 3
centres = "key"
neutral_armies = "key"

[powers.north]
homes = "top"
units = ["F top/wc"]

[powers.south]
homes = "low"
units = ["A low"]

[provinces]
top = { name = "Top", army = "key", coasts = { wc = "sea", ec = "bay" } }
key = { name = "Key", army = "top low" }
low = { name = "Low", army = "key", fleet = "sea bay" }
sea = { name = "Open Sea", sea = true, fleet = "top/wc low bay", one_way = "bay" }
bay = { name = "Bay", sea = true, fleet = "top/ec low" }
`

func mustRead(t *testing.T, file []byte) *Board {
	t.Helper()
	b, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func shared(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile("../../../../shared/variants/" + path)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the public boards are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	return text
}

func summary(b *Board) string {
	return fmt.Sprint(len(b.Powers), " powers, ", len(b.Provinces), " provinces, ", b.CentresToWin, " of ", len(b.Centres), ", ", len(b.Units), " units, ", b.FirstPhase)
}

func TestTheBuiltInBoards(t *testing.T) {
	want := map[string]string{
		"standard":              "7 powers, 75 provinces, 18 of 34, 22 units, Spring 1901 moves",
		"france-austria":        "2 powers, 75 provinces, 18 of 34, 6 units, Spring 1901 moves",
		"germany-italy":         "2 powers, 75 provinces, 18 of 34, 6 units, Spring 1901 moves",
		"england-turkey":        "2 powers, 75 provinces, 18 of 34, 6 units, Spring 1901 moves",
		"fleet-rome":            "7 powers, 75 provinces, 18 of 34, 22 units, Spring 1901 moves",
		"build-anywhere":        "7 powers, 75 provinces, 18 of 34, 22 units, Spring 1901 moves",
		"1898":                  "7 powers, 75 provinces, 18 of 34, 7 units, Spring 1899 moves",
		"crowded":               "11 powers, 75 provinces, 18 of 35, 35 units, Spring 1901 moves",
		"chaos":                 "34 powers, 75 provinces, 18 of 34, 0 units, Winter 1900 adjustments",
		"ancient-mediterranean": "5 powers, 79 provinces, 18 of 34, 15 units, Spring 1 moves",
		"hundred":               "3 powers, 41 provinces, 9 of 17, 14 units, Spring 1425 moves",
		"modern":                "10 powers, 141 provinces, 33 of 64, 38 units, Spring 1994 moves",
	}
	seen := map[string]bool{}
	for _, l := range Listings() {
		b := BuiltIn(l.Name)
		if got := summary(b); got != want[l.Name] || b.Title != l.Title || BuiltIn(l.Title) != b || NameOf(b) != l.Name {
			t.Errorf("%s, called %s, has %s", l.Name, b.Title, got)
		}
		again := mustRead(t, b.Text())
		if again.Fingerprint() != b.Fingerprint() || !bytes.Equal(again.Text(), b.Text()) || bytes.Contains(b.Text(), []byte("based_on")) {
			t.Errorf("%s does not stand alone as the same board", l.Name)
		}
		seen[b.Fingerprint()] = true
	}
	if len(seen) != len(want) {
		t.Errorf("only %d of the boards differ", len(seen))
	}
}

func TestThePublicBoardsPlayAsTheBuiltInOnes(t *testing.T) {
	for file, name := range map[string]string{
		"ancientmediterranean": "ancient-mediterranean", "hundred": "hundred", "modern": "modern", "chaos": "chaos", "italygermany": "germany-italy",
	} {
		if mustRead(t, shared(t, "boards/"+file+".json")).Fingerprint() != BuiltIn(name).Fingerprint() {
			t.Errorf("%s differs from %s", file, name)
		}
	}
}

func TestMistakesAreNamedByLine(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`army = "top low"`, `army = "top"`}:                                "line 18: armies can go from low to key, but not back",
		{`, one_way = "bay"`, ``}:                                           `line 19: fleets can go from sea to bay, but not back; add it to the neighbours of bay, or write one_way = "bay"`,
		{`one_way = "bay"`, `one_way = "bay low"`}:                          "line 19: the border from sea to low is not one way",
		{`army = "top low"`, `army = "top low sea"`}:                        "line 17: sea is a neighbour of key for armies, but no army can stand there",
		{`"top/ec low"`, `"top low"`}:                                       "line 20: say which coast of top a fleet reaches from bay: top/ec top/wc",
		{`"top/ec low"`, `"top/ec opensea"`}:                                `line 20: "opensea" is not the code of a province or a coast; write sea`,
		{`army = "top low"`, `army = "top low key"`}:                        "line 17: key cannot be its own neighbour",
		{`bay = {`, "far = { name = \"Far\" }\nbay = {"}:                    "line 20: no border joins far to the rest of the board",
		{`"F top/wc"`, `"F top"`}:                                           `line 9: "F top" needs a coast`,
		{`"A low"`, `"A key"`}:                                              "line 5: key has two units",
		{`"A low"`, `"low"`}:                                                `line 13: "low" is not a unit`,
		{`homes = "low"`, `homes = "top"`}:                                  "line 12: top is a home centre of both north and south",
		{`homes = "low"`, ``}:                                               "line 11: south must own a centre",
		{`[powers.south]`, `[powers.all]`}:                                  `line 11: "all" cannot be a power's role`,
		{`to_win = 3`, `to_win = 4`}:                                        "line 3: centres_to_win must be more than any power starts with, and no more than there are: from 2 to 3",
		{`"Spring 0"`, `"Spring 0 retreats"`}:                               "line 2: first_phase must be like",
		{`centres = `, `centers = `}:                                        `line 4: "centers" is not a setting here; did you mean centres?`,
		{`centres = `, `builds = "anywhere"` + "\n#"}:                       "line 4: builds must be one of",
		{`"Open Sea"`, `"Sea\nof <b>"`}:                                     "line 19: \"Sea\\nof <b>\" cannot be a name",
		{`"Open Sea"`, `"anne@example.org"`}:                                "cannot be a name",
		{`title = "Isles"`, `based_on = "atlantis"`}:                        `line 1: "atlantis" is not a built-in board`,
		{`[provinces]`, "[points]\ntop = [1]\n[provinces]"}:                 "line 16: a point is two numbers",
		{`[provinces]`, "[outlines]\ntop = \"0,0 5,5 0,NaN\"\n[provinces]"}: `line 16: "0,NaN" is not a corner`,
		{`[provinces]`, "[outlines]\ntop = \"0,0 5,5 0,5\"\n[provinces]"}:   "line 15: if any province has an outline, all must",
	} {
		if _, err := Read([]byte(strings.Replace(isles, change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v\nwant %s", change, err, want)
		}
	}
}

const islesInJSON = `{
 "title": "Isles", "first_phase": "S0000M", "centres_to_win": 3, "builds": "own home centre",
 "powers": {"north": "North", "south": "South"},
 "centres": ["key", "low", "top"],
 "home_centres": {"north": ["top"], "south": ["low"]},
 "start_centres": {"north": ["top"], "south": ["low"]},
 "start_units": {"north": ["F top/wc"], "south": ["A low"], "neutral": ["A key"]},
 "provinces": {
  "top": {"name": "Top", "kind": "coast", "army": ["key"], "coasts": {"wc": ["sea"], "ec": ["bay"]}},
  "key": {"name": "Key", "kind": "land", "army": ["top", "low"]},
  "low": {"name": "Low", "kind": "coast", "army": ["key"], "fleet": ["sea", "bay"]},
  "sea": {"name": "Open Sea", "kind": "sea", "fleet": ["top/wc", "low", "bay"]},
  "bay": {"name": "Bay", "kind": "sea", "fleet": ["top/ec", "low"]}
 }
}`

func TestMistakesInJSONAreNamedByLine(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`["top", "low"]`, `["top", "lwo"]`}:        `line 10: "lwo" is not the code`,
		{`"kind": "land"`, `"kind": "hill"`}:        "line 10: the kind of key must be land, coast or sea",
		{`["A low"]`, `["A sea"]`}:                  "line 7: no army can stand in sea",
		{`"south": ["A low"]`, `"west": ["A low"]`}: `line 7: "west" is not among the powers`,
		{`["key"], "fleet"`, `"key", "fleet"`}:      "line 11: provinces.army cannot hold this string",
		{`"low"]}` + "\n }", `"low"]},` + "\n }"}:   "line 14: this is not JSON",
	} {
		if _, err := Read([]byte(strings.Replace(islesInJSON, change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v\nwant %s", change, err, want)
		}
	}
}

func TestAFileIsTheSameBoardHoweverItIsSaved(t *testing.T) {
	want := mustRead(t, []byte(isles)).Fingerprint()
	for _, text := range []string{isles, islesInJSON} {
		windows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		var wide []byte
		for _, unit := range utf16.Encode([]rune(windows)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for _, file := range [][]byte{[]byte(text), []byte(windows), wide} {
			if b := mustRead(t, file); b.Fingerprint() != want || mustRead(t, b.Text()).Fingerprint() != want {
				t.Errorf("%.20q is another board", file)
			}
		}
	}
}

// road is a board of some provinces in a line.
func road(provinces, powers int) []byte {
	text := fmt.Sprintf("title = 'Road'\nfirst_phase = 'W1900A'\ncentres_to_win = %d\n[powers]\n", powers)
	for i := range powers {
		text += fmt.Sprintf("power%d = {homes = 'p%[1]d'}\n", i)
	}
	text += "[provinces]\n"
	for i := range provinces {
		text += fmt.Sprintf("p%d = {name = 'Mile %[1]d', army = 'p%d p%d'}\n", i, (i+1)%provinces, (i+provinces-1)%provinces)
	}
	return []byte(text)
}

func TestTheLimits(t *testing.T) {
	mustRead(t, road(MostProvinces, MostPowers))
	for want, file := range map[string][]byte{
		"from 2 to 500 provinces": road(MostProvinces+1, 2), "from 2 to 40 powers": road(100, MostPowers+1), "up to 512 KB": make([]byte, MostBytes+1),
	} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func fromJudge(t *testing.T, name string) (*Board, error) {
	t.Helper()
	rules, _ := RulesOfJudge(name)
	return FromJudge(shared(t, "maps/"+strings.TrimSuffix("map."+name, ".standard")), shared(t, "maps/seed."+name), rules)
}

func TestTheJudgesMaps(t *testing.T) {
	for name, want := range map[string]string{
		"standard": "7 powers, 75 provinces, 18 of 34, 22 units, Spring 1901", "1898": "18 of 34, 7 units, Spring 1899",
		"aberration": "27 of 52, 27 units", "ancient_med": "5 powers, 79 provinces, 18 of 34, 15 units, Spring 1 ", "chaos": "34 powers, 75 provinces, 18 of 34, 0 units, Winter 1900",
		"crowded": "11 powers, 75 provinces, 18 of 35, 35 units", "empire": "29 of 58, 30 units", "h32": "3 powers, 41 provinces, 9 of 17, 14 units",
		"milan": "18 of 34, 22 units", "modern": "10 powers, 141 provinces, 33 of 64, 38 units, Spring 1995", "pure": "7 powers, 7 provinces, 4 of 7, 7 units",
		"youngstown": "37 of 72, 39 units",
	} {
		b, err := fromJudge(t, name)
		if err != nil || !strings.Contains(summary(b), want) || mustRead(t, b.Text()).Fingerprint() != b.Fingerprint() {
			t.Errorf("%s: %v, want %s", name, err, want)
			continue
		}
		if ashore := bytes.Count(b.Text(), []byte("convoys = true")); ashore != map[string]int{"ancient_med": 1}[name] {
			t.Errorf("%s has %d convoy coasts", name, ashore)
		}
	}
	for name, rules := range map[string][]string{"colonial": {"a railway", "a gateway", "the Hong Kong rule"}, "loeb9": {"winter ice", "weak crossings"}} {
		_, err := fromJudge(t, name)
		for _, rule := range rules {
			if err == nil || !strings.Contains(err.Error(), "this board needs "+rule) {
				t.Errorf("%s: %v, want %s", name, err, rule)
			}
		}
	}
}

func TestTheBuiltInVariantsStartAsTheJudgesDo(t *testing.T) {
	start := func(b *Board) map[string]bool {
		facts := map[string]bool{}
		for _, u := range b.Units {
			facts[fmt.Sprint(u.Power, u.Kind, u.At.Name())] = true
		}
		for _, p := range b.Centres {
			facts[fmt.Sprint(p.Name(), p.Home(), p.FirstHolder())] = true
		}
		return facts
	}
	for _, name := range []string{"standard", "1898", "crowded", "chaos"} {
		b, err := fromJudge(t, name)
		if err != nil || fmt.Sprint(start(b)) != fmt.Sprint(start(BuiltIn(name))) {
			t.Errorf("%s: %v\n%v", name, err, start(b))
		}
	}
}

func TestPhasesAreReadAsPlayersWriteThem(t *testing.T) {
	for b, phases := range map[*Board]map[string]string{
		Standard(): {
			"S1901M": "Spring 1901 moves", "f1901r": "Fall 1901 retreats", "F1901B": "Winter 1901 adjustments", "W1901A": "Winter 1901 adjustments",
			"Fall 1902 Movement": "Fall 1902 moves", "Autumn 1902": "Fall 1902 moves", "Fall 1902 Builds": "Winter 1902 adjustments",
			"Winter 1903": "Winter 1903 adjustments", "Summer 1904": "Spring 1904 retreats", "S'05": "Spring 1905 moves",
			"Spring, 1901, Retreat": "Spring 1901 retreats", "S1901B": "", "W1901M": "", "S1900M": "", "Fall": "", "": "", "Fall 3": "",
		},
		BuiltIn("modern"):          {"F99": "Fall 1999 moves", "S02": "Spring 2002 moves"},
		mustRead(t, []byte(isles)): {"Spring 0": "Spring 0 moves", "F0012R": "Fall 12 retreats", "Winter 12": "Winter 12 adjustments"},
	} {
		for text, want := range phases {
			if got, err := b.ReadPhase(text); (err != nil) != (want == "") || err == nil && got.String() != want {
				t.Errorf("%q: %v, %v; want %q", text, got, err, want)
			}
		}
	}
}

// Whatever is accepted is written out as the same board.
func FuzzRead(f *testing.F) {
	f.Add([]byte(isles))
	f.Add([]byte(islesInJSON))
	f.Add([]byte("title = 'Duel'\nbased_on = 'standard'\n[powers.france]\n[powers.italy]\nowns = 'rom tun'"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if b, err := Read(file); err == nil && mustRead(t, b.Text()).Fingerprint() != b.Fingerprint() {
			t.Fatalf("it was written as\n%s", b.Text())
		}
	})
}
