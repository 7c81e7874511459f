package codebase

import (
	"regexp"
	"testing"
)

// inPlace matches the ways to make or replace a file that a crash can leave half done.
var inPlace = regexp.MustCompile(`\b(os|[rR]oot)\.(Rename|Link|WriteFile|Create|CreateTemp|CopyFS)\(|\bos\.O_TRUNC\b`)

// ownRename lies in a layer below store, so it syncs the file and its folder by itself.
const ownRename = "mailer/postoffice/compact.go"

// scratchWriters write only copies, such as the one in which a campaign's program runs. A crash may spoil those.
var scratchWriters = []string{"cmd/internal/moderator/turns", "cmd/internal/system/filetree", "cmd/internal/traders"}

func TestFilesAreWrittenOnlyThroughAtomicfile(t *testing.T) {
	uses := 0
	for _, file := range repository(t) {
		if file.isTest || within(file.pkg, "cmd/internal/testing") || within(file.pkg, scratchWriters...) {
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
