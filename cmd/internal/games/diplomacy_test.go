package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/app/apptest"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/enginetest"
)

type savedUnit struct {
	Power string `json:"power"`
	Kind  int    `json:"kind"`
	At    string `json:"at"`
}

// savedDiplomacy is the parts of a saved game that hold secrets.
type savedDiplomacy struct {
	Sheets   []json.RawMessage `json:"sheets"`
	Units    []savedUnit       `json:"units"`
	Owners   map[string]string `json:"owners"`
	Land     map[string]string `json:"land"`
	Retreats []struct {
		Unit savedUnit `json:"unit"`
		To   []string  `json:"to"`
	} `json:"retreats"`
	Played json.RawMessage   `json:"played"`
	Seen   []json.RawMessage `json:"seen"`
	Years  []struct {
		Year    int   `json:"year"`
		Centres []int `json:"centres"`
	} `json:"years"`
}

var disguiseDiplomacy = disguiseOn(board.Standard(), false)

// disguiseOn changes all that the other powers have sealed: orders, votes, and whether they are ready. In fog it changes much more.
func disguiseOn(b *board.Board, fog bool) enginetest.Disguise {
	return func(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
		var whole map[string]json.RawMessage
		var s savedDiplomacy
		for _, into := range []any{&whole, &s} {
			if err := json.Unmarshal(saved, into); err != nil {
				return nil, err
			}
		}
		if fog && whole["result"] == nil {
			s.stirFog(b, string(role), rng)
		}
		for _, power := range b.Powers {
			if power.Role() != role {
				s.Sheets[power.Index()] = s.otherOrders(power, rng)
			}
		}
		changed, _ := json.Marshal(s)
		if err := json.Unmarshal(changed, &whole); err != nil {
			return nil, err
		}
		return json.Marshal(whole)
	}
}

func (s *savedDiplomacy) otherOrders(power *board.Power, rng *rand.Rand) json.RawMessage {
	var orders []map[string]any
	for _, u := range s.Units {
		if u.Power == string(power.Role()) && rng.IntN(8) > 0 {
			orders = append(orders, map[string]any{"unit": u, "verb": diplomacy.Support, "aided": s.Units[0]})
		}
	}
	sealed, _ := json.Marshal(orders)
	return fmt.Appendf(nil, `{"orders": %s, "erred": %t, "waits": %t, "votes": {"draw": %t}, "held": [{"phase": "W2950A", "lines": ["Waive"]}]}`,
		sealed, rng.IntN(2) == 0, rng.IntN(2) == 0, power.Index()%2 == 0)
}

// hiddenFrom lists the provinces that a role cannot see: all but those of its units and centres, their neighbours, and its other land.
func (s *savedDiplomacy) hiddenFrom(b *board.Board, role string) []*board.Place {
	var posts []*board.Place
	units := slices.Clone(s.Units)
	for _, retreat := range s.Retreats {
		units = append(units, retreat.Unit)
	}
	for _, u := range units {
		if u.Power == role {
			posts = append(posts, b.Place(u.At).Province())
		}
	}
	for code, owner := range s.Owners {
		if owner == role {
			posts = append(posts, b.Place(code))
		}
	}
	return slices.DeleteFunc(slices.Clone(b.Provinces), func(p *board.Place) bool {
		holder, changed := s.Land[p.Code()]
		if !changed && !p.Centre() {
			holder = string(p.FirstHolder().Role())
		}
		return role != "" && holder == role || slices.ContainsFunc(posts, func(post *board.Place) bool { return post == p || slices.Contains(post.Borders(), p) })
	})
}

// stirFog moves the units that a role cannot see, and changes who has the hidden provinces, and all that others have been told.
func (s *savedDiplomacy) stirFog(b *board.Board, role string, rng *rand.Rand) {
	hidden := s.hiddenFrom(b, role)
	free := slices.DeleteFunc(slices.Clone(hidden), func(p *board.Place) bool { return p.Coasts() != nil })
	rng.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for i, u := range s.Units {
		if at := b.Place(u.At).Province(); slices.Contains(hidden, at) && at.Coasts() == nil {
			s.Units[i].At = free[0].Code()
			s.Units[i].Kind = map[bool]int{false: 1, true: 2}[free[0].Sea()]
			free = free[1:]
		}
	}
	// Centres only change places, since it is no secret who has been eliminated.
	var centres, owners []string
	s.Land = map[bool]map[string]string{true: {}, false: s.Land}[s.Land == nil]
	for _, p := range hidden {
		if other := string(b.Powers[rng.IntN(len(b.Powers))].Role()); !p.Centre() && !p.Sea() && other != role {
			s.Land[p.Code()] = other
		} else if p.Centre() {
			centres = append(centres, p.Code())
			owners = append(owners, s.Owners[p.Code()])
			delete(s.Owners, p.Code())
		}
	}
	for i, from := range rng.Perm(len(owners)) {
		if owners[from] != "" {
			s.Owners[centres[i]] = owners[from]
		}
	}
	s.Played = json.RawMessage("[]")
	for _, power := range b.Powers {
		if string(power.Role()) == role {
			continue
		}
		for _, year := range s.Years {
			year.Centres[power.Index()-1] = rng.IntN(9)
		}
		if s.Seen != nil {
			s.Seen[power.Index()] = json.RawMessage("[]")
		}
	}
	for i, retreat := range s.Retreats {
		if retreat.Unit.Power != role {
			s.Retreats[i].To = append(s.Retreats[i].To, retreat.To[0])
		}
	}
}

func TestDiplomacyConformsOnOtherBoardsAndInFog(t *testing.T) {
	rules := diplomacy.Rules{}
	for _, name := range []string{"standard in fog", "hundred in fog", "ancient-mediterranean", "france-austria"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			name, fog := strings.CutSuffix(name, " in fog")
			b := board.BuiltIn(name)
			opened, err := rules.About().Boards.Open([]byte(name), nil)
			if err != nil {
				t.Fatal(err)
			}
			suites := apptest.NewSuites(t, app.Game{Rules: rules, Kit: Kits()["diplomacy"]}, disguiseOn(b, fog))
			suites.Views.Games = 3
			for suite, years := range map[*enginetest.Suite]int{&suites.Views: 3, &suites.Letters: 0} {
				suite.Setup.Roles = opened.Roles
				suite.Setup.Options.Fog = fog
				suite.Setup.Scenario, err = rules.About().Until(opened.Scenario, b.FirstYear()+years)
				if err == nil && (fog || years > 0) {
					err = suite.Check()
				}
				if err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
