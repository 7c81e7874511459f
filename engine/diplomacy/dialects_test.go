package diplomacy

import (
	"encoding/json"
	"strings"
	"testing"
)

// otherWordings are orders for France in the position front, by what they mean.
var otherWordings = map[string][]string{
	"A Bur - Bel": {
		"The army at Burgundy move to Belgium.", "The army at Burgundy move to Belgium. (fail)", "The army at Burgundy move to Belgium. (fail) (dislodged)", "The army at Burgundy move to Belgium via land.",
		"BUR MOVE BEL -> resolved", "A Bur - Bel -> Bounced", "A Bur - Bel SUCCEEDS", "Bur - Bel FAILS (Attack strength is not greater than the hold strength)", "A(Bur)-Bel", "A Bur − Bel", "A Bur ⇨ Bel :-)",
		"A Bur - Bel (*bounce, dislodged*)", "A Bur - Bel!", "A/Bur-Bel", "A Bur - Bel ☺",
	},
	"A Bur H": {"The army at Burgundy hold.", "The army at Burgundy hold. (dislodged)", "A(Bur) Std.", "A(Bur) stands", "A Bur hld", "BUR HOLD -> Dislodged by A Mun - Bur"},
	"A Mar S A Bur": {
		"The army at Marseilles support hold to Burgundy.", "The army at Marseilles support hold to Burgundy. (fail)", "The army at Marseilles support hold the unit in Burgundy.",
		"The army at Marseilles support hold the army in Burgundy", "A MAR SA BUR", "A(Mar) SA(Bur)", "A(Mar) S A(Bur) Std", "MAR SUPPORT BUR to hold -> resolved", "A Mar spt A Bur",
	},
	"A Pic S A Bur - Bel": {
		"The army at Picardy support move to Belgium from Burgundy.", "The army at Picardy support move to Belgium from Burgundy. (fail)", "A PIC SA BUR-BEL", "A(Pic)SA(Bur)-Bel",
		"PIC SUPPORT BUR to BEL -> Support cut by Bel - Pic", "Pic S Bur - Bel SUCCEEDS", "A Pic S A Bur (moving to Bel)", "A Pic supports to Bel from Bur",
	},
	"A Bur S A Ruh - Bel":    {"A(Bur) S GERMAN A(Ruh)-Bel", "A Bur S Ger A Ruh-Bel", "A Bur S (G) A Ruh-Bel"},
	"F Eng S F Nth":          {"F ENG SF NTH", "F ENC SF NTH", "The fleet at English Channel support hold to North Sea."},
	"A Mar S F Mao - Spa/sc": {"The army at Marseilles support move to Spain (South Coast) from Mid-Atlantic Ocean.", "A MAR SF MAO-SPA(SC)"},
	"F Eng C A Pic - Wal": {
		"The fleet at English Channel convoy to Wales from Picardy.", "The fleet at English Channel convoy an army to Wales from Picardy.", "F ENG CA PIC-WAL", "ENG CONVOY PIC to WAL", "F(Eng) cvy A(Pic)-Wal",
	},
	"A Pic - Bre via convoy": {"The army at Picardy move to Brest via convoy.", "The army at Picardy move to Brest via convoy. (fail)", "A Pic - Bre (by sea)"},
	"F Mao - Spa/nc":         {"The fleet at Mid-Atlantic Ocean move to Spain (North Coast).", "The fleet at Mid-Atlantic Ocean move to Spain (North Coast). (fail)", "F(MAO)-Spa[nc]", "F Mao-SpaNC"},
}

func TestOtherSitesAndZinesWordingIsReadByMail(t *testing.T) {
	view := begin(t, front).view(France)
	for want, ways := range otherWordings {
		for _, typed := range ways {
			if got := describe(asLetter(view, typed)); got != "ok: "+want+"\n" {
				t.Errorf("%q: %s", typed, got)
			}
		}
	}
	for typed, want := range map[string]string{
		"A(Mar) MS A(Bur), F(Eng) Std":                                  "ok: A Mar S A Bur\nok: A Bur S A Mar\nok: F Eng H\n",
		"The army at Burgundy hold. The army at Picardy move to Paris.": "ok: A Bur H\nok: A Pic - Par\n",
	} {
		if got := describe(asLetter(view, typed)); got != want {
			t.Errorf("%q: %s", typed, got)
		}
	}
}

// asQuestion reads one order as Adjudicate does.
func asQuestion(t *testing.T, typed string) string {
	t.Helper()
	line, err := json.Marshal(map[string]any{"phase": "S1902M", "units": map[string][]string{}, "orders": map[string][]string{"france": {typed}}})
	if err != nil {
		t.Fatal(err)
	}
	_, _, orders, err := usual.readRequest(line)
	if err != nil {
		return err.Error()
	}
	return orders[0].String()
}

func TestOtherSitesAndZinesWordingIsAdjudicated(t *testing.T) {
	withoutKinds := strings.NewReplacer("A ", "", "F ", "")
	for want, ways := range otherWordings {
		for _, typed := range ways {
			if got := asQuestion(t, typed); withoutKinds.Replace(got) != withoutKinds.Replace(want) {
				t.Errorf("%q: %s", typed, got)
			}
		}
	}
	for typed, want := range map[string]string{
		"A VIE-TYO": "A Vie - Tyr", "F ANK-BLK": "F Ank - Bla", "F(Den)-Skg": "F Den - Ska", "The fleet at Denmark move to Skagerrack.": "F Den - Ska", "Wait": "Waive", "A Bur - Par?": `orders.france: in "A Bur - Par?": The sign "?"`,
	} {
		if got := asQuestion(t, typed); !strings.HasPrefix(got, want) {
			t.Errorf("%q: %s", typed, got)
		}
	}
}

func TestWebDiplomacysRetreatsAndAdjustments(t *testing.T) {
	view := begin(t, front).view(France)
	for phase, orders := range map[string]map[string]string{
		"F1902R": {"The army at Burgundy retreat to Paris.": "A Bur - Par", "The army at Burgundy disband.": "Disband A Bur", "A(Bur) ret Par": "A Bur - Par"},
		"W1902A": {
			"Build army at Paris.": "Build A Par", "Build a fleet at Brest.": "Build F Bre", "Build fleet at St. Petersburg (North Coast).": "Build F Stp/nc",
			"Destroy the unit at Picardy.": "Disband Pic", "Destroy a unit at Picardy": "Disband Pic", "Do not use build order.": "Waive", "Wait/Postpone build.": "Waive", "Postpone build": "Waive",
		},
	} {
		for typed, want := range orders {
			if got := describe(asLetter(view, "PHASE "+phase+"; "+typed)); !strings.HasSuffix(got, "\nok: "+want+"\n") {
				t.Errorf("%q: %s", typed, got)
			}
			if got := asQuestion(t, typed); got != want {
				t.Errorf("%q is adjudicated as %s", typed, got)
			}
		}
	}
}

func TestNoSignOrWordIsPassedOver(t *testing.T) {
	tb := begin(t, strings.Replace(front, `"F Mao"`, `"F Spa/nc"`, 1))
	for typed, want := range map[string]string{
		"A Bur - Par?": `"?"`, "A Bur ≠ Par": `"≠"`, "A Bur + Par": `"+"`, "A Bur - !Par": `"!"`, "A Pic S Bur/Bel": `"/"`, "A Pic S Bur & Bel": "not understood", "SET DRAW?": `"?"`, "SET !WAIT": `"!"`,
		"A Bur S English A Ruh": "is German", "F Spa/sc - Por": "north coast", "A Pic - Wal via land": "only by convoy", "A Mar support move to Burgundy": "where the unit comes from",
		"PHASE F1902R; IF !Par": `"!"`, "PHASE S1903M; German A Mun H": "no orders for Germany", "PHASE S1903M; SET DRAW": "cannot be sent ahead", "PHASE S1903M; CONCEDE Germany": "cannot be sent ahead",
	} {
		tb.has(describe(asLetter(tb.view(France), typed)), "wrong: ", want)
	}
	for _, prose := range []string{"Venice, CA", "Is Paris safe?", "The unit is lost", "Postpone the game", "Fish & chips"} {
		if reading := asLetter(tb.view(France), prose); reading.Orders() != nil {
			t.Errorf("%q: %s", prose, describe(reading))
		}
	}
}

func TestAndAndOrNeedBracketsToBeMixed(t *testing.T) {
	tb := begin(t, front)
	for _, mix := range []string{"French Par OR French Bur AND German Bel", "Par AND Bur OR Bel", "Mun AND (Par OR Bur AND Bel)", "NOT Par or Bur and Bel", "Par | Bur & Bel"} {
		tb.has(tb.send(France, "PHASE S1903M; IF "+mix+"; A Mar - Spa; ELSE; A Mar H; ENDIF"), "mixes AND and OR", "the condition above it is wrong", "!ok: A Mar")
	}
	for _, clear := range []string{"(Par OR Bur) AND Bel", "Par OR (Bur AND Bel)", "[Par OR Bur] AND Bel", "Par OR Bur OR Bel", "Par AND NOT Bur AND Bel"} {
		tb.has(tb.send(France, "PHASE S1903M; IF "+clear+"; A Mar - Spa"), "ok: IF "+roundBrackets.Replace(clear), "!wrong")
	}
}

// twoBuilds gives France two builds and three sites in the coming winter.
const twoBuilds = `
phase = "F1902M"
units = { france = ["A Bur"], germany = ["A Mun"] }
centres = { france = ["Par", "Mar", "Bre"], germany = ["Mun", "Kie"] }
`

func TestTheReceiptSaysWhichBuildHasPreference(t *testing.T) {
	tb := begin(t, twoBuilds)
	tb.has(tb.send(France, "PHASE W1902A; B F Bre; B A Par"), "fewer builds in Winter 1902", "the first has preference: Build F Bre, then Build A Par.")
	tb.has(tb.send(France, "A Bur H"), "!preference")
	tb.has(tb.send(France, "PHASE W1902A; B A Mar"), "Build A Mar, then Build F Bre, then Build A Par.")
	tb.has(tb.send(Germany, "PHASE W1903A; IF Kie; R A Mun; ENDIF; R F Kie"), "fewer removals in Winter 1903", "whose conditions hold: Disband A Mun, then Disband F Kie.")
	tb.step()
	tb.has(tb.send(Germany, "B A Kie"), "!preference")
	tb.has(tb.send(Germany, "WAIVE"), "No longer ordered: Build A Kie.")
	tb.has(tb.step(), "Build A Mar", "Build F Bre", "!Build A Par")
}

func TestVersion1EntriesAreReadAsTheyWere(t *testing.T) {
	tb := begin(t, front)
	for letter, want := range map[string]string{
		"A Bur - Par?": "ok: A Bur - Par", "A MAR SA BUR": "wrong: ", "A Bur - Tyo": "not a province", "A Bur S English A Ruh": "ok: A Bur S A Ruh", "A Bur - Par SUCCEEDS": "wrong: ",
		"The army at Marseilles support hold to Burgundy": "wrong: ", "Do not use build order": "ignored: ", "PHASE S1903M; SET DRAW": "ok: SET DRAW", "PHASE S1903M; IF !Par": "ok: IF Par",
	} {
		tb.PlayBy(1)
		tb.has(tb.send(France, letter), want)
	}
}

func TestLinesHeldUnderVersion1ArePlayedAsTheyWereAccepted(t *testing.T) {
	tb := begin(t, twoBuilds)
	// Read from the left, this condition would not hold.
	for _, letter := range []string{"PHASE W1902A; B F Bre; B A Par", "PHASE W1902A; IF French Bur OR Pic AND Bel; B A Mar; ENDIF"} {
		tb.PlayBy(1)
		tb.has(tb.send(France, letter), "!wrong")
	}
	tb.PlayBy(2)
	tb.step()
	tb.has(tb.step(), "Build A Mar", "Build A Par", "!Build F Bre")
}
