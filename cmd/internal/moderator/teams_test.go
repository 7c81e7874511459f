package moderator_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// doubleBlind is a table at which Anne and Carol play Bob and Dave, with Eve as the referee.
func doubleBlind(t *testing.T) *tableClub {
	c := society(t, "Anne", "Bob", "Carol", "Dave", "Eve")
	c.does(anne, "POST table TEAMS 2 REFEREE AS north TEAM 1", "for 2 teams (with a referee)")
	c.does(carol, "JOIN 1 AS east TEAM 1")
	c.cannot(bob, "JOIN 1 AS south TEAM 1", "Team 1 is full")
	c.does(bob, "JOIN 1 AS south")
	c.does(dave, "JOIN 1 AS west")
	c.cannot(eve, "JOIN 1", "Only the referee's seat")
	tc := &tableClub{c, map[string][]message.Outgoing{}}
	c.says(tc.file(c.does(eve, "JOIN 1 AS referee", "YOU ARE THE REFEREE"))[bob], "North, East are a team", "!YOU ARE THE REFEREE")
	return tc
}

func (c *tableClub) plays(from, typed string) post {
	c.t.Helper()
	sent := c.file(c.order(from, "table-1", typed))
	c.says(sent[from], "!Not done")
	return sent
}

func (c *tableClub) inTheDark(address string, role engine.Role, secrets ...string) {
	c.t.Helper()
	known, err := c.Export(store.SeatRef{Game: "table-1", Role: role})
	c.must(err)
	for _, letter := range c.letters[address] {
		known = append(known, letter.Text+letter.HTML...)
	}
	for _, secret := range secrets {
		if bytes.Contains(known, []byte(secret)) {
			c.t.Errorf("%s was told %q", role, secret)
		}
	}
}

func TestATeamSharesItsSecretsAndWinsTogether(t *testing.T) {
	c := doubleBlind(t)
	c.plays(eve, "DECK orders: 2 x Ambush, 2 x Ambush")
	sent := c.plays(anne, "HIDE Hornet AT B4\nDRAW 2 orders\nSEAL plan: feint left")
	c.says(sent[carol], "The counter Hornet is at B4", "In hand, of orders: 2 x Ambush", "!feint")
	c.says(sent[bob], "The team of North, East holds 2 cards")
	c.says(sent[eve], "Hornet is at B4", "feint left")
	c.says(c.plays(carol, "MOVE Hornet TO Q7\nPLAY Ambush\nSEARCH Q7")[anne], "Hornet is at Q7", "Nothing was found")
	c.says(c.order(carol, "table-1", "TAKE RANDOM FROM north")[carol], "share a hand")
	c.says(c.plays(dave, "TAKE RANDOM FROM east")[bob], "In hand, of orders: Ambush")
	c.inTheDark(bob, "south", "Hornet", "feint")
	c.says(c.plays(bob, "SEARCH Q7")[dave], "found to have Hornet")

	for _, from := range []string{anne, bob, carol} {
		c.plays(from, "RESULT east WINS")
	}
	sent = c.plays(dave, "RESULT north WINS")
	c.says(sent[anne], "a win for north and east", "from 1500 to 1662")
	c.says(sent[dave], "from 1500 to 1338")
	c.says(sent[eve], "The game is over", "!Your rating")
	c.sound()
}

func TestARefereeActsUnseen(t *testing.T) {
	c := doubleBlind(t)
	c.plays(anne, "HIDE Hornet AT B4")
	sent := c.plays(eve, "ROLL d6 typhoon\nMOVE Hornet TO Q7 FOR east\nHIDE Kraken AT Z9\nSEAL forecast: gales\nPRESS south: smoke on the horizon")
	c.says(sent[eve], "Secret result", "Kraken is at Z9")
	c.says(sent[anne], "hidden counters of East", "Hornet is at Q7")
	c.says(sent[dave], "The referee gave orders that you are not shown")
	c.inTheDark(anne, "north", "typhoon", "Kraken", "forecast", "smoke")
	c.inTheDark(dave, "west", "typhoon", "Kraken", "forecast", "Hornet", "Q7", "of East")
	for typed, want := range map[string]string{"BID sides: 3": "does not play", "DONE": "who is to have it", "SEAL plot TOGETHER: x": "no part"} {
		c.says(c.order(eve, "table-1", typed)[eve], "Not done", want)
	}
	c.says(c.plays(eve, "ROLL OPEN d6 weather\nREVEAL Hornet FOR north\nDONE TO west")[dave], "weather", "revealed Hornet at Q7", "It is your turn")
	c.sound()

	// The last team in play wins, though the referee is still seated.
	c.plays(bob, "RESIGN")
	c.says(c.plays(dave, "RESIGN")[anne], "a win for north and east")
	c.sound()
}

func TestTeamsThatCannotBe(t *testing.T) {
	c := society(t, "Anne")
	for typed, want := range map[string]string{
		"zuluwar REFEREE": "no teams and no referee", "table TEAMS 3 PLAYERS 3": "more than 3 PLAYERS", "table TEAM 1": "has 0 teams", "zuluwar NODIAS": "no draws that",
	} {
		c.cannot(anne, "POST "+typed, want)
	}
	for want, options := range map[string]engine.Options{
		"at least two sides": {Teams: [][]engine.Role{{"a", "b"}}}, "only once": {Teams: [][]engine.Role{{"a"}, {"a"}}},
		"not a player's seat": {Teams: [][]engine.Role{{"a", "z"}}}, "has no seat": {Referee: "z"},
	} {
		_, err := c.Start(admin.NewGame{Name: "g", Rules: "table", Options: options, Players: []admin.Player{{Role: "a", Address: anne}, {Role: "b", Address: bob}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}
