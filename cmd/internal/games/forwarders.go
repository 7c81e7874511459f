package games

import "github.com/induna/induna/templates"

func init() { templates.Forwarded = Kits() }
