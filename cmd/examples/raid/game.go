package raid

import (
	"embed"
	"text/template"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/templates"
)

//go:embed *.tmpl *.html
var files embed.FS

// Game returns Cattle Raid, for app.Main.
func Game() app.Game {
	return app.Game{
		Rules: Rules{},
		Kit: templates.Kit{
			Files:    files,
			Funcs:    template.FuncMap{"still_needed": stillNeeded},
			Pictures: map[string]templates.Picture{"kraals.png": drawKraals},
		},
		Commands: []app.Command{
			{Name: "chances", Help: "Work out the raider's chance of winning.", Flags: &chancesCommand{}},
		},
	}
}

// stillNeeded returns how many more cattle the raider must take to win.
func stillNeeded(taken int) int { return max(0, enough-taken) }
