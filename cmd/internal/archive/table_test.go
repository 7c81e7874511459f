package archive

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
)

func (c *club) startTable() *game {
	setup := engine.Setup{Rules: "table", Version: 1, Roles: []engine.Role{"north", "south"}, Scenario: table.Rules{}.About().Sample()}
	g := &game{t: c.t, Record: record.Record{
		View: record.Private, Club: c.Club, Name: "desk", Setup: setup, Players: []record.Player{{Role: "north", Name: "Anne"}, {Role: "south", Name: "Bob"}},
	}}
	loaded, err := table.Rules{}.Open(setup)
	must(c.t, err)
	match, first, err := engine.Begin(loaded, setup, engine.Digest{1}, time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC))
	must(c.t, err)
	g.match = match
	g.Entries = []record.Entry{{Entry: first}}
	g.Seeds = match.Seeds()
	g.Status = match.State.Status()
	c.games[g.Name] = g
	return g
}

func TestATablesPagesHaveItsFilesAndAtLastItsSecrets(t *testing.T) {
	c := newClub(t)
	g := c.startTable()
	page := []byte("<script>alert(1)</script>")
	press := &engine.Press{Open: true, To: []engine.Role{"south"}, Files: []engine.File{{Name: "<i>.html", Size: len(page), SHA256: sha256.Sum256(page), Data: page}}}
	g.do(engine.Act{Kind: engine.ActPress, Role: "north", Press: press.Digest()}, press)
	g.do(engine.Act{Kind: engine.ActOrders, Role: "north", Lines: []string{"ROLL d6 <u>attack", "SEAL plan: Omaha", "HIDE Hornet AT E5", "RESULT DRAW"}}, nil)
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(c.Folder, "games", "desk", name))
		must(t, err)
		return string(text)
	}
	c.build()
	if all := read("index.html") + read("desk.jsonl"); strings.Contains(all, ".bin") || strings.Contains(all, "i&gt;.html") || strings.Contains(all, "files") {
		t.Errorf("the running game shows a file:\n%s", all)
	}
	if all := read("index.html") + read("desk.jsonl"); strings.Contains(all, "Omaha") || strings.Contains(all, "E5") || !strings.Contains(all, "&lt;u&gt;attack") || !strings.Contains(all, "Sampler") {
		t.Errorf("the running game shows:\n%s", all)
	}
	g.do(engine.Act{Kind: engine.ActOrders, Role: "south", Lines: []string{"RESULT DRAW"}}, nil)
	c.build()
	if !strings.Contains(read("index.html"), "Omaha") || !strings.Contains(read("index.html"), "Hornet is at E5") {
		t.Errorf("the finished game shows:\n%s", read("index.html"))
	}
	link := regexp.MustCompile(`href="(\w+\.bin)" download="&lt;i&gt;.html"`).FindStringSubmatch(read("index.html"))
	if link == nil || read(link[1]) != string(page) {
		t.Fatalf("the file is linked as %q", link)
	}
}
