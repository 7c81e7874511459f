package archive

import (
	"math"
	"testing"

	"github.com/induna/induna/engine"
)

// The critical values are those of any printed table of the distribution.
func TestChiSquareTail(t *testing.T) {
	for _, c := range []struct {
		x       float64
		degrees int
		want    float64
	}{{3.841, 1, 0.05}, {5.991, 2, 0.05}, {11.070, 5, 0.05}, {15.086, 5, 0.01}, {1.610, 5, 0.9}, {16.919, 9, 0.05}, {36.191, 19, 0.01}, {0, 5, 1}, {5000, 5, 0}} {
		if got := chiSquareTail(c.x, c.degrees); math.Abs(got-c.want) > 0.0002 {
			t.Errorf("%v with %d degrees: got %v, want %v", c.x, c.degrees, got, c.want)
		}
	}
}

func TestBinomialBand(t *testing.T) {
	if low, high := binomialQuantile(100, 0.5, 0.025), binomialQuantile(100, 0.5, 0.975); low != 40 || high != 60 {
		t.Errorf("100 coins: %d to %d heads", low, high)
	}
}

func rolled(sides, count int, roll func(int) int) []engine.Entry {
	throw := engine.Throw{Sides: sides}
	for range count {
		throw.Faces = append(throw.Faces, roll(sides))
	}
	return []engine.Entry{{Role: "a", Dice: []engine.Throw{throw}}}
}

func TestOurDiceAreUnevenAsOftenAsThePageSays(t *testing.T) {
	for _, sides := range []int{6, 25, 1000} {
		const runs = 1000
		uneven := 0
		for n := range runs {
			charts := countDice(rolled(sides, 300, engine.NewStream(engine.Digest{byte(n), byte(n >> 8)}, engine.Digest{}).Roll)).charts()
			bars := charts[0].Bars
			if len(charts) != 1 || !charts[0].Enough || bars[0].First != 1 || bars[len(bars)-1].Last != sides {
				t.Fatalf("got %+v", charts)
			}
			if charts[0].Chance < 0.05 {
				uneven++
			}
		}
		if uneven < 30 || uneven > 70 {
			t.Errorf("d%d: %d of %d runs were uneven, want about 50", sides, uneven, runs)
		}
	}
}

func TestLoadedDiceShow(t *testing.T) {
	fair := engine.NewStream(engine.Digest{}, engine.Digest{})
	loaded := func(sides int) int { return max(fair.Roll(sides), fair.Roll(sides)) }
	if chart := countDice(rolled(6, 300, loaded)).charts()[0]; chart.Chance > 0.001 || chart.Mean < 4.2 {
		t.Errorf("got %+v", chart)
	}
	if chart := countDice(rolled(6, 29, loaded)).charts()[0]; chart.Enough {
		t.Error("29 dice were judged")
	}
}
