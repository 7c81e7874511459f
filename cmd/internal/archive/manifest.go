package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// The file manifestName marks a folder as a site. The manifest itself is in manifestFolder, in small parts so
// that a change rewrites little of it: one for each game, and pageShards that share the paths of the other files.
const (
	manifestName   = ".induna-archive.json"
	manifestFolder = ".induna-archive"
	manifestMark   = `{"manifest":"` + manifestFolder + `"}`
	pageShards     = 64
)

// manifest lists what has been written. No other file is ever removed.
type manifest struct {
	// Games is keyed by folder. It has only the parts that have been read since the last save, since a whole club's are large.
	Games map[string]gameManifest
	// pages has the files that are no one game's.
	pages [pageShards]map[string]bool

	unsavedGames  map[string]bool
	unsavedShards [pageShards]bool
}

// gameManifest is one game's part of the manifest.
type gameManifest struct {
	// Source is a digest of all that its files were made from.
	Source  engine.Digest     `json:"source"`
	Listing templates.Listing `json:"listing"`
	Dice    tallies           `json:"dice"`
	Files   map[string]int    `json:"files"`
}

func isManifest(name string) bool { return strings.HasPrefix(name, manifestFolder) }

func gamePart(folder string) string { return manifestFolder + "/" + folder + ".json" }

func shardPart(shard int) string { return fmt.Sprintf("%s/pages-%02d.json", manifestFolder, shard) }

func shardOf(name string) int { return int(crc32.ChecksumIEEE([]byte(name)) % pageShards) }

func (m *manifest) hasPage(name string) bool { return m.pages[shardOf(name)][name] }

// listPage adds a file that is no one game's to the manifest, or takes it out.
func (m *manifest) listPage(name string, listed bool) {
	if m.hasPage(name) == listed {
		return
	}
	shard := shardOf(name)
	m.unsavedShards[shard] = true
	if listed {
		m.pages[shard][name] = true
	} else {
		delete(m.pages[shard], name)
	}
}

// lists reports whether the manifest has a file of either kind.
func (f *siteFolder) lists(name string) (bool, error) {
	parts := strings.Split(name, "/")
	if len(parts) < 3 || parts[0] != "games" {
		return f.hasPage(name), nil
	}
	g, err := f.game("games/" + parts[1])
	_, listed := g.Files[name]
	return listed, err
}

// loadManifest reads all but the games' parts. What a damaged part listed is made again.
func (f *siteFolder) loadManifest() error {
	f.manifest = &manifest{Games: map[string]gameManifest{}, unsavedGames: map[string]bool{}}
	for shard := range f.pages {
		f.pages[shard] = map[string]bool{}
	}
	mark, err := f.root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		mark = []byte(manifestMark)
		err = f.claim()
	}
	if err != nil {
		return err
	}
	if err := f.loadPageShards(); err != nil {
		return err
	}
	if string(mark) == manifestMark {
		return nil
	}
	return f.takeOver(mark)
}

// claim marks a folder as a site, unless it holds another.
func (f *siteFolder) claim() error {
	index, err := f.root.ReadFile("index.html")
	if err == nil && !bytes.Contains(index, []byte("moderated by Induna")) {
		return fmt.Errorf("%s holds another site, whose index.html would be lost; name a folder for the archive alone", f.root.Name())
	}
	return f.mark()
}

func (f *siteFolder) mark() error {
	if err := f.write(manifestName, []byte(manifestMark)); err != nil {
		return err
	}
	return f.tree.Sync()
}

func (f *siteFolder) loadPageShards() error {
	for shard := range f.pages {
		text, err := f.root.ReadFile(shardPart(shard))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return fmt.Errorf("reading the site's manifest: %w", err)
		}
		var names []string
		f.unsavedShards[shard] = json.Unmarshal(text, &names) != nil
		for _, name := range names {
			f.pages[shardOf(name)][name] = true
		}
	}
	return nil
}

// gameFolders lists those that have a part.
func (f *siteFolder) gameFolders() (folders []string, err error) {
	entries, err := fs.ReadDir(f.root.FS(), manifestFolder+"/games")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the site's manifest: %w", err)
	}
	for _, entry := range entries {
		if name, isPart := strings.CutSuffix(entry.Name(), ".json"); isPart {
			folders = append(folders, "games/"+name)
		}
	}
	return folders, nil
}

// game returns the part for a folder, which is empty if there is none. It is then in Games until the manifest is saved.
func (f *siteFolder) game(folder string) (g gameManifest, err error) {
	if g, listed := f.Games[folder]; listed || f.unsavedGames[folder] {
		return g, nil
	}
	text, err := f.root.ReadFile(gamePart(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return g, nil
	}
	if err != nil {
		return g, fmt.Errorf("reading the site's manifest: %w", err)
	}
	whole := json.Unmarshal(text, &g) == nil && g.Listing.Folder == folder
	if !whole {
		f.unsavedGames[folder] = true
		return gameManifest{}, nil
	}
	f.Games[folder] = g
	return g, nil
}

// takeOver divides the manifest of a site that Induna's first release built, which is all in the one file.
func (f *siteFolder) takeOver(text []byte) error {
	var whole struct {
		Files map[string]int          `json:"files"`
		Games map[string]gameManifest `json:"games"`
	}
	if json.Unmarshal(text, &whole) != nil {
		return f.mark()
	}
	for name := range whole.Files {
		f.listPage(name, true)
	}
	for folder, g := range whole.Games {
		// This program may have built here before that one did.
		earlier, err := f.game(folder)
		if err != nil {
			return err
		}
		if g.Files != nil {
			maps.Copy(g.Files, earlier.Files)
		}
		f.Games[folder] = g
		f.unsavedGames[folder] = true
	}
	if err := f.saveManifest(); err != nil {
		return err
	}
	return f.mark()
}

// saveManifest writes the parts that have changed, and lets go of the games'.
func (f *siteFolder) saveManifest() error {
	// The manifest must not reach the disk before the files that it vouches for.
	if err := f.tree.Sync(); err != nil {
		return err
	}
	for folder := range f.unsavedGames {
		g, listed := f.Games[folder]
		if err := f.savePart(gamePart(folder), g, listed); err != nil {
			return err
		}
	}
	f.unsavedGames = map[string]bool{}
	for shard, names := range f.pages {
		if !f.unsavedShards[shard] {
			continue
		}
		if err := f.savePart(shardPart(shard), slices.Sorted(maps.Keys(names)), len(names) > 0); err != nil {
			return err
		}
		f.unsavedShards[shard] = false
	}
	if err := f.tree.Sync(); err != nil {
		return err
	}
	err := f.removeUnlisted()
	f.Games = map[string]gameManifest{}
	return err
}

func (f *siteFolder) savePart(name string, part any, wanted bool) error {
	if !wanted {
		f.remove(name)
		return nil
	}
	text, err := json.Marshal(part)
	if err != nil {
		return fmt.Errorf("encoding %s: %w", name, err)
	}
	return f.write(name, text)
}
