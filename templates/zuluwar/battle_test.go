package zuluwar

import (
	"strings"
	"testing"

	"github.com/induna/induna/engine/zuluwar"
)

func TestABattleIsToldAsAStory(t *testing.T) {
	horns := []zuluwar.Horn{{Ibuthos: []string{"A", "D"}}, {Ibuthos: []string{"B"}}, {Ibuthos: []string{"C"}}}
	broke := func(ibuthos ...string) (c zuluwar.Checks) {
		for _, name := range ibuthos {
			c.Rolls = append(c.Rolls, zuluwar.Check{Ibutho: name, Roll: 6, Failed: true})
		}
		return c
	}
	repulse := zuluwar.Segment{Horns: horns, Advance: []zuluwar.Fire{{Line: "rifle", Checks: broke("A", "B", "C", "D")}}}
	v := opening(t, strings.NewReplacer())
	v.Last = &zuluwar.Chronicle{Turn: 1, Side: zuluwar.Zulu, Battles: []zuluwar.Battle{{
		Square: 22, End: "zulus withdrew", To: 15, Strength: 100, Surprised: true,
		Zulu:    []zuluwar.Ibutho{{Name: "A", Strength: 40}, {Name: "B", Strength: 30}, {Name: "C", Strength: 20}, {Name: "D", Strength: 10}},
		British: []zuluwar.Column{{Name: "Glyn", Strength: 7, Artillery: 1, Redoubt: 2}, {Name: "Garrison", Strength: 1, Redoubt: 1}},
		Segments: []zuluwar.Segment{
			{Horns: horns, Advance: []zuluwar.Fire{
				{Line: "rifle", Checks: broke("B"), Volleys: []zuluwar.Volley{{Loss: zuluwar.Loss{Unit: "B", Lost: 2, Left: 28}}}},
				{Line: "melee", Volleys: []zuluwar.Volley{{
					Loss: zuluwar.Loss{Unit: "Chest", Lost: 11}, Shared: []zuluwar.Loss{{Unit: "D", Lost: 10}, {Unit: "A", Lost: 1, Left: 39}},
				}}},
			}, Melee: []zuluwar.Round{{
				Zulu: 59, Roll: 4, ZuluLosses: []zuluwar.Loss{{Unit: "A", Lost: 2, Left: 37}}, BritishLosses: []zuluwar.Loss{{Unit: "Garrison", Lost: 1}},
			}, {Zulu: 20}}},
			repulse, repulse, repulse, repulse,
			{Horns: []zuluwar.Horn{{Ibuthos: []string{"A"}}, {}, {}}, Melee: []zuluwar.Round{{Zulu: 37}}},
		},
	}}}
	text := strings.Join(strings.Fields(report(t, v)), " ")
	for _, want := range []string{
		"A force of 100 points in 4 ibuthos stormed the redoubt of Glyn and Garrison and caught the British unready. " +
			"The defenders had 8 rifles and 1 artillery. In the first charge, fire cost the Zulus 13 points and stopped 2 ibuthos; " +
			"59 points came through, and 1 round of melee cost the British 1 and finished Garrison. In the second charge,",
		"The Zulus charged 2 more times, and then once again. In the last charge, every shot missed; 37 points came through, too few to enter the redoubt.",
		"Charge 1 Left horn Chest Right horn Set out 30 (1) 50 (2) 20 (1) Rifle line - 50 (2) 20 (1) Melee line - 39 (1) 20 (1)",
		"Charge 6 Left horn Chest Right horn Set out - 37 (1) -",
		"Chest [] loses 11, taken by D 10 (destroyed), A 1 (has 39)",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
