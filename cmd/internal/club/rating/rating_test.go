package rating

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/induna/induna/store"
)

func TestGlickmansWorkedExample(t *testing.T) {
	against := func(value, deviation, score float64) encounter {
		return encounter{store.Rating{Value: value, Deviation: deviation}, score, 1}
	}
	got := update(store.Rating{Value: 1500, Deviation: 200, Volatility: 0.06},
		[]encounter{against(1400, 30, 1), against(1550, 100, 0), against(1700, 300, 0)})
	// The paper rounds as it goes, so its last digits may be one out.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

var epoch = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func game(day int, fates ...store.Fate) store.Result {
	r := store.Result{At: epoch.AddDate(0, 0, day), Pool: "g"}
	for i, fate := range fates {
		r.Finishes = append(r.Finishes, store.Finish{Member: store.MemberID(i + 1), Fate: fate, Rated: true})
	}
	return r
}

func TestAGameOfManyWeighsAsOne(t *testing.T) {
	two := After(game(0, store.Won, store.Lost), New)
	many := After(game(0, store.Won, store.Lost, store.Lost, store.Left), New)
	if !Same(two[0], many[0]) || math.Round(two[0].Value) != 1662 || many[3].Value >= many[2].Value || len(many) != 8 {
		t.Errorf("two gave %+v, and many %+v", two, many)
	}
	unrated := game(0, store.Won, store.Lost)
	unrated.Finishes[1].Rated = false
	if After(unrated, New) != nil {
		t.Error("a player was rated against nobody")
	}
}

func TestIdleRatingsGrowUncertain(t *testing.T) {
	r := store.Rating{Deviation: 50, Volatility: 0.06, At: epoch}
	year := aged(r, epoch.Add(12*period))
	ages := aged(r, epoch.AddDate(200, 0, 0))
	if math.Round(year.Deviation) != 62 || ages.Deviation != 350 {
		t.Errorf("got %v and %v", year.Deviation, ages.Deviation)
	}
}

func TestRatingsFindTrueStrength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var results []store.Result
	for day := range 600 {
		// Three wins in four is a lead of 191 points.
		if rng.IntN(4) > 0 {
			results = append(results, game(day, store.Won, store.Lost))
		} else {
			results = append(results, game(day, store.Lost, store.Won))
		}
	}
	all := Recompute(results)
	if lead := all[0].Value - all[1].Value; lead < 90 || lead > 290 || all[0].Games != 600 || all[0].Won != all[1].Lost {
		t.Errorf("got %+v", all)
	}
}

func TestReliability(t *testing.T) {
	for p, want := range map[store.Punctuality]int{{OnTime: 9}: 100, {OnTime: 199, Late: 1}: 99, {OnTime: 2, Late: 1, Missed: 1}: 62, {OnTime: 5, Abandoned: 1}: 50} {
		if got, known := Reliability(p); got != want || !known {
			t.Errorf("%+v gave %d", p, got)
		}
	}
	if _, known := Reliability(store.Punctuality{}); known {
		t.Error("no turns gave a figure")
	}
}
