package zuluwar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/tomlfile"
)

// scenarioFile is a scenario as written, with where each value stands, so that
// a mistake can be named by its line.
type scenarioFile struct {
	Name        string `toml:"name"`
	Turns       int    `toml:"turns"`
	ImpiMarkers int    `toml:"impi_markers"`
	Map         struct {
		Columns int                 `toml:"columns"`
		Rows    int                 `toml:"rows"`
		Natal   []Square            `toml:"natal"`
		Drifts  []Square            `toml:"drifts"`
		Rivers  map[string][]Square `toml:"rivers"`
		Places  map[string]Square   `toml:"places"`
	} `toml:"map"`
	Victory struct {
		BritishLossLimit int            `toml:"british_loss_limit"`
		ZuluLossLimit    int            `toml:"zulu_loss_limit"`
		Capital          string         `toml:"capital"`
		Points           map[string]int `toml:"points"`
	} `toml:"victory"`
	TurnTrack struct {
		Surprise   []int `toml:"surprise"`
		Withdrawal []int `toml:"withdrawal"`
	} `toml:"turn_track"`
	Morale  Morale `toml:"morale"`
	British map[string]struct {
		Square    Square   `toml:"square"`
		Strength  int      `toml:"strength"`
		Artillery int      `toml:"artillery"`
		Gatlings  int      `toml:"gatlings"`
		Redoubt   int      `toml:"redoubt"`
		Arrives   int      `toml:"arrives"`
		Aliases   []string `toml:"aliases"`
	} `toml:"british"`
	Zulu map[string]struct {
		Square   Square   `toml:"square"`
		Strength int      `toml:"strength"`
		Aliases  []string `toml:"aliases"`
	} `toml:"zulu"`
	Impis map[string]struct {
		Square  Square   `toml:"square"`
		Aliases []string `toml:"aliases"`
	} `toml:"impis"`

	*tomlfile.File `toml:"-"`
}

var scenarioKeys = strings.Fields(`name turns impi_markers map columns rows natal drifts rivers places victory
	british_loss_limit zulu_loss_limit capital points turn_track surprise withdrawal morale artillery_line
	gatling_line rifle_line melee_line melee british zulu impis square strength artillery gatlings redoubt
	arrives aliases`)

type path = tomlfile.Path

func readScenarioFile(text []byte) (*scenarioFile, error) {
	f := &scenarioFile{}
	file, err := tomlfile.Read(text, f, scenarioKeys)
	if err != nil {
		return nil, err
	}
	f.File = file
	return f, nil
}

func (f *scenarioFile) buildBoard(sc *Scenario) {
	b := &Board{Columns: f.Map.Columns, Rows: f.Map.Rows, squares: make([]Terrain, f.Map.Columns*f.Map.Rows)}
	sc.Board = b
	for i := range b.squares {
		b.squares[i].Square = Square(i + 1)
	}
	each := func(squares []Square, at path, mark func(*Terrain, path)) {
		for i, sq := range squares {
			if f.onMap(b, sq, at.Item(i)...) {
				mark(&b.squares[sq-1], at.Item(i))
			}
		}
	}
	each(f.Map.Natal, path{"map", "natal"}, func(t *Terrain, _ path) { t.Natal = true })
	if len(f.Map.Rivers) > maxUnits {
		f.Fault(path{"map", "rivers"}, "a map may have at most %d rivers", maxUnits)
	}
	for i, name := range tomlfile.InOrder(f.File, f.Map.Rivers, "map", "rivers") {
		b.Rivers = append(b.Rivers, River{Name: name, Course: f.Map.Rivers[name]})
		each(f.Map.Rivers[name], path{"map", "rivers", name}, func(t *Terrain, _ path) { t.rivers |= 1 << i })
	}
	each(f.Map.Drifts, path{"map", "drifts"}, func(t *Terrain, at path) {
		t.Drift = true
		if !t.River() {
			f.Fault(at, "square %d has a drift but no river", t.Square)
		}
	})
	for _, name := range tomlfile.InOrder(f.File, f.Map.Places, "map", "places") {
		sq := f.Map.Places[name]
		at := path{"map", "places", name}
		f.addName(&sc.placeNames, at, name, nil)
		sc.places = append(sc.places, sq)
		if !f.onMap(b, sq, at...) {
			continue
		}
		if other := b.At(sq).Place; other != "" {
			f.Fault(at, "square %d is already named %s", sq, other)
		}
		b.squares[sq-1].Place = name
	}
}

func (f *scenarioFile) buildTables(sc *Scenario) {
	track := func(rolls []int, name string) []int {
		at := path{"turn_track", name}
		if f.Require(at...) && len(rolls) < f.Turns {
			f.Fault(at, "%s has %d numbers, and needs one for each of the %d turns", name, len(rolls), f.Turns)
		}
		for i, roll := range rolls {
			f.Within(roll, 0, 6, at.Item(i)...)
		}
		return rolls[:min(len(rolls), f.Turns)]
	}
	sc.Surprise = track(f.TurnTrack.Surprise, "surprise")
	sc.Withdrawal = track(f.TurnTrack.Withdrawal, "withdrawal")
	f.Within(f.Morale.ArtilleryLine, 1, 6, "morale", "artillery_line")
	f.Within(f.Morale.GatlingLine, 1, 6, "morale", "gatling_line")
	f.Within(f.Morale.RifleLine, 1, 6, "morale", "rifle_line")
	f.Within(f.Morale.MeleeLine, 1, 6, "morale", "melee_line")
	f.Within(f.Morale.Melee, 1, 6, "morale", "melee")
}

func (f *scenarioFile) buildVictory(sc *Scenario) {
	v := f.Victory
	sc.BritishLossLimit = v.BritishLossLimit
	sc.ZuluLossLimit = v.ZuluLossLimit
	f.Within(v.BritishLossLimit, 1, maxPoints, "victory", "british_loss_limit")
	f.Within(v.ZuluLossLimit, 1, maxPoints, "victory", "zulu_loss_limit")
	place := func(name string, at ...string) Square {
		i, ok := sc.placeNames.Exact(name)
		if !ok {
			f.Fault(at, "%q is not listed under [map.places]", name)
			return offMap
		}
		return sc.places[i]
	}
	if f.Require("victory", "capital") {
		sc.Capital = place(v.Capital, "victory", "capital")
	}
	for _, name := range tomlfile.InOrder(f.File, v.Points, "victory", "points") {
		f.Within(v.Points[name], 0, maxPoints, "victory", "points", name)
		sq := place(name, "victory", "points", name)
		if sq != offMap && slices.ContainsFunc(sc.objectives, func(o objective) bool { return o.square == sq }) {
			f.Fault(path{"victory", "points", name}, "%q is given points twice", name)
		}
		sc.objectives = append(sc.objectives, objective{square: sq, points: v.Points[name]})
	}
}

func (f *scenarioFile) buildBritish(sc *Scenario) {
	f.units(len(f.British), "british")
	for _, name := range tomlfile.InOrder(f.File, f.British, "british") {
		u := f.British[name]
		f.addName(&sc.columnNames, path{"british", name}, name, u.Aliases)
		f.onMap(sc.Board, u.Square, "british", name, "square")
		f.Within(u.Strength, 1, maxStrength, "british", name, "strength")
		f.Optional(u.Artillery, 0, maxGuns, "british", name, "artillery")
		f.Optional(u.Gatlings, 0, maxGuns, "british", name, "gatlings")
		f.Optional(u.Redoubt, 0, 3, "british", name, "redoubt")
		// A shortened game may end before a reinforcement is due.
		f.Optional(u.Arrives, 1, maxTurns, "british", name, "arrives")
		c := Column{
			Name: name, Square: u.Square, Strength: u.Strength, Full: u.Strength,
			Artillery: u.Artillery, Gatlings: u.Gatlings, Redoubt: u.Redoubt,
		}
		if u.Arrives > 0 {
			c.Square = offMap
			c.Entry = u.Square
			c.Arrives = u.Arrives
			if u.Redoubt > 0 {
				f.Fault(path{"british", name, "redoubt"}, "%s arrives later, so it cannot start in a redoubt", name)
			}
		}
		sc.columns = append(sc.columns, c)
	}
}

func (f *scenarioFile) buildZulu(sc *Scenario) {
	f.units(len(f.Impis), "impis")
	if f.Require("impi_markers") && f.ImpiMarkers != len(f.Impis) {
		f.Fault(path{"impi_markers"}, "impi_markers is %d, but [impis] names %d", f.ImpiMarkers, len(f.Impis))
	}
	for _, name := range tomlfile.InOrder(f.File, f.Impis, "impis") {
		u := f.Impis[name]
		f.addName(&sc.impiNames, path{"impis", name}, name, u.Aliases)
		sc.zuluNames.Add(name, u.Aliases...)
		if f.Has("impis", name, "square") {
			f.onMap(sc.Board, u.Square, "impis", name, "square")
		}
		sc.zulus.Markers = append(sc.zulus.Markers, u.Square)
	}
	f.units(len(f.Zulu), "zulu")
	for _, name := range tomlfile.InOrder(f.File, f.Zulu, "zulu") {
		u := f.Zulu[name]
		f.addName(&sc.ibuthoNames, path{"zulu", name}, name, u.Aliases)
		sc.zuluNames.Add(name, u.Aliases...)
		f.Within(u.Strength, 1, maxStrength, "zulu", name, "strength")
		marker := slices.Index(sc.zulus.Markers, u.Square)
		if f.onMap(sc.Board, u.Square, "zulu", name, "square") && marker < 0 {
			f.Fault(path{"zulu", name, "square"}, "%s starts in square %d, where [impis] puts no marker", name, u.Square)
		}
		sc.zulus.Ibuthos = append(sc.zulus.Ibuthos, regiment{Strength: u.Strength, Marker: marker})
	}
	// Reports take a marker that stands with a column to be real.
	for marker, name := range sc.impiNames.All() {
		if sq := sc.zulus.Markers[marker]; sq != offMap && sc.columns.at(sq) && sc.zulus.dummy(marker) {
			f.Fault(path{"impis", name, "square"}, "%s is a dummy, so it cannot start with a column in square %d", name, sq)
		}
	}
}

var (
	scenarioName = regexp.MustCompile(`^\P{Cc}{1,100}$`)
	unitName     = regexp.MustCompile(`^\pL[\pL\pM\pN '’.-]{0,29}$`)
)

// addName lists a name, if a player could type it in an order and mean only this.
func (f *scenarioFile) addName(names *spelling.Names, at path, name string, aliases []string) {
	for _, spelt := range append([]string{name}, aliases...) {
		words := spelling.Words(spelt)
		other, taken := names.Exact(spelt)
		switch {
		case !unitName.MatchString(spelt) || len(words) > maxNameWords:
			f.Fault(at, "%q cannot be a name: use up to 30 letters and digits in up to %d words, starting with a letter",
				spelt, maxNameWords)
		case isJoiner(words[0]) || isVerb(words[0]) || slices.Contains([]string{"all", "for"}, spelling.Fold(words[0])):
			f.Fault(at, "%q cannot be a name, because orders use the word %s", spelt, words[0])
		case taken:
			f.Fault(at, "%q cannot be told apart from %s", spelt, names.All()[other])
		}
	}
	names.Add(name, aliases...)
}

func (f *scenarioFile) units(count int, table string) {
	if f.Require(table) && (count < 1 || count > maxUnits) {
		f.Fault(path{table}, "[%s] lists %d, and must list from 1 to %d", table, count, maxUnits)
	}
}

func (f *scenarioFile) onMap(b *Board, sq Square, at ...string) bool {
	if f.Require(at...) && !b.has(sq) {
		f.Fault(at, "%s has square %d, but the map's squares run from 1 to %d", path(at), sq, len(b.squares))
	}
	return b.has(sq)
}
