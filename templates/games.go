package templates

import (
	"maps"
	"text/template"

	"github.com/induna/induna/engine"
)

// painters draw the pictures that a game's HTML may name, as cid:NAME.
var painters = map[string]map[string]func(engine.View) ([]byte, error){"zuluwar": zuluWarPictures, "diplomacy": diplomacyPictures}

// gameFunctions are those that each game adds for its own templates.
var gameFunctions = func() template.FuncMap {
	all := maps.Clone(zuluWarFunctions)
	maps.Copy(all, diplomacyFunctions)
	maps.Copy(all, tableFunctions)
	return all
}()

// sampleQueries holds one for each game that takes any. A game ignores the others'.
var sampleQueries = []string{"ODDS 2 RIFLES AGAINST 20", "SUMMARY", "BOX", "HAND"}
