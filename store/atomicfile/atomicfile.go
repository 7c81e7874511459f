// Package atomicfile makes and replaces files so that a kill or a power cut leaves
// the old file or the new one, and never a part of either.
//
// A file is written as a draft beside its place. The draft is synced, then renamed,
// and then the folder is synced, since the new name is not on disk until it is.
// A draft whose writer was killed is removed by the next write in that folder.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile makes or replaces a file. The umask applies to the mode.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	draft, err := New(path, mode)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(data); err != nil {
		return writeError(path, err)
	}
	return draft.Commit()
}

// Draft is a file that takes its real name only once it is whole. Until then,
// other code may also open it by its Name.
type Draft struct {
	*os.File
	path    string
	release func()
	// unsynced counts the bytes written since the last sync.
	unsynced int
}

// New starts a draft of a file. The caller must call Discard, even after Commit.
func New(path string, mode fs.FileMode) (*Draft, error) {
	dir := filepath.Dir(path)
	release := Hold(dir)
	file, err := os.OpenFile(filepath.Join(dir, TempName()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		release()
		return nil, writeError(path, err)
	}
	return &Draft{File: file, path: path, release: release}, nil
}

// maxUnsynced bounds what a draft leaves for the disk to do. The database's commits queue behind that.
const maxUnsynced = 4 << 20

// Write syncs a large draft as it grows.
func (d *Draft) Write(data []byte) (int, error) {
	n, err := d.File.Write(data)
	d.unsynced += n
	if err != nil || d.unsynced < maxUnsynced {
		return n, err
	}
	d.unsynced = 0
	return n, d.Sync()
}

// ReadFrom keeps io.Copy from going round Write.
func (d *Draft) ReadFrom(from io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{d}, struct{ io.Reader }{from}, make([]byte, 256<<10))
}

// Commit puts the draft in place, over any file that is there.
func (d *Draft) Commit() error {
	if err := syncAndClose(d.File); err != nil {
		return writeError(d.path, err)
	}
	return Rename(d.Name(), d.path)
}

// CommitNew is Commit for a file that must be made only once. Its error is
// fs.ErrExist if another process made the file first.
func (d *Draft) CommitNew() error {
	if err := syncAndClose(d.File); err != nil {
		return writeError(d.path, err)
	}
	// Unlike a rename, a link never replaces a file.
	if os.Link(d.Name(), d.path) == nil {
		return SyncFolder(filepath.Dir(d.path))
	}
	if _, err := os.Lstat(d.path); err == nil {
		return writeError(d.path, fs.ErrExist)
	}
	// This file system has no links.
	return Rename(d.Name(), d.path)
}

// Discard removes whatever is left of the draft.
func (d *Draft) Discard() {
	_ = d.Close()           // Commit may have closed it,
	_ = os.Remove(d.Name()) // and renamed it.
	d.release()
}

// Rename gives a file that is already synced its lasting name.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return writeError(to, err)
	}
	return SyncFolder(filepath.Dir(to))
}

// KeepAs gives a file that is about to be replaced a second name, in place of any
// file of that name. Where the file system has links, the first name stays too.
func KeepAs(path, second string) error {
	dir := filepath.Dir(second)
	release := Hold(dir)
	defer release()
	link := filepath.Join(dir, TempName())
	if os.Link(path, link) != nil {
		return Rename(path, second)
	}
	defer os.Remove(link) //nolint:errcheck // It is left only if second was this file already.
	return Rename(link, second)
}

// MkdirAll makes a folder and any missing parents, and syncs the name of each.
func MkdirAll(dir string, mode fs.FileMode) error {
	var parents []string
	for missing := filepath.Clean(dir); missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		if _, err := os.Stat(missing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		parents = append(parents, filepath.Dir(missing))
	}
	if err := os.MkdirAll(dir, mode); err != nil {
		return err
	}
	for _, parent := range parents {
		if err := SyncFolder(parent); err != nil {
			return err
		}
	}
	return nil
}

func syncAndClose(file *os.File) error {
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// writeError names the file that was wanted, since its draft's name would mean nothing to the reader.
func writeError(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
