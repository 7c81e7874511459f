package config

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

// CheckPublishable refuses a folder for the archive that has the club's secrets in it.
func (c Config) CheckPublishable(site string) error {
	for _, secret := range []string{c.Data, c.Backups.Folder} {
		if way, err := filepath.Rel(followLinks(site), followLinks(secret)); err == nil && filepath.IsLocal(way) {
			return fmt.Errorf("publishing %s would publish the secrets in %s; name a folder for the archive alone", site, secret)
		}
	}
	return nil
}

// followLinks makes a path absolute, and follows its links as far as it exists.
func followLinks(path string) string {
	path, _ = filepath.Abs(path) // Without a working folder, nothing else works either.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(followLinks(parent), filepath.Base(path))
}

const backslashAdvice = `between double quotation marks a backslash is special; ` +
	`write a Windows path between single ones, as in 'C:\club\password.txt'`

// resolvePath makes a file's name start from the settings file's folder.
func resolvePath(key string, path *string, folder string) error {
	// "C:\temp\new.txt" is good TOML, for a name with a tab and a line break in it.
	if hasControl(*path) {
		return fmt.Errorf("%s: %s", key, backslashAdvice)
	}
	if *path != "" && !filepath.IsAbs(*path) {
		*path = filepath.Join(folder, *path)
	}
	return nil
}

func hasControl(text string) bool { return strings.ContainsFunc(text, unicode.IsControl) }
