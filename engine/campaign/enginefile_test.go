package campaign

import (
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

const leastEngine = `title = "Star Traders"
run = [["python3", "turn.py"]]
orders = "orders.{seat}"
reports = ["report.{seat}"]
`

func builtInEngine(t *testing.T, name string) *Engine {
	t.Helper()
	text, _ := BuiltInEngine(name)
	e, err := ReadEngine(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnEngineFilesMistakesAreNamedByLine(t *testing.T) {
	if _, err := ReadEngine([]byte("\ufeff" + strings.ReplaceAll(leastEngine, "\n", "\r\n"))); err != nil {
		t.Error(err)
	}
	for line, want := range map[string]string{
		`turnsheet = "sheet"`:         "must have {seat}",
		`turnsheet = "../{seat}"`:     "within the world",
		`turnsheet = "s{seat}{turn}"`: "needs a dot",
		`news = ["news.{seat}"]`:      "not for one seat",
		`check = ["x", "{seat}"]`:     "cannot be used",
		`begin = "start"`:             "given together",
		`secrets = ["pin .*"]`:        "needs brackets",
		`seconds = 0`:                 "seconds",
		`dialect = "eressea"`:         "only dialect",
		`turnshet = "t.{seat}"`:       "turnsheet",
	} {
		_, err := ReadEngine([]byte(leastEngine + line))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "line 5") {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func TestEachFileGoesOnlyToItsOwner(t *testing.T) {
	seated := func(id string) bool { return slices.Contains([]string{"1", "3", "31", "amber"}, id) }
	for name, files := range map[string]map[string]Claim{
		Atlantis: {
			"report.3":       {Use: Report, ID: "3"},
			"report.31.json": {Use: Report, ID: "31"},
			"report.1":       {Use: MasterReport},
			"report.1.json":  {Use: MasterReport},
			"report.7":       {Use: Spent},
			"template.3":     {Use: Turnsheet, ID: "3"},
			"times.1088":     {Use: News},
			"game.in":        {Use: InWorld},
		},
		"far-horizons": {
			"sp01.rpt.t12": {Use: Report, ID: "1", Turn: 12},
			"sp03.ord":     {Use: Spent, ID: "3"},
			"sp03.dat":     {Use: InWorld},
		},
		"traders": {
			"reports/report-amber.txt": {Use: Report, ID: "amber"},
			"bankrupt/amber":           {Use: OutSign, ID: "amber"},
		},
	} {
		e := builtInEngine(t, name)
		for file, want := range files {
			if got, err := e.Claim(file, seated); err != nil || got != want {
				t.Errorf("%s in %s: got %+v, %v", file, name, got, err)
			}
		}
	}
	if builtInEngine(t, Atlantis).CheckID("1") == nil || builtInEngine(t, "far-horizons").CheckID("red") == nil {
		t.Error("a seat was allowed that the program cannot have")
	}

	e, err := ReadEngine([]byte(leastEngine + `turnsheet = "report.3{seat}"`))
	if err != nil {
		t.Fatal(err)
	}
	if claim, err := e.Claim("report.31", seated); err == nil {
		t.Errorf("a file that could be two seats' was given to %s", claim.ID)
	}
}

func TestNoSeatCanNameAPathOrTheMaster(t *testing.T) {
	for _, word := range []string{"", "../x", "a.b", "-rf", "a b", "all", "Umpire", "GM", "é", strings.Repeat("x", 31)} {
		if _, err := ReadSeat(word); err == nil {
			t.Errorf("%q was taken", word)
		}
	}
}

func TestARollCountsItsModifierHoweverItIsWritten(t *testing.T) {
	for words, modifier := range map[string]int{"2d6": 0, "2d6+1 rain": 1, "d% - 3 for luck": -3, "3D6 +2 −1: fog": 1} {
		roll, err := NewRoll(engine.Digest{1}, words)
		for _, face := range roll.Faces {
			modifier += face
		}
		if err != nil || roll.Total != modifier {
			t.Errorf("%q gave %+v, %v", words, roll, err)
		}
	}
	for _, words := range []string{"", "rain", "2d6 + x", "0d6", "101d6", "d1"} {
		if _, err := NewRoll(engine.Digest{1}, words); err == nil {
			t.Errorf("%q was rolled", words)
		}
	}
}
