// Package datadir is what a club's folder needs from the operating system: privacy,
// a lock, the right owner and room to grow.
package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/store/atomicfile"
)

// ErrClaimed is returned by Claim while another process has the folder.
var ErrClaimed = errors.New("the folder is claimed")

// Claim keeps every other claimant out until release is called, or the process ends.
func Claim(folder string) (release func(), err error) {
	// The file is never removed, or two claimants could each lock one of that name.
	f, err := os.OpenFile(filepath.Join(folder, "induna.lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("locking the club's folder: %w", err)
	}
	release = func() { _ = f.Close() }
	got, err := TryLock(f)
	if got {
		return release, nil
	}
	release()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", f.Name(), err)
	}
	return nil, ErrClaimed
}

// Make makes a club's folder, or closes to other users one that exists. Where that
// cannot be done, the club's own files are closed and open says why the folder is not.
func Make(folder string) (open string, err error) {
	if err := atomicfile.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("making the club's folder: %w", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", fmt.Errorf("reading the club's folder: %w", err)
	}
	exposure, err := exposureOf(folder)
	if err != nil {
		return "", err
	}
	// To close a folder such as /srv or /tmp would break other programs.
	stranger := slices.IndexFunc(entries, func(e os.DirEntry) bool { return e.IsDir() && !belongs(e.Name()) })
	switch {
	case exposure == closed:
	case exposure == common || exposure == writable && stranger >= 0:
		return "", fmt.Errorf("%s is shared, and any user can put files in it; give the club a folder of its own with --data", folder)
	case stranger >= 0:
		open = fmt.Sprintf("it holds the folder %q, which is not Induna's", entries[stranger].Name())
	default:
		if err := shut(folder); err != nil {
			open = err.Error()
		}
	}
	for _, e := range entries {
		if path := filepath.Join(folder, e.Name()); secret(e.Name()) && (e.IsDir() || e.Type().IsRegular()) {
			if exposure, err := exposureOf(path); err == nil && exposure != closed {
				_ = shut(path) // Not every file system has modes.
			}
		}
	}
	return open, nil
}

// exposure is what other users can do with a file or folder.
type exposure int

const (
	closed exposure = iota
	readable
	writable
	// common is for a folder that is meant for everybody's files.
	common
)

func secret(name string) bool {
	return strings.HasPrefix(name, "induna.db") || strings.HasPrefix(name, "post-office.") || slices.Contains([]string{"backups", "logbook", "letters"}, name)
}

func belongs(name string) bool {
	return secret(name) || atomicfile.IsTemp(name) || strings.HasPrefix(name, ".restore-") || slices.Contains([]string{"templates", "site", "lost+found"}, name)
}
