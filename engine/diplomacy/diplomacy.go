package diplomacy

import (
	"bytes"
	_ "embed"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// version is that of the newest rules. Version 2 reads more dialects, and refuses orders that version 1 let pass.
const version = 2

//go:embed standard.toml
var standard []byte

var short = bytes.Replace(standard, []byte("# last_year = 1910"), []byte("last_year = 1905"), 1)

// Rules is the game, for registration.
type Rules struct{}

// About describes the game. Its roles are those of the standard board.
func (Rules) About() engine.About {
	return engine.About{
		Name: "diplomacy", Title: "Diplomacy", Version: version, Shape: engine.SealedOrders,
		Roles:    []engine.Role{"austria", "england", "france", "germany", "italy", "russia", "turkey"},
		Scenario: standard, Variants: map[string][]byte{"standard": standard, "short": short}, Showcase: "short",
		Boards:    boards{},
		Historian: historian{},
		NoDice:    true, Until: until, Overt: true, PartialDraws: true, Fog: true, OpenPosition: true, Centres: true,
	}
}

// Open reads a starting position, and any board that comes with it. Its error names the line and cause of every mistake.
func (r Rules) Open(setup engine.Setup) (engine.Game, error) {
	g, _, err := readScenario(setup.Scenario, nil)
	if err != nil {
		return nil, err
	}
	about := r.About()
	about.Roles = board.Roles(g.pos.board.Powers)
	if err := about.Admit(setup); err != nil {
		return nil, err
	}
	g.version = setup.Version
	g.partialDraws = setup.Options.PartialDraws
	g.fog = setup.Options.Fog
	return g, nil
}

// terms are what never changes in a game.
type terms struct {
	lexicon           *lexicon
	lastYear          int
	partialDraws, fog bool
}

type game struct {
	terms
	version  int
	phase    Phase
	pos      *position
	decoders *jsonv2.Unmarshalers
}

func (g *game) Start() engine.State {
	s := &state{Revision: engine.NewRevision(g.version), terms: &g.terms, pos: g.pos.clone(), Phase: g.phase, Turn: 1}
	s.OrderSets = make([]orderSet, len(s.powers())+1)
	if s.Status().ReadyToRun() {
		s.run()
		s.Turn = 1
	}
	return s
}
