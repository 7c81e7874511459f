package archive

import (
	"fmt"
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// copyFiles writes a game's published files on the site, with one in memory at a time. It returns their sizes, by
// their names there.
func (a *Archive) copyFiles(f *siteFolder, game record.Record, listing templates.Listing) (map[string]int, error) {
	published := map[string]engine.File{}
	for _, e := range game.Entries {
		if e.Press == nil || !e.Known(engine.Public) {
			continue
		}
		for _, file := range e.Press.Files {
			published[listing.FilePath(file)] = file
		}
	}
	names := slices.Sorted(maps.Keys(published))
	if err := f.noteUnlisted(names); err != nil {
		return nil, err
	}
	copied := map[string]int{}
	for _, name := range names {
		file := published[name]
		data, err := a.File(game.Name, file.SHA256)
		if err != nil {
			return nil, fmt.Errorf("reading the file %q: %w", file.Name, err)
		}
		if len(data) == 0 {
			continue
		}
		if err := f.write(name, data); err != nil {
			return nil, err
		}
		copied[name] = len(data)
	}
	return copied, nil
}

// withLinks gives a token byte of Data to each file that is on the site, which is how the templates know to link to it.
func withLinks(game record.Record, listing templates.Listing, copied map[string]int) record.Record {
	game = game.Light()
	for _, e := range game.Entries {
		if e.Press == nil {
			continue
		}
		for i, file := range e.Press.Files {
			if copied[listing.FilePath(file)] > 0 {
				e.Press.Files[i].Data = []byte{0}
			}
		}
	}
	return game
}
