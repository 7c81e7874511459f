package moderator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// botsAdvise has everyone send the plain bot's orders by letter, until the game ends.
func (c *clubhouse) botsAdvise(game string) {
	c.t.Helper()
	letters := 0
	for status := c.summary(game); !status.Over; status = c.summary(game) {
		letters++
		if letters > 200 {
			c.t.Fatalf("the game is stuck:\n%s", c.newest[c.holder(game, status.WaitingFor[0])].Text)
		}
		role := status.WaitingFor[0]
		advice, err := c.Advise(moderator.AdviceRequest{Seat: store.SeatRef{Game: game, Role: role}, Skill: engine.Plain})
		c.must(err)
		c.order(c.holder(game, role), game, strings.Join(advice.Orders, "\n"))
	}
	file, err := c.Export(store.SeatRef{Game: game})
	c.must(err)
	c.verify(file)
}

func TestADuelHasItsOwnRatingsLadderAndTournaments(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(anne, "POST France vs Austria AS france UNTIL 1902", "Diplomacy (France v Austria) until 1902")
	c.cannot(bob, "JOIN 1 AS italy", "austria or france")
	c.says(c.does(bob, "JOIN 1")[anne], "You play France", "Neutral centres", "!Germany")
	c.botsAdvise("diplomacy-1")
	c.does(anne, "STANDINGS diplomacy france-austria\nPROFILE", "STANDINGS IN DIPLOMACY (FRANCE V AUSTRIA)", "Bob")

	c.cannot(anne, "LADDER JOIN Hundred", "Diplomacy (Hundred) is for 3")
	c.does(anne, "LADDER JOIN Germany v Italy")
	c.does(bob, "LADDER JOIN diplomacy germany-italy\nLADDER CHALLENGE Anne")
	c.says(c.does(anne, "ACCEPT 2")[bob], "Germany v Italy")
	c.order(anne, "ladder-2", "RESIGN")
	c.does(bob, "LADDER", "1. Bob")

	c.does(master, "TOURNAMENT cup KNOCKOUT diplomacy BOARD England v Turkey")
	c.does(anne, "ENTER cup")
	c.does(bob, "ENTER cup")
	c.does(master, "START cup")
	c.wait(0)
	c.says(c.order(anne, "cup-r1-1", "RULES")[anne], "England and Turkey")
	c.sound()
}

func TestBoardsAreNamedOnlyWhereTheyAreMeant(t *testing.T) {
	c := society(t, "Anne")
	for typed, want := range map[string]string{
		"diplomacy PREFER france austria": "Diplomacy with Anne", "diplomacy 1898 UNTIL 1905 FOG": "Diplomacy (1898) in fog until 1905",
		"diplomacy FLOOR 1000 ON Ancient Mediterranean UNTIL 9": "(Ancient Mediterranean) until 9", "table TITLE Chaos": "Chaos",
		"diplomacy BOARD standard short": "Diplomacy (short)",
	} {
		c.does(anne, "POST "+typed, want)
	}
	c.cannot(anne, "POST diplomacy BOARD Atlantis", "After BOARD, name one of", "Hundred")
	c.cannot(anne, "POST diplomacy hundred UNTIL 1424", "from 1425")
	c.cannot(anne, "POST zuluwar FOG", "cannot be played in fog")
	c.cannot(anne, "POST diplomacy BOARD attached", "No board is attached")
	c.says(c.ask(anne, "RULES Ancient Mediterranean")[anne], "Don Hessong", "can also convoy in Bal", "!Not done")
	c.says(c.ask(anne, "RULES diplomacy")[anne], "The standard board", "Par Paris*")
}

const ford = `# By anne@example.org
title = "The Ford"
first_phase = "Spring 1066"
centres_to_win = 3
centres = "frd"
[powers]
saxons = { homes = "hil", units = ["A hil"] }
danes = { homes = "cam", units = ["A cam"] }
[provinces]
hil = { name = "Hill", army = "frd" }
frd = { name = "Ford", army = "hil cam" }
cam = { name = "Camp", army = "frd" }
`

func TestAMemberBringsABoard(t *testing.T) {
	c := society(t, "Anne", "Bob")
	offer := func(typed, file string) message.Outgoing {
		return c.deliver(c.enclosing(c.ask(anne, "PROFILE")[anne], typed, message.Enclosure{Name: "ford.toml", MediaType: "text/plain", Data: []byte(file)}))[anne]
	}
	c.says(offer("POST diplomacy", strings.Replace(ford, `"hil cam"`, `"hil"`, 1)), "ford.toml cannot be used: line 12: armies can go from cam to frd")
	c.says(offer("POST diplomacy hundred", ford), "one board")
	c.says(offer("POST BOARD attached AS saxons UNTIL 1066", ford), "Diplomacy (The Ford)")
	c.does(bob, "JOIN 1", "You play Danes", "3 of the 3 supply centres")
	c.order(anne, "diplomacy-1", "A Hill - Ford\nPHASE F1066M\nFord H")
	c.order(bob, "diplomacy-1", "PASS")
	c.says(c.order(bob, "diplomacy-1", "PASS")[bob], "Saxons wins", "The Ford")
	file, err := c.Export(store.SeatRef{Game: "diplomacy-1"})
	c.must(err)
	c.verify(file)
	if !strings.Contains(string(file), "Camp") || strings.Contains(string(file), "anne@") {
		t.Errorf("the record lacks its board, or has an address:\n%s", file)
	}

	c.does(bob, "POST diplomacy BOARD the ford\nLADDER JOIN The Ford\nSTANDINGS The Ford", "Diplomacy (The Ford)", "Anne")
	// Another board of the same name has other ratings.
	offer("POST diplomacy", strings.Replace(ford, "1066", "1067", 1))
	c.does(bob, "JOIN 3")
	c.says(c.order(bob, "diplomacy-3", "RESIGN")[bob], "The Ford", "from 1500")
	c.sound()
}

func TestChaosIsPlayedToTheEndByMail(t *testing.T) {
	names := crowdNames(34)
	c := society(t, names...)
	c.does(addressOf(names[0]), "POST diplomacy Chaos UNTIL 1901 SCORING carnage PREFER paris")
	for _, name := range names[1:] {
		c.does(addressOf(name), "JOIN 1")
	}
	paris := addressOf(names[0])
	berlin := c.holder("diplomacy-1", "berlin")
	c.says(c.order(paris, "diplomacy-1", "PRESS berlin, stpetersburg: Peace?")[berlin], "Peace?")
	c.says(c.order(paris, "diplomacy-1", "PRESS be: Peace?")[paris], "Not")
	c.botsAdvise("diplomacy-1")
	c.says(c.newest[paris], "You play Paris", "Carnage")
	c.sound()
}

func TestFogKeepsItsSecretsUntilTheEnd(t *testing.T) {
	c := congress(t, admin.NewGame{Until: 1902, Options: engine.Options{Fog: true}})
	c.does(eve, "WATCH g")
	turkey := c.holder("g", "turkey")
	c.order(turkey, "g", "A Smy - Syr\nPASS")
	sent := c.pass()
	c.says(sent[turkey], "A Smy - Syr", "Fog hides")
	c.says(sent[france], "Fall 1901", "!Syr", "!Turkey")
	c.says(sent[eve], "from onlookers", "!Syr", "!A Par")

	// A master learns nothing by trying corrections.
	c.says(c.does(master, "AMEND g turkey: A Syr H", "none of them was played", "!no unit")[turkey], "no unit in Syria")
	c.does(master, "AMEND g turkey: A Smy - Arm", "have been amended", "!A Smy - Arm")
	c.says(c.does(master, "EDIT g: REMOVE Arm, Turkey F Eas")[france], "has been edited", "!Eastern")
	public := map[string]string{"history": c.order(france, "g", "HISTORY")[france].Text, "seat": string(c.export("france")), "record": string(c.export(""))}
	for name, page := range c.site() {
		public[name] = page
	}
	for name, text := range public {
		for _, secret := range []string{"A Syr", "- Syr", "A Arm", "- Arm", "F Eas", "Eastern Mediterranean"} {
			if strings.Contains(text, secret) {
				t.Errorf("%s has %q", name, secret)
			}
		}
	}
	c.botsAdvise("g")
	if !strings.Contains(fmt.Sprint(c.site()), "A Smy - Arm") {
		t.Error("the finished game's pages still hide its orders")
	}
	c.sound()
}
