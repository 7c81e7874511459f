package dipmap

import (
	"testing"

	"github.com/induna/induna/engine/diplomacy"
)

// headOn gives every pair of orders by which two units could meet head on.
func headOn() (all [][2]diplomacy.Result) {
	for _, from := range standard.Places {
		for _, kind := range []diplomacy.Kind{diplomacy.Army, diplomacy.Fleet} {
			for _, to := range from.Neighbours(kind) {
				there := told(diplomacy.Unit{Power: france, Kind: kind, At: from}, diplomacy.Move)
				home := told(diplomacy.Unit{Power: germany, Kind: kind, At: to}, diplomacy.Move)
				there.To = to
				home.To = from
				all = append(all, [2]diplomacy.Result{there, home})
			}
		}
	}
	return all
}

func TestOpposedArrowsKeepApart(t *testing.T) {
	for _, pair := range headOn() {
		there := pair[0]
		home := pair[1]
		victor := there.Unit
		victor.At = there.To
		for outcome, c := range map[string]Chart{
			"bounce":  {Units: []diplomacy.Unit{there.Unit, home.Unit}, Orders: []diplomacy.Result{failed(there), failed(home)}},
			"victory": {Units: []diplomacy.Unit{victor}, Orders: []diplomacy.Result{there, failed(dislodgedBy(home, "par"))}},
		} {
			lines := newScene(europe(), c).lines
			// A loser's arrow starts under the unit, wherever there was room for that.
			for _, p := range trimmed(lines[1].path, unitRadius, 0) {
				if apart := gap(p, lines[0].path); apart < 7 {
					t.Errorf("%s, %s: the arrows come within %.1f pixels", there, outcome, apart)
					break
				}
			}
		}
	}
}

func TestAConvoyPassesTheFleetsThatCarriedIt(t *testing.T) {
	landing := bySea(moves(army(france, "lon"), "naf"))
	c := Chart{Board: standard, Orders: []diplomacy.Result{landing}}
	for _, water := range []string{"mao", "nth", "eng"} {
		c.Orders = append(c.Orders, aids(fleet(france, water), diplomacy.Convoy, landing))
	}
	path := newScene(europe(), c).lines[0].path
	for water, want := range map[string]bool{"eng": true, "mao": true, "nth": false} {
		if got := gap(europe().spot(place(water), false), path) < 2; got != want {
			t.Errorf("passing %s is %t, want %t", water, got, want)
		}
	}
}

func TestASupportEndsOnItsArrowOrItsUnit(t *testing.T) {
	attack := moves(fleet(france, "mao"), "spa/sc")
	hold := told(fleet(germany, "stp/nc"), diplomacy.Hold)
	push := aids(army(france, "gas"), diplomacy.Support, attack)
	prop := aids(army(germany, "mos"), diplomacy.Support, hold)
	// A support need not name a coast.
	push.To = place("spa")
	prop.Aided.At = place("stp")
	lines := newScene(europe(), Chart{Board: standard, Orders: []diplomacy.Result{push, prop, attack, hold}}).lines
	if got, want := lines[0].end(), europe().spot(hold.Unit.At, false); distance(got, want) > 1 {
		t.Errorf("the support to hold ends at %v, want %v", got, want)
	}
	if apart := gap(lines[1].end(), lines[2].path); apart > 1 {
		t.Errorf("the support to move ends %.1f pixels from its arrow", apart)
	}
}

func TestAUnitIsShownOnceWhateverBefellIt(t *testing.T) {
	victor := army(france, "bur")
	loser := army(germany, "bur")
	beaten := dislodgedBy(told(loser, diplomacy.Hold), "par")
	for what, c := range map[string]Chart{
		"no retreat":      {Orders: []diplomacy.Result{destroyed(beaten)}},
		"failed retreat":  {Orders: []diplomacy.Result{beaten, destroyed(failed(moves(loser, "mun")))}},
		"disbanded":       {Orders: []diplomacy.Result{beaten, told(loser, diplomacy.Disband)}},
		"retreats alone":  {Orders: []diplomacy.Result{told(loser, diplomacy.Disband)}},
		"to be disbanded": {Orders: []diplomacy.Result{told(loser, diplomacy.Disband)}, Dislodged: []diplomacy.Unit{loser}, Planned: true},
	} {
		c.Units = []diplomacy.Unit{victor}
		if p := newScene(europe(), c).pieces; len(p) != 2 || p[1].struck || p[1].aside || !p[0].struck || !p[0].aside {
			t.Errorf("%s: the pieces are %+v, want the victor in place and the loser struck out beside it", what, p)
		}
	}
}
