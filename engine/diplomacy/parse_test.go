package diplomacy

import (
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// asLetter reads a line as the moderator would, cutting it first.
func asLetter(v *View, line string) engine.Reading {
	var texts []string
	for _, p := range v.Notation().Cut([]string{line}) {
		if p.Kind == spelling.Doubtful {
			return engine.Reading{Lines: []engine.Line{{Verdict: engine.Wrong, Note: p.Doubt}}}
		} else if p.Kind != spelling.Comment {
			texts = append(texts, p.Text)
		}
	}
	return engine.Reading{Lines: v.Check(texts).Lines}
}

func TestEveryWayToWriteAnOrder(t *testing.T) {
	tb := begin(t, front)
	for want, ways := range map[string][]string{
		"A Bur - Par": {
			"A Bur-Par", "a bur - par", "Bur-Par", "Army Burgundy -> Paris", "A BUR→PAR", "A Bur to Par", "Army in Burgundy moves to Paris.", "A Bur M Par", "bur par",
			"France: A Bur - Par", "French Army Burgundy -> Paris.", "1. A Bur – Par", "- A Bur --> Par", "*A Bur - Par*", "A Bur - Par (just in case)", "Move A Bur to Par",
			"A Bur - Par # safe", "Orders: A Bur-Par", "Fall 1902: A Bur-Par", "France's orders for F1902M: A Bur-Par", "A Bur - Par (*bounce*)", "A(Bur)-Par", "A Burg - Paris, please", "A Bur - Par -- he will never expect it",
		},
		"A Bur H":                {"A Bur H", "A Bur holds", "Burgundy stands", "A Bur - Holds", "Hold Bur", "A Bur xxx", "Army Burgundy, hold", "A Bur H (for now)"},
		"A Mar S A Bur":          {"A Mar S A Bur", "Marseille S Bur", "A Mar supports A Bur H", "Army Marseilles SUPPORT Army Burgundy to hold", "A Mar sup Bur (he is coming for us)"},
		"A Pic S A Bur - Bel":    {"A Pic S A Bur-Bel", "A Pic S A Bur - Bel", "Pic s Bur to Belgium", "A Pic (S) A Bur - Bel", "A Pic S A Bur – Bel"},
		"A Bur S A Ruh - Bel":    {"A Bur S German A Ruh - Bel", "A Bur S (German) A Ruh-Bel"},
		"F Eng S F Nth":          {"F ECH S German F North Sea", "English Channel supports NTH", "Fleet English Channel S F Nth"},
		"F Eng C A Pic - Wal":    {"F Eng C A Pic-Wal", "F Channel convoys Army Picardy -> Wales", "F Eng T A Pic - Eng - Wal"},
		"A Pic - Wal":            {"A Pic-Eng-Wal", "A Pic - Eng - Wal", "A Pic - Wal via convoy", "A Pic -> Wal via Eng", "A Pic - Wal (by convoy)"},
		"A Pic - Por":            {"A Pic - Eng - Mid - Por", "Army Picardy -> English Channel -> Mid-Atlantic Ocean -> Portugal"},
		"A Pic - Bre via convoy": {"A Pic-Eng-Bre", "A Pic - Bre via convoy", "A Pic - Bre VIA"},
		"F Mao - Spa/nc": {
			"F Mao-Spa/nc", "F Mid - Spa(nc)", "F MAT - Spa (nc)", "Fleet Mid-Atlantic Ocean -> Spain (north coast)", "F Mid Atlantic to Spain north coast", "F Mao - Spa nc", "F Mao - Spa/n", "F Mao - Spa (n.c.)",
		},
		"A Mar - Spa": {"A Mar - Spa/sc"},
	} {
		for _, typed := range ways {
			if got := describe(asLetter(tb.view(France), typed)); got != "ok: "+want+"\n" {
				t.Errorf("%q: %s", typed, got)
			}
		}
	}
	tb.has(describe(asLetter(tb.view(France), "A Bur H, Mar S Bur; F Mao-Por,F Eng - Lon, A Pic - Mos, SET WAIT")),
		"ok: A Bur H\nok: A Mar S A Bur\nok: F Mao - Por\nok: F Eng - Lon\nwrong: A Pic cannot reach Moscow", "ok: SET WAIT")
	tb.has(describe(asLetter(tb.view(France), "A Bur H. A Mar-Spa. Fleet Mid -> Spain (south coast). F Eng H.")), "ok: A Bur H\nok: A Mar - Spa\nok: F Mao - Spa/sc\nok: F Eng H\n")
}

// Swe-Den is a move, and not Sweden.
func TestEveryPairOfNamesReadsBack(t *testing.T) {
	for name, b := range everyBoard(t) {
		lex := newLexicon(b)
		for i, from := range b.Places {
			for j, to := range b.Places {
				// On the larger boards, each place is tried with a few others.
				if b != europe && (i+j)%29 != 0 && !slices.Contains(from.Borders(), to) && lex.ambiguous[from.Code()] == nil && lex.ambiguous[to.Code()] == nil {
					continue
				}
				ways := []string{"F " + from.String() + "-" + to.String(), "F " + from.Name() + " - " + to.Name(), from.String() + " - " + to.String()}
				if lex.ambiguous[to.Province().Code()] == nil {
					ways = append(ways, "F "+from.String()+" "+to.String())
				}
				for _, typed := range ways {
					w := lex.split(typed, false)
					if o := w.order(); w.mistake != "" || o.Verb != Move || o.Unit.At != from || o.To != to {
						t.Errorf("%s: %q was read as %s: %s", name, typed, o.Order, w.mistake)
					}
				}
			}
		}
	}
}

func TestTheUsualAbbreviations(t *testing.T) {
	for typed, want := range map[string]string{
		"GoL": "Lyo", "Gulf of Lyons": "Lyo", "GoB": "Bot", "NAt": "Nao", "Nrg": "Nwg", "Tyn": "Tys", "Tyh": "Tys", "Trl": "Tyr", "Lpl": "Lvp", "Livo": "Lvn",
		"EMed": "Eas", "West Med": "Wes", "St. Petersburg": "Stp", "St Pete": "Stp", "N. Africa": "Naf", "Romania": "Rum", "Heligoland Bight": "Hel", "Black": "Bla", "Norway": "Nwy",
	} {
		if w := usual.lexicon.split(typed, false); w.place().String() != want || !w.done() {
			t.Errorf("%q is not read as %s: %s", typed, want, w.mistake)
		}
	}
}

func TestEachMistakeIsExplained(t *testing.T) {
	tb := begin(t, front)
	for typed, want := range map[string]string{
		"F Eng - Nor":                 `"Nor" could be North Africa (Naf), North Atlantic Ocean (Nao), North Sea (Nth), Norwegian Sea (Nwg) or Norway (Nwy). => F Eng - Nth`,
		"A Pic - Liv":                 `"Liv" could be Livonia (Lvn) or Liverpool (Lvp).`,
		"F Eng - Gulf":                `could be Gulf of Bothnia (Bot) or Gulf of Lyon (Lyo)`,
		"A Bur - Parsi":               `"Parsi" is not a province. => A Bur - Par`,
		"A Bru - Par":                 `"Bru" is not a province. => A Bur - Par`,
		"A Mar S A Bur - Gsa":         `"Gsa" is not a province. => A Mar S A Bur - Gas`,
		"A Mar S A Bur - Qqq":         `"Qqq" is not a province`,
		"A Mar suports A Bur":         `"suports A Bur" is not an order`,
		"A Bur":                       "does not say what the unit is to do. => A Bur H",
		"A Bur -":                     "A province is missing",
		"F Bur - Par":                 "The unit in Burgundy is an army. => A Bur - Par",
		"A Par - Bur":                 "You have no unit in Paris.",
		"A Mun - Boh":                 "The unit in Munich is German, and not yours.",
		"Germany: A Mun H":            "can give no orders for Germany",
		"A Bur - Bur":                 "in Burgundy already. => A Bur H",
		"A Bur - Ber":                 "A Bur cannot reach Berlin. It can move to Bel, Gas, Mar, Mun, Par, Pic or Ruh.",
		"A Bur - Par - Bre":           "one province at a time",
		"A Pic - Eng":                 "An army cannot enter English Channel.",
		"F Eng - Par":                 "A fleet cannot enter Paris.",
		"F Mao - Spa":                 "say which: Spa/nc or Spa/sc.",
		"F Mao - Spa/ec":              "The coasts of Spain are Spa/nc and Spa/sc.",
		"F Mao - Por/nc":              "Portugal has no separate coasts.",
		"A Mar - Tun":                 "no fleets stand where they could convoy it",
		"A Pic - Mao - Por":           "Picardy does not border Mid-Atlantic Ocean.",
		"A Pic-Eng-Iri-Wal":           "no fleet in Irish Sea",
		"A Mar - Pie via convoy":      "No fleets stand where",
		"A Mar S A Pic":               "cannot give support in Picardy",
		"A Mar S A Par":               "There is no unit in Paris.",
		"A Mar S A Mun - Gas":         "A Mun could not move to Gascony",
		"A Mar S A Mar":               "cannot support or convoy itself",
		"A Pic C A Bur - Par":         "Only a fleet at sea can convoy.",
		"F Eng C F Mao - Lon":         "Only an army can be convoyed",
		"F Eng C A Pic":               "must say where the army is going",
		"F Eng C A Mar - Lon":         "is in no line of fleets",
		"A Bur retreats to Par":       "put the line PHASE Fall 1902 retreats above it",
		"Build A Par":                 "put the line PHASE Winter 1902 adjustments above it",
		"I'd like A Bur - Par":        "other words before it. If it is one, give it a line of its own. => A Bur - Par",
		"A Bur - Par (or Gas)":        "seems to depend on something",
		"A Bur - Par or Gas":          `"or Gas" is not understood after A Bur - Par`,
		"SET WIAT":                    "=> SET WAIT",
		"SET DEADLINE Friday":         "After SET, write one of",
		"SET CONCEDE Italy":           "name another power that is in play: England or Germany.",
		"SET DRAW EF":                 "takes in every power",
		"If Gas is free, A Bur - Gas": "other words before it",
		"Spring 1903: A Bur - Par":    "other words before it",
		"ENDIF":                       "No IF is open",
		"IF German Bur":               "needs a PHASE line above it",
		"PHASE Spring 1902":           "has been played",
		"PHASE Fall 1950":             "no more than 5 years ahead",
	} {
		if got := describe(asLetter(tb.view(France), typed)); !strings.HasPrefix(got, "wrong: ") || !strings.Contains(got, want) {
			t.Errorf("%q: %s\nwant %s", typed, got, want)
		}
	}
}

func TestProseIsNotTakenForOrders(t *testing.T) {
	v := begin(t, front).view(France)
	for _, typed := range []string{
		"Hello all,", "A good game so far", "A war is coming, I fear", "Paris is lovely in the spring", "If you like, we can talk", "Fall 1902", "France:", "Here are my orders:",
		"Best, Ben", "Mark", "Cheers - Den", "Set in my ways, I know", "Hold on to your hats", "Move along", "Build bridges, not walls", "Wait and see", "Phase two begins", "A bit late - sorry",
		"Thanks, Ank", "Else we lose", "Sent to Rome with love and a prayer", "Read my press", "Regards", "F.", "R Smith",
	} {
		if reading := asLetter(v, typed); reading.Orders() != nil {
			t.Errorf("%q: %s", typed, describe(reading))
		}
	}
}

// Whatever real players ordered validly is accepted by mail, and means there what it means to the adjudicator.
func TestRealOrdersAreAcceptedByMail(t *testing.T) {
	count := 0
	for i, c := range publicCases(t, "games.jsonl") {
		phase, pos := c.read(usual.lexicon, keepFirst(new(error)))
		_, _, orders, _ := usual.readRequest(c.line)
		for _, o := range orders[:len(orders)*min(1, i%3)] {
			d := powerOrders{lexicon: usual.lexicon, pos: pos, phase: phase, power: o.Unit.Power}
			want, f := d.validate(o)
			if f != noFault || d.ordersNeeded() == 0 || o.ByConvoy {
				continue
			}
			r := newReader(d, nil)
			if reading := r.read([]string{o.String()}); !slices.Equal(r.Orders, []Order{want}) {
				t.Fatalf("%s: %s: %s", c.ID, o, describe(reading))
			}
			count++
		}
	}
	if count < 15000 {
		t.Errorf("only %d orders were tried", count)
	}
}

// BenchmarkLongestLetter reads 64 KB of what costs most: near misses that must each be mended.
func BenchmarkLongestLetter(b *testing.B) {
	game, _, _ := readScenario([]byte(front), nil)
	v := game.Start().View(France.Role()).(*View)
	line := strings.Repeat("A Bru S A Mra - Nor, ", 3)
	for b.Loop() {
		for range 1000 {
			asLetter(v, line)
		}
	}
}
