package dipmap

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
)

var (
	standard        = board.Standard()
	france, germany = standard.Power("france"), standard.Power("germany")
)

func usual() *sheet { return sheetOf(standard) }

func place(code string) *diplomacy.Place { return standard.Place(code) }

func held(p *diplomacy.Place, by *diplomacy.Power) []*diplomacy.Power {
	return append(make([]*diplomacy.Power, p.Index()), by)
}

func army(power *diplomacy.Power, code string) diplomacy.Unit {
	return diplomacy.Unit{Power: power, Kind: diplomacy.Army, At: place(code)}
}

func fleet(power *diplomacy.Power, code string) diplomacy.Unit {
	return diplomacy.Unit{Power: power, Kind: diplomacy.Fleet, At: place(code)}
}

func told(u diplomacy.Unit, verb diplomacy.Verb) diplomacy.Result {
	return diplomacy.Result{Order: diplomacy.Order{Unit: u, Verb: verb}}
}

func moves(u diplomacy.Unit, to string) diplomacy.Result {
	r := told(u, diplomacy.Move)
	r.To = place(to)
	return r
}

func aids(u diplomacy.Unit, verb diplomacy.Verb, other diplomacy.Result) diplomacy.Result {
	r := told(u, verb)
	r.Aided = other.Unit
	r.To = other.To
	return r
}

func failed(r diplomacy.Result) diplomacy.Result {
	r.Cause = "any"
	return r
}

func bySea(r diplomacy.Result) diplomacy.Result {
	r.ByConvoy = true
	return r
}

func dislodgedBy(r diplomacy.Result, by string) diplomacy.Result {
	r.Dislodger = place(by)
	return r
}

func destroyed(r diplomacy.Result) diplomacy.Result {
	r.Destroyed = true
	return r
}

// crowded is a chart with a unit in every other province, each with an order to move or support.
func crowded(seed uint64) Chart {
	random := rand.New(rand.NewPCG(seed, 0))
	c := Chart{Board: standard, Title: "Fall 1905", Caption: "Arrows: Spring 1905 moves", Holders: make([]*diplomacy.Power, 76)}
	for _, p := range standard.Provinces {
		u := diplomacy.Unit{Power: standard.Powers[random.IntN(7)], Kind: diplomacy.Army, At: p}
		if !p.Sea() {
			c.Holders[p.Index()] = u.Power
		}
		if p.Sea() {
			u.Kind = diplomacy.Fleet
		}
		if random.IntN(75) >= 34 {
			continue
		}
		next := u.At.Neighbours(u.Kind)
		r := told(u, diplomacy.Move)
		r.To = next[random.IntN(len(next))]
		if random.IntN(3) == 0 {
			r.Verb = diplomacy.Support
			r.Aided.At = r.To
			r.To = nil
		}
		c.Units = append(c.Units, u)
		c.Orders = append(c.Orders, r)
	}
	return c
}

func decoded(t *testing.T, data []byte) *image.Paletted {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}
