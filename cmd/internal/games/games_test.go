package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/induna/induna/cmd/internal/conformance"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates"
)

var disguises = map[string]func([]byte, engine.Role, *rand.Rand) ([]byte, error){
	"zuluwar":   disguiseZuluWar,
	"diplomacy": disguiseDiplomacy,
	"table":     disguiseTable,
}

func TestEveryGameConforms(t *testing.T) {
	pages, err := templates.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, rules := range All() {
		about := rules.About()
		// A third seat shows what two must keep from it.
		if about.Roles == nil {
			about.Roles = append(about.Cast(), "east")
		}
		plain := conformance.Suite{
			Rules: rules, Setup: engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: about.Sample()},
			Skill: engine.Plain, Games: 45, MaxActs: 1000, Disguise: disguises[about.Name],
		}
		worded, searching := plain, plain
		worded.Games, worded.Setup.SetUpStep = 3, about.SetUpStep
		worded.Render = func(view engine.View) ([]byte, error) {
			letter := templates.Letter{Report: true, News: true, Game: templates.Game{
				Name: "g", Rules: about.Name, Role: about.Roles[0], View: view, Status: engine.Status{WaitingFor: about.Roles},
			}}
			page, errPage := pages.Write(letter)
			rich, errRich := pages.Illustrate(letter)
			if rich.HTML == "" || len(rich.Enclosures) == 0 && !about.Relays {
				return nil, errors.Join(errors.New("a report has no HTML, or no picture"), errRich)
			}
			sent := []byte(page.Subject + page.Text + rich.HTML)
			for _, picture := range rich.Enclosures {
				sent = append(sent, picture.Data...)
			}
			return sent, errPage
		}
		searching.Games, searching.Skill = 1, engine.Quick
		// Seven roles make for long games, and for many views of each position.
		if about.Relays {
			plain.Games, worded.Games = 6, 1
		} else if len(about.Roles) > 2 {
			plain.Games, worded.Games = 6, 1
			if worded.Setup.Scenario, err = about.Until(about.Scenario, 1901); err != nil {
				t.Fatal(err)
			}
		}
		for name, suite := range map[string]conformance.Suite{"views": plain, "reports": worded, "searching bot": searching} {
			t.Run(about.Name+" "+name, func(t *testing.T) {
				t.Parallel()
				if err := suite.Check(); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// savedZuluWar is the parts of a saved game that the rules hide or that decide what they hide.
type savedZuluWar struct {
	Columns []struct{ Square int }
	Host    struct {
		Markers []int `json:"markers"`
		Ibuthos []struct {
			Strength int `json:"strength"`
			Marker   int `json:"marker"`
		} `json:"ibuthos"`
	}
	Control []struct {
		Owner string `json:"owner"`
		Known string `json:"known"`
	}
	Standing map[engine.Role]json.RawMessage
	Result   *engine.Result
}

// disguiseZuluWar keeps what the British can see: where markers stand, and that
// those among their columns are real. The Zulus know all but the British standing orders.
func disguiseZuluWar(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var whole map[string]json.RawMessage
	var s savedZuluWar
	if err := errors.Join(json.Unmarshal(saved, &whole), json.Unmarshal(saved, &s)); err != nil {
		return nil, err
	}
	standing := map[engine.Role]json.RawMessage{
		"zulu":    fmt.Appendf(nil, `[{"topic": "BLUFF", "bluff": %d}, {"topic": "STORM", "word": "NEVER"}]`, rng.IntN(4)),
		"british": []byte(`[{"topic": "PROBE", "unit": "Glyn", "word": "FIGHT"}, {"topic": "TARGET", "word": "NONE"}]`),
	}
	if delete(standing, role); s.Standing[role] != nil {
		standing[role] = s.Standing[role]
	}
	if whole["standing"], _ = json.Marshal(standing); role == "zulu" {
		return json.Marshal(whole)
	}
	british := func(sq int) bool {
		return slices.ContainsFunc(s.Columns, func(c struct{ Square int }) bool { return c.Square == sq })
	}
	markers, renamed := slices.Clone(s.Host.Markers), rng.Perm(len(s.Host.Markers))
	var unseen []int
	for marker, sq := range markers {
		if s.Host.Markers[renamed[marker]] = sq; sq != 0 && !british(sq) {
			unseen = append(unseen, renamed[marker])
		}
	}
	manned := map[int]bool{}
	for i, ibutho := range s.Host.Ibuthos {
		marker := renamed[ibutho.Marker]
		if slices.Contains(unseen, marker) {
			marker = unseen[rng.IntN(len(unseen))]
		}
		if s.Host.Ibuthos[i].Marker = marker; ibutho.Strength > 0 {
			manned[s.Host.Markers[marker]] = true
		}
	}
	// Any objective out of British sight may have been walked through. The end reveals which.
	for i, sq := range []int{12, 22, 38} {
		if c := &s.Control[i]; s.Result == nil && !british(sq) {
			if c.Owner = c.Known; manned[sq] || rng.IntN(2) == 0 {
				c.Owner = "zulu"
			}
		}
	}
	whole["host"], _ = json.Marshal(s.Host)
	whole["control"], _ = json.Marshal(s.Control)
	whole["manoeuvres"] = []byte(`{"orders": ["MOVE Somopho 7"], "unmasked": ["Godide"],
		"trails": [{"impi": "Somopho", "from": 6, "path": [7]}]}`)
	return json.Marshal(whole)
}

// disguiseDiplomacy changes all that the other powers have sealed: orders, votes, and whether they are ready.
func disguiseDiplomacy(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var whole map[string]json.RawMessage
	var s struct {
		Sheets []json.RawMessage
		Units  []diplomacy.Unit
	}
	if err := errors.Join(json.Unmarshal(saved, &whole), json.Unmarshal(saved, &s)); err != nil {
		return nil, err
	}
	for _, power := range diplomacy.Powers() {
		if power.Role() == role {
			continue
		}
		var orders []diplomacy.Order
		for _, u := range s.Units {
			if u.Power == power && rng.IntN(8) > 0 {
				orders = append(orders, diplomacy.Order{Unit: u, Verb: diplomacy.Move, To: u.At.Neighbours(u.Kind)[0]})
			}
		}
		sealed, _ := json.Marshal(orders)
		s.Sheets[power] = fmt.Appendf(nil, `{"orders": %s, "erred": %t, "waits": %t, "votes": {"draw": %t}, "held": [{"phase": "W1950A", "lines": ["Waive"]}]}`,
			sealed, rng.IntN(2) == 0, rng.IntN(2) == 0, power%2 == 0)
	}
	whole["sheets"], _ = json.Marshal(s.Sheets)
	return json.Marshal(whole)
}
