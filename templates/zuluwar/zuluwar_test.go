package zuluwar

import (
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates"
)

func opening(t *testing.T, edit *strings.Replacer) *zuluwar.View {
	t.Helper()
	about := zuluwar.Rules{}.About()
	game, err := zuluwar.Rules{}.Open(engine.Setup{Version: 1, Roles: about.Roles, Scenario: []byte(edit.Replace(string(about.Scenario)))})
	if err != nil {
		t.Fatal(err)
	}
	return game.Start().View(zuluwar.British).(*zuluwar.View)
}

func report(t *testing.T, v *zuluwar.View) string {
	t.Helper()
	set, err := templates.Kits{"zuluwar": Kit()}.Load()
	if err != nil {
		t.Fatal(err)
	}
	game := templates.Game{Name: "g", Rules: "zuluwar", Role: v.Role, View: v}
	page, err := set.Write(templates.Letter{Report: true, News: true, Game: game})
	if err != nil {
		t.Fatal(err)
	}
	return page.Text
}

func TestAWideMapIsNotWrapped(t *testing.T) {
	text := report(t, opening(t, strings.NewReplacer("columns = 7", "columns = 15", "Wood = {", `"Wöödländer" = {`)))
	rows := 0
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, "|") || strings.HasPrefix(line, "+") {
			rows++
			if len([]rune(line)) != 15*9+1 {
				t.Errorf("ragged row %q", line)
			}
		}
	}
	if rows < 22 || !strings.Contains(text, "|105 ") {
		t.Errorf("%d rows in\n%s", rows, text)
	}
}

func TestWithdrawalsAreTold(t *testing.T) {
	v := opening(t, strings.NewReplacer())
	v.Last = &zuluwar.Chronicle{
		Turn: 1, Side: zuluwar.British,
		Probes: []zuluwar.Probe{{Square: 23, Reports: []int{1, 4}, Response: "withdraw", To: 22}, {Square: 9, Reports: []int{2}, Response: "fight"}},
		Battles: []zuluwar.Battle{{Square: 9, End: "british withdrew", To: 8, Segments: []zuluwar.Segment{
			{Trapped: true, Withdrawal: &zuluwar.Attempt{Roll: 5, AtMost: 1}}, {Withdrawal: &zuluwar.Attempt{Roll: 1, AtMost: 1}, To: 8},
		}}},
	}
	text := strings.Join(strings.Fields(report(t, v)), " ")
	for _, want := range []string{
		"said to hold 1 and 4 ibuthos. The British withdrew to Rorke's Drift (22).", "stood to fight", "nowhere to go",
		"had no way out. The British tried to break off, and failed.",
		"needs 1 or less: [5] failed", "[1] those in the open fall back to 8", "In the end the British withdrew to 8.",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
