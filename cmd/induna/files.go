package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/config"
	"github.com/induna/induna/cmd/internal/daemon"
)

// founded loads the settings of a club that must exist already.
func (c club) founded() (config.Config, error) {
	settings, err := c.load()
	if err == nil && !daemon.Founded(settings) {
		err = fmt.Errorf("%s holds no club; name the club's folder with --data", settings.Data)
	}
	return settings, err
}

// writeOutput writes a file whole or not at all, or with no name writes to standard
// output. The file is made first, so that nothing is done which could not be saved.
func writeOutput(settings config.Config, name string, mode os.FileMode, write func(io.Writer) error) error {
	if name == "" || name == "-" {
		return write(os.Stdout)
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
	own, _ := os.ReadDir(settings.Data) // A folder that cannot be read has nothing to protect.
	for _, entry := range own {
		vital := strings.HasPrefix(entry.Name(), "induna.") || strings.HasPrefix(entry.Name(), "post-office.")
		if info, err := entry.Info(); vital && err == nil && os.SameFile(old, info) {
			return fmt.Errorf("%s is one of the club's own files; name another", name)
		}
	}
	return nil
}

// progress reports on standard error, but only once a job has proved long.
func progress(doing string) func(done, of int) {
	const every = 2 * time.Second
	last := time.Now()
	return func(done, of int) {
		if time.Since(last) >= every && done < of {
			last = time.Now()
			fmt.Fprintf(os.Stderr, "%s: %d of %s\n", doing, done, count(of, "game"))
		}
	}
}
