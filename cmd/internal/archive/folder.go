package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/templates"
)

const manifestName = ".induna-archive.json"

// manifest lists what the last build wrote. No other file is ever removed.
type manifest struct {
	Files map[string]int          `json:"files"`
	Games map[string]gameManifest `json:"games"`
}

// gameManifest is one game's part of the manifest.
type gameManifest struct {
	// Source is a digest of all that its files were made from.
	Source  engine.Digest     `json:"source"`
	Listing templates.Listing `json:"listing"`
	Dice    tallies           `json:"dice"`
	Files   map[string]int    `json:"files"`
}

func sizes(files templates.Files) map[string]int {
	sizes := map[string]int{}
	for name, data := range files {
		sizes[name] = len(data)
	}
	return sizes
}

// siteFolder is the site on disk. Nothing outside it can be reached, whatever its manifest says.
type siteFolder struct {
	root *os.Root
	tree *atomicfile.Tree
	manifest
	work Work
}

// openFolder opens a site, or starts one in a folder that holds no other.
func openFolder(dir string) (*siteFolder, error) {
	// A web server must be able to read it.
	if err := atomicfile.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &siteFolder{root: root, tree: atomicfile.OpenTree(root)}
	if err := f.loadManifest(); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *siteFolder) loadManifest() error {
	text, err := f.root.ReadFile(manifestName)
	// Without a good manifest, everything is made again.
	if json.Unmarshal(text, &f.manifest) != nil || f.Games == nil {
		f.manifest = manifest{Games: map[string]gameManifest{}}
	}
	if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	index, err := f.root.ReadFile("index.html")
	if err == nil && !bytes.Contains(index, []byte("moderated by Induna")) {
		return fmt.Errorf("%s holds another site, whose index.html would be lost; name a folder for the archive alone", f.root.Name())
	}
	return f.saveManifest()
}

func (f *siteFolder) close() {
	f.tree.Close()
	_ = f.root.Close() // Every file is closed already.
}

// has reports whether some files are all there, at their sizes.
func (f *siteFolder) has(files map[string]int) bool {
	for name, size := range files {
		if info, err := f.root.Stat(name); err != nil || info.Size() != int64(size) {
			return false
		}
	}
	return true
}

// replace writes those of some files that differ, and removes the old ones that are not among them.
func (f *siteFolder) replace(old map[string]int, files templates.Files) error {
	// Pictures are named by digits and early letters, and so are there before their page.
	names := slices.Sorted(maps.Keys(files))
	added := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, listed := old[name]
		return listed
	})
	if err := f.noteUnlisted(added); err != nil {
		return err
	}
	for _, name := range names {
		if err := f.write(name, files[name]); err != nil {
			return err
		}
	}
	for name := range old {
		if files[name] == nil {
			f.remove(name)
		}
	}
	return nil
}

func (f *siteFolder) remove(name string) {
	if f.root.Remove(name) == nil {
		f.work.Removed++
		_ = f.root.Remove(path.Dir(name)) // It goes only if it is empty.
	}
}

// write replaces a file unless it is already right. It never leaves half a file for a web server to show.
func (f *siteFolder) write(name string, data []byte) error {
	if before, err := f.root.ReadFile(name); err == nil && bytes.Equal(before, data) {
		return nil
	}
	if err := f.tree.WriteFile(name, data); err != nil {
		return fmt.Errorf("writing the site: %w", err)
	}
	if name != manifestName {
		f.work.Written++
	}
	return nil
}

func (f *siteFolder) saveManifest() error {
	text, err := json.Marshal(f.manifest)
	if err != nil {
		return err
	}
	// The manifest must not reach the disk before the files that it vouches for.
	if err := f.tree.Sync(); err != nil {
		return err
	}
	if err := f.write(manifestName, text); err != nil {
		return err
	}
	if err := f.tree.Sync(); err != nil {
		return err
	}
	return f.removeUnlisted()
}

// Publishes reports whether a file would be inside a site.
func Publishes(file string) bool {
	dir, _ := filepath.Abs(file) // Without a working folder, nothing can be written either.
	for last := ""; dir != last; {
		last = dir
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, manifestName)); err == nil {
			return true
		}
	}
	return false
}
