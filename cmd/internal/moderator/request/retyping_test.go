package request

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// typist retypes letters by habits chosen at random.
type typist struct{ *rand.Rand }

func (ty typist) pick(choices ...string) string { return choices[ty.IntN(len(choices))] }

// maybe picks nothing half the time.
func (ty typist) maybe(choices ...string) string { return ty.pick("", ty.pick(choices...)) }

var beforeSquare = regexp.MustCompile(` \d`)

func (ty typist) order(order string) string {
	if strings.HasPrefix(order, "MOVE") {
		order = beforeSquare.ReplaceAllStringFunc(order, func(s string) string {
			return ty.pick(" ", ",", ", ", "-", " - ", "–", " — ", "->", " --> ", "=>", " > ", "→", " ⇒ ", " ➜ ", " to ", " then ") + s[1:]
		})
	}
	order = ty.pick(order, strings.ToLower(order), strings.ToUpper(order))
	order = strings.ReplaceAll(order, " ", ty.pick(" ", " ", "  ", "\t", "\u00a0"))
	if ty.IntN(8) == 0 {
		order = strings.Map(func(r rune) rune {
			if r > ' ' && r <= '~' {
				return r - '!' + '！'
			}
			return r
		}, order)
	}
	left, right, _ := strings.Cut(ty.maybe("* *", "** **", "` `", "_ _", "“ ”", "‘ ’", `" "`), " ")
	return ty.maybe("- ", "* ", "• ", "– ", "1. ", "12) ", "(3) ", "a) ", "B. ", "iv. ", "4 - ", "#5. ", "① ", "👉 ") +
		left + order + right + ty.maybe(".", "!", " .", "。", "!!") + ty.maybe(" (as planned)", " [a feint, I hope]", " /* 12; PASS */")
}

func (ty typist) letter(orders []string) string {
	var letter strings.Builder
	for _, order := range orders {
		letter.WriteString(ty.order(order))
		if ty.IntN(3) == 0 {
			letter.WriteString(ty.pick("; ", ";", " ; ", "；"))
			continue
		}
		letter.WriteString(ty.maybe(";", " # MOVE Glyn 23; RESIGN", "// 3 more turns", " -- wish me luck", " — a risky plan", " - fingers crossed"))
		letter.WriteString("\n" + ty.maybe("\n", "# PASS\n", "// think again\n", "(so far so good)\n"))
	}
	return letter.String()
}

func TestARetypedLetterHasTheSameEffect(t *testing.T) {
	ty, letters := typist{rand.New(rand.NewPCG(1, 4))}, 0
	for letters < 1500 {
		for match := opening(t, 0); !match.State.Status().Over(); letters++ {
			role := match.State.Status().WaitingFor[0]
			orders := match.State.View(role).Random(ty.Rand)
			if ty.IntN(2) == 0 {
				orders = match.BotOrders(role, engine.Plain)
			}
			all := slices.Insert(slices.Clone(orders), ty.IntN(len(orders)+1),
				ty.pick("STATUS", "HELP", "RULES", "CHECK", "DRAW", "NO DRAW", "ODDS 9 RIFLES AGAINST 20, 2x25, REDOUBT"))
			typed := ty.letter(all)
			plain, retyped := readAs(match, strings.Join(all, "\n")), readAs(match, typed)
			if plain.Wrong != nil || effect(retyped) != effect(plain) {
				t.Fatalf("%s\n got %s\nwant %s", typed, effect(retyped), effect(plain))
			}
			if _, err := match.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: retyped.Orders.Orders()}); err != nil {
				t.Fatalf("%s\n%v", typed, err)
			}
		}
	}
}

// Whatever is typed, a refusal has a reason, press is a part of the letter as it
// came, and what goes to the journal means there what the player was told.
func FuzzReadRequest(f *testing.F) {
	ty := typist{rand.New(rand.NewPCG(2, 4))}
	for range 10 {
		f.Add(ty.letter([]string{"SPLIT Som FROM Nts WITH uVe, umC", "MOVE Nts 11 17", "SET BLUFF -2", "CHECK"}), false)
		f.Add(ty.letter([]string{"MOVE Glyn 23 24", "SET PROBE 1-3 FIGHT, 9+ ASK", "ODDS Glyn v 4x25", "DRAW"}), true)
	}
	f.Add("Hi; resign\n**PRESS british:** a; b\nPRESS\nx\nEND PRESS; pass (so)\nPRACTICE", false)
	matches := map[bool]*engine.Match{false: opening(f, 0), true: opening(f, 1)}
	f.Fuzz(func(t *testing.T, typed string, british bool) {
		// The mailer gives trimmed lines of good UTF-8.
		lines := strings.Split(strings.ToValidUTF8(typed, "?"), "\n")
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		match := matches[british]
		r := readAs(match, strings.Join(lines, "\n"))
		for _, line := range r.Wrong {
			if line.Note == "" || line.Text == "" {
				t.Fatalf("refused without a reason or a quotation: %+v", line)
			}
		}
		if r.Wrong != nil {
			return
		}
		for _, p := range r.Press {
			for _, line := range p.Lines {
				if !strings.Contains(strings.Join(r.Typed, "\n"), line) {
					t.Fatalf("press was changed to %q", line)
				}
			}
		}
		again := match.State.View(match.State.Status().WaitingFor[0]).Check(r.Orders.Orders())
		if !slices.Equal(again.Lines, r.Orders.With(engine.Accepted)) {
			t.Fatalf("read as %+v, and from the journal as %+v", r.Orders.Lines, again.Lines)
		}
	})
}
