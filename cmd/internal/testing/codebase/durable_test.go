package codebase

import (
	"regexp"
	"testing"
)

// inPlace matches the ways to make or replace a file that a crash can leave half done.
var inPlace = regexp.MustCompile(`\b(os|[rR]oot)\.(Rename|Link|WriteFile|Create|CreateTemp|CopyFS)\(|\bos\.O_TRUNC\b`)

// ownRename lies in a layer below store, so it syncs the file and its folder by itself.
const ownRename = "mailer/postoffice/compact.go"

func TestFilesAreWrittenOnlyThroughAtomicfile(t *testing.T) {
	uses := 0
	for _, file := range repository(t) {
		if file.isTest || within(file.pkg, "cmd/internal/testing") {
			continue
		}
		for _, use := range inPlace.FindAll(file.text, -1) {
			uses++
			if !within(file.pkg, "store/atomicfile") && file.name != ownRename {
				t.Errorf("%s has %s; use store/atomicfile", file.name, use)
			}
		}
	}
	if uses == 0 {
		t.Error("the pattern does not even match store/atomicfile")
	}
}
