package main

import (
	"flag"
	"os"
	"strings"
	"testing"
	"text/template"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write the man page afresh")

// entry is a command, a flag or an argument in the man page.
type entry struct {
	Usage, Help     string
	Flags, Commands []entry
}

func entryOf(node *kong.Node) entry {
	e := entry{Help: node.Help}
	for n := node; n != nil; n = n.Parent {
		e.Usage = strings.TrimSpace(n.Name + " " + e.Usage)
	}
	for _, argument := range node.Positional {
		e.Usage += " " + argument.Summary()
		e.Flags = append(e.Flags, entry{Usage: argument.Summary(), Help: argument.Help})
	}
	for _, f := range node.Flags {
		help := f.Help
		if f.Required {
			help += " Required."
		}
		e.Flags = append(e.Flags, entry{Usage: f.String(), Help: help})
	}
	return e
}

func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`).Replace(text)
}

func TestTheManualFollowsTheCommandLine(t *testing.T) {
	const file = "../../packaging/induna.1"
	parser := newParser(t)
	page := entryOf(parser.Model.Node)
	for _, command := range parser.Model.Leaves(true) {
		page.Commands = append(page.Commands, entryOf(command))
	}
	var want strings.Builder
	err := template.Must(template.New("manual.tmpl").Funcs(template.FuncMap{"roff": roff}).ParseFiles("testdata/manual.tmpl")).Execute(&want, page)
	if err == nil && *update {
		err = os.WriteFile(file, []byte(want.String()), 0o644)
	}
	got, errRead := os.ReadFile(file)
	if err != nil || errRead != nil {
		t.Fatal(err, errRead)
	}
	if diff := cmp.Diff(string(got), want.String()); diff != "" {
		t.Errorf("run go test ./cmd/induna -run Manual -update\n%s", diff)
	}
}
