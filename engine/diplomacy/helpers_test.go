package diplomacy

import (
	"bytes"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

var (
	europe = board.Standard()
	usual  = adjudicatorFor(europe)

	England, France, Germany = europe.Power("england"), europe.Power("france"), europe.Power("germany")
	Russia, Turkey           = europe.Power("russia"), europe.Power("turkey")
)

// testGame is a game in play, restored from its saved form after every act.
type testGame struct {
	t    *testing.T
	game engine.Game
	*state
}

func begin(t *testing.T, scenario string) *testGame {
	t.Helper()
	return beginWith(t, scenario, engine.Options{})
}

// beginWith also takes a board's file, or a scenario that names its board.
func beginWith(t *testing.T, scenario string, options engine.Options) *testGame {
	t.Helper()
	b, err := boards{}.Open(nil, []byte(scenario))
	if err != nil {
		t.Fatal(err)
	}
	game, err := Rules{}.Open(engine.Setup{Version: version, Roles: b.Roles, Scenario: b.Scenario, Options: options})
	if err != nil {
		t.Fatal(err)
	}
	return &testGame{t, game, game.Start().(*state)}
}

func (tb *testGame) reload() {
	tb.t.Helper()
	saved, err := tb.Save()
	if err != nil {
		tb.t.Fatal(err)
	}
	restored, err := tb.game.Restore(saved)
	if err != nil {
		tb.t.Fatal(err)
	}
	if again, err := restored.Save(); err != nil || !bytes.Equal(again, saved) {
		tb.t.Fatalf("%s was restored as %s, %v", saved, again, err)
	}
	tb.state = restored.(*state)
}

func (tb *testGame) view(power *Power) *View { return tb.View(power.Role()).(*View) }

// send lodges a letter, whose lines are parted by semicolons, and returns all that was said of it.
func (tb *testGame) send(power *Power, letter string) (said string) {
	tb.t.Helper()
	reading := tb.view(power).Check(strings.Split(letter, "; "))
	if _, err := tb.Play(power.Role(), reading.Orders(), nil); err != nil {
		tb.t.Fatal(err)
	}
	tb.reload()
	return describe(reading)
}

func describe(reading engine.Reading) (said string) {
	for _, line := range reading.Lines {
		said += [...]string{"ignored", "ok", "wrong", "query"}[line.Verdict] + ": " + line.Note
		if line.Suggestion != "" {
			said += " => " + line.Suggestion
		}
		said += "\n"
	}
	return said + strings.Join(reading.Remarks, "\n")
}

// step plays the phase, and returns its results.
func (tb *testGame) step() (results string) {
	tb.t.Helper()
	if _, err := tb.Expire(nil); err != nil {
		tb.t.Fatal(err)
	}
	tb.reload()
	for _, played := range tb.Played {
		for _, r := range played.Results {
			results += strings.TrimSpace(r.String()+" "+strings.Join(r.Marks(), ", ")) + "\n"
		}
	}
	return results
}

// has checks a text for phrases. One after "!" must be absent.
func (tb *testGame) has(text string, phrases ...string) {
	tb.t.Helper()
	for _, phrase := range phrases {
		if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, unwanted) == absent {
			tb.t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

func (tb *testGame) at(phase string, awaited ...*Power) {
	tb.t.Helper()
	if status := tb.Status(); status.Phase != phase || engine.JoinRoles(status.WaitingFor) != engine.JoinRoles(board.Roles(awaited)) {
		tb.t.Errorf("at %s, waiting for %v; want %s and %v", status.Phase, status.WaitingFor, phase, awaited)
	}
}

// front has France and Germany face to face, in a Fall.
const front = `
phase = "F1902M"
[units]
france = ["A Bur", "A Mar", "F Mao", "F Eng", "A Pic"]
germany = ["A Mun", "A Ruh", "A Bel", "F Nth"]
england = ["A Lon"]
[centres]
france = ["Par", "Mar", "Bre", "Spa", "Por"]
germany = ["Mun", "Ber", "Kie", "Bel"]
england = ["Lon"]
`
