package datadir

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/induna/induna/store/atomicfile"
)

// Make makes a club's folder, or closes to other users one that exists. Where that cannot
// be done, it closes the club's own files, and returns why the folder is still open.
func Make(folder string) (whyOpen string, err error) {
	if err := atomicfile.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("making the club's folder: %w", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", fmt.Errorf("reading the club's folder: %w", err)
	}
	exposure, err := exposureOf(folder)
	if err != nil {
		return "", fmt.Errorf("reading the permissions of the club's folder: %w", err)
	}
	// To close a folder such as /srv or /tmp would break other programs.
	foreign := slices.IndexFunc(entries, func(e os.DirEntry) bool { return e.IsDir() && !isOurs(e.Name()) })
	switch {
	case exposure == private:
	case exposure == public || exposure == writable && foreign >= 0:
		return "", fmt.Errorf("%s is shared, and any user can put files in it; give the club a folder of its own with --data", folder)
	case foreign >= 0:
		whyOpen = fmt.Sprintf("it holds the folder %q, which is not Induna's", entries[foreign].Name())
	default:
		if err := makePrivate(folder); err != nil {
			whyOpen = err.Error()
		}
	}
	makeSecretsPrivate(folder, entries)
	return whyOpen, nil
}

// makeSecretsPrivate closes those of a folder's entries that hold secrets. It follows no link.
func makeSecretsPrivate(folder string, entries []os.DirEntry) {
	for _, e := range entries {
		if !holdsSecrets(e.Name()) || !e.IsDir() && !e.Type().IsRegular() {
			continue
		}
		path := filepath.Join(folder, e.Name())
		if exposure, err := exposureOf(path); err == nil && exposure != private {
			_ = makePrivate(path) // Not every file system has modes.
		}
	}
}

// exposure is what other users can do with a file or folder.
type exposure int

const (
	private exposure = iota
	readable
	writable
	// public is for a folder that is meant for everybody's files.
	public
)

func holdsSecrets(name string) bool {
	isDatabase := strings.HasPrefix(name, "induna.db") || strings.HasPrefix(name, "post-office.")
	return isDatabase || slices.Contains([]string{"backups", "logbook", "letters"}, name)
}

// isOurs reports whether a folder of some name can be expected in a club's.
func isOurs(name string) bool {
	isScratch := atomicfile.IsTemp(name) || strings.HasPrefix(name, ".restore-")
	return isScratch || holdsSecrets(name) || slices.Contains([]string{"templates", "site", "lost+found"}, name)
}
