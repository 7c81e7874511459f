package diplomacy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine/diplomacy/board"
)

// publicCase is a line of the public test data.
type publicCase struct {
	ID   string
	Want json.RawMessage
	positionFile
	line []byte
}

func publicFile(t testing.TB, path string) []byte {
	t.Helper()
	text, err := os.ReadFile("../../../shared/" + path)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the public Diplomacy cases are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	return text
}

func casesIn(t testing.TB, path string) (cases []publicCase) {
	t.Helper()
	for line := range bytes.Lines(publicFile(t, path)) {
		c := publicCase{line: line}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func publicCases(t testing.TB, file string) []publicCase {
	t.Helper()
	return casesIn(t, "diplomacy/"+file)
}

// publicVariants has the number of phases for each.
var publicVariants = map[string]int{
	"hundred": 135, "youngstownredux": 226, "ancientmediterranean": 27, "italygermany": 17, "modern": 112, "chaos": 111,
	"twentytwenty": 58, "westernworld901": 40, "empiresandcoalitions": 39,
}

func publicBoard(t testing.TB, name string) *board.Board {
	t.Helper()
	b, err := board.Read(publicFile(t, "variants/boards/"+name+".json"))
	if err != nil {
		t.Fatal(name, err)
	}
	return b
}

// everyBoard has those that are built in and, if they are at hand, the public ones.
func everyBoard(t testing.TB) map[string]*board.Board {
	t.Helper()
	all := map[string]*board.Board{}
	for _, l := range board.Listings() {
		all[l.Name] = board.BuiltIn(l.Name)
	}
	if _, err := os.Stat("../../../shared"); err == nil || os.Getenv("CI") != "" {
		for name := range publicVariants {
			all[name+".json"] = publicBoard(t, name)
		}
	}
	return all
}

func (a *Adjudicator) checkCases(t *testing.T, cases []publicCase, count int) {
	t.Helper()
	if len(cases) < count {
		t.Errorf("there are %d cases, want %d", len(cases), count)
	}
	for _, c := range cases {
		text, err := a.Adjudicate(c.line)
		var got, want phaseReply
		_, _ = json.Unmarshal(text, &got), json.Unmarshal(c.Want, &want)
		if err != nil || want.Units == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %s\nwant %s", c.ID, err, text, c.Want)
		}
	}
}

func TestThePublicCases(t *testing.T) {
	usual.checkCases(t, publicCases(t, "datc.jsonl"), 188)
	usual.checkCases(t, publicCases(t, "games.jsonl"), 1512)
}

func TestThePublicVariantGames(t *testing.T) {
	retreats := 0
	captures := 0
	for name, count := range publicVariants {
		a := adjudicatorFor(publicBoard(t, name))
		cases := casesIn(t, "variants/games/"+name+".jsonl")
		a.checkCases(t, cases, count)
		someRetreats, someCaptures := a.checkSequels(t, cases)
		retreats += someRetreats
		captures += someCaptures
	}
	if retreats < 100 || captures < 500 {
		t.Errorf("only %d retreat phases and %d captures were compared", retreats, captures)
	}
}

func TestRetreatsAndCapturesInThePublicCases(t *testing.T) {
	retreats, captures := usual.checkSequels(t, slices.Concat(publicCases(t, "datc.jsonl"), publicCases(t, "games.jsonl")))
	if retreats < 477 || captures < 1000 {
		t.Errorf("only %d retreat phases and %d captures were compared", retreats, captures)
	}
}

// checkSequels checks that each line's retreats and centres follow from the line before, and counts those that it compared.
func (a *Adjudicator) checkSequels(t *testing.T, cases []publicCase) (retreats, captures int) {
	t.Helper()
	byUnit := func(pos *position) map[Unit][]*Place {
		all := map[Unit][]*Place{}
		for _, r := range pos.retreats {
			all[r.Unit] = slices.SortedFunc(slices.Values(r.To), board.Compare)
		}
		return all
	}
	for i, c := range cases[1:] {
		phase, want := c.read(a.lexicon, keepFirst(new(error)))
		before, _ := a.lexicon.board.ReadPhase(cases[i].Phase)
		stage, got, orders, err := a.readRequest(cases[i].line)
		if err != nil {
			t.Fatal(err)
		}
		got.play(stage, orders)
		game, _, _ := strings.Cut(c.ID, ".")
		switch {
		case phase.Stage() == Retreats:
			retreats++
			if !maps.EqualFunc(byUnit(got), byUnit(want), slices.Equal) {
				t.Errorf("%s: retreats %v, want %v", c.ID, got.retreats, want.retreats)
			}
		case game != "6" && strings.HasPrefix(cases[i].ID, game+".") && before.Season() == "Fall" && phase-before <= 3 && slices.Equal(got.units, want.units):
			captures += len(got.capture())
			if !slices.Equal(got.holders, want.holders) {
				t.Errorf("%s: owners %v, want %v", c.ID, got.holders, want.holders)
			}
		}
	}
	return retreats, captures
}

func TestPlainOrdersMeanWhatTheyWouldIfTyped(t *testing.T) {
	files := map[string]*board.Board{"diplomacy/datc.jsonl": europe}
	for name := range publicVariants {
		files["variants/games/"+name+".jsonl"] = publicBoard(t, name)
	}
	for path, b := range files {
		lex := newLexicon(b)
		for i, c := range casesIn(t, path) {
			var q phaseRequest
			if err := decodeRequest(c.line, &q); err != nil || b != europe && i%3 != 0 {
				continue
			}
			for _, text := range slices.Concat(slices.Collect(maps.Values(q.Orders))...) {
				plain := plainText{board: b, rest: text}
				w := lex.split(text, false)
				if quick, typed := plain.order(), w.order(); !plain.whole() || w.mistake != "" || quick != typed.Order {
					t.Fatalf("%s: %q is %s, or else %s. %s", c.ID, text, quick, typed.Order, w.mistake)
				}
			}
		}
	}
}

// Each op is one phase: every order's result, the new position and its retreats, and then the units put back.
func BenchmarkMovementPhase(b *testing.B) {
	cases := publicCases(b, "games.jsonl")
	for name, on := range map[string]*board.Board{"standard": europe, "standard with 425 more provinces": enlarged(b, 425)} {
		b.Run(name, func(b *testing.B) { benchmarkMoves(b, on, cases) })
	}
	b.Run("twentytwenty", func(b *testing.B) {
		benchmarkMoves(b, publicBoard(b, "twentytwenty"), casesIn(b, "variants/games/twentytwenty.jsonl"))
	})
}

// enlarged is the standard board with a long road beyond Syria.
func enlarged(b *testing.B, more int) *board.Board {
	text := strings.Replace(string(europe.Text()), `army = 'arm smy'`, `army = 'arm smy x1'`, 1)
	for i := 1; i <= more; i++ {
		neighbours := strings.NewReplacer("x0 ", "syr ", fmt.Sprint("x", more+1), "").Replace(fmt.Sprintf("x%d x%d", i-1, i+1))
		text += fmt.Sprintf("x%d = {name = 'Road %[1]d', army = '%s'}\n", i, neighbours)
	}
	large, err := board.Read([]byte(text))
	if err != nil {
		b.Fatal(err)
	}
	return large
}

func benchmarkMoves(b *testing.B, on *board.Board, cases []publicCase) {
	type phase struct {
		units  []Unit
		orders []Order
	}
	var phases []phase
	orders := 0
	a := adjudicatorFor(on)
	for _, c := range cases {
		if stage, pos, given, err := a.readRequest(c.line); err == nil && stage == Moves {
			phases = append(phases, phase{pos.unitsOf(nil), given})
			orders += len(given)
		}
	}
	pos := emptyPosition(on)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p := &phases[i%len(phases)]
		for _, u := range p.units {
			pos.put(u)
		}
		pos.move(p.orders)
		for i := range pos.occupied.Indexes() {
			pos.remove(pos.units[i])
		}
	}
	b.ReportMetric(float64(orders)/float64(len(phases)), "orders/op")
}

// Each op is one line of JSON read, played and answered.
func BenchmarkAdjudicate(b *testing.B) {
	cases := publicCases(b, "games.jsonl")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := usual.Adjudicate(cases[i%len(cases)].line); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAValueOfTheWrongTypeIsNamedByItsOwnField(t *testing.T) {
	if _, err := usual.Adjudicate([]byte(`{"phase":1}`)); err == nil || err.Error() != "phase cannot hold this number" {
		t.Errorf("got %v", err)
	}
}
