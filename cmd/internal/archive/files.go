package archive

import (
	"fmt"
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// gameWriter writes one game's files, some at a time, and makes its part of the manifest.
type gameWriter struct {
	gameManifest
	folder *siteFolder
	// old has the files that the game had before.
	old map[string]int
}

func (w *gameWriter) write(files templates.Files) error {
	maps.Copy(w.Files, sizes(files))
	known := map[string]int{}
	for name := range files {
		if size, listed := w.old[name]; listed {
			known[name] = size
		}
	}
	return w.folder.replace(known, files)
}

func (w *gameWriter) removeOldFiles() {
	for name := range w.old {
		if _, kept := w.Files[name]; !kept {
			w.folder.remove(name)
		}
	}
}

// copyFiles writes a game's published files on the site, with one in memory at a time.
func (a *Archive) copyFiles(w *gameWriter, game record.Record, listing templates.Listing) error {
	published := map[string]engine.File{}
	for _, e := range game.Entries {
		if e.Press == nil || !e.Known(engine.Public) {
			continue
		}
		for _, file := range e.Press.Files {
			published[listing.FilePath(file)] = file
		}
	}
	for _, name := range slices.Sorted(maps.Keys(published)) {
		file := published[name]
		data, err := a.File(game.Name, file.SHA256)
		if err != nil {
			return fmt.Errorf("reading the file %q: %w", file.Name, err)
		}
		if len(data) == 0 {
			continue
		}
		if err := w.write(templates.Files{name: data}); err != nil {
			return err
		}
	}
	return nil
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
