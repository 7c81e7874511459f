package diplomacy

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine/tomlfile"
)

const latestYear = 9000

var scenarioKeys = strings.Fields("phase last_year units centres dislodged unit retreats")

// readScenario takes TOML, or one phase as Adjudicate takes it. It also returns the file as it was decoded.
func readScenario(file []byte) (*game, positionFile, error) {
	if bytes.HasPrefix(bytes.TrimSpace(file), []byte("{")) {
		var q phaseRequest
		if err := decodeRequest(file, &q); err != nil {
			return nil, positionFile{}, err
		}
		var first error
		g := q.game(keepFirst(&first))
		return g, q.positionFile, first
	}
	var s positionFile
	f, err := tomlfile.Read(file, &s, scenarioKeys)
	if err != nil {
		return nil, positionFile{}, err
	}
	f.Require("phase")
	f.Require("units")
	if err := f.Err(); err != nil {
		return nil, positionFile{}, err
	}
	g := s.game(f.Fault)
	return g, s, f.Err()
}

func (s positionFile) game(report reportFunc) *game {
	g := &game{lastYear: s.LastYear}
	g.phase, g.pos = s.read(report)
	if err := g.canEndIn(g.lastYear); g.lastYear != 0 && err != nil {
		report(tomlfile.Path{"last_year"}, "%v", err)
	}
	// In 1901 the owners go without saying. Later, a guess would change the game.
	if s.Centres == nil && (g.phase.Year() > firstYear || g.phase.Stage() == Adjustments) {
		report(tomlfile.Path{"centres"}, "centres is missing, and is needed to say who owns them in %s", g.phase)
	} else if s.Centres == nil {
		for _, p := range Provinces() {
			g.pos.owners[p] = p.Home()
		}
	}
	owners := 0
	for _, power := range Powers() {
		if centres := len(g.pos.centresOf(power)); centres >= centresToWin {
			report(tomlfile.Path{"centres", string(power.Role())}, "%s has %d centres, and so has won already", power, centres)
		} else if centres > 0 {
			owners++
		}
	}
	if owners < 2 || g.pos.unitsOf(0) == nil {
		report(tomlfile.Path{"centres"}, "a game needs some units, and at least two powers that own a centre")
	}
	return g
}

func (g *game) canEndIn(year int) error {
	if first := (g.phase + 1).Year(); year < first || year > latestYear {
		return fmt.Errorf("the last year must be from %d to %d, not %d", first, latestYear, year)
	}
	return nil
}

func until(scenario []byte, year int) ([]byte, error) {
	g, s, err := readScenario(scenario)
	if err != nil {
		return nil, err
	}
	if err := g.canEndIn(year); err != nil {
		return nil, err
	}
	s.LastYear = year
	return toml.Marshal(s)
}
