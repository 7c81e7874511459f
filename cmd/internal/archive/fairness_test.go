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

func TestBinomialBandAgreesWithASumOfEveryTerm(t *testing.T) {
	for _, n := range []int{1, 7, 60, 999, 20_000} {
		for _, p := range []float64{0.5, 1.0 / 6, 0.05} {
			for _, q := range []float64{0.025, 0.975} {
				want := -1.0
				for sum, tries := 0.0, float64(n); sum < q; {
					want++
					sum += math.Exp(logGamma(tries+1) - logGamma(want+1) - logGamma(tries-want+1) + want*math.Log(p) + (tries-want)*math.Log(1-p))
				}
				if got := binomialQuantile(n, p, q); got != int(want) {
					t.Errorf("%d tries of %.2f stay under %d with chance %v, want %v", n, p, got, q, want)
				}
			}
		}
	}
	if got := binomialQuantile(5, 1, 0.025); got != 5 {
		t.Errorf("a die with one side: %d", got)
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
