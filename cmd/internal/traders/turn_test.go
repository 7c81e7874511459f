package traders

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// twoStars has one house, with a ship at a star that makes ore, a turn's flight from one that wants it.
func twoStars() (*world, *house) {
	h := &house{Seat: "amber", Credits: 1000, Ships: []*ship{{Number: 1}}}
	stars := []star{{Name: "Altair", Makes: 0, Wants: 1}, {Name: "Bellatrix", X: 3, Y: 4, Makes: 1, Wants: 0}}
	return &world{Stars: stars, Houses: []*house{h}, LastShip: 1}, h
}

func TestAVoyageByTheRules(t *testing.T) {
	w, h := twoStars()
	calm := rand.New(rand.NewPCG(1, 0))

	// Ore is 6 where it is made, and 40 tons raise that by a ninth, which is rounded down.
	w.play(map[string]string{"amber": "GO 1 bellatrix\nbuy 1 all ore ; all that fits"}, calm)
	if s := h.Ships[0]; h.Credits != 1000-40*6-20 || s.Cargo[0] != 40 || s.Star != 1 || s.Flying != 0 {
		t.Fatalf("the house has %d credits, and %+v", h.Credits, *s)
	}

	// It is 16 where it is wanted, and 40 tons lower that to 14.
	w.play(map[string]string{"amber": "BUILD 1\nSELL 1 99 ore\nSELL 7 1 ore"}, calm)
	if h.Credits != 740+40*14-900-2*20 || len(h.Ships) != 2 || !slices.Contains(h.events, "SELL: you have no ship 7.") {
		t.Errorf("the house has %d credits, after %q", h.Credits, h.events)
	}
}

func TestAHouseThatCannotPayIsWoundUp(t *testing.T) {
	w, h := twoStars()
	h.Credits = upkeep - 1
	w.play(nil, rand.New(rand.NewPCG(1, 0)))
	if _, out := w.papers(0)["bankrupt/amber"]; !out {
		t.Error("it is still in play")
	}
}

func TestTheCheckerNamesEachWrongLine(t *testing.T) {
	orders, mistakes := readOrders("NAME \"Amber; Sons\"\nBUY 1 5 gold\n\nGO 1 Nowhere\nfly")
	if len(orders) != 1 || orders[0].name != "Amber; Sons" || len(mistakes) != 3 || !strings.HasPrefix(mistakes[1], "Line 4") {
		t.Errorf("got %+v and %q", orders, mistakes)
	}
}
