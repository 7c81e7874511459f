package zuluwar

import (
	"slices"
	"sync"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/zuluwar/internal/planner"
)

// Scenario is a map, its tables and the forces at the start. Both players know
// all of it.
type Scenario struct {
	Name  string
	Turns int
	Board *Board
	// Capital is the place whose occupation ends the game.
	Capital                         Square
	BritishLossLimit, ZuluLossLimit int
	// Surprise and Withdrawal hold, turn by turn, the highest roll that succeeds.
	Surprise, Withdrawal []int
	Morale               Morale

	objectives []objective
	columns    britishArmy
	zulus      zuluArmy
	// handicap is the set-up's, and no part of the file.
	handicap engine.Handicap

	columnNames, impiNames, ibuthoNames, placeNames spelling.Names
	// zuluNames is the impis' and then the ibuthos'.
	zuluNames spelling.Names
	places    []Square

	// These are worked out when a bot first needs them.
	zuluReach, britishReach func() [][]Square
	model                   func() *planner.Model
}

// Morale holds the lowest roll that fails after fire on each line, and after melee.
type Morale struct {
	ArtilleryLine int `toml:"artillery_line"`
	GatlingLine   int `toml:"gatling_line"`
	RifleLine     int `toml:"rifle_line"`
	MeleeLine     int `toml:"melee_line"`
	Melee         int `toml:"melee"`
}

type objective struct {
	square Square
	points int
}

// These bounds keep a map legible and a report small enough to mail.
const (
	maxSide     = 20
	maxTurns    = 99
	maxUnits    = 60
	maxStrength = 999
	maxGuns     = 20
	maxPoints   = 100_000
)

func parseScenario(text []byte) (*Scenario, error) {
	f, err := readScenarioFile(text)
	if err != nil {
		return nil, err
	}
	sc := &Scenario{Name: f.Name, Turns: f.Turns, Morale: f.Morale}
	if f.Require("name") && !scenarioName.MatchString(f.Name) {
		f.Fault(path{"name"}, "the name must be one line of 1 to 100 characters")
	}
	f.Within(f.Turns, 1, maxTurns, "turns")
	f.Within(f.Map.Columns, 1, maxSide, "map", "columns")
	f.Within(f.Map.Rows, 1, maxSide, "map", "rows")
	// Everything else is measured against the map and the number of turns.
	if err := f.Err(); err != nil {
		return nil, err
	}
	f.buildBoard(sc)
	f.buildTables(sc)
	f.buildVictory(sc)
	f.buildBritish(sc)
	f.buildZulu(sc)
	sc.zuluReach = sync.OnceValue(func() [][]Square { return sc.Board.reach(zuluAllowance) })
	sc.britishReach = sync.OnceValue(func() [][]Square { return sc.Board.reach(britishAllowance) })
	sc.model = sync.OnceValue(sc.newModel)
	if err := f.Err(); err != nil {
		return nil, err
	}
	return sc, nil
}

func (sc *Scenario) zuluCanReach(from, to Square) bool {
	return from == to || slices.Contains(sc.zuluReach()[from], to)
}
