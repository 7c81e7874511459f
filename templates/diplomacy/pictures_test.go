package diplomacy

import (
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
)

func TestAMapIsHeadedWithWhatItShows(t *testing.T) {
	b := board.Standard()
	rules := diplomacy.Rules{}
	game, err := rules.Open(engine.Setup{Rules: "diplomacy", Version: 1, Roles: rules.About().Roles, Scenario: rules.About().Scenario})
	if err != nil {
		t.Fatal(err)
	}
	spring := []diplomacy.Played{{Phase: b.FirstPhase}}
	fall := b.FirstPhase + 2
	for want, row := range map[string]*diplomacy.View{
		"Spring 1901 moves: Next: Fall 1901 moves":             {Phase: fall, Played: spring},
		"Spring 1901 moves: The centres' owners are not known": {Phase: fall, Played: spring, OwnersUnknown: true},
		"The end of 1901: The units are not known":             {Phase: fall + 2, UnitsUnknown: true},
	} {
		v := game.Start().View(engine.Public).(*diplomacy.View)
		v.Phase = row.Phase
		v.Played = row.Played
		v.UnitsUnknown = row.UnitsUnknown
		v.OwnersUnknown = row.OwnersUnknown
		c := chartOf(v)
		addResults(v, &c)
		if got := c.Title + ": " + c.Caption; got != want || c.OwnersUnknown != v.OwnersUnknown {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
