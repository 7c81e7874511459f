package archive

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// tally counts dice of one kind. The faces of a large die are counted in ranges.
type tally struct {
	Sides  int         `json:"sides"`
	Mover  engine.Role `json:"mover,omitempty"`
	Counts []int       `json:"counts"`
	Sum    int         `json:"sum"`
}

type tallies []tally

// of returns the tally of one kind of die and one mover, which it adds if there is none.
func (all *tallies) of(sides int, mover engine.Role) *tally {
	i, found := slices.BinarySearchFunc(*all, tally{Sides: sides, Mover: mover}, func(a, b tally) int {
		return cmp.Or(cmp.Compare(a.Sides, b.Sides), cmp.Compare(a.Mover, b.Mover))
	})
	if !found {
		const (
			mostFaces = 20
			ranges    = 10
		)
		t := tally{Sides: sides, Mover: mover, Counts: make([]int, ranges)}
		if sides <= mostFaces {
			t.Counts = make([]int, sides)
		}
		*all = slices.Insert(*all, i, t)
	}
	return &(*all)[i]
}

// countDice tallies a journal's dice, as a whole and by who took the step.
func countDice(journal []engine.Entry) (all tallies) {
	for _, e := range journal {
		for _, throw := range e.Dice {
			for _, mover := range slices.Compact([]engine.Role{"", e.Role}) {
				t := all.of(throw.Sides, mover)
				for _, face := range throw.Faces {
					t.Counts[t.rangeOf(face)]++
					t.Sum += face
				}
			}
		}
	}
	return all
}

func (t tally) rangeOf(face int) int {
	return int(int64(face-1) * int64(len(t.Counts)) / int64(t.Sides))
}

// before counts the faces in all ranges before one.
func (t tally) before(i int) int {
	n := int64(len(t.Counts))
	return int((int64(i)*int64(t.Sides) + n - 1) / n)
}

// add takes in a game's dice, whoever rolled them, if n is 1. It takes them out again if that is -1.
func (all *tallies) add(more tallies, n int) {
	for _, m := range more {
		if m.Mover != "" {
			continue
		}
		t := all.of(m.Sides, "")
		for i := range min(len(t.Counts), len(m.Counts)) {
			t.Counts[i] += n * m.Counts[i]
		}
		t.Sum += n * m.Sum
	}
	*all = slices.DeleteFunc(*all, func(t tally) bool { return t.Sum == 0 })
}

// charts leaves out a role's dice if they are all the dice of their kind.
func (all tallies) charts() (charts []templates.Fairness) {
	for _, t := range all {
		if t.Mover == "" || !slices.Equal(t.Counts, all.of(t.Sides, "").Counts) {
			charts = append(charts, t.chart())
		}
	}
	return charts
}

func (t tally) chart() templates.Fairness {
	f := templates.Fairness{Sides: t.Sides, Mover: t.Mover, FairMean: float64(t.Sides+1) / 2, Enough: t.Sides > 1}
	for _, count := range t.Counts {
		f.Rolled += count
	}
	n := float64(f.Rolled)
	scale := 1
	for i, count := range t.Counts {
		bar := templates.Bar{First: t.before(i) + 1, Last: t.before(i + 1), Count: count}
		p := float64(bar.Last-bar.First+1) / float64(t.Sides)
		bar.Expected = n * p
		bar.Low = binomialQuantile(f.Rolled, p, 0.025)
		bar.High = binomialQuantile(f.Rolled, p, 0.975)
		f.ChiSquare += math.Pow(float64(count)-bar.Expected, 2) / bar.Expected
		// The usual rule for trusting the chi-square approximation.
		f.Enough = f.Enough && bar.Expected >= 5
		f.Bars = append(f.Bars, bar)
		scale = max(scale, count, bar.High)
	}
	for i := range f.Bars {
		f.Bars[i].Scale = scale
	}
	f.Mean = float64(t.Sum) / n
	f.Chance = chiSquareTail(f.ChiSquare, len(t.Counts)-1)
	return f
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// binomialQuantile is the lowest count that n tries of chance p stay at or under with probability q.
func binomialQuantile(n int, p, q float64) int {
	if p >= 1 {
		return n
	}
	tries := float64(n)
	// Counts further below the mean than this add nothing.
	k := max(0, math.Floor(tries*p-10*math.Sqrt(tries*p*(1-p))))
	chance := math.Exp(logGamma(tries+1) - logGamma(k+1) - logGamma(tries-k+1) + k*math.Log(p) + (tries-k)*math.Log1p(-p))
	for sum := chance; sum < q && k < tries; sum += chance {
		chance *= (tries - k) / (k + 1) * p / (1 - p)
		k++
	}
	return int(k)
}

// chiSquareTail is the chance of a statistic of x or more, by the finite series for whole degrees of freedom.
func chiSquareTail(x float64, degrees int) float64 {
	if x <= 0 {
		return 1
	}
	tail := 0.0
	half := x / 2
	if degrees%2 == 1 {
		tail = math.Erfc(math.Sqrt(half))
	}
	for k := float64(degrees)/2 - 1; k >= 0; k-- {
		tail += math.Exp(k*math.Log(half) - half - logGamma(k+1))
	}
	return min(tail, 1)
}
