package logbook

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Name is the name of the logbook's folder, inside the club's.
const Name = "logbook"

// Of returns the logbook in a club's folder.
func Of(data string, db *store.Store) Folder {
	return Folder{Path: filepath.Join(data, Name), Key: Key(db.LogbookKey())}
}

// Folder is the logbook on disk: a file for each UTC day, with a page to a line.
type Folder struct {
	Path string
	Key  Key
}

func fileOf(day time.Time) string { return day.UTC().Format(time.DateOnly) + ".log" }

// files lists the days' files, oldest first.
func (f Folder) files() ([]string, error) {
	entries, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if _, err := time.Parse(time.DateOnly+".log", entry.Name()); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// Append adds a page.
func (f Folder) Append(lines []store.LogLine, now time.Time) error {
	page, err := f.Key.seal(lines)
	if err != nil {
		return err
	}
	if err := atomicfile.MkdirAll(f.Path, 0o700); err != nil {
		return err
	}
	path := filepath.Join(f.Path, fileOf(now))
	_, err = os.Stat(path)
	isNew := err != nil
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = writePage(file, page)
	if err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if !isNew {
		return nil
	}
	return atomicfile.SyncFolder(f.Path)
}

// Last returns the last line that can be read, without its files, or nil if there is none.
func (f Folder) Last() (*store.LogLine, error) {
	names, err := f.files()
	if err != nil {
		return nil, err
	}
	var last *store.LogLine
	for _, name := range slices.Backward(names) {
		err := f.eachPageBackward(name, func(page []byte) bool {
			var lines []store.LogLine
			if _, ok := f.Key.unseal(page, &lines); ok && len(lines) > 0 {
				last = new(lines[len(lines)-1].Light())
			}
			return last != nil
		})
		if err != nil || last != nil {
			return last, err
		}
	}
	return nil, nil
}

// eachPageFrom hands over the pages written from a day on.
func (f Folder) eachPageFrom(day time.Time, visit func(page []byte) error) error {
	names, err := f.files()
	if err != nil {
		return err
	}
	for _, name := range names {
		if name < fileOf(day) {
			continue
		}
		if err := f.eachPage(name, visit); err != nil {
			return err
		}
	}
	return nil
}

// Read hands over the pages written from a day on, and counts those that cannot be opened.
func (f Folder) Read(day time.Time, take func([]store.LogLine)) (damaged int, err error) {
	err = f.eachPageFrom(day, func(page []byte) error {
		if lines := f.Key.open(page); lines != nil {
			take(lines)
		} else {
			damaged++
		}
		return nil
	})
	return damaged, err
}

// CountDamaged counts the pages that are not as they were sealed.
func (f Folder) CountDamaged() (damaged int, err error) {
	err = f.eachPageFrom(time.Time{}, func(page []byte) error {
		if _, ok := f.Key.decrypt(page); !ok {
			damaged++
		}
		return nil
	})
	return damaged, err
}

// wholePage matches a page that has been neither cut short nor overwritten.
var wholePage = regexp.MustCompile(`^[A-Za-z0-9+/]{40,}={0,2}\n`)

// Foreign reports whether the folder has whole pages, and none that the key opens.
// Whatever ruined the database may have ruined the logbook too, and that makes it no other club's.
func (f Folder) Foreign() (foreign bool, err error) {
	if last, err := f.Last(); last != nil || err != nil {
		return false, err
	}
	err = f.eachPageFrom(time.Time{}, func(page []byte) error {
		foreign = foreign || wholePage.Match(page)
		return nil
	})
	return foreign, err
}

// Forget removes the files from before a day, but never the last.
func (f Folder) Forget(before time.Time) error {
	names, err := f.files()
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range names[:max(0, len(names)-1)] {
		if name < fileOf(before) {
			failures = append(failures, os.Remove(filepath.Join(f.Path, name)))
		}
	}
	return errors.Join(failures...)
}
