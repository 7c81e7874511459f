package table

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/induna/induna/engine"
)

// version is that of the newest rules.
const version = 2

// strictSince is the version from which no word of an order is passed over, and no secret order
// is taken for words that all may read. Journals hold orders as typed, so earlier entries are read as they were.
const strictSince = 2

//go:embed boxes
var boxFiles embed.FS

// boxes are the built-in ones, by name.
var boxes = func() map[string][]byte {
	all := map[string][]byte{}
	files, _ := fs.ReadDir(boxFiles, "boxes") // What is embedded can be read.
	for _, file := range files {
		all[strings.TrimSuffix(file.Name(), ".toml")], _ = fs.ReadFile(boxFiles, "boxes/"+file.Name())
	}
	return all
}()

// Rules is the game, for registration.
type Rules struct{}

// About describes the game. Its scenarios are boxes, and the usual one is empty.
func (Rules) About() engine.About {
	return engine.About{
		Name: "table", Title: "Table", Version: version,
		Shape:    engine.FreeActs,
		Scenario: []byte{}, Variants: boxes, Showcase: "sampler", Entitle: withTitle,
		NoBot: true, Relays: true, Overt: true, Teams: true,
	}
}

// Open reads a box. Its error names the line and cause of every mistake.
func (r Rules) Open(setup engine.Setup) (engine.Game, error) {
	if err := r.About().Admit(setup); err != nil {
		return nil, err
	}
	box, _, err := readBox(setup.Scenario)
	if err != nil {
		return nil, err
	}
	return &game{version: setup.Version, box: box, roles: setup.Roles, options: setup.Options}, nil
}

type game struct {
	version int
	box     *Box
	roles   []engine.Role
	options engine.Options
}

func (g *game) Start() engine.State {
	s := &state{Revision: engine.NewRevision(g.version), box: g.box}
	s.Position = Position{Turn: 1, Call: 1, Holder: g.options.Contenders(g.roles)[0], Options: g.options}
	for _, role := range g.roles {
		s.Seats = append(s.Seats, Seat{Role: role})
	}
	for _, pack := range g.box.Packs {
		s.Decks = append(s.Decks, newDeck(pack))
	}
	return s
}

func (g *game) Restore(saved []byte) (engine.State, error) {
	s := &state{Revision: engine.NewRevision(g.version), box: g.box}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("reading a saved table: %w", err)
	}
	return s, nil
}
