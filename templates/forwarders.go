package templates

import "io/fs"

// Forwarded is set by cmd/internal/games.
var Forwarded Kits

// Load is now games.Kits().Load.
func Load(more ...fs.FS) (*Set, error) { return Forwarded.Load(more...) }
