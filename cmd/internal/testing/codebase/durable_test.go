package codebase

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// inPlace matches the ways to make or replace a file that a crash can leave half done.
var inPlace = regexp.MustCompile(`\b(os|[rR]oot)\.(Rename|Link|WriteFile|Create|CreateTemp|CopyFS)\(|\bos\.O_TRUNC\b`)

func TestFilesAreWrittenOnlyThroughAtomicfile(t *testing.T) {
	// All but the first serve only tests.
	exempt := []string{"store/atomicfile", "cmd/internal/testing/browsertest", "cmd/internal/testing/mailstack", "cmd/internal/testing/fakeclock"}
	tree := os.DirFS("../../../..")
	uses := 0
	err := fs.WalkDir(tree, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, file)
		for _, use := range inPlace.FindAll(text, -1) {
			uses++
			if !within(path.Dir(file), exempt...) {
				t.Errorf("%s has %s; use store/atomicfile", file, use)
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Errorf("found %d uses: %v", uses, err)
	}
}
