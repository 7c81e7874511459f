package zuluwar

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/guide"
	"github.com/induna/induna/templates/zuluwar/internal/zulumap"
)

func britishTurn(t *testing.T) *zuluwar.View {
	t.Helper()
	v := opening(t, strings.NewReplacer())
	v.ToMove = zuluwar.British
	return v
}

func TestTheBritishGuideOffersWhatTheRulesAccept(t *testing.T) {
	v := britishTurn(t)
	g := mapGuide(v)
	var orders []string
	guide.Walk(g.Units, func(c guide.Choice) {
		if c.Order != "" && !guide.Accepts(v, c.Order) {
			t.Errorf("%s would be refused", c.Order)
		}
		orders = append(orders, c.Order)
	})
	if !slices.Contains(orders, "MOVE Glyn 23") || !slices.Contains(orders, "REDOUBT Wood") || strings.Contains(g.Attribute(), "Ntshingwayo") {
		t.Errorf("the guide offers %q", orders)
	}
	img, err := png.Decode(bytes.NewReader(zulumap.Draw(v)))
	if err != nil {
		t.Fatal(err)
	}
	for _, unit := range g.Units {
		red, green, _, _ := img.At(unit.Counter[0][0]+4, unit.Counter[0][1]+4).RGBA()
		if red < 2*green {
			t.Errorf("%s has no scarlet counter at %v", unit.Label, unit.Counter)
		}
	}
}

func TestOnlyALetterForThePageThatTakesOrdersHasAGuide(t *testing.T) {
	set, err := templates.Kits{"zuluwar": Kit()}.Load()
	if err != nil {
		t.Fatal(err)
	}
	hasGuide := func(illustrate func(templates.Letter) (templates.Rich, error), v *zuluwar.View, out bool) bool {
		rich, err := illustrate(templates.Letter{Report: true, Game: templates.Game{Name: "g", Rules: "zuluwar", Role: v.Role, View: v, Out: out}})
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(rich.HTML, "data-guide")
	}
	got := []bool{
		hasGuide(set.IllustrateWithGuides, britishTurn(t), false),
		hasGuide(set.Illustrate, britishTurn(t), false),
		hasGuide(set.IllustrateWithGuides, britishTurn(t), true),
		hasGuide(set.IllustrateWithGuides, opening(t, strings.NewReplacer()), false),
	}
	if !slices.Equal(got, []bool{true, false, false, false}) {
		t.Errorf("for the page, for real mail, after resigning and out of turn: %v", got)
	}
}
