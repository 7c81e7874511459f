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

// readScenario takes TOML, or one phase as Adjudicate takes it.
func readScenario(file []byte) (g *game, s setting, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(file), []byte("{")) {
		var q question
		if err = decode(file, &q); err == nil {
			g = q.game(gather(&err))
		}
		return g, q.setting, err
	}
	f, err := tomlfile.Read(file, &s, scenarioKeys)
	if err != nil {
		return nil, s, err
	}
	if hasPhase, hasUnits := f.Require("phase"), f.Require("units"); hasPhase && hasUnits {
		g = s.game(f.Fault)
	}
	return g, s, f.Err()
}

func (s setting) game(complain complaint) *game {
	g := &game{lastYear: s.LastYear}
	g.phase, g.pos = s.read(complain)
	if err := g.canEndIn(g.lastYear); g.lastYear != 0 && err != nil {
		complain(tomlfile.Path{"last_year"}, "%v", err)
	}
	// In 1901 the owners go without saying. Later, a guess would change the game.
	if s.Centres == nil && g.phase.Year() > firstYear || s.Centres == nil && g.phase.Stage() == Adjustments {
		complain(tomlfile.Path{"centres"}, "centres is missing, and is needed to say who owns them in %s", g.phase)
	} else if s.Centres == nil {
		for _, p := range Provinces() {
			g.pos.owners[p] = p.Home()
		}
	}
	owners := 0
	for _, power := range Powers() {
		if centres := len(g.pos.centresOf(power)); centres >= victory {
			complain(tomlfile.Path{"centres", string(power.Role())}, "%s has %d centres, and so has won already", power, centres)
		} else if centres > 0 {
			owners++
		}
	}
	if owners < 2 || g.pos.unitsOf(0) == nil {
		complain(tomlfile.Path{"centres"}, "a game needs some units, and at least two powers that own a centre")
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
	} else if err := g.canEndIn(year); err != nil {
		return nil, err
	}
	s.LastYear = year
	return toml.Marshal(s)
}
