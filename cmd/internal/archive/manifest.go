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
	// Games is keyed by folder.
	Games map[string]gameManifest
	// pages has the files that are no one game's.
	pages [pageShards]map[string]bool

	unsavedGames  map[string]bool
	unsavedShards [pageShards]bool
	// unmarked is true if the file manifestName does not have manifestMark.
	unmarked bool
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
func (m *manifest) lists(name string) bool {
	top, rest, _ := strings.Cut(name, "/")
	game, _, _ := strings.Cut(rest, "/")
	_, listed := m.Games[top+"/"+game].Files[name]
	return listed || m.hasPage(name)
}

// loadManifest reads every part. What a damaged one listed is made again.
func (f *siteFolder) loadManifest() error {
	f.manifest = &manifest{Games: map[string]gameManifest{}, unsavedGames: map[string]bool{}}
	for shard := range f.pages {
		f.pages[shard] = map[string]bool{}
	}
	mark, err := f.root.ReadFile(manifestName)
	f.unmarked = string(mark) != manifestMark
	if errors.Is(err, fs.ErrNotExist) {
		err = f.claim()
	}
	if err != nil {
		return err
	}
	if err := f.loadPageShards(); err != nil {
		return err
	}
	if err := f.loadGameParts(); err != nil {
		return err
	}
	f.takeOver(mark)
	return nil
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
	f.unmarked = false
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

func (f *siteFolder) loadGameParts() error {
	entries, err := fs.ReadDir(f.root.FS(), manifestFolder+"/games")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading the site's manifest: %w", err)
	}
	for _, entry := range entries {
		name, isPart := strings.CutSuffix(entry.Name(), ".json")
		if !isPart {
			continue
		}
		folder := "games/" + name
		text, err := f.root.ReadFile(gamePart(folder))
		if err != nil {
			return fmt.Errorf("reading the site's manifest: %w", err)
		}
		var g gameManifest
		if json.Unmarshal(text, &g) == nil && g.Listing.Folder == folder {
			f.Games[folder] = g
		} else {
			f.unsavedGames[folder] = true
		}
	}
	return nil
}

// takeOver reads the manifest of a site that Induna's first release built, which is all in the one file.
func (m *manifest) takeOver(text []byte) {
	var whole struct {
		Files map[string]int          `json:"files"`
		Games map[string]gameManifest `json:"games"`
	}
	if json.Unmarshal(text, &whole) != nil {
		return
	}
	for name := range whole.Files {
		m.listPage(name, true)
	}
	for folder, g := range whole.Games {
		if g.Files != nil {
			maps.Insert(g.Files, maps.All(m.Games[folder].Files))
		}
		m.Games[folder] = g
		m.unsavedGames[folder] = true
	}
}

// saveManifest writes the parts that have changed.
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
	if f.unmarked {
		if err := f.mark(); err != nil {
			return err
		}
	}
	return f.removeUnlisted()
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
