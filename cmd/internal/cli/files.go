package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/store/atomicfile"
)

const publicMode, secretMode os.FileMode = 0o644, 0o600

// writeOutput writes a file whole or not at all, or with no name writes to standard
// output. The file is made first, so that nothing is done which could not be saved.
func writeOutput(settings config.Config, name string, mode os.FileMode, write func(io.Writer) error) error {
	if name == "" || name == "-" {
		return write(os.Stdout)
	}
	if mode == secretMode && archive.Publishes(name) {
		return fmt.Errorf("%s would hold secrets, and is inside the club's site; name a file elsewhere", name)
	}
	if old, err := datadir.AsCaller(func() (os.FileInfo, error) { return os.Stat(name) }); err == nil {
		if err := checkReplaceable(settings, name, old); err != nil {
			return err
		}
		if !old.Mode().IsRegular() {
			return writeDevice(name, write)
		}
	}
	draft, err := datadir.AsCaller(func() (*atomicfile.Draft, error) {
		draft, err := atomicfile.New(name, mode)
		if err == nil {
			_ = draft.Chmod(mode) // Not every file system has modes.
			datadir.HandToOwner(draft.Name())
		}
		return draft, err
	})
	if err != nil {
		return err
	}
	writeErr := write(draft)
	_, err = datadir.AsCaller(func() (struct{}, error) {
		defer draft.Discard()
		if writeErr != nil {
			return struct{}{}, writeErr
		}
		return struct{}{}, draft.Commit()
	})
	return err
}

// openNamed reads a file from the command line, which under sudo the club's owner may not be able to.
func openNamed(name string) (*os.File, error) {
	return datadir.AsCaller(func() (*os.File, error) { return os.Open(name) })
}

func writeDevice(name string, write func(io.Writer) error) error {
	f, err := datadir.AsCaller(func() (*os.File, error) { return os.OpenFile(name, os.O_WRONLY, 0) })
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

func checkReplaceable(settings config.Config, name string, old os.FileInfo) error {
	if old.IsDir() {
		return fmt.Errorf("%s is a folder; name a file", name)
	}
	for _, file := range ownFiles(settings) {
		if info, err := os.Stat(file); err == nil && os.SameFile(old, info) {
			return fmt.Errorf("%s is one of the club's own files; name another", name)
		}
	}
	return nil
}

// ownFiles lists the files that the club cannot do without, wherever the settings put them.
func ownFiles(settings config.Config) []string {
	files := []string{settings.File}
	if m := settings.Mail; m != nil {
		files = append(files, m.PasswordFile, m.PasswordFile+".old", m.CAFile)
		if m.OAuth != nil {
			files = append(files, m.OAuth.TokenFile)
		}
	}
	// A folder that cannot be read has nothing to protect.
	prefixesIn := map[string][]string{
		settings.Data:                              {"induna.", "post-office."},
		settings.Backups.Folder:                    {"induna-"},
		filepath.Join(settings.Data, logbook.Name): {""},
	}
	for dir, prefixes := range prefixesIn {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(entry.Name(), prefix) }) {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	_ = filepath.WalkDir(settings.Templates, func(file string, _ fs.DirEntry, _ error) error {
		files = append(files, file)
		return nil
	})
	return files
}
