package moderator_test

import (
	"slices"
	"testing"

	"github.com/induna/induna/engine"
)

const sale = "auction-1"

// threeBidders seats Bob as north, Carol as south and Dave as east.
func threeBidders(t *testing.T, terms string) *clubhouse {
	c := toyClub(t, "tavern").admit("Bob", "Carol", "Dave")
	c.does(bob, "POST auction PLAYERS 3 AS north "+terms)
	c.does(carol, "JOIN 1 AS south")
	c.does(dave, "JOIN 1 AS east")
	return c
}

func (c *clubhouse) inSecondTurnAwaits(awaited ...engine.Role) {
	c.t.Helper()
	if g := c.summary(sale); g.Turn != 2 || !slices.Equal(g.WaitingFor, awaited) {
		c.t.Errorf("turn %d waits for %v, and not turn 2 for %v", g.Turn, g.WaitingFor, awaited)
	}
}

func TestAPhaseRunsWhenTheLastAwaitedPlayerDropsOut(t *testing.T) {
	for way, dropOut := range map[string]func(*clubhouse){
		"late":     func(c *clubhouse) { c.wait(3 * day) },
		"resigned": func(c *clubhouse) { c.order(bob, sale, "RESIGN") },
		"banned":   func(c *clubhouse) { c.does(master, "BAN Bob"); c.wait(0) },
	} {
		t.Run(way, func(t *testing.T) {
			c := threeBidders(t, "LATE FORFEIT GRACE NONE")
			b := c.backup()
			c.order(carol, sale, "BID 2")
			c.order(dave, sale, "BID 3")
			dropOut(c)
			c.inSecondTurnAwaits("south", "east")
			c.says(c.about[carol+" "+sale], "Turn 2: your move", "Buyer:east")
			again, _, _ := c.restore(b, c.logbook(), c.filed)
			again.inSecondTurnAwaits("south", "east")

			for range 2 {
				c.order(carol, sale, "BID 2")
				c.order(dave, sale, "BID 3")
			}
			// To resign is only to lose, as she did. To abandon a seat is to lose to her as well.
			hers := "Carol 1500?"
			if way == "resigned" {
				hers = "Carol 1419?"
			}
			c.does(dave, "STANDINGS auction", "Dave 1662?", hers)
			c.sound()
		})
	}
}

func TestADropOutRunsNoPhaseInAPausedGame(t *testing.T) {
	c := threeBidders(t, "")
	c.order(carol, sale, "BID 2")
	c.order(dave, sale, "BID 3")
	c.does(master, "PAUSE "+sale+"\nBAN Bob")
	c.wait(day)
	if c.summary(sale).Turn != 1 {
		t.Fatal("a lot was sold in the pause")
	}
	c.says(c.does(master, "RESUME "+sale)[carol], "Your orders are in", "until Friday 15 January")
	c.wait(4 * day)
	c.inSecondTurnAwaits("south", "east")
	c.sound()
}

func TestAPlayerWhoIsOutHasNoSay(t *testing.T) {
	c := threeBidders(t, "")
	c.says(c.order(bob, sale, "RESIGN")[bob], "You are out of this game")
	c.order(carol, sale, "DRAW")
	for _, typed := range []string{"BID 9", "NO DRAW", "DRAW", "RESIGN", "CHECK\nBID 9"} {
		c.inertReply(bob, typed, "you are out of the game")
	}
	c.says(c.order(bob, sale, "STATUS")[bob], "You are out of this game", "!offered a draw")
	c.says(c.order(bob, sale, "PRESS all: good luck")[dave], "good luck")
	c.says(c.order(dave, sale, "DRAW")[carol], "The players agreed to a draw")
	c.does(bob, "STANDINGS auction", "Bob 1338?")
	c.sound()
}

func TestTheLastPlayerLeftWins(t *testing.T) {
	c := threeBidders(t, "")
	c.says(c.order(bob, sale, "RESIGN")[carol], "A player has resigned", "!No draw")
	c.says(c.order(carol, sale, "RESIGN")[dave], "The player of south resigned, so the player of east wins")
	c.sound()
}

func TestConsentIsNotAwaitedFromAPlayerWhoIsOut(t *testing.T) {
	c := threeBidders(t, "")
	c.order(carol, sale, "PAUSE 5 days")
	c.order(dave, sale, "AGREE")
	c.says(c.order(bob, sale, "RESIGN")[carol], "Tuesday 19 January")
}

func TestAResignedSeatIsNoLongerOnOffer(t *testing.T) {
	c := threeBidders(t, "")
	c.does(master, "REPLACE "+sale+" north")
	c.does(master, "WANTED", "!Nobody is looking")
	c.order(bob, sale, "RESIGN")
	c.does(master, "WANTED", "Nobody is looking")
}

func TestATakeBackLeavesAPlayerOut(t *testing.T) {
	c := threeBidders(t, "")
	c.order(carol, sale, "BID 2")
	c.order(dave, sale, "BID 3")
	c.order(bob, sale, "RESIGN")
	c.says(c.does(master, "TAKEBACK "+sale)[carol], "Turn 1: your move", "Everyone must order again")
	c.does(dave, "GAMES", "Turn 1, with orders due by")
	c.order(dave, sale, "BID 3")
	c.says(c.order(carol, sale, "BID 4")[dave], "Turn 2", "Buyer:south")
	c.inSecondTurnAwaits("south", "east")
	c.sound()
}
