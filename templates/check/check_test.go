package check

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates"
	diplomacykit "github.com/induna/induna/templates/diplomacy"
	tablekit "github.com/induna/induna/templates/table"
	zuluwarkit "github.com/induna/induna/templates/zuluwar"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/table"
)

func folder(pathsAndTexts ...string) fstest.MapFS {
	tree := fstest.MapFS{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		tree[pathsAndTexts[i]] = &fstest.MapFile{Data: []byte(pathsAndTexts[i+1])}
	}
	return tree
}

var kits = templates.Kits{"zuluwar": zuluwarkit.Kit(), "diplomacy": diplomacykit.Kit(), "table": tablekit.Kit()}

func load(t *testing.T, overrides ...fs.FS) *templates.Set {
	t.Helper()
	set, err := kits.Load(overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// opening returns the start of a game, as the first role that it waits for knows it.
func opening(t *testing.T, rules engine.Rules) templates.Game {
	t.Helper()
	about := rules.About()
	game, err := rules.Open(engine.Setup{Version: 1, Roles: about.SampleRoles(), Scenario: about.Scenario})
	if err != nil {
		t.Fatal(err)
	}
	state := game.Start()
	role := state.Status().WaitingFor[0]
	others := slices.DeleteFunc(slices.Clone(about.SampleRoles()), func(other engine.Role) bool { return other == role })
	return templates.Game{Name: "g", Rules: about.Name, Role: role, Others: others, View: state.View(role), Status: state.Status()}
}

func TestAClubCanReplaceAnyTemplate(t *testing.T) {
	own := folder(
		"ours.tmpl", "\uFEFF{{define \"date\"}}{{template \"soon\"}}{{end}}\r\n{{define \"soon\"}}next club night{{end}}\r\n",
		"look.html", `{{define "style"}}h1{color:teal}{{end}}`,
		"zuluwar/quiet.tmpl", `{{define "samples"}}{{end}}`,
		"zuluwar/rules.md", "# Our rules\n\nNo <b>ringers</b>.",
		"ours.tmpl~", "{{", ".git/config", "{{", ".DS_Store", "{{",
	)
	if err := Overrides(kits, own, []templates.Game{opening(t, zuluwar.Rules{})}); err != nil {
		t.Fatal(err)
	}
	set := load(t, own)
	letter := templates.Letter{Game: opening(t, zuluwar.Rules{}), Report: true, Rules: true}
	page, errPage := set.Write(letter)
	rich, errRich := set.Illustrate(letter)
	for _, form := range []string{strings.Join(strings.Fields(page.Text), " "), rich.HTML} {
		if !strings.Contains(form, "by next club night.") || !strings.Contains(form, "Our rules") || strings.Contains(form, "SAMPLE ORDERS") {
			t.Errorf("errors %v and %v:\n%s", errPage, errRich, form)
		}
	}
	if !strings.Contains(rich.HTML, "h1{color:teal}") || !strings.Contains(rich.HTML, "No &lt;b&gt;ringers") {
		t.Error(rich.HTML)
	}
}

func TestTheBuiltInTemplatesPassAsAClubsOwn(t *testing.T) {
	files, err := kits.Files()
	if err != nil {
		t.Fatal(err)
	}
	copied := fstest.MapFS{}
	for name, data := range files {
		copied[name] = &fstest.MapFile{Data: data}
	}
	samples := []templates.Game{opening(t, zuluwar.Rules{}), opening(t, diplomacy.Rules{}), opening(t, table.Rules{})}
	if err := Overrides(kits, copied, samples); err != nil {
		t.Error(err)
	}
}

func TestAClubsTournamentPageMayNameTheFirstSide(t *testing.T) {
	own := fstest.MapFS{"ours.html": {Data: []byte(`{{define "site tournament"}}{{index .Tournament.Roles 0}} is named first{{end}}`)}}
	if err := Overrides(kits, own, nil); err != nil {
		t.Error(err)
	}
}

func TestBrokenTemplatesAreFoundBeforeAnyLetter(t *testing.T) {
	for _, c := range [][3]string{
		{"a.tmpl", "\n{{define \"date\"}}{{if}}{{end}}", "a.tmpl:2: missing value for if"},
		{"a.tmpl", `{{define "date"}}{{shout .}}{{end}}`, `function "shout" not defined`},
		{"a.tmpl", `{{define "date"}}{{prose "audit" .}}{{end}}`, `function "prose" not defined`},
		{"a.tmpl", `Dear {{.Club}}`, "a.tmpl: it has text outside any {{define}}"},
		{"a.tmpl", "{{define \"date\"}}d\xe9j\xe0{{end}}", "a.tmpl: it is not UTF-8 text"},
		{"a.txt", ``, "a.txt: a template file must end in"},
		{"zulu/a.tmpl", ``, "no game's templates are in a folder called zulu"},
		{"a.tmpl", `{{define "dates"}}soon{{end}}`, `a.tmpl: "dates" replaces no template`},
		{"a.tmpl", `{{define "account"}}A fight.{{end}}`, "the built-in one is in zuluwar/battle.tmpl"},
		{"a.tmpl", `{{define "letter"}}{{end}}`, "must not leave a letter blank"},
		{"a.html", `{{define "date"}}soon{{end}}`, `"date" replaces no template`},
		// No sample letter takes these branches.
		{"a.tmpl", "{{define \"date\"}}\n{{if eq .Year 1879}}{{.Yeer}}{{end}}{{end}}", "a.tmpl:2:22: nothing has a field called Yeer; did you mean Year?"},
		{"a.tmpl", `{{define "date"}}{{if false}}{{template "gone"}}{{end}}{{end}}`, `no template called "gone"`},
		{"a.html", `{{define "report"}}{{if false}}{{prose "gone" .}}{{end}}{{end}}`, `no template called "gone"`},
		// These use real names wrongly, so only writing a letter shows them up.
		{"a.tmpl", `{{define "date"}}{{.Club}}{{end}}`, "a.tmpl:1:19"},
		{"a.tmpl", `{{define "short reason"}}{{if eq . "forged"}}{{.Turn}}{{end}}{{end}}`, "can't evaluate field Turn"},
		{"a.tmpl", `{{define "help"}}{{.Game.View.Turn}}{{end}}`, "a.tmpl:1:24"},
		{"a.tmpl", `{{define "date"}}{{template "date" .}}{{end}}`, "maximum template depth"},
		{"zuluwar/a.tmpl", `{{define "queries"}}{{range .Receipt.Queries}}{{.Turn}}{{end}}{{end}}`, "can't evaluate field Turn"},
		{"zuluwar/a.html", `{{define "score"}}<td class="{{.Turn}}>{{end}}`, "html/template"},
	} {
		err := Overrides(kits, folder(c[0], c[1]), []templates.Game{opening(t, zuluwar.Rules{})})
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s\n got %.300v\nwant %s", c[1], err, c[2])
		}
	}
}

func TestATemplateThatFailsLaterCostsNoLetter(t *testing.T) {
	builtIn := load(t)
	own := load(t, folder("a.tmpl", `{{define "date"}}{{.Club}}{{end}}`))
	failures := 0
	own.Fallback = builtIn
	own.Failed = func(error) { failures++ }
	letter := templates.Letter{Game: opening(t, zuluwar.Rules{}), Report: true}
	page, errPage := own.Write(letter)
	rich, errRich := own.Illustrate(letter)
	if errPage != nil || errRich != nil || failures != 2 || !strings.Contains(page.Text, "January") || !strings.Contains(rich.HTML, "January") {
		t.Errorf("%v, %v, %d failures", errPage, errRich, failures)
	}
}
