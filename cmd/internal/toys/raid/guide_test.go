package raid

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const docs = "../../../../docs/develop"

var linkOrQuotation = regexp.MustCompile("(?ms)\\]\\((\\.\\./[^)]+)\\)|^```(?:go|gotemplate)\n(.*?)^```")

func TestTheGuideQuotesTheFileThatItLastLinkedTo(t *testing.T) {
	guide, err := os.ReadFile(filepath.Join(docs, "adding-a-game.md"))
	if err != nil {
		t.Fatal(err)
	}
	file, quotations := "", 0
	for _, m := range linkOrQuotation.FindAllStringSubmatch(string(guide), -1) {
		if m[1] != "" {
			file = filepath.Join(docs, m[1])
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
