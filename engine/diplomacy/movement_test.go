package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// scene reads units with their orders, as in "france: A Par - Bur".
func scene(t *testing.T, text string) (pos *position, orders []Order) {
	pos = emptyPosition(europe)
	t.Helper()
	for line := range strings.SplitSeq(text, "; ") {
		power, typed, _ := strings.Cut(line, ": ")
		w := usual.lexicon.split(typed, false)
		o := w.order().Order
		o.Unit.Power = europe.Power(power)
		if w.mistake != "" {
			t.Fatal(w.mistake)
		}
		pos.put(o.Unit)
		orders = append(orders, o)
	}
	return pos, orders
}

func TestEachFailureHasItsReason(t *testing.T) {
	for text, want := range map[string]string{
		"france: A Par - Bur; germany: A Mun - Bur":                                                              "standoff Mun 1:1",
		"france: A Par - Bur; germany: A Mun - Bur; germany: A Ruh S A Mun - Bur":                                "standoff Mun 1:2",
		"france: A Par - Bur; germany: A Bur H; germany: A Ruh S A Bur":                                          "repelled Bur 1:2",
		"france: A Par - Bur; germany: A Bur - Par; germany: A Pic S A Bur - Par":                                "head-on Bur 1:2 Bur",
		"france: A Par - Bur; france: A Bur H; france: A Gas S A Par - Bur":                                      "own unit Bur 0:0",
		"france: A Par - Bur; germany: A Bur H; germany: A Mun S A Par - Bur":                                    "own support Bur 1:1",
		"england: A Lon - Bel; england: F Nth H":                                                                 "stranded  0:0",
		"england: A Lon - Bel; england: F Nth C A Lon - Bel; germany: F Hel - Nth; germany: F Ska S F Hel - Nth": "broken  0:0",
		"france: A Bre - Lon; france: F Eng C A Bre - Lon; england: F Lon S F Wal - Eng; england: F Wal - Eng":   "paradox  0:0",
		"france: A Mar S A Par - Bur; france: A Par - Bur; italy: A Pie - Mar":                                   "cut Pie 0:0",
		"france: A Mar S A Par - Bur; france: A Par H":                                                           "unmatched  0:0",
		"france: A Par - Mun": "illegal  0:0",
	} {
		pos, orders := scene(t, text)
		results := pos.move(orders)
		r := results[slices.IndexFunc(results, func(r Result) bool { return r.Unit == orders[0].Unit })]
		if got := strings.TrimSpace(fmt.Sprintf("%s %s %d:%d %s", r.Cause, r.By, r.Strength, r.Against, r.Dislodger)); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

// melee crowds the North Sea's shores with units whose orders mostly fit together, so that rings and paradoxes arise.
func melee(rng *rand.Rand) (pos *position, orders []Order) {
	pos = emptyPosition(europe)
	for code := range strings.FieldsSeq("nth eng ska hel nwg iri mao lon wal yor edi bel hol pic bre den nwy swe") {
		u := Unit{Power: europe.Powers[rng.IntN(3)], Kind: Kind(1 + rng.IntN(2)), At: europe.Place(code)}
		if !u.At.Admits(u.Kind) {
			u.Kind = Fleet
		}
		if rng.IntN(6) > 0 {
			pos.put(u)
		}
	}
	units := pos.unitsOf(nil)
	rng.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
	for i, u := range units {
		for range 30 {
			o := Order{Unit: u, Verb: Move, To: pick(rng, units).At, ByConvoy: rng.IntN(2) == 0}
			if i > len(units)/3 && orders != nil {
				other := pick(rng, orders)
				o = Order{Unit: u, Verb: pick(rng, []Verb{Support, Convoy, Convoy}), Aided: other.Unit}
				if other.Verb == Move {
					o.To = other.To
				}
			}
			if pos.validateMove(&o) == noFault {
				orders = append(orders, o)
				break
			}
		}
	}
	return pos, orders
}

// Every decision that was reached, deadlocks included, must be the one that all the others now call for.
func TestAnyOrdersComeOutConsistently(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	paradoxes := 0
	rings := 0
	for range 20000 {
		pos, orders := melee(rng)
		var f resolver
		f.takeOrders(pos, orders)
		for f.match(); len(f.undecided)+len(f.atSea) > 0; {
			if f.advance() {
				continue
			}
			f.breakDeadlock()
			if slices.ContainsFunc(f.undecided, (*piece).moved) {
				rings++
			} else {
				paradoxes++
			}
		}
		for i := range f.units {
			x := &f.units[i]
			decided := x.does(Move) || x.does(Support) && x.lost == ""
			if decided && x.outcome != x.decide() || x.does(Move) && x.ByConvoy && x.lost == "" && x.convoyHolds() != yes {
				t.Fatalf("%s does not follow from %v", x.Order, orders)
			}
		}
		after := pos.clone()
		again := pos.clone()
		results := after.move(orders)
		destroyed := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !r.Destroyed })
		slices.Reverse(orders)
		if len(after.unitsOf(nil))+len(after.retreats)+len(destroyed) != len(pos.unitsOf(nil)) || !reflect.DeepEqual(again.move(orders), results) {
			t.Fatalf("units were lost, or the order of the orders mattered: %v", orders)
		}
	}
	if paradoxes < 20 || rings < 20 {
		t.Errorf("only %d paradoxes and %d rings arose", paradoxes, rings)
	}
}

func TestABadPhaseNamesItsFault(t *testing.T) {
	for line, want := range map[string]string{
		`{"phase":"S1901M"`:             "this is not JSON",
		`{"phase":"W1901A","units":{}}`: "centres is missing",
		`[1]`:                           "must be a JSON object",
		`{"units":{}}`:                  "phase is missing",
		`{"phase":"S1901M"}`:            "units is missing",
		`{"phase":"X1901M","units":{}}`: `phase: "X1901M" is not a phase`,
		`{"phase":"S1901M","units":{"france":"A par"}}`:         "units cannot hold this string",
		`{"phase":"S1901M","units":{"spain":["A spa"]}}`:        `"spain" is not a power`,
		`{"phase":"S1901M","units":{"france":["A xyz"]}}`:       `units.france: in "A xyz": "xyz" is not a province.`,
		`{"phase":"S1901M","units":{"france":["F par"]}}`:       "no fleet can stand in Paris",
		`{"phase":"S1901M","units":{},"orders":{"italy":[""]}}`: "orders.italy",
	} {
		if _, err := usual.Adjudicate([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v\nwant %s", line, err, want)
		}
	}
}
