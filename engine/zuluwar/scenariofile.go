package zuluwar

import (
	"strings"

	"github.com/induna/induna/engine/internal/tomlfile"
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

func readScenarioFile(file []byte) (f *scenarioFile, err error) {
	f = &scenarioFile{}
	f.File, err = tomlfile.Read(file, f, scenarioKeys)
	return f, err
}
