package moderator_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

func (c *clubhouse) position() string {
	c.t.Helper()
	shown, err := c.Show(store.SeatRef{Game: "g"})
	c.must(err)
	return strings.Join(strings.Fields(shown.Position), " ")
}

func TestAMasterEntersOrders(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(france)
	c.cannot(master, "SUBMIT g france: A Par - Mun", "cannot reach Munich")
	c.cannot(master, "SUBMIT g france A Par - Bur", "a colon")
	c.cannot(master, "SUBMIT g france: A Par - Bur, ask carol@example.org", "mail address")
	sent := c.does(master, "SUBMIT g france: A Par - Bur, A Mar - Spa", "have been entered by Mona")
	c.says(sent[france], "Orders for you", "A Mar - Spa")
	c.says(sent[germany], "Orders for France", "!A Mar - Spa")
	c.at("Spring 1901 moves", "france")
	c.does(master, "SUBMIT g Carol:\nF Bre - Mao # by telephone\nEND SUBMIT")
	c.at("Fall 1901 moves")
	c.says(c.order(germany, "g", "HISTORY")[germany], "a master entered orders for France", "F Bre - Mao", "!telephone")
	c.sound()
}

func TestAMasterCannotSearchOutSecretsByWrongOrders(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	sent := c.does(master, "SUBMIT "+game+" zulu: MOVE Nobody 11", "none of them was played", "!Nobody")
	c.says(sent[anne], "Nobody")
	c.says(sent[bob], "All the players are told", "!Nobody")
	c.says(c.ask(master, "SUBMIT "+game+" zulu: MOVE Nobody 11\nBAN Zed")[master], "Not done", "!cannot be played")
	c.says(c.does(master, "SUBMIT "+game+" zulu: PASS")[bob], "It is your move")
	c.says(c.order(bob, game, "HISTORY")[bob], "which were refused")
	c.cannot(master, "AMEND "+game+" zulu: PASS", "everyone moves at once")
	c.cannot(master, "EDIT "+game+": REMOVE Glyn", "cannot be edited")
	c.sound()
}

func TestAnAmendedPhaseIsPlayedAgain(t *testing.T) {
	c := congress(t, admin.NewGame{})
	b := c.backup()
	c.cannot(master, "AMEND g france: A Par - Bur", "no phase to amend")
	c.order(germany, "g", "A Mun - Bur\nPASS")
	c.order(france, "g", "A Par - Pic\nF Bre - Mao\nPASS")
	c.pass()
	c.order(italy, "g", "A Ven - Tyr\nPASS")
	stale := c.about[germany+" g"]
	c.cannot(master, "AMEND g france: A Par - Mos", "cannot reach Moscow")
	c.cannot(eve, "AMEND g france: A Par - Bur", "Only a master")
	sent := c.does(master, "AMEND g france: A Par - Bur")
	c.says(sent[germany], "Amended. Fall 1901 moves", "A Mun - Bur (*bounce*)", "F Bre - Mao")
	c.at("Fall 1901 moves", powers...)
	c.says(c.deliver(c.answer(stale, germany, "A Bur - Par"))[germany], "Not done")

	// A second amendment keeps the first, and a take-back undoes the phase with both.
	c.says(c.does(master, "AMEND g germany: A Mun - Ruh")[france], "A Par - Bur", "!bounce")
	if got := c.position(); !containsAll(got, "A Bur, F Mao", "A Ruh") {
		t.Errorf("the position is %s", got)
	}
	c.pass()
	c.does(master, "TAKEBACK g")
	c.does(master, "AMEND g france: A Mar - Spa")
	if got := c.position(); !containsAll(got, "A Bur, F Mao, A Spa", "A Ruh") {
		t.Errorf("after a take-back, the position is %s", got)
	}
	c.says(c.order(france, "g", "HISTORY")[france], "a master amended the orders of Germany")
	c.does(master, "TAKEBACK g")
	c.at("Spring 1901 moves", powers...)
	c.sound()
	again, _, _ := c.restore(b, c.logbook(), nil)
	if again.game().Ledger.Head != c.game().Ledger.Head {
		t.Error("a restore does not come out the same")
	}
	c.does(master, "END g")
	c.sound()
	if page := c.site()["/games/g/index.html"]; !containsAll(page, "Spring 1901 moves, amended", "A master amended the orders of France") {
		t.Error("the site does not show the amendment")
	}
}

func TestAnAmendmentForgivesAMissedTurn(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(france)
	c.wait(4*day + time.Hour)
	c.does(master, "AMEND g france: A Par - Bur")
	if g := c.game(); g.Seat("france").Punctuality.Missed != 0 || !strings.Contains(c.position(), "A Bur") {
		t.Errorf("the seat is %+v", g.Seat("france"))
	}
}

func TestAMasterEditsThePosition(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(france, "g", "A Par - Bur\nPASS")
	before := c.position()
	for typed, want := range map[string]string{
		"France F Bur": "No fleet can stand", "France F Spa": "which coast", "REMOVE Bur": "no unit in Burgundy", "France OWNS Bur": "not a supply centre",
		"France Bur": "A for an army", "REMOVE Par, A Bur": "start with a power", "France A Bur now": "not understood",
	} {
		c.cannot(master, "EDIT g: "+typed, want)
		c.does(master, "PROFILE")
	}
	if c.position() != before {
		t.Fatal("a refused edit changed the position")
	}
	sent := c.does(master, "EDIT g:\nREMOVE Par, France F Spa/sc\nFrance OWNS Bel\nNEUTRAL Ven\nEND EDIT")
	c.says(sent[italy], "Edited.", "The French army in Paris is removed.", "France has a fleet in Spain (south coast).", "Nobody owns Venice.", "Italy: 2 centres")
	c.at("Spring 1901 moves", powers...)
	c.cannot(master, "AMEND g france: A Mar H", "has been edited")
	c.sound()
	c.does(master, "TAKEBACK g")
	if c.position() != before {
		t.Errorf("the edit was taken back to %s", c.position())
	}
	c.does(master, "END g")
	c.sound()
	if !strings.Contains(c.site()["/games/g/index.html"], "does not follow from play") {
		t.Error("the site does not show the edit")
	}
}

func TestAMasterWhoPlaysCorrectsNothing(t *testing.T) {
	c := congress(t, admin.NewGame{Players: []admin.Player{{Role: "france", Address: master}}})
	c.does(master, "LADDER JOIN")
	c.does(anne, "LADDER JOIN")
	for _, typed := range []string{"SUBMIT g italy: PASS", "AMEND g italy: PASS", "EDIT g: REMOVE Ven", "CORRECT g VOID", "CORRECT RATING Anne 1400", "CORRECT LADDER Anne"} {
		c.cannot(master, typed, "an assistant must")
		c.does(master, "PROFILE")
	}
}

// ladderSeason plays three games on a ladder of four, of which the first is won as a function says.
func ladderSeason(t *testing.T, first func(*clubhouse)) *clubhouse {
	c := society(t, "Anne", "Bob", "Carol", "Dave")
	for _, member := range []string{anne, bob, carol, dave} {
		c.does(member, "LADDER JOIN")
	}
	challenge := func(number, challenger, defender, name string) {
		c.does(challenger, "LADDER CHALLENGE "+name)
		c.does(defender, "ACCEPT "+number)
	}
	challenge("1", carol, anne, "Anne")
	first(c)
	challenge("2", dave, bob, "Bob")
	c.order(bob, "ladder-2", "RESIGN")
	c.order(carol, c.match(bob, carol, ""), "RESIGN")
	return c
}

func TestACorrectedResultIsAsIfItHadAlwaysBeenSo(t *testing.T) {
	state := func(c *clubhouse) string {
		lists, err := c.Standings(false)
		c.must(err)
		text := c.rungs()
		for _, p := range lists[0].Players {
			text += fmt.Sprint(p.Name, p.Rating)
		}
		return text
	}
	c := ladderSeason(t, func(c *clubhouse) { c.order(anne, "ladder-1", "RESIGN") })
	wrong := state(c)
	c.cannot(master, "CORRECT ladder-1 Carol", "the result of ladder-1 already")
	c.cannot(master, "CORRECT ladder-1 RESULT Dave", "name the winner")
	for i, typed := range []string{"DRAW", "RESULT Anne", "VOID"} {
		ruling := []string{"ADJUDICATE ladder-1 DRAW", "ADJUDICATE ladder-1 Anne", "END ladder-1"}[i]
		c.says(c.does(master, "CORRECT ladder-1 "+typed)[anne], "has been corrected by Mona", "Your rating in Zulu War goes from")
		if want := state(ladderSeason(t, func(c *clubhouse) { c.does(master, ruling) })); state(c) != want || want == wrong {
			t.Errorf("%s gives\n%s\nand not\n%s", typed, state(c), want)
		}
		c.sound()
	}
	c.does(master, "CORRECT ladder-1 Carol")
	if state(c) != wrong {
		t.Errorf("corrected back, it is %s", state(c))
	}
	site := c.site()
	if !strings.Contains(site["/standings.html"], "Mona</bdi> corrected the result of") || !strings.Contains(site["/games/ladder-1/index.html"], "first ended otherwise") {
		t.Error("the site does not show the correction")
	}
}

func TestACorrectionInAKnockout(t *testing.T) {
	c := entered(t, "KNOCKOUT", "Anne", "Bob", "Carol", "Dave")
	c.does(master, "START cup")
	c.wait(0)
	c.cannot(master, "CORRECT cup-r1-1 VOID", "no result to correct")
	c.round(c.byAlphabet)
	c.does(master, "CORRECT cup-r1-1 Dave", "Anne stays where the first result put them")
	c.round(c.byAlphabet)
	c.does(master, "CORRECT cup-r2-1 Bob")
	c.says(c.wait(0).last(carol), "cup is won by Bob", "Anne had gone on before the result was corrected")
}

func TestAMasterCorrectsARatingAndALadder(t *testing.T) {
	c := society(t, "Bob", "Carol")
	_, err := c.ImportRoster(admin.Roster{File: []byte("name,email,rating\nAnne," + anne + ",1270\n")})
	c.must(err)
	c.collect()
	c.order(bob, c.match(anne, bob, ""), "RESIGN")
	c.cannot(master, "CORRECT RATING Bob 1600", "came with no such rating")
	c.cannot(master, "CORRECT RATING Anne 17", "from 100 to 4000")
	c.says(c.does(master, "CORRECT RATING Anne 1720")[anne], "from 1270 to 1720")
	lists, err := c.Standings(false)
	c.must(err)
	if overall := lists[0].Players[0]; overall.Name != "Anne" || overall.Value <= 1720 || overall.Won != 1 {
		t.Errorf("the overall list starts with %+v", overall)
	}
	c.must(c.CheckRatings())

	for _, member := range []string{anne, bob} {
		c.does(member, "LADDER JOIN")
	}
	c.cannot(master, "CORRECT LADDER Carol", "not on the Zulu War ladder")
	c.does(carol, "LADDER JOIN")
	c.cannot(bob, "CORRECT LADDER Bob", "Only a master")
	c.says(c.does(master, "CORRECT LADDER zuluwar Carol, Anne")[bob], "has been set by Mona")
	if got := c.rungs(); got != "Carol Anne Bob" || !containsAll(c.site()["/standings.html"], "from 1270 to 1720", "set the order of") {
		t.Errorf("the ladder is %s, or the site does not show the corrections", got)
	}
}

func TestADrawThatLeavesOutSurvivors(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.alone(france, "SET DRAW England France", "nothing can follow SET DRAW")
	c.cannot(master, "ADJUDICATE g DRAW england france", "leaves out Austria")

	request := admin.NewGame{Rated: true, Scoring: store.DrawSize, Options: engine.Options{PartialDraws: true}}
	c = congress(t, request)
	c.alone(france, "SET DRAW France", "two or more")
	c.alone(france, "SET DRAW France Spain", "name the powers")
	c.order(turkey, "g", "SET DRAW")
	for i, from := range diplomats[:6] {
		c.alone(from, []string{"SET DRAW England, France", "SET DRAW EF", "SET ABSTAIN"}[i%3], "SET ")
	}
	c.says(c.order(turkey, "g", "SET DRAW france and england")[italy], "England and France draw in 1901", "France: 50", "Italy: 0")
	c.does(eve, "STANDINGS diplomacy JDPR", "Bob 1094", "Anne 963")
	c.sound()

	c = congress(t, request)
	c.says(c.does(master, "ADJUDICATE g DRAW england, france and turkey")[italy], "a draw among England, France and Turkey", "Turkey: 33.33")
	c.says(c.does(master, "CORRECT g DRAW")[italy], "Italy: 14.29")
	c.sound()
}
