package archive

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/templates"
)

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
	*manifest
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

// reopenFolder opens a site whose manifest is known. It fails with ErrNeedsBuild if that has gone, or has another stamp.
func reopenFolder(dir string, known *manifest, stamp time.Time) (*siteFolder, error) {
	info, err := os.Stat(filepath.Join(dir, manifestName))
	if err != nil || !info.ModTime().Equal(stamp) {
		return nil, ErrNeedsBuild
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &siteFolder{root: root, tree: atomicfile.ReopenTree(root), manifest: known}, nil
}

// restamp returns the manifest's time, which it first changes if the site has changed.
func (f *siteFolder) restamp() (time.Time, error) {
	if f.work.Written+f.work.Removed > 0 {
		if err := f.tree.WriteFile(manifestName, []byte(manifestMark)); err != nil {
			return time.Time{}, fmt.Errorf("writing the site: %w", err)
		}
	}
	info, err := f.root.Stat(manifestName)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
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
	if f.root.Remove(name) != nil {
		return
	}
	if !isManifest(name) {
		f.work.Removed++
	}
	// A folder goes only if it is empty.
	dir := path.Dir(name)
	for dir != "." && f.root.Remove(dir) == nil {
		dir = path.Dir(dir)
	}
}

// removeGame removes the files of a game whose part has been read, and takes it out of the manifest.
func (f *siteFolder) removeGame(folder string) {
	for name := range f.Games[folder].Files {
		f.remove(name)
	}
	delete(f.Games, folder)
	f.unsavedGames[folder] = true
}

// write replaces a file unless it is already right. It never leaves half a file for a web server to show.
func (f *siteFolder) write(name string, data []byte) error {
	if before, err := f.root.ReadFile(name); err == nil && bytes.Equal(before, data) {
		return nil
	}
	if err := f.tree.WriteFile(name, data); err != nil {
		return fmt.Errorf("writing the site: %w", err)
	}
	if !isManifest(name) {
		f.work.Written++
	}
	return nil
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
