// Package games is the one place that names the games Induna moderates.
package games

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/engine/zuluwar"
)

// All returns every game. The first is the one meant when none is named.
func All() engine.Library {
	return engine.Library{
		zuluwar.Rules{},
		diplomacy.Rules{},
		table.Rules{},
	}
}
