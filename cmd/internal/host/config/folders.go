package config

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/host/backups"
)

type backupTable struct {
	Folder           string `toml:"folder"`
	Every            string `toml:"every"`
	Keep             int    `toml:"keep"`
	Months           int    `toml:"keep_months"`
	LogbookInMailbox bool   `toml:"logbook_in_mailbox"`
}

func (b backupTable) plan(folder string) (backups.Plan, error) {
	every, err := Duration("backup.every", b.Every)
	if err == nil && (b.Keep < 0 || b.Months < 0) {
		err = errors.New("backup.keep and backup.keep_months must be 0 or more")
	}
	err = errors.Join(err, settlePath("backup.folder", &b.Folder, folder))
	return backups.Plan{Folder: b.Folder, Every: every, Keep: b.Keep, Months: b.Months}, err
}

// CheckPublishable refuses a folder for the archive that has the club's secrets in it.
func (c Config) CheckPublishable(site string) error {
	for _, secret := range []string{c.Data, c.Backups.Folder} {
		if way, err := filepath.Rel(resolved(site), resolved(secret)); err == nil && filepath.IsLocal(way) {
			return fmt.Errorf("publishing %s would publish the secrets in %s; name a folder for the archive alone", site, secret)
		}
	}
	return nil
}

// resolved follows links as far as a path exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // Without a working folder, nothing else works either.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}
