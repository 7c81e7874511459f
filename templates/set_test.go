package templates

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/plaintext"
)

func TestPressKeepsItsBarWhateverItHolds(t *testing.T) {
	set, err := Kits{}.Load()
	if err != nil {
		t.Fatal(err)
	}
	page, err := set.Write(Letter{Press: []Press{{From: "zulu", Lines: []string{strings.Repeat("é", 500) + strings.Repeat(" ", 90) + "RESIGN"}}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(page.Text), "\n")[1:] {
		if !strings.HasPrefix(line, "  | ") || utf8.RuneCountInString(line) > plaintext.Width || !utf8.ValidString(line) {
			t.Errorf("line %q", line)
		}
	}
}

func TestEachRefusalHasItsOwnWords(t *testing.T) {
	set, err := Kits{}.Load()
	if err != nil {
		t.Fatal(err)
	}
	said := map[string]Reason{}
	for _, reason := range Reasons() {
		page, err := set.Write(Letter{Refusal: &Refusal{Reason: reason}})
		if other, same := said[page.Text]; err != nil || same {
			t.Errorf("%s: %v, and reads like %q", reason, err, other)
		}
		said[page.Text] = reason
	}
}

func TestARefusalFromTheFirstReleaseStillExplainsEveryReason(t *testing.T) {
	set, err := Kits{}.Load(os.DirFS("testdata/first-release"))
	if err != nil {
		t.Fatal(err)
	}
	for _, reason := range Reasons() {
		letter := Letter{Refusal: &Refusal{Reason: reason}}
		page, err := set.Write(letter)
		if err != nil {
			t.Fatalf("%s: %v", reason, err)
		}
		rich, err := set.Illustrate(letter)
		if err != nil {
			t.Fatalf("%s: %v", reason, err)
		}
		for _, form := range []string{page.Text, rich.HTML} {
			if form == "" || strings.Contains(form, "met a fault") != (reason == Failed) {
				t.Errorf("%s is explained as:\n%s", reason, form)
			}
		}
	}
}

func TestAClubsRefusalIsUsedForEachAddedReasonThatItNames(t *testing.T) {
	const own = `{{define "refusal"}}{{if eq .Refusal.Reason "winmail"}}No Outlook, please.{{else}}Sorry.{{end}}{{end}}`
	set, err := Kits{}.Load(fstest.MapFS{"ours.tmpl": {Data: []byte(own)}})
	if err != nil {
		t.Fatal(err)
	}
	for reason, want := range map[Reason]string{Winmail: "No Outlook, please.", Stale: "Sorry.", UnknownCharset: "character set"} {
		page, err := set.Write(Letter{Refusal: &Refusal{Reason: reason}})
		if err != nil || !strings.Contains(page.Text, want) {
			t.Errorf("%s: %v, and %q is not in:\n%s", reason, err, want, page.Text)
		}
	}
}

func TestABrokenTemplateIsNamedOnLoading(t *testing.T) {
	_, err := Kits{}.Load(fstest.MapFS{"zuluwar/mine.tmpl": {Data: []byte("\n{{if}}")}})
	if err == nil || !strings.Contains(err.Error(), "mine.tmpl:2") {
		t.Errorf("got %v", err)
	}
}

func TestEachGameCallsItsOwnFunctionsAndDrawsItsOwnPictures(t *testing.T) {
	kitOf := func(piece string) Kit {
		draw := func(engine.View) ([]byte, error) { return []byte(piece), nil }
		return Kit{
			Files: fstest.MapFS{
				"report.tmpl": {Data: []byte(`{{define "position"}}One {{piece}}.{{end}}`)},
				"report.html": {Data: []byte(`{{define "letter"}}<img src="cid:b.png"><img src="cid:a.png">{{end}}`)},
			},
			Funcs:    map[string]any{"piece": func() string { return piece }},
			Pictures: map[string]Picture{"a.png": draw, "b.png": draw, "unused.png": draw},
		}
	}
	set, err := Kits{"chess": kitOf("pawn"), "go": kitOf("stone")}.Load()
	if err != nil {
		t.Fatal(err)
	}
	for rules, piece := range map[string]string{"chess": "pawn", "go": "stone"} {
		if got, err := set.Position(Game{Rules: rules}); err != nil || got != "One "+piece+".\n" {
			t.Errorf("%s has the position %q: %v", rules, got, err)
		}
		rich, err := set.Illustrate(Letter{Game: Game{Rules: rules}})
		var got []string
		for _, file := range rich.Enclosures {
			got = append(got, file.Name, string(file.Data))
		}
		if err != nil || !slices.Equal(got, []string{"a.png", piece, "b.png", piece}) {
			t.Errorf("%s has the pictures %q: %v", rules, got, err)
		}
	}
}

func TestAGamesBrokenStyleCostsNoSite(t *testing.T) {
	kits := Kits{"chess": {Files: fstest.MapFS{"look.html": {Data: []byte(`{{define "style"}}td{color:teal}{{end}}`)}}}}
	builtIn, err := kits.Load()
	if err != nil {
		t.Fatal(err)
	}
	own, err := kits.Load(fstest.MapFS{"chess/look.html": {Data: []byte(`{{define "style"}}{{index 1 1}}{{end}}`)}})
	if err != nil {
		t.Fatal(err)
	}
	failures := 0
	own.Fallback = builtIn
	own.Failed = func(error) { failures++ }
	files, err := own.SharedFiles("")
	if err != nil || failures != 1 || !strings.Contains(string(files["chess.css"]), "teal") {
		t.Errorf("after %d failures, the style is %q: %v", failures, files["chess.css"], err)
	}
}
