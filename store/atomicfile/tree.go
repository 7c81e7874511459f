package atomicfile

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Tree writes many files under one folder, and syncs each folder once for all of them.
// Names are relative, with slashes, and cannot lead outside the root.
type Tree struct {
	root     *os.Root
	release  func()
	unsynced map[string]bool
}

// OpenTree removes abandoned drafts at any depth, and holds the root until Close.
func OpenTree(root *os.Root) *Tree {
	var found []string
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && IsTemp(entry.Name()) {
			found = append(found, filepath.Join(root.Name(), name))
		}
		return nil
	})
	removeAbandoned(root.Name(), found)
	return ReopenTree(root)
}

// ReopenTree is OpenTree without the search for drafts, which takes as long as the tree is large.
func ReopenTree(root *os.Root) *Tree {
	return &Tree{root: root, release: lockShared(root.Name()), unsynced: map[string]bool{}}
}

// WriteFile makes or replaces a file that anyone may read, and any folders that it needs.
// The file is whole at once, but a power cut may undo the change until Sync is called.
func (t *Tree) WriteFile(name string, data []byte) error {
	// Drafts are made in the root, because that is the folder which is held.
	draft := TempName()
	if err := t.write(draft, name, data); err != nil {
		_ = t.root.Remove(draft) // It may never have been made.
		return writeError(filepath.Join(t.root.Name(), name), err)
	}
	for dir := path.Dir(name); !t.unsynced[dir]; dir = path.Dir(dir) {
		t.unsynced[dir] = true
	}
	return nil
}

func (t *Tree) write(draft, name string, data []byte) error {
	if err := t.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := t.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It is still open only after another error.
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := syncAndClose(file); err != nil {
		return err
	}
	return t.root.Rename(draft, name)
}

// Sync makes every write so far last.
func (t *Tree) Sync() error {
	for dir := range t.unsynced {
		if err := SyncFolder(filepath.Join(t.root.Name(), dir)); err != nil {
			return err
		}
	}
	clear(t.unsynced)
	return nil
}

// Close lets go of the root, and leaves it open.
func (t *Tree) Close() { t.release() }
