package moderator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/store"
)

func TestOpponentsWanted(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	c.does(anne, "post Zulu War balanced as british pace 2 days grace none late forfeit unrated", "Offer 1 is open")
	c.does(anne, "POST FLOOR 1600")
	c.does(bob, "LIST", "Offer 1. Zulu War (balanced) with Anne (rated 1500, provisionally) as British. Unrated, at 2 days a move. After that, the seat is forfeit.", "rated 1600 or more", "!@")
	c.cannot(bob, "JOIN 2", "your rating is 1500")
	c.cannot(bob, "JOIN 1 AS british", "Another player has chosen british")
	c.cannot(bob, "JOIN 1 PACE 9 days", "does not take PACE")
	c.cannot(anne, "JOIN 1", "already")
	c.cannot(bob, "JOIN 1\nJOIN 9", "Offer 9 is not open")
	c.does(bob, "CHECK\nJOIN 1", "would be accepted")
	sent := c.does(bob, "JOIN 1", "[zuluwar-1]", "You play the Zulus", "The other player is Anne, as the British")
	c.says(sent[anne], "Set-up: your move", "Wednesday 13 January, 09:00")
	if len(sent) != 2 {
		t.Errorf("%d letters", len(sent))
	}
	c.cannot(carol, "JOIN 1", "not open")
	c.order(anne, "zuluwar-1", "RESIGN")
	c.does(bob, "STANDINGS", "No rated game")
	c.says(c.wait(31*day).last(anne), "Offer 2", "has lapsed")
	c.cannot(anne, strings.Repeat("POST\n", 6), "the most allowed")
	c.cannot(anne, "POST RATED LATE BOT", "cannot be rated")
}

func TestNobodyIsPutInAGameUnasked(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	c.says(c.does(anne, "CHALLENGE Bob LOT")[bob], "challenged by Anne", "ACCEPT 1 DECLINE 1", "!"+anne)
	c.does(carol, "WANTED", "Nobody is looking")
	c.cannot(carol, "ACCEPT 1", "someone else")
	c.does(bob, "PROFILE")
	c.cannot(bob, "ACCEPT", "Did you mean: ACCEPT 1")
	c.says(c.does(bob, "DECLINE 1")[anne], "Bob has declined")
	c.does(anne, "CHALLENGE Bob")
	c.says(c.does(anne, "WITHDRAW 2")[bob], "since Anne has withdrawn")
	c.does(anne, "CHALLENGE Bob")
	c.does(bob, "VACATION 5 days")
	if early := c.wait(11 * day); len(early) > 0 {
		t.Errorf("a challenge ran out in a vacation: %v", early)
	}
	c.says(c.wait(day).last(anne), "has lapsed")
	if games, _ := c.List(); len(games) > 0 {
		t.Errorf("%v began", games)
	}
}

func TestLotsFallBothWays(t *testing.T) {
	c, zulus := society(t, "Anne", "Bob"), 0
	for n := 1; n <= 12; n++ {
		c.does(anne, "CHALLENGE Bob LOT")
		c.does(bob, fmt.Sprint("ACCEPT ", n))
		if c.holder(fmt.Sprint("zuluwar-", n), "zulu") == anne {
			zulus++
		}
	}
	if zulus < 2 || zulus > 10 {
		t.Errorf("she drew the Zulus %d times in 12", zulus)
	}
}

func TestSealedBids(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.says(c.does(anne, "CHALLENGE Bob BID 137 FOR british")[bob], "sealed bid", "!137", "!as british")
	c.does(bob, "WANTED", "!137", "!as british")
	c.cannot(bob, "ACCEPT 1", "Sides go by sealed bid")
	c.cannot(bob, "ACCEPT 1 BID 5 FOR british\nWATCH nothing", "!137", "!You play")
	// No later line may depend on how the sides fell.
	for _, bid := range []string{"5", "500"} {
		c.cannot(bob, "ACCEPT 1 BID "+bid+" FOR british\nEXTEND zuluwar-1 1 hour\nREFUSE zuluwar-1", "2 lines are wrong")
	}
	c.does(bob, "CHECK\nACCEPT 1 BID 5 FOR british", "!137", "!You play")
	c.does(bob, "ACCEPT 1 BID 5 FOR british", "Anne: BID 137 FOR british", "You play the Zulus", "starts with 137 victory points", "137 from the bid")
	// Two sides that never move would draw, or the Zulus win narrowly.
	for players := []string{anne, bob}; !c.summary("zuluwar-1").Over; players[0], players[1] = players[1], players[0] {
		c.order(players[0], "zuluwar-1", "PASS")
	}
	c.says(c.newest[anne], "The Zulus win a decisive victory")

	c.does(anne, "POST BID 20 FOR british")
	c.does(bob, "JOIN 2 BID 30 FOR zulu", "No points change hands", "You play the Zulus", "!from the bid")
	c.sound()
}

func TestASplitMatch(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(anne, "POST SPLIT")
	c.does(bob, "JOIN 1", "first game of a split match")
	c.says(c.wait(0).last(anne), "[zuluwar-1b]", "The first is zuluwar-1a")
	if c.holder("zuluwar-1a", "zulu") != c.holder("zuluwar-1b", "british") {
		t.Error("the sides did not change")
	}
	c.says(c.order(bob, "zuluwar-1b", "RESIGN")[anne], "!split match")
	c.says(c.order(bob, "zuluwar-1a", "RESIGN")[anne], "is won by Anne, with 2 wins")
}

func TestAGameForMany(t *testing.T) {
	c := toyClub(t, "tavern").admit("Bob", "Carol", "Dave")
	c.says(c.does(bob, "CHALLENGE Carol auction PLAYERS 3 AS north")[carol], "Auction with Bob")
	c.does(dave, "JOIN 1 AS south", "when every seat is filled")
	c.does(dave, "WITHDRAW 1\nJOIN 1 AS south", "You have withdrawn")
	c.cannot(master, "JOIN 1", "someone else")
	c.cannot(master, "POST auction SPLIT", "needs a game with two sides")
	if sent := c.does(carol, "ACCEPT 1", "The other players are Bob as North, Dave as South."); len(sent) != 3 {
		t.Fatalf("%d letters", len(sent))
	}
	c.says(c.order(bob, "auction-1", "EXTEND 1 day")[carol], "Will you agree")
	c.says(c.order(carol, "auction-1", "AGREE\nBID 1")[carol], "needs every player's consent")
	c.says(c.order(dave, "auction-1", "AGREE\nBID 9")[bob], "is allowed 1 day more")
	sent := c.wait(5 * day)
	c.says(sent.last(carol), "No orders came in time from the player of North", "Turn 2")
	if len(sent[bob]) != 3 || len(sent[carol]) != 1 {
		t.Errorf("he had %d letters, and she %d", len(sent[bob]), len(sent[carol]))
	}
	for range 2 {
		for player, bid := range map[string]string{bob: "BID 1", carol: "BID 2", dave: "BID 3"} {
			c.order(player, "auction-1", bid)
		}
	}
	c.does(dave, "STANDINGS auction", "STANDINGS IN AUCTION", "Dave 1662?")
	c.sound()
}

func TestObserversGetThePublicViewOnly(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "")
	c.cannot(bob, "WATCH "+game, "You play in")
	c.does(carol, "GAMES", "Anne as Zulu, Bob as British")
	c.does(carol, "WATCH "+game, "You are watching", "!You play", "!Godide")
	if sent := c.order(anne, game, "SET BLUFF +2\nPRESS british: psst\nDRAW"); sent[carol].To != "" {
		t.Errorf("she heard of what was no step: %s", sent[carol].Text)
	}
	sent := c.order(anne, game, "SPLIT Somopho FROM Godide\nMOVE Somopho 32")
	c.says(sent[carol], "waiting for the British", "!Somopho", "!Godide", "!draw", "!Salt")
	if rich := c.RenderRich(c.queued[carol]); rich.HTML == "" || strings.Contains(rich.HTML, "Somopho") || sent[carol].Key == sent[bob].Key {
		t.Errorf("her HTML is\n%s", rich.HTML)
	}
	public, err := c.Show(store.SeatRef{Game: game})
	c.must(err)
	if !strings.Contains(sent[carol].Text, public.Position) {
		t.Errorf("her letter is not the public position:\n%s", sent[carol].Text)
	}
	c.says(c.reply(carol, "MOVE Glyn 23")[carol], "Not done")
	c.does(carol, "UNWATCH "+game)
	if c.order(bob, game, "PASS")[carol].To != "" {
		t.Error("she is still written to")
	}
}

func TestAnsweringTheLetterInHand(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	for n, typed := range []string{"accept", "Yes, I accept!", "Hi Anne\nI accept"} {
		c.does(anne, "CHALLENGE Bob")
		challenge := c.newest[bob]
		c.does(carol, "CHALLENGE Bob")
		c.says(c.deliver(c.answer(challenge, bob, typed))[bob], fmt.Sprintf("[zuluwar-%d]", 2*n+1))
		c.says(c.does(bob, []string{"No, sorry", "decline", "decline 6 too busy"}[n])[carol], "Bob has declined")
	}
	c.does(anne, "CHALLENGE Bob")
	c.does(carol, "post zulu war as zulus, 2 days per move", "at 2 days a move")
	c.cannot(bob, "join Carol as british", "Did you mean: JOIN 8 as british")
	c.cannot(bob, "join Mona", "!Did you mean")
	c.cannot(bob, "yes", "there is nothing to confirm")
	c.does(master, "tournament winter swiss 3 rounds starts 1 March", "over 3 rounds", "Monday 1 March")
	c.does(bob, "join the ladder\nenter the winter tournament\nwho", "You are on rung 1", "You have entered", "- Anne - Bob - Carol - Mona")
	c.cannot(bob, "Please send me the standings", "Perhaps you want STANDINGS")
	c.does(master, "adjudicate zuluwar-1 Anne")
	c.says(c.newest[bob], "ruled the game a win")
}
