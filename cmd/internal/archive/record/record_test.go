package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/induna/induna/engine"
	toys0 "github.com/induna/induna/engine/enginetest/toys"
	"github.com/induna/induna/engine/zuluwar"
)

var known = Open(engine.Library{zuluwar.Rules{}, toys0.Tavern{}})

// testGame plays a game straight into a private record.
type testGame struct {
	Record
	t     *testing.T
	match *engine.Match
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestGame(t *testing.T, rules engine.Rules, seed engine.Digest, roles ...engine.Role) *testGame {
	about := rules.About()
	g := &testGame{t: t, Record: Record{View: Private, Club: "Induna", Name: "example", Custody: &Custody{}}}
	g.Setup = engine.Setup{Rules: about.Name, Version: about.Version, Roles: roles, Scenario: about.Scenario}
	for i, role := range roles {
		g.Players = append(g.Players, Player{Role: role, Name: fmt.Sprint("Player ", i+1)})
	}
	game, err := rules.Open(g.Setup)
	must(t, err)
	match, first, err := engine.Begin(game, g.Setup, seed, time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC))
	must(t, err)
	g.match = match
	g.Entries = []Entry{{Entry: first}}
	return g
}

func (g *testGame) do(act engine.Act, press *engine.Press) {
	act.At = g.match.At.Add(time.Hour)
	if press != nil {
		act.Press = press.Digest()
	}
	entry, err := g.match.Apply(act)
	must(g.t, err)
	g.Entries = append(g.Entries, Entry{Entry: entry, Press: press})
	g.Status = g.match.State.Status()
	g.Seeds = g.match.Seeds()
}

// playZuluWar plays some turns of Zulu War, with a battle among them.
func playZuluWar(t *testing.T, rules engine.Rules, turns int) *testGame {
	g := newTestGame(t, rules, engine.Digest{1}, "zulu", "british")
	g.do(engine.Act{Kind: engine.ActOrders, Role: "british", Lines: []string{"SET PROBE FIGHT"}}, nil)
	g.do(engine.Act{Kind: engine.ActPress, Role: "zulu"}, &engine.Press{To: []engine.Role{"british"}, Open: true, Lines: []string{"<i>Usuthu!</i>"}})
	for range turns {
		role := g.Status.WaitingFor[0]
		g.do(engine.Act{Kind: engine.ActOrders, Role: role, Lines: g.match.BotOrders(role, engine.Plain)}, nil)
	}
	return g
}

func (g *testGame) finish() Record {
	g.do(engine.Act{Kind: engine.ActResign, Role: g.Setup.Roles[1]}, nil)
	return g.For(engine.Public)
}

var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\d+|true|false`)

// changes gives a line with each of its names and values changed in turn.
func changes(line []byte) (all [][]byte) {
	for _, at := range token.FindAllIndex(line, -1) {
		old := string(line[at[0]:at[1]])
		changed := map[string]string{"true": "false", "false": "true"}[old]
		if last := len(old) - 1; changed == "" && old[0] != '"' {
			changed = old[:last] + string('1'+(old[last]-'0')%6)
		} else if changed == "" {
			changed = old[:last-1] + map[bool]string{true: "b", false: "a"}[old[last-1] == 'a'] + `"`
		}
		if changed != old {
			all = append(all, slices.Concat(line[:at[0]], []byte(changed), line[at[1]:]))
		}
	}
	return all
}

func TestAnyOneChangeIsFoundAndPlaced(t *testing.T) {
	whole := playZuluWar(t, zuluwar.Rules{}, 3).finish()
	game, err := known(whole.Setup)
	must(t, err)
	open := func(setup engine.Setup) (engine.Game, error) {
		if bytes.Equal(setup.Scenario, whole.Setup.Scenario) && setup.Rules == "zuluwar" && setup.Version == 1 {
			return game, nil
		}
		return known(setup)
	}
	v, err := Verify(whole.Bytes(), open)
	must(t, err)
	if v.Dice < 20 || v.Match == nil {
		t.Fatalf("%d dice, skipped: %v", v.Dice, v.Skipped)
	}
	lines := slices.Collect(bytes.Lines(whole.Bytes()))
	tried := 0
	for n, line := range lines {
		for _, changed := range changes(line) {
			tried++
			_, err := Verify(bytes.Join(slices.Concat(lines[:n], [][]byte{changed}, lines[n+1:]), nil), open)
			if err == nil {
				t.Fatalf("line %d passed as\n%s", n+1, changed)
			}
			if isEntry := n > 0 && n < len(lines)-1; isEntry && !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: entry %d", n+1, n-1)) {
				t.Fatalf("a change in line %d gave %v", n+1, err)
			}
		}
		if n == 0 || n == len(lines)-1 {
			continue
		}
		_, err := Verify(bytes.Join(slices.Delete(slices.Clone(lines), n, n+1), nil), open)
		if err == nil || !strings.Contains(err.Error(), fmt.Sprint("entry ", n-1)) || !strings.Contains(err.Error(), "missing") {
			t.Errorf("without line %d: %v", n+1, err)
		}
	}
	t.Logf("%d changes were tried", tried)
}

func TestARunningGamesStepsAreCheckedToo(t *testing.T) {
	for want, change := range map[string]func(*Record){
		"die 1 shows":            func(r *Record) { e := &r.Entries[4]; e.Dice = []engine.Throw{{Sides: 6, Faces: []int{7}}} },
		"orders do not match":    func(r *Record) { r.Entries[2].Orders = []string{"PASS"} },
		"public events":          func(r *Record) { r.Entries[3].Events[0].Detail = []byte(`{"turn":9}`) },
		"step 2 is missing":      func(r *Record) { r.Entries = slices.Delete(r.Entries, 3, 4) },
		"scenario are not those": func(r *Record) { r.Setup.Scenario = []byte("turns = 1") },
		"stop before the game's": func(r *Record) { r.Status.Result = &engine.Result{Summary: "I win."} },
	} {
		r := playZuluWar(t, zuluwar.Rules{}, 3).For("zulu")
		_, err := Verify(r.Bytes(), known)
		must(t, err)
		change(&r)
		if _, err := Verify(r.Bytes(), known); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// cheating is Zulu War as a cheating host might run it, under another version or with a thumb on the dice.
type cheating struct {
	zuluwar.Rules
	version int
}

func (c cheating) About() engine.About {
	about := c.Rules.About()
	about.Version = c.version
	return about
}

func (c cheating) Open(setup engine.Setup) (engine.Game, error) {
	setup.Version = 1
	game, err := c.Rules.Open(setup)
	return cheatingGame{game}, err
}

type cheatingGame struct{ engine.Game }

func (g cheatingGame) Start() engine.State { return cheatingState{g.Game.Start()} }

type cheatingState struct{ engine.State }

func (s cheatingState) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	return s.State.Play(role, orders, upsideDown{dice})
}

type upsideDown struct{ engine.Dice }

func (d upsideDown) Roll(sides int) int { return sides + 1 - d.Dice.Roll(sides) }

func TestOnlyAReplayCatchesMisreadDice(t *testing.T) {
	if _, err := Verify(playZuluWar(t, cheating{version: 1}, 3).finish().Bytes(), known); err == nil || !strings.Contains(err.Error(), "the rules") {
		t.Errorf("a perfect chain over crooked rules gave %v", err)
	}
	later := playZuluWar(t, cheating{version: 2}, 3).finish()
	v, err := Verify(later.Bytes(), known)
	if err != nil || v.Dice == 0 || v.Match != nil || !strings.Contains(v.Skipped.Error(), "version 2") {
		t.Errorf("an unknown version gave %v, %d dice, and %v", err, v.Dice, v.Skipped)
	}
	later.Entries[5].Dice[0].Faces[0] ^= 1
	if _, err := Verify(later.Bytes(), known); err == nil || !strings.Contains(err.Error(), "entry 5 (step 3): die 1") {
		t.Errorf("a changed die under an unknown version gave %v", err)
	}
	// Nor can a forger escape the replay by claiming such a version.
	whole := playZuluWar(t, zuluwar.Rules{}, 1).finish()
	whole.Setup.Version = 2
	if _, err := Verify(whole.Bytes(), known); err == nil || !strings.Contains(err.Error(), "entry 0") {
		t.Errorf("a changed version gave %v", err)
	}
}

func TestARecordMayBeSavedAnyWay(t *testing.T) {
	file := playZuluWar(t, zuluwar.Rules{}, 3).finish().Bytes()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)
	var sorted []byte
	for line := range bytes.Lines(file) {
		var fields map[string]any
		must(t, json.Unmarshal(line, &fields))
		text, _ := json.MarshalIndent(fields, "", " ")
		sorted = append(append(sorted, bytes.ReplaceAll(text, []byte("\n"), nil)...), '\n')
	}
	for name, saved := range map[string][]byte{
		"CRLF": bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n\r\n")), "BOM": append([]byte("\ufeff"), bytes.TrimSpace(file)...),
		"UTF-16": wide, "by another JSON writer": sorted,
	} {
		if _, err := Verify(saved, known); err != nil || !Resembles(saved) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatIsNoRecordIsNamed(t *testing.T) {
	whole := playZuluWar(t, zuluwar.Rules{}, 1).finish()
	file := string(whole.Bytes())
	whole.Name = "../../etc"
	for want, text := range map[string]string{
		"it is empty": "\n", "not the start of a game's record": "hello", "newer Induna": strings.Replace(file, `"format":2`, `"format":3,"more":1`, 1),
		"cannot be read": file[:len(file)-40], "cut short": file[:strings.LastIndex(file, `{"type":"end"`)], "more after the last": file + file,
		"duplicate": strings.Replace(file, `"orders":["SET`, `"orders":["PASS"],"orders":["SET`, 1), "cannot name a game": string(whole.Bytes()),
		"proper form": strings.Replace(file, `"orders":["SET`, `"Orders":["SET`, 1), "checksum": strings.Replace(file, "Player 1", "Player 3", 1),
	} {
		if _, err := Verify([]byte(text), known); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzVerify(f *testing.F) {
	file, err := os.ReadFile(docs + "vectors.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		if v, err := Verify(file, known); err == nil {
			if _, err := Verify(v.Bytes(), known); err != nil {
				t.Errorf("it verified, but not once written again: %v", err)
			}
		}
	})
}

func TestEveryFieldOfAStatusIsCompared(t *testing.T) {
	for field := range reflect.TypeFor[engine.Status]().Fields() {
		if field.Name == "Result" || !field.IsExported() {
			continue
		}
		var changed engine.Status
		value := reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index)
		random := rand.New(rand.NewSource(1))
		for value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			some, ok := quick.Value(field.Type, random)
			if !ok {
				t.Fatalf("no value can be made for %s", field.Name)
			}
			value.Set(some)
		}
		if sameTurn(changed, engine.Status{}) {
			t.Errorf("a change to %s goes unnoticed", field.Name)
		}
	}
	if !sameTurn(engine.Status{WaitingFor: []engine.Role{}, Begun: []engine.Role{}}, engine.Status{}) {
		t.Error("an empty list differs from none")
	}
}
