package toys

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// Tavern lets anyone, at any time, ROLL OPEN for all to see or ROLL SECRET into
// their own hand. It closes after twelve acts.
type Tavern struct{}

// About describes the game.
func (Tavern) About() engine.About { return engine.About{Name: "tavern", Title: "Tavern", Version: 1} }

// Open seats any roles.
func (t Tavern) Open(setup engine.Setup) (engine.Game, error) {
	return tavernGame(setup.Roles), t.About().Admit(setup)
}

type tavernGame []engine.Role

func (g tavernGame) Start() engine.State {
	return &tavern{Roles: g, Acts: map[engine.Role]int{}, Hands: map[engine.Role]int{}}
}

func (tavernGame) Restore(saved []byte) (engine.State, error) {
	s := &tavern{}
	return s, json.Unmarshal(saved, s)
}

type tavern struct {
	Roles       []engine.Role
	Acts, Hands map[engine.Role]int
	Total, Open int
	Result      *engine.Result
}

func (t *tavern) Save() ([]byte, error) { return json.Marshal(t) }

// Decision counts a role's own acts, so nobody's letter goes stale through another's.
func (t *tavern) Decision(role engine.Role) int { return t.Acts[role] }

func (t *tavern) Status() engine.Status {
	status := engine.Status{Turn: 1, Result: t.Result}
	if t.Result == nil {
		status.WaitingFor = slices.Clone(t.Roles)
	}
	return status
}

func (t *tavern) End(result engine.Result) { t.Result = &result }
func (t *tavern) Resign(engine.Role)       { t.End(engine.Result{Summary: "A guest left."}) }

func (t *tavern) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	for i, order := range orders {
		if order == "ROLL OPEN" {
			t.Open = dice.Roll(1000)
		} else {
			t.Hands[role] = dice.Secret(fmt.Sprint("roll ", i)).Roll(1000)
		}
	}
	t.Acts[role]++
	return t.Expire(dice)
}

func (t *tavern) Expire(engine.Dice) (engine.Outcome, error) {
	t.Total++
	if t.Total == 12 {
		t.End(engine.Result{Summary: "The tavern has closed."})
	}
	return engine.Outcome{Step: true}, nil
}

type tavernView struct{ Open, Hand int }

func (t *tavern) View(role engine.Role) engine.View { return tavernView{t.Open, t.Hands[role]} }

func (tavernView) Check(lines []string) engine.Reading {
	return check(lines, "ROLL", func(rest string) bool { return rest == "OPEN" || rest == "SECRET" })
}

func (v tavernView) Bot(rng *rand.Rand, _ engine.Skill) []string { return v.Random(rng) }

func (tavernView) Random(rng *rand.Rand) []string {
	return []string{[]string{"ROLL OPEN", "ROLL SECRET"}[rng.IntN(2)]}
}
