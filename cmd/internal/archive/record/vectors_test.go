package record

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	toys0 "github.com/induna/induna/engine/enginetest/toys"
	"github.com/induna/induna/engine/zuluwar"
)

var update = flag.Bool("update", false, "rewrite docs/vectors.jsonl")

const docs = "../../../../docs/"

// vectors is a toy game with one of everything, under the seed of docs/reference/dice.md.
func vectors(t *testing.T) Record {
	var seed engine.Digest
	for i := range seed {
		seed[i] = byte(i)
	}
	g := newTestGame(t, toys0.Tavern{}, seed, "a", "b")
	g.do(engine.Act{Kind: engine.ActOrders, Role: "a", Lines: []string{"ROLL OPEN"}}, nil)
	g.do(engine.Act{Kind: engine.ActPress, Role: "b"}, &engine.Press{To: []engine.Role{"a"}, Open: true, Lines: []string{"<Ngiyabonga> & olé \u2028"}})
	g.do(engine.Act{Kind: engine.ActOrders, Role: "b", Lines: []string{"ROLL SECRET", "ROLL OPEN"}}, nil)
	g.do(engine.Act{Kind: engine.ActResume, Seed: seed.Commitment().Sign("second")}, nil)
	g.do(engine.Act{Kind: engine.ActOrders, Role: "a", Lines: []string{"ROLL OPEN"}}, nil)
	return g.finish()
}

func TestTheVectorsInTheDocs(t *testing.T) {
	made := vectors(t)
	if *update {
		must(t, os.WriteFile(docs+"vectors.jsonl", made.Bytes(), 0o600))
	}
	file, err := os.ReadFile(docs + "vectors.jsonl")
	must(t, err)
	if !bytes.Equal(file, made.Bytes()) {
		t.Error("the scheme has changed, which would break every published record")
	}
	page, err := os.ReadFile(docs + "reference/dice.md")
	must(t, err)
	step := made.Entries[1]
	sixes := ""
	for stream := engine.NewStream(step.Proof.Key, step.Digest); len(sixes) < 40; {
		sixes += fmt.Sprint(stream.Roll(6))
	}
	for _, value := range []string{
		step.Proof.Seed.String(), step.Proof.Key.String(), step.Entry.Salt(made.Seeds).String(), step.Digest.String(), sixes, fmt.Sprint(step.Dice[0].Faces[0]),
	} {
		if !strings.Contains(string(page), "`"+value+"`") {
			t.Errorf("dice.md lacks %s", value)
		}
	}
}

func TestAScriptInAnotherLanguageAgrees(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: python3 is not installed")
	}
	check := func(r Record) (string, error) {
		file := filepath.Join(t.TempDir(), "game.jsonl")
		must(t, os.WriteFile(file, r.Bytes(), 0o600))
		out, err := exec.CommandContext(t.Context(), "python3", docs+"check-record.py", file).CombinedOutput()
		return string(out), err
	}
	for _, r := range []Record{vectors(t), playZuluWar(t, zuluwar.Rules{}, 5).finish(), playZuluWar(t, zuluwar.Rules{}, 5).For("british")} {
		v, err := r.Verify(known)
		must(t, err)
		if out, err := check(r); err != nil || !strings.Contains(out, fmt.Sprintf("dice checked: %d\n", v.Dice)) {
			t.Errorf("a %s record of %s: %v\n%s", r.View, r.Setup.Rules, err, out)
		}
	}
	for want, change := range map[string]func(*Entry){
		"dice": func(e *Entry) { e.Dice[0].Faces[3] ^= 1 }, "orders": func(e *Entry) { e.Orders[0] += "0" },
		"events": func(e *Entry) { e.Events[0].Detail = []byte("{}") }, "hash": func(e *Entry) { e.At = e.At.AddDate(0, 0, 1) },
	} {
		r := playZuluWar(t, zuluwar.Rules{}, 3).finish()
		change(&r.Entries[5])
		if out, err := check(r); err == nil || !strings.Contains(out, "entry 5: wrong "+want) {
			t.Errorf("changed %s: %v\n%s", want, err, out)
		}
	}
}
