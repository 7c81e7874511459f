package games

import (
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/diplomacy"
	"github.com/induna/induna/templates/table"
	"github.com/induna/induna/templates/zuluwar"
)

// Kits returns the templates, functions and pictures of the built-in games.
func Kits() templates.Kits {
	return templates.Kits{
		"zuluwar":   zuluwar.Kit(),
		"diplomacy": diplomacy.Kit(),
		"table":     table.Kit(),
	}
}
