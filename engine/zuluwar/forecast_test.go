package zuluwar

import (
	"math"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func TestOddsAsTyped(t *testing.T) {
	start(t).expect(British, map[string]string{
		"odds 9 v 20 20 20": "ODDS 9 RIFLES AGAINST 20, 20, 20",
		"ODDS rifles 9 gatlings 1 zulu 2x30,10 surprise":     "ODDS 9 RIFLES, 1 GATLING AGAINST 30, 30, 10, SURPRISE",
		"ODDS Glyn and Pulleine in a redoubt against uVe, 5": "ODDS 12 RIFLES, 2 ARTILLERY AGAINST 35, 5, REDOUBT",
		"ODDS Glyn AGAINST Ntshingwayo":                      "!Only the Zulus know",
		"ODDS Garrison AGAINST 3 x 20":                       "ODDS 1 RIFLE AGAINST 20, 20, 20, REDOUBT",
		"ODDS Garrison in the open AGAINST 20":               "ODDS 1 RIFLE AGAINST 20",
		"ODDS Glyn, Glyn AGAINST 20":                         "!named twice",
		"ODDS 9 AGAINST uVe, uVe":                            "!counted twice",
		"ODDS 60, 25 AGAINST 8":                              "!British are given as",
		"ODDS 9 RIFLES":                                      "!two forces",
		"ODDS 0 AGAINST 5":                                   "!from 1 to 999 rifles",
		"ODDS 9 AGAINST 99x99":                               "!1 to 60 ibuthos",
		"ODDS 9 AGAINST":                                     "!1 to 60 ibuthos",
		"ODDS 9 AGAINST lots":                                "!not a strength",
		"ODDS uVe AGAINST Glyn":                              "ODDS 7 RIFLES, 1 ARTILLERY AGAINST 35",
		"ODS 9 AGAINST 20":                                   "!=> ODDS 9 AGAINST 20$",
		strings.Repeat("ODDS 1 v 1/", 5) + "ODDS 1 v 1":      "!5 times at most",
	})
	f := start(t)
	f.expect(Zulu, map[string]string{"ODDS Durnford AGAINST Godide": "ODDS 2 RIFLES AGAINST 25, 15"})
	reading := f.view(British).Check([]string{"ODDS 9 AGAINST 20,", "20"})
	same(t, "no order, and no turn", reading.Orders() == nil && !reading.Decides && len(reading.With(engine.Query)) == 2, true)
}

// One rifle faces one point. Any hit ends it, so the sum is short: nine dice each
// miss four times in six, and then the melee table's first column costs the
// Zulus their point on every roll, and the British theirs on four rolls of six.
func TestForecastAgreesWithArithmetic(t *testing.T) {
	odds, err := Forecast(scenario1879, Matchup{Weapons: Weapons{Rifles: 1}, Zulu: []int{1}}, 40_000)
	if err != nil {
		t.Fatal(err)
	}
	want := math.Pow(4.0/6, 9) * 4 / 6
	if math.Abs(odds.BritishDestroyed-want) > 0.002 || odds.BritishLosses != odds.BritishDestroyed || odds.ZuluLosses != 1 {
		t.Errorf("%+v, want the British destroyed in %.4f", odds, want)
	}
}

func TestForecastHeedsEveryFactor(t *testing.T) {
	destroyed := func(m Matchup) float64 {
		m.Rifles = 9
		m.Zulu = []int{40, 40, 40}
		odds, err := Forecast(scenario1879, m, 1500)
		if err != nil {
			t.Fatal(err)
		}
		return odds.BritishDestroyed
	}
	guns := Weapons{Artillery: 2, Gatlings: 1}
	for name, pair := range map[string][2]Matchup{
		"artillery": {{Weapons: Weapons{Artillery: 2}}, {}}, "Gatlings": {{Weapons: Weapons{Gatlings: 2}}, {}},
		"a redoubt": {{Redoubt: true}, {}}, "no surprise": {{Weapons: guns}, {Weapons: guns, Surprise: true}},
	} {
		safer := destroyed(pair[0])
		worse := destroyed(pair[1])
		if safer > worse-0.05 {
			t.Errorf("with %s the British are destroyed in %.2f, and without in %.2f", name, safer, worse)
		}
	}
}

func TestAQueryOfAnySizeIsBounded(t *testing.T) {
	odds, err := start(t).view(British).Odds("ODDS 999 RIFLES, 20 GATLINGS AGAINST 60x999, REDOUBT")
	if err != nil || odds.Runs < 1 || odds.Runs > 100 {
		t.Errorf("%+v, %v", odds, err)
	}
}
