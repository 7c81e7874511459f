package diplomacy

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/diplomacy/internal/dipmap"
	"github.com/induna/induna/templates/guide"
)

// viewIn returns a power's view of a scenario, on a built-in board.
func viewIn(t *testing.T, boardName, scenario string, role engine.Role, fog bool) *diplomacy.View {
	t.Helper()
	rules := diplomacy.Rules{}
	var position []byte
	if scenario != "" {
		position = []byte(scenario)
	}
	b, err := rules.About().Boards.Open([]byte(boardName), position)
	if err != nil {
		t.Fatal(err)
	}
	game, err := rules.Open(engine.Setup{Version: rules.About().Version, Roles: b.Roles, Scenario: b.Scenario, Options: engine.Options{Fog: fog}})
	if err != nil {
		t.Fatal(err)
	}
	return game.Start().View(cmp.Or(role, b.Roles[0])).(*diplomacy.View)
}

func ordersIn(g guide.Guide) (orders []string) {
	guide.Walk(g.Units, func(c guide.Choice) {
		if c.Order != "" {
			orders = append(orders, c.Order)
		}
	})
	return orders
}

func TestAGuideOffersEveryKindOfOrder(t *testing.T) {
	const centres = "\n[centres]\nrussia = ['Stp', 'Mos']\ngermany = ['Ber']\n"
	for _, row := range []struct{ scenario, want, wantNot string }{
		{
			"phase = 'S1902M'\n[units]\nrussia = ['A Lon', 'F Nth', 'F Mao']\ngermany = ['F Eng', 'A Bel']",
			"A Lon H,A Lon - Wal,A Lon - Nwy,A Lon - Por,F Mao - Spa/nc,F Mao - Spa/sc,F Nth C A Lon - Nwy,F Nth C A Bel - Edi,F Nth S A Bel,F Nth S A Bel - Hol,F Mao S A Lon - Bre",
			"A Lon - Nth,A Lon - Swe,F Mao - Spa,F Nth S F Mao,A Bel H",
		},
		{
			"phase = 'F1902R'\n[units]\ngermany = ['A Bur']\nrussia = ['A Mos']\n[dislodged]\nrussia = [{unit = 'A Bur', retreats = ['Gas']}]",
			"A Bur - Gas,Disband A Bur", "A Bur - Par,A Mos H",
		},
		{"phase = 'Winter 1902'\n[units]\ngermany = ['A Ber']", "Build A Mos,Build A Stp,Build F Stp/nc,Build F Stp/sc", "Build F Mos,Build A War"},
		{"phase = 'Winter 1902'\n[units]\ngermany = ['A Ber']\nrussia = ['A Mos', 'A War', 'F Bot']", "Disband A Mos,Disband F Bot", "A Mos H"},
	} {
		orders := ordersIn(guideFor(dipmap.SitesOf)(viewIn(t, "standard", row.scenario+centres, "russia", false)))
		for order := range strings.SplitSeq(row.want, ",") {
			if !slices.Contains(orders, order) {
				t.Errorf("%s is not among %q", order, orders)
			}
		}
		for order := range strings.SplitSeq(row.wantNot, ",") {
			if slices.Contains(orders, order) {
				t.Errorf("%s is offered", order)
			}
		}
	}
}

func TestAGuideTellsNothingThatFogHides(t *testing.T) {
	guideWith := func(hidden string, fog bool) string {
		scenario := "phase = 'S1901M'\n[units]\nengland = ['A Lon', 'F Eng']\ngermany = ['F Mao', '" + hidden + "']\n[centres]\nengland = ['Lon']\ngermany = ['Ber']"
		return guideFor(dipmap.SitesOf)(viewIn(t, "standard", scenario, "england", fog)).Attribute()
	}
	if guideWith("F Wes", false) == guideWith("A Bur", false) {
		t.Fatal("the two positions do not differ even in plain sight")
	}
	if guideWith("F Wes", true) != guideWith("A Bur", true) {
		t.Error("a unit out of sight changes the guide")
	}
}

func TestAGuideFindsEachUnitOnItsPicture(t *testing.T) {
	const few = "phase = 'S1901M'\n[units]\nturkey = ['A Smy', 'F Bul/ec']\nrussia = ['A Sev']"
	for _, row := range []struct{ board, scenario, picture string }{
		{"standard", "", "map.png"}, {"hundred", "", "map.png"}, {"standard", few, "close-up.png"},
	} {
		var role engine.Role
		if row.scenario != "" {
			role = "turkey"
		}
		v := viewIn(t, row.board, row.scenario, role, false)
		bare := *v
		bare.Standings = slices.Clone(v.Standings)
		g := Kit().Guides[row.picture](v)
		if len(g.Units) != len(v.Own().Units) {
			t.Fatalf("%s: the guide has %d units", row.board, len(g.Units))
		}
		// Giving a unit to another power changes the picture at its counter, and nowhere else.
		for i, unit := range g.Units {
			units := slices.Clone(v.Own().Units)
			units[i].Power = v.Board.Powers[1]
			bare.Standings[v.Power.Index()-1].Units = units
			changed := difference(drawn(t, row.picture, v), drawn(t, row.picture, &bare))
			counter := image.Rect(unit.Counter[0][0], unit.Counter[0][1], unit.Counter[1][0], unit.Counter[1][1])
			if changed.Empty() || !changed.In(counter) {
				t.Errorf("%s: %s is drawn at %v, and the guide has it at %v", row.board, unit.Label, changed, counter)
			}
		}
	}
}

func drawn(t *testing.T, picture string, v *diplomacy.View) *image.Paletted {
	t.Helper()
	file, err := Kit().Pictures[picture](v)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}

func difference(a, b *image.Paletted) (changed image.Rectangle) {
	for i := range a.Pix {
		if a.Pix[i] != b.Pix[i] {
			x, y := i%a.Stride, i/a.Stride
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return changed
}
