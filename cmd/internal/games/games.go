// Package games lists the built-in games. The program gets them through package
// cmd/app/builtin. Tests may use the list, but no other code under cmd/internal does.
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
