package check

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/internal/render"
)

func TestEveryKindOfNoteHasItsWords(t *testing.T) {
	source, err := os.ReadFile("../notekinds.go")
	if err != nil {
		t.Fatal(err)
	}
	var kinds []string
	for _, m := range regexp.MustCompile(`NoteKind = "(.*)"`).FindAllStringSubmatch(string(source), -1) {
		kinds = append(kinds, m[1])
	}
	slices.Sort(kinds)

	sources, err := render.ParseTree(os.DirFS("../letters"), kits.Funcs(""))
	if err != nil {
		t.Fatal(err)
	}
	set := load(t)
	var worded []string
	for _, name := range commonTextTemplates(sources) {
		kind, ok := strings.CutPrefix(name, render.NotePrefix)
		if !ok {
			continue
		}
		worded = append(worded, kind)
		page, err := set.Write(templates.Letter{Notes: []templates.Note{sampleNote(templates.NoteKind(kind))}})
		goodSubject := len(page.Subject) >= len("[] Welcome") && len(page.Subject) <= 60
		if err != nil || !goodSubject || strings.Contains(page.Text, "%!") {
			t.Errorf("%s gives %+v, %v", kind, page, err)
		}
	}
	if !slices.Equal(kinds, worded) {
		t.Errorf("the kinds are\n%q\nand the templates\n%q", kinds, worded)
	}
}
