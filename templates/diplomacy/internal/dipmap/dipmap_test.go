package dipmap

import (
	"bytes"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
)

func TestTheSameChartGivesTheSameBytes(t *testing.T) {
	var group sync.WaitGroup
	for i := range uint64(4) {
		group.Go(func() {
			if !bytes.Equal(Draw(crowded(i%2)), usual().picture(crowded(i%2))) {
				t.Errorf("chart %d was drawn in two ways", i%2)
			}
		})
	}
	group.Wait()
}

func TestTheCacheSharesNothingWithItsCallers(t *testing.T) {
	c := crowded(2)
	first := Draw(c)
	want := slices.Clone(first)
	clear(first)
	if !bytes.Equal(Draw(c), want) {
		t.Error("writing on one picture changed the next")
	}
	c.Units[0].Power = standard.Powers[c.Units[0].Power.Index()%7]
	if bytes.Equal(Draw(c), want) {
		t.Error("a chart that was changed in place kept its old picture")
	}
}

func TestACrowdedPictureIsSmall(t *testing.T) {
	if size := len(Draw(crowded(1))); size > 72_000 {
		t.Errorf("it takes %d bytes", size)
	}
}

func TestEveryMarkChangesThePicture(t *testing.T) {
	par := army(france, "par")
	bre := army(france, "bre")
	eng := fleet(france, "eng")
	bur := army(germany, "bur")
	attack := moves(par, "pic")
	landing := bySea(moves(bre, "lon"))
	hold := told(par, diplomacy.Hold)
	orders := func(all ...diplomacy.Result) func(*Chart) { return func(c *Chart) { c.Orders = all } }
	seen := map[string]string{}
	for what, change := range map[string]func(*Chart){
		"nothing":         func(*Chart) {},
		"title":           func(c *Chart) { c.Title = "Spring 1901" },
		"caption":         func(c *Chart) { c.Caption = "Your orders" },
		"French centre":   func(c *Chart) { c.Holders = held(par.At, france) },
		"German centre":   func(c *Chart) { c.Holders = held(par.At, germany) },
		"fleet for army":  func(c *Chart) { c.Units[1].Kind = diplomacy.Fleet },
		"north coast":     func(c *Chart) { c.Units[2].At = place("spa/nc") },
		"south coast":     func(c *Chart) { c.Units[2].At = place("spa/sc") },
		"dislodged":       func(c *Chart) { c.Dislodged = []diplomacy.Unit{bur} },
		"move":            orders(attack),
		"failed move":     orders(failed(attack)),
		"support to move": orders(attack, aids(bre, diplomacy.Support, attack)),
		"cut support":     orders(attack, failed(aids(bre, diplomacy.Support, attack))),
		"void support":    orders(failed(aids(bre, diplomacy.Support, attack))),
		"support to hold": orders(aids(bre, diplomacy.Support, hold)),
		"cut hold":        orders(failed(aids(bre, diplomacy.Support, hold))),
		"move by sea":     orders(landing),
		"same by land":    orders(moves(bre, "lon")),
		"convoy":          orders(aids(eng, diplomacy.Convoy, landing)),
		"void convoy":     orders(failed(aids(eng, diplomacy.Convoy, landing))),
		"foreign convoy": func(c *Chart) {
			c.Orders = []diplomacy.Result{aids(eng, diplomacy.Convoy, landing)}
			c.Planned = true
		},
		"retreat":       orders(dislodgedBy(told(bur, diplomacy.Hold), "par"), moves(bur, "mun")),
		"same unforced": orders(moves(bur, "mun")),
		"destroyed":     orders(destroyed(dislodgedBy(told(bur, diplomacy.Hold), "par"))),
		"build":         orders(told(par, diplomacy.Build)),
		"disband":       orders(told(bur, diplomacy.Disband)),
	} {
		c := Chart{Board: standard, Units: []diplomacy.Unit{par, bre, eng}}
		change(&c)
		data := string(Draw(c))
		if other, ok := seen[data]; ok {
			t.Errorf("%q looks like %q", what, other)
		}
		seen[data] = what
	}
}

func TestWhatHasNoMarkLeavesThePictureAlone(t *testing.T) {
	par := army(france, "par")
	nowhere := diplomacy.Unit{Power: france}
	plain := Chart{Board: standard, Units: []diplomacy.Unit{par}}
	odd := Chart{Board: standard,
		Units: []diplomacy.Unit{par, nowhere, {}},
		Orders: []diplomacy.Result{
			told(par, diplomacy.Hold), told(diplomacy.Unit{Power: france}, diplomacy.Waive), told(nowhere, diplomacy.Disband),
			told(par, diplomacy.Move), told(par, diplomacy.Support), told(par, diplomacy.Convoy), failed(moves(par, "par")),
			failed(told(army(france, "bre"), diplomacy.Build)), failed(told(par, diplomacy.Disband)),
		},
	}
	if !bytes.Equal(Draw(plain), Draw(odd)) {
		t.Error("the pictures differ")
	}
}

func TestNonsenseCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	// A few places, so that orders often meet.
	near := []*diplomacy.Place{nil, place("spa"), place("spa/nc"), place("spa/sc"), place("mao"), place("por"), place("wes"), place("mos")}
	somewhere := func() *diplomacy.Place { return near[random.IntN(len(near))] }
	unit := func() diplomacy.Unit {
		return diplomacy.Unit{Power: standard.Powers[random.IntN(7)], Kind: diplomacy.Kind(random.IntN(3)), At: somewhere()}
	}
	for i := range 20 {
		c := Chart{Board: standard, Title: strings.Repeat("秋 ", i*i), Planned: i%2 == 0, Units: []diplomacy.Unit{unit(), unit(), unit()}, Dislodged: []diplomacy.Unit{unit()}}
		for range 60 {
			r := told(unit(), diplomacy.Verb(random.IntN(8)))
			r.Aided = unit()
			r.To = somewhere()
			r.ByConvoy = random.IntN(2) == 0
			r.Destroyed = random.IntN(9) == 0
			if random.IntN(4) == 0 {
				r = failed(dislodgedBy(r, "gas"))
			}
			c.Orders = append(c.Orders, r)
		}
		if _, err := png.Decode(bytes.NewReader(Draw(c))); err != nil {
			t.Errorf("chart %d: %v", i, err)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	c := crowded(1)
	usual().blank()
	for b.Loop() {
		b.ReportMetric(float64(len(usual().picture(c))), "bytes")
	}
}
