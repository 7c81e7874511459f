// Package manual finds the pages of the manual, for the tests that run its
// examples. Its own tests check the links between the pages.
package manual

import (
	"io/fs"
	"path/filepath"
	"testing"
)

// fewestPages guards against a test that passes because it looked in the wrong folder.
const fewestPages = 25

// Pages returns the paths of the README and of every page under docs, given the repository's root.
func Pages(t testing.TB, root string) []string {
	t.Helper()
	pages := []string{filepath.Join(root, "README.md")}
	err := filepath.WalkDir(filepath.Join(root, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	if err != nil {
		t.Fatalf("listing the manual's pages: %v", err)
	}
	if len(pages) < fewestPages {
		t.Fatalf("only %d pages were found under %s", len(pages), root)
	}
	return pages
}
