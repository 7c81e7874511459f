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

func TestEachGuideQuotesTheFileThatItLastLinkedTo(t *testing.T) {
	for _, page := range []string{"adding-a-game.md", "adding-a-command.md"} {
		t.Run(page, func(t *testing.T) { checkQuotations(t, page) })
	}
}

func checkQuotations(t *testing.T, page string) {
	guide, err := os.ReadFile(filepath.Join(root, "docs/develop", page))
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
