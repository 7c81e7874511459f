package request

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// opening is a Zulu War in which so many player turns have been passed.
func opening(t testing.TB, passes int) *engine.Match {
	t.Helper()
	rules := games.All()[0]
	setup := engine.Setup{Version: rules.About().Version, Roles: rules.About().Roles, Scenario: rules.About().Scenario}
	game, err := rules.Open(setup)
	if err != nil {
		t.Fatal(err)
	}
	match := &engine.Match{State: game.Start(), Ledger: engine.Ledger{Roles: setup.Roles}}
	for range passes {
		if _, err := match.Apply(engine.Act{Kind: engine.ActExpire}); err != nil {
			t.Fatal(err)
		}
	}
	return match
}

// readAs reads a letter from the side to move.
func readAs(match *engine.Match, typed string) ForGame {
	role := match.State.Status().WaitingFor[0]
	others := slices.DeleteFunc(slices.Clone(match.Roles), func(other engine.Role) bool { return other == role })
	return readLines(message.Letter{Lines: strings.Split(typed, "\n")}, Seat{view: match.State.View(role), others: others})
}

// effect is all that a request would do or, after a "!", why it is refused.
func effect(r ForGame) string {
	var parts []string
	for _, line := range r.Wrong {
		parts = append(parts, "!"+line.Note+" => "+line.Suggestion+"$")
	}
	if parts != nil {
		return strings.Join(parts, " ")
	}
	for _, line := range r.Orders.Lines {
		if line.Note != "" {
			parts = append(parts, line.Note)
		}
	}
	for _, p := range r.Press {
		parts = append(parts, fmt.Sprintf("<%s>", strings.Join(p.Lines, "\n")))
	}
	for i, asked := range []bool{r.Trial, r.Status, r.Help, r.Rules, r.Said != ""} {
		if asked {
			parts = append(parts, []string{"check", "status", "help", "rules", string(r.Said)}[i])
		}
	}
	return strings.Join(parts, " + ")
}

// expectEffects wants each effect in full, or a part of a refusal.
func expectEffects(t *testing.T, match *engine.Match, cases map[string][]string) {
	t.Helper()
	for want, letters := range cases {
		for _, typed := range letters {
			got := effect(readAs(match, typed))
			part, refused := strings.CutPrefix(want, "!")
			if refused && (!strings.HasPrefix(got, "!") || !strings.Contains(got, part)) || !refused && got != want {
				t.Errorf("%s\n got %q\nwant %q", typed, got, want)
			}
		}
	}
}

func TestBritishOrdersAsPeopleTypeThem(t *testing.T) {
	expectEffects(t, opening(t, 1), map[string][]string{
		"MOVE Glyn 23 24": {
			"MOVE Glyn 23 -- 24", "MOVE Glyn - 23 - 24", "MOVE Glyn: [23, 24]", "MOVE Glyn (via 23) 24", "MOVE Glyn 23;24",
			"MOVE Glyn 23 (then 24)", "MOVE Glyn 23 (Isandlwana) -> 24", "MOVE #Glyn #23 #24 (scouting)", "MOVE Glyn 23ー24",
			"MOVE Glyn (the centre column) 23 24", "MOVE Glyn 23 /* quickly */ 24", "MOVE Glyn 23 24 (2 points)", "1 MOVE Glyn 23 24",
			"MOVE Glyn 23 24 - toward Ulundi", "MOVE Glyn 23 24 -- slowly; no hurry", "MOVE Glyn 23 24 # later; RESIGN", "o MOVE Glyn 23 24",
			"MOVE Glyn 23 24; thanks", "MOVE Glyn 23 24 ;)", "MOVE 'Glyn' '23' ‘24’", "MOVE Glyn`s column 23 24", "𝐌𝐎𝐕𝐄 Glyn 23 24",
			"// MOVE Wood 2\nMOVE Glyn 23 24\n(Wood stays at 1 for now)\n-- Pearson moves next turn", "MOVE Glyn 23 -24", "- [x] MOVE Glyn 23 24",
			"MOVE Glyn 23 24 (good)", "MOVE Glyn 23 24 -- hold Isandlwana", "MOVE Glyn 23 24 #yolo", "MOVE Glyn 23 24 (never closed", "MOVE Glyn—23—24—and hope",
		},
		"SET PROBE 1-3 FIGHT, 9+ WITHDRAW": {
			"SET PROBE (1-3) FIGHT; 9+ WITHDRAW", "SET PROBE 1 – 3 > FIGHT, ９＋ → WITHDRAW", "SET PROBE 1‑3 - FIGHT, 9+ - WITHDRAW - be bold",
			"- SET PROBE\n  - 1-3 FIGHT\n  - 9+ WITHDRAW",
		},
		"SET PROBE 1 FIGHT, 2 REDOUBT, 3 ASK":   {"SET PROBE\n1 FIGHT 2 REDOUBT 3 ASK", "SET PROBE 1 FIGHT,\n2 - REDOUBT,\n3: ASK"},
		"SET BATTLES 23, 12":                    {"SET BATTLES 23 > 12", "SET BATTLES 23 -> 12"},
		"ODDS 8 RIFLES AGAINST 25, 25, REDOUBT": {"ODDS 8 v 2×25 (redoubt)", "odds 8 against 2*25 - in a redoubt", "*ODDS 8 v 2 * 25, redoubt*"},
		"PASS":                                  {"Pass (nothing to do)", "pass — no moves", "Hello Bob,\npass", "PASS\nPractice makes perfect"},
		"PASS + check":                          {"check; pass", "CHECK - PASS", "CHECK: pass (just testing)", "**Check** (please)\nPASS"},
		"!=> MOVE Glyn 23$":                     {"(MOVE Glyn 23)", "-- MOVE Glyn 23", "MOVE Glyn 23 (if it is safe)", "MOVE Glyn -23", "Hello; MOVE Glyn 23", "Hi; move Gyln 23", "MOEV Glyn 23; REDOUBT Wood"},
		"!=> MOVE Glyn 23; REDOUBT Wood$":       {"MOVE Glyn 23, REDOUBT Wood", "MOVE Glyn 23 -- REDOUBT Wood", "MOVE Glyn 23 (and REDOUBT Wood)"},
		"!where this comment ends":              {"MOVE Glyn 23 -- scouting; REDOUBT Wood", "MOVE Glyn 23 (scouting; REDOUBT Wood"},
		"!not a square":                         {"MOVE Glyn 23 -- 24 quickly", "MOVE Glyn 22 - Isandlwanna"},
		"!order or a comment":                   {"(Glyn to 23)\nREDOUBT Wood", "[MOEV Glyn 23]"},
		"!=> NO DRAW$":                          {"No draw, thanks"},
		"!struck out":                           {"~~MOVE Glyn 23~~"},
		"!points backward":                      {"MOVE Glyn 24 <- 23"},
		"!cannot have a sign":                   {"ODDS -8 AGAINST 20", "ODDS 8 AGAINST −20"},
		"!whole numbers":                        {"ODDS 8 AGAINST 20.5", "SET WITHDRAW IF ODDS 2.1"},
		"!too many parts":                       {strings.Repeat("PASS;", 300)},
	})
}

func TestZuluOrdersAsPeopleTypeThem(t *testing.T) {
	const split = "SPLIT Somopho FROM Ntshingwayo"
	expectEffects(t, opening(t, 0), map[string][]string{
		"SET BLUFF FOR Godide -2": {"- SET BLUFF Godide -2 -- shy", "SET BLUFF Godide (−2)", "SET BLUFF Godide –2.", "SET BLUFF Godide -> －２"},
		"SET BLUFF FOR Godide +2": {"+ SET BLUFF Godide - +2", "SET BLUFF Godide > +2 (bold)"},
		"!a dash or a minus":      {"SET BLUFF Godide - 2", "SET BLUFF -- 2"},
		split + " WITH uVe":       {split + " (with uVe)", split + " - with uv", split + " with uVe (the young men)"},
		"!is not an order":        {"[31m" + split + " WITH uVe[0m\nPASS"},
		"!=> " + split:            {split + " (with uVee)"},
		split + " + TRANSFER uVe TO Somopho + MERGE Somopho INTO Ntshingwayo": {split + " (a dummy); transfer uVe -> Som; merge Som → Nts"},
	})
}

func TestProseNeitherPlaysNorResigns(t *testing.T) {
	const long = "Your position is quite hopeless, my dear Anne, so you might as well\n"
	expectEffects(t, opening(t, 0), map[string][]string{
		"": {
			"I'll pass on that; resign yourself to it", "Well; press on regardless", "A bad week (resign?)", "I could -- resign", "1 draw",
			"# RESIGN", "see http://example.org/resign",
		},
		"!part of a sentence":  {"You could fight on; resign.", "Resign; never!", "Pass; I hate that word", "MOVE Godide 34; if that fails; resign", "So be it; press british: hi"},
		"!in earnest":          {"Resign -- never!", "RESIGN (just kidding)", "Resign ;)", "Draw...", "Resign - you know you want to", "resign 😂"},
		"!order or a comment":  {"(resign)", "[pass]"},
		"!no question mark":    {"Pass?"},
		"!end of the sentence": {long + "resign.", long + "pass", "SET BLUFF 0 # " + long[3:] + "draw"},
		"resign":               {long + "RESIGN", long + "\nresign", "1) **Resign.** // you win", "RESIGN -- good game", "ｒｅｓｉｇｎ！"},
	})
}

func TestPressStaysAsTyped(t *testing.T) {
	const text = "a;  PASS # c -- “d” (e) *f* // ｇ."
	expectEffects(t, opening(t, 0), map[string][]string{
		"<" + text + ">": {
			"PRESS british: " + text, "a) press British：" + text, "**PRESS british:** " + text, "`PRESS british: " + text + "`",
			"_PRESS_ british: " + text, "- PRESS british:\n" + text + "\n- End press. // done",
		},
		"PASS + <" + text + ">":      {"PASS; PRESS british: " + text, "PRESS british:\n" + text + "\nEND PRESS; PASS"},
		"<1. resign\n\n# end press>": {"PRESS british:\n1. resign\n\n# end press\n**END PRESS**"},
		"PASS":                       {"# PRESS british: hi\nPASS", "PASS // PRESS british: hi"},
		"!would send it as press":    {"PRESS british: hi\na) MOVE Godide 34\nEND PRESS"},
	})
}

// Each of these once took seconds, and a stranger can send them.
func BenchmarkAwkwardLetters(b *testing.B) {
	match := opening(b, 1)
	for name, typed := range map[string]string{
		"open press": strings.Repeat("PRESS a b c d e\n", 1000),
		"signs":      strings.Repeat("+", 64000),
		"brackets":   "SET " + strings.Repeat("( Glyn ", 9000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				readAs(match, typed)
			}
		})
	}
}
