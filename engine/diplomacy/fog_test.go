package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func inFog(t *testing.T, germans string) *testGame {
	t.Helper()
	return beginWith(t, `phase = "S1902M"
centres = { france = ["Par", "Bre"], germany = ["Ber", "Kie"], england = ["Lon"] }
[units]
france = ["A Par", "A Bre"]
england = ["A Lon"]
germany = [`+germans+`]`, engine.Options{Fog: true})
}

// Nothing that France types, or is told afterwards, depends on what stands where it cannot see.
func TestOrdersCannotSearchTheFog(t *testing.T) {
	for _, letter := range []string{
		"A Par S A Mun - Bur", "A Par S Mun - Bur", "A Par S German A Mun - Bur", "A Par S F Bel - Pic", "A Bre - Nwy", "A Mun H", "Mun - Bur",
		"A Par S A Mnu - Bur", "A Bre - Eng - Nth - Hol", "A Par S A Mun", "PHASE F1902M; IF Mun; A Par - Bur; ELSE; A Par H; ENDIF",
	} {
		var told []string
		for _, germans := range []string{`"F Eng", "A Ber"`, `"F Eng", "A Mun", "F Nth", "A Bel"`, `"F Eng", "F Bel"`} {
			tb := inFog(t, germans)
			said := tb.send(France, letter)
			tb.step()
			v := tb.view(France)
			told = append(told, said+fmt.Sprintf("%+v", v.Standings)+spelt(v.Played)+fmt.Sprint(v.Orders))
		}
		if len(slices.Compact(told)) != 1 {
			t.Errorf("%q tells the worlds apart:\n%s", letter, strings.Join(told, "\n"))
		}
	}
}

func spelt(played []Played) (text string) {
	for _, phase := range played {
		for _, r := range phase.Results {
			text += fmt.Sprintln(r.Order, r.Aided.Power, r.Cause, r.By, r.Strength, r.Against, r.Dislodger, r.Marks())
		}
	}
	return text
}

func TestASupportForAnUnseenUnitCounts(t *testing.T) {
	tb := inFog(t, `"A Mun", "A Ruh"`)
	tb.has(tb.send(France, "A Par S A Mun - Bur"), "ok: A Par S A Mun - Bur")
	tb.send(Germany, "A Mun - Bur; A Ruh - Bur")
	tb.has(tb.step(), "A Mun - Bur\n")
	v := tb.view(France)
	tb.has(spelt(v.Played)+fmt.Sprint(v.Standings[Germany.Index()-1].Units), "A Par S Mun - Bur", "[A Bur]", "!Ruh", "!A Mun")
}

func TestWhatFogShows(t *testing.T) {
	tb := inFog(t, `"A Mun", "A Ruh"`)
	seen := only(europe.Provinces, func(p *Place) bool { return !slices.Contains(tb.view(France).Unseen(), p) })
	tb.has(fmt.Sprint(seen), "[Bre Bur Eng Gas Mao Par Pic]")
	tb.send(France, "A Par - Bur")
	tb.send(Germany, "A Mun - Bur; A Ruh S A Mun - Bur")
	outcome, _ := tb.Expire(nil)
	tb.has(spelt(tb.view(France).Played), "A Par - Bur  obscured  0 0", "!Mun")
	public := tb.View(engine.Public).(*View)
	if len(public.Unseen()) != 75 || public.Played != nil || outcome.Events[0].Witnesses() == nil {
		t.Errorf("an onlooker knows %+v", public)
	}
	tb.End(engine.Result{})
	tb.has(spelt(tb.View(engine.Public).(*View).Played), "A Ruh S A Mun - Bur")
}

// The rule is written out here afresh: a power is told of no foreign unit or centre outside what it could see as the step began.
func TestNewsInFogNamesOnlyWhatWasInSight(t *testing.T) {
	tb := beginWith(t, string(must(until(standard, 1906))), engine.Options{Fog: true})
	rng := rand.New(rand.NewPCG(4, 5))
	foreign := 0
	for tb.Result == nil {
		phase := tb.Phase
		unseen := map[*Power][]*Place{}
		for _, role := range tb.Status().WaitingFor {
			_, _ = tb.Play(role, tb.View(role).Bot(rng, engine.Plain), nil)
		}
		for _, power := range europe.Powers {
			unseen[power] = tb.view(power).Unseen()
		}
		tb.step()
		for _, power := range europe.Powers {
			v := tb.view(power)
			for _, played := range only(v.Played, func(p Played) bool { return p.Phase == phase && v.Fog }) {
				for _, r := range played.Results {
					named := []*Place{r.By, r.Dislodger}
					if r.Unit.Power != power {
						named = append(named, r.Unit.At, r.Aided.At, r.To)
						foreign++
					}
					if slices.ContainsFunc(named, func(p *Place) bool { return slices.Contains(unseen[power], p.Province()) }) || r.Against != 0 {
						t.Fatalf("%s is told %+v", power, r)
					}
				}
			}
		}
	}
	if foreign < 200 {
		t.Errorf("only %d foreign orders were seen", foreign)
	}
}
