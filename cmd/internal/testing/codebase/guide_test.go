package codebase

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// linkOrQuotation matches a link to the source tree, or a block of Go or of templates.
var linkOrQuotation = regexp.MustCompile("(?ms)\\]\\(\\.\\./\\.\\./([^)]+)\\)|^```(?:go|gotemplate)\n(.*?)^```")

func TestTheGuideQuotesTheFileThatItLastLinkedTo(t *testing.T) {
	guide, err := os.ReadFile(filepath.Join(root, "docs/develop/adding-a-game.md"))
	if err != nil {
		t.Fatal(err)
	}
	var file string
	quotations := 0
	for _, m := range linkOrQuotation.FindAllStringSubmatch(string(guide), -1) {
		if m[1] != "" {
			file = filepath.Join(root, m[1])
			if _, err := os.Stat(file); err != nil {
				t.Error(err)
			}
			continue
		}
		quotations++
		if source, err := os.ReadFile(file); err != nil || !strings.Contains(string(source), m[2]) {
			t.Errorf("%s does not have this (error %v):\n%s", file, err, m[2])
		}
	}
	if quotations == 0 {
		t.Error("the guide quotes nothing")
	}
}
