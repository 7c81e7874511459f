package moderator_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// miss plays a phase for which Turkey sends nothing, and returns the mail that its deadline made.
func (c *clubhouse) miss() bag {
	c.t.Helper()
	c.pass(turkey)
	return c.wait(4*day + time.Hour)
}

func TestOnlyMissesInARowCostASeat(t *testing.T) {
	c := congress(t, admin.NewGame{})
	for range 3 {
		c.miss()
		c.pass()
	}
	c.at("Spring 1904 moves", powers...)
	c.miss()
	c.miss()
	if sent := c.miss(); !c.game().Ledger.Out("turkey") {
		t.Fatal("three misses in a row cost nothing")
	} else {
		c.says(c.wait(day).last(master), "g needs a player for Turkey", "Tess has stopped playing", "offer 1")
		c.says(sent.last(turkey), "replying JOIN 1")
	}
	c.says(c.order(turkey, "g", "JOIN 1")[france], "Turkey is back")
	c.at("Fall 1905 moves", powers...)
	c.does(eve, "WANTED", "Nobody is looking")
	c.sound()
}

func TestAnEmptySeatCanBeFilledAtAnyTime(t *testing.T) {
	c := congress(t, admin.NewGame{Rated: true, Pace: 60 * day})
	sent := c.order(turkey, "g", "RESIGN")
	c.says(sent[master], "needs a player for Turkey")
	c.says(sent[france], "Nobody now plays Turkey", "offer 1")
	c.pass()
	c.wait(40 * day)
	c.at("Fall 1901 moves", powers[:6]...)
	c.cannot(master, "REPLACE g", "turkey (an empty seat)")
	c.does(eve, "WANTED", "The seat of Turkey")
	c.does(eve, "JOIN 1", "you now play Turkey", "F Ank")
	c.at("Fall 1901 moves", powers...)
	c.pass(turkey)
	c.says(c.order(eve, "g", "F Ank - Bla\nPASS")[russia], "F Ank - Bla")
	c.does(master, "TAKEBACK g")
	c.at("Fall 1901 moves", powers...)
	c.does(master, "ADJUDICATE g DRAW")
	c.does(master, "PROFILE Tess", "lost 1")
	c.does(master, "PROFILE Eve", "This is Eve", "!rated 1")
	c.sound()
}

func TestAMasterCanFillAnEmptySeat(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(turkey, "g", "RESIGN")
	c.does(master, "REPLACE g turkey Eve")
	c.does(eve, "DECLINE 2")
	c.does(eve, "WANTED", "Offer 3. The seat of Turkey")
	c.does(master, "REPLACE g turkey BOT")
	c.wait(0)
	if g := c.game(); g.Ledger.Out("turkey") || !g.Seat("turkey").Bot() || g.Status.Awaits("turkey") {
		t.Errorf("the bot has not played: %+v", g.Status)
	}
	c.does(eve, "WANTED", "Nobody is looking")
	c.sound()
}

func TestATakeBackGivesBackTheSeatThatItsTurnCost(t *testing.T) {
	c := congress(t, admin.NewGame{Late: store.Forfeit})
	c.miss()
	c.at("Fall 1901 moves", powers[:6]...)
	c.says(c.does(master, "TAKEBACK g")[turkey], "You are back in g")
	c.at("Spring 1901 moves", powers...)
	if p := new(c.game()).Seat("turkey").Punctuality; p != (store.Punctuality{}) {
		t.Errorf("Turkey's account is %+v", p)
	}
	c.sound()
}

func TestAnEmptySeatAtATableKeepsItsSecretsForTheNextPlayer(t *testing.T) {
	c := tableForThree(t)
	c.act(carol, "SEAL plan: round the left")
	c.order(carol, "g", "RESIGN")
	c.cannot(master, "REPLACE g east BOT", "The bot knows no game")
	c.cannot(master, "REPLACE g north BOT", "The bot knows no game")
	c.does(eve, "JOIN 1")
	c.says(c.order(eve, "g", "REVEAL plan")[anne], "round the left")
	c.sound()
}

func TestAfterATakeBackNobodyIsReadyAndADepartedPlayersOrdersAreGone(t *testing.T) {
	c := congress(t, admin.NewGame{})
	ahead := "PASS\nPHASE F1901M\n%s\nPHASE S1902M\n%s"
	c.order(france, "g", strings.ReplaceAll(ahead, "%s", "A Par - Bur\nA Mar - Spa\nF Bre - Mao"))
	c.order(germany, "g", "PASS\nPHASE F1901M\nA Mun H\nA Ber H\nF Kie H\nPHASE S1902M\nA Mun - Ruh")
	c.pass()
	c.does(master, "REPLACE g france Eve")
	c.does(eve, "ACCEPT 1")
	c.order(eve, "g", "A Par H\nA Mar H\nF Bre H")
	c.pass(france)
	c.at("Spring 1902 moves")
	c.says(c.does(master, "TAKEBACK g")[eve], "Taken back", "!A Par - Bur")
	c.at("Fall 1901 moves", powers...)
	c.pass(france)
	c.says(c.order(eve, "g", "PASS")[germany], "A Mun - Ruh", "!A Par - Bur")
	if status := c.game().Status; !status.Lacks("france") || status.Lacks("germany") {
		t.Errorf("the orders sent ahead are wrong: %+v", status)
	}
	c.sound()
}

func TestSomeoneWhoIsPlainlyPlayingNeverForfeits(t *testing.T) {
	for _, late := range []store.LatePolicy{store.DefaultOrders, store.Forfeit, store.Replacement} {
		c := society(t, "Anne", "Bob")
		_, err := c.Start(admin.NewGame{Name: "g", Rules: "table", Rated: true, Late: late, Players: []admin.Player{{Role: "axis", Address: anne}, {Role: "allies", Address: bob}}})
		c.must(err)
		c.collect()
		for period := range 8 {
			for _, from := range []string{anne, bob} {
				c.deliver(c.enclosing(c.about[from+" g"], "My log.", attachment("turn.vlog", from+strings.Repeat("!", period))))
			}
			for _, letter := range c.wait(4*day + time.Hour)[anne] {
				c.says(letter, "!are late", "!lose your seat", "!No orders came")
			}
		}
		g := c.game()
		if g.Status.Over() || g.Vacant() != nil || g.Seat("axis").Punctuality.Missed != 0 {
			t.Errorf("under LATE %s: %+v, %+v", late, g.Status, g.Seats)
		}
		c.wait(40 * day)
		if !c.game().Status.Over() {
			t.Errorf("under LATE %s, silence cost nothing", late)
		}
	}
}

func TestSomeoneWhoseOrdersWereRefusedKeepsTheirSeat(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE FORFEIT")
	c.order(bob, game, "PASS")
	c.says(c.order(anne, game, "MOVE Godide 99")[anne], "Not done")
	c.says(c.wait(4*day+time.Hour).last(anne), "default orders were played")
	if c.summary(game).Over {
		t.Error("the game was forfeit")
	}
}

func TestAPowerThatIsOutFromTheStartNeedsNobody(t *testing.T) {
	position := []byte("phase = \"S1905M\"\n[units]\nfrance = [\"A Par\"]\ngermany = [\"A Mun\"]\n[centres]\nfrance = [\"Par\"]\ngermany = [\"Mun\"]\n")
	c := society(t, "Carol", "Dave", "Ines")
	request := admin.NewGame{Name: "g", Rules: "diplomacy", Rated: true, ScenarioName: "moved.toml", Scenario: position, Players: []admin.Player{{Role: "france", Address: france}}}
	if _, err := c.Start(request); err == nil || !strings.Contains(err.Error(), "needs a player for the role germany") {
		t.Errorf("a power in play was left empty: %v", err)
	}
	request.Players = append(request.Players, admin.Player{Role: "germany", Address: germany}, admin.Player{Role: "italy", Address: italy}, admin.Player{Role: "russia", Address: admin.Bot})
	_, err := c.Start(request)
	c.must(err)
	c.says(c.collect()[france], "You play France", "Dave as Germany", "!bot")
	c.order(germany, "g", "RESIGN")
	c.does(master, "STANDINGS", "Carol", "Dave", "!Ines")
	if players := c.site()["/players.html"]; !strings.Contains(players, "Ines</bdi></a></td>\n<td>0</td><td>0</td><td>0</td>") {
		t.Errorf("the site has:\n%s", players)
	}
	other := newClub(t, 2)
	_, err = other.Import(recordFile{File: c.export(engine.Public)})
	other.must(err)
	if !slices.Equal(other.export(engine.Public), c.export(engine.Public)) {
		t.Error("its record changes on import")
	}
}

func TestEachPlayerIsNamedForTheirOwnTurnsAndLatenessCounts(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass()
	c.pass()
	c.pass(turkey)
	c.wait(3*day + time.Hour)
	c.does(master, "REPLACE g turkey Eve")
	c.does(eve, "ACCEPT 1")
	c.order(eve, "g", "PASS")
	c.does(master, "ADJUDICATE g DRAW")
	c.does(master, "PROFILE Tess", "66%")
	file := c.export(engine.Public)
	if !strings.Contains(string(file), `{"role":"turkey","name":"Eve","former":[{"name":"Tess","until":2}]}`) {
		t.Errorf("the record starts:\n%.600s", file)
	}
	site := c.site()
	page := strings.Join(strings.Fields(visible(site["/games/g/index.html"])), " ")
	if !containsAll(page, "Turkey Tess , then Eve from Spring 1902", "Eve took over Turkey from Tess") || !strings.Contains(site["/players.html"], "Tess") {
		t.Errorf("the game's page is:\n%.600s", page)
	}
	other := newClub(t, 2)
	_, err := other.Import(recordFile{File: file})
	other.must(err)
	if !slices.Equal(other.export(engine.Public), file) {
		t.Error("its record changes on import")
	}
}

func TestARatingAndItsCountAgreeWhenASubstituteWins(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "LATE REPLACE")
	c.does(anne, "STOP")
	c.reply(anne, "CONFIRM")
	c.wait(0)
	c.does(carol, "JOIN 2")
	c.order(bob, game, "RESIGN")
	lists, err := c.Standings(false)
	c.must(err)
	if stayed := lists[0].Players[0]; stayed.Name != "Bob" || stayed.Value != 1662 || stayed.Won != 1 || stayed.Lost != 0 {
		t.Errorf("the standings have %+v", stayed)
	}
	c.sound()
}
