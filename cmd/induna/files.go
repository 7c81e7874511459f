package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/config"
	"github.com/induna/induna/cmd/internal/logbook"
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
	if old, err := os.Stat(name); err == nil {
		if err := checkReplaceable(settings, name, old); err != nil {
			return err
		}
		if !old.Mode().IsRegular() {
			return writeDevice(name, write)
		}
	}
	f, err := os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+".*.part")
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, cause.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(f.Name()) //nolint:errcheck // It has gone if all went well.
	// Not every file system has modes.
	_ = f.Chmod(mode)
	if err := errors.Join(write(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), name)
}

func writeDevice(name string, write func(io.Writer) error) error {
	f, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

func checkReplaceable(settings config.Config, name string, old os.FileInfo) error {
	if old.IsDir() {
		return fmt.Errorf("%s is a folder; name a file", name)
	}
	for folder, prefixes := range map[string][]string{
		settings.Data: {"induna.", "post-office."}, settings.Backups.Folder: {"induna-"}, filepath.Join(settings.Data, logbook.Name): {""},
	} {
		own, _ := os.ReadDir(folder) // A folder that cannot be read has nothing to protect.
		for _, entry := range own {
			vital := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(entry.Name(), prefix) })
			if info, err := entry.Info(); vital && err == nil && os.SameFile(old, info) {
				return fmt.Errorf("%s is one of the club's own files; name another", name)
			}
		}
	}
	return nil
}
