package pruning_test

import (
	"bytes"
	"flag"
	"fmt"
	"testing"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/mailbox"
)

var full = flag.Bool("full", false, "play the demo's whole game, and simulate ten years")

func member(n int) string { return fmt.Sprintf("member%d@club.test", n) }

// beginDemo starts the game that `induna demo --rules diplomacy` plays.
func beginDemo(t *testing.T) *players {
	c := newClub(t, 0, "", false)
	rules, err := c.Rules.Find("diplomacy")
	must(t, err)
	about := rules.About()
	game := admin.NewGame{Name: "demo", Rules: about.Name, ScenarioName: about.Showcase, Scenario: about.Sample()}
	for i, role := range about.SampleRoles() {
		game.Players = append(game.Players, admin.Player{Role: role, Address: member(i)})
	}
	c.begin(game)
	return playersOf(c)
}

func TestTheMeanDiplomacyLetterIsUnder100KB(t *testing.T) {
	t.Parallel()
	for _, press := range []int{0, 6} {
		p := beginDemo(t)
		for phase := 0; !p.show("demo").Over && (*full || phase == 0); phase++ {
			p.elapse(clock.Day)
			p.negotiate("demo", press)
			p.takeTurn("demo")
		}
		letters, size := p.provider.holds(sentItems)
		mean := size / int64(letters)
		t.Logf("With %d pieces of press from each power in each phase: %d letters, with a mean of %d bytes.", press, letters, mean)
		if mean > 100_000 {
			t.Error("that is too large")
		}
	}
}

func TestAReceiptHasAMapOnlyIfThatShowsSomethingNew(t *testing.T) {
	t.Parallel()
	p := beginDemo(t)
	var answer []byte
	france := member(2)
	p.filed = func(folder mailbox.Folder, raw []byte) {
		if folder == sentItems && bytes.Contains(raw, []byte("To: <"+france)) {
			answer = raw
		}
	}
	for _, letter := range []struct {
		typed string
		drawn bool
	}{
		{"A Par H", false},
		{"A Mar - Spa", true},
		{"PRESS england: Shall we?", false},
		{"SET WAIT", false},
		{"PHASE Fall 1901\nA Spa - Por", false},
		{"A Par - Pic\nPRESS england: I have.", true},
	} {
		answer = nil
		p.write(france, "demo", letter.typed)
		if answer == nil || bytes.Contains(answer, []byte("image/png")) != letter.drawn {
			t.Errorf("%q was answered in %d bytes", letter.typed, len(answer))
		}
	}
}
