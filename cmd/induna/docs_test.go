package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/manual"
)

var (
	shellExample = regexp.MustCompile(`(?m)^(?:go run \./cmd/|sudo )?induna ((?:'[^']*'|[^#|<>\[\n])+)`)
	shellWord    = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
)

// The scripts run each command. This holds the docs' own lines to the program's flags.
func TestEveryCommandLineInTheDocsIsUnderstood(t *testing.T) {
	found := 0
	for _, page := range manual.Pages(t, "../..") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range shellExample.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\\\n", ""), -1) {
			args := shellWord.FindAllString(m[1], -1)
			for i, arg := range args {
				args[i] = strings.Trim(arg, `'"`)
			}
			found++
			if _, err := newParser(t).Parse(args); err != nil {
				t.Errorf("%s: induna %s: %v", page, m[1], err)
			}
		}
	}
	if found < 20 {
		t.Errorf("only %d lines were found", found)
	}
}
