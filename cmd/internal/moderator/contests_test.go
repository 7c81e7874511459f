package moderator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func containsAll(text string, phrases ...string) bool {
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
}

func TestStandingsWithPreviousRanks(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	c.Established = 2
	beat := func(winner, loser string) { c.order(loser, c.match(winner, loser, ""), "RESIGN") }
	beat(anne, bob)
	c.says(c.newest[anne], "from 1500 to 1662", "provisional until you have played 2")
	beat(anne, bob)
	c.does(carol, "STANDINGS", "1 - Anne 1720 2 -", "2 - Bob 1280 2 100%", "!Carol")
	c.quiet(31 * day)
	for range 3 {
		beat(bob, anne)
	}
	beat(carol, anne)
	c.does(carol, "PRACTICE")
	c.order(carol, "practice-1", "RESIGN")
	c.does(carol, "RATINGS", "1 2 Bob", "2 1 Anne", "- - Carol", "? 1 ")
	c.must(c.CheckRatings())

	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Ratings().Put(store.Rating{Member: 2, Value: 2900}) }))
	if err := c.CheckRatings(); err == nil || !strings.Contains(err.Error(), "player 2") {
		t.Errorf("a changed rating gave %v", err)
	}
	_, err := c.Standings(true)
	c.must(err)
	c.must(c.CheckRatings())
}

func (c *clubhouse) rungs() string {
	tables, err := c.Tables()
	c.must(err)
	var names []string
	for _, rung := range tables.Ladders[0].Rungs {
		names = append(names, rung.Name)
	}
	return strings.Join(names, " ")
}

func TestTheLadder(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol", "Dave", "Eve")
	c.cannot(anne, "LADDER CHALLENGE Bob", "Did you mean: LADDER JOIN")
	for _, member := range []string{anne, bob, carol, dave, eve} {
		c.does(member, "LADDER JOIN")
	}
	order := func(want string) {
		t.Helper()
		if got := c.rungs(); got != want {
			t.Errorf("the ladder is %s, and not %s", got, want)
		}
	}
	c.cannot(eve, "LADDER CHALLENGE Anne", "up to 3 rungs")
	c.cannot(bob, "LADDER CHALLENGE Carol", "up to 3 rungs")
	c.says(c.does(eve, "LADDER CHALLENGE Bob")[bob], "they take your rung")
	c.cannot(dave, "LADDER CHALLENGE Bob", "in another challenge")
	c.does(bob, "ACCEPT 1", "[ladder-1]", "Rated")
	c.says(c.order(bob, "ladder-1", "PAUSE 31 days")[bob], "30 days in all")
	if _, err := c.Depart(admin.MoveRequest{Game: "ladder-1"}); err == nil {
		t.Error("a ladder game left the club")
	}
	c.says(c.order(bob, "ladder-1", "RESIGN")[eve], "you are on rung 2")
	order("Anne Eve Bob Carol Dave")
	c.cannot(bob, "LADDER CHALLENGE Eve", "wait 14 days more")

	c.does(dave, "LADDER CHALLENGE Carol")
	c.does(carol, "ACCEPT 2")
	c.order(dave, "ladder-2", "DRAW")
	c.order(carol, "ladder-2", "DRAW")
	c.does(carol, "LADDER CHALLENGE Bob")
	c.does(bob, "DECLINE 3")
	order("Anne Eve Carol Bob Dave")
	for _, challenger := range []string{eve, carol} {
		c.does(challenger, "LADDER CHALLENGE Anne")
		c.wait(7 * day)
	}
	c.says(c.newest[anne], "left 2 challenges in a row unanswered")
	c.does(dave, "LADDER CHALLENGE Bob")
	c.says(c.does(bob, "LADDER LEAVE")[dave], "since Bob has withdrawn")
	order("Eve Carol Dave")
	c.does(dave, "LADDER CHALLENGE Eve\nLADDER", "Eve (in a challenge with Dave)")
	c.cannot(dave, "WITHDRAW 7", "cannot be taken back")
}

// round ends every running game, and lets the tournament go on.
func (c *clubhouse) round(end func(game, zulu, british string)) (games int, sent bag) {
	all, err := c.List()
	c.must(err)
	for _, g := range all {
		if !g.Over {
			games++
			end(g.Name, g.Players[0].Address, g.Players[1].Address)
		}
	}
	return games, c.wait(0)
}

// byAlphabet has whoever is later in it resign.
func (c *clubhouse) byAlphabet(game, zulu, british string) {
	c.order(max(zulu, british), game, "RESIGN")
}

func entered(t *testing.T, terms string, names ...string) *clubhouse {
	c := society(t, names...)
	c.says(c.does(master, "TOURNAMENT cup "+terms)[anne], "ENTER cup", "Seeding is by rating")
	for _, name := range names {
		c.does(strings.ToLower(name)+"@club.test", "ENTER cup", "You have entered")
	}
	return c
}

func TestASwissRunsItself(t *testing.T) {
	c := entered(t, "SWISS ROUNDS 3 STARTS 2027-01-20", "Anne", "Bob", "Carol", "Dave", "Eve")
	c.says(c.newest[eve], "Ties are broken by Buchholz")
	c.cannot(anne, "START cup", "Only a master")
	c.cannot(master, "TOURNAMENT Cup KNOCKOUT", "has been used")
	c.quiet(8 * day)
	c.says(c.wait(day).last(eve), "no game in round 1", "counts as a win")
	c.says(c.newest[anne], "[cup-r1-1]", "round 1 of the tournament cup")
	c.cannot(master, "ENTER cup", "have closed")
	c.does(dave, "WITHDRAW cup", "will not be paired again")
	var last bag
	for round := range 3 {
		var games int
		games, last = c.round(c.byAlphabet)
		if games != 2 {
			t.Errorf("round %d had %d games", round+1, games)
		}
	}
	c.says(last.last(bob), "cup is won by Anne", "1 Anne 3.0", "out")
	c.does(dave, "TOURNAMENTS", "Those that have finished are cup")
	c.sound()
}

func TestARoundRobinWithAPlayerWhoFallsSilent(t *testing.T) {
	c := entered(t, "ROUND ROBIN LATE FORFEIT", "Anne", "Bob", "Carol", "Dave")
	c.does(master, "START cup")
	c.wait(0)
	for range 4 {
		c.round(func(game, zulu, british string) {
			if zulu == dave {
				c.order(british, game, "PASS")
			} else if british != dave {
				c.byAlphabet(game, zulu, british)
			}
		})
		c.wait(0)
		if c.summary("cup-r1-2").Over {
			continue
		}
		c.says(c.wait(4*day).last(dave), "You are withdrawn from the tournament cup")
	}
	c.does(carol, "TOURNAMENTS cup", "won by Anne", "1 Anne 3.0", "2 Bob 2.0", "3 Carol 1.0", "4 Dave 0.0", "(not played)")
}

func TestAKnockoutReplaysDraws(t *testing.T) {
	c := entered(t, "SINGLE ELIMINATION", "Anne", "Bob", "Carol")
	c.does(master, "START cup")
	c.says(c.wait(0).last(anne), "no game in round 1")
	draw := func(game, zulu, british string) { c.order(zulu, game, "DRAW"); c.order(british, game, "DRAW") }
	c.round(draw)
	if c.holder("cup-r1-2", "zulu") != c.holder("cup-r1-2b", "british") {
		t.Error("the replay has the same sides")
	}
	c.round(draw)
	_, sent := c.round(func(game, _, _ string) { c.order(anne, game, "RESIGN") })
	c.says(sent.last(carol), "cup is won by Bob", "drawn (cup-r1-2b), after a draw in cup-r1-2; Bob goes on")
}

func TestATournamentThatComesToNothing(t *testing.T) {
	c := entered(t, "SWISS", "Anne")
	c.cannot(master, "START cup", "fewer than two")
	c.says(c.wait(14*day).last(anne), "for want of entries")
	for typed, want := range map[string]string{"x": "a format", "x KNOCKOUT ROUNDS 3": "Only a Swiss", "x SWISS LATE BOT": "nobody can play for another", "7 SWISS": "a name"} {
		c.cannot(master, "TOURNAMENT "+typed, want)
	}
	c.cannot(master, "TOURNAMENT Spring Championship SWISS", "name is one word")
	c.does(master, "TOURNAMENT x SWISS FLOOR 1800")
	c.cannot(anne, "ENTER x", "rated 1800 or more")
}

func TestTheNewsletter(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	c.Newsletter = 7 * day
	c.quiet(8 * day)
	c.order(bob, c.match(anne, bob, ""), "RESIGN")
	c.does(carol, "POST\nLADDER JOIN")
	c.does(bob, "NEWSLETTER OFF")
	sent := c.wait(7 * day)
	c.says(sent.last(anne), "Newsletter, 25 January 2027", "RESULTS - zuluwar-1", "The British resigned", "Anne 1662?", "1. Carol", "Offer 2", "!@")
	if len(sent) != 3 || len(sent[bob]) > 0 || c.ranks[anne] != store.Bulletin {
		t.Errorf("it went to %d", len(sent))
	}
	c.says(c.wait(7*day).last(anne), "!RESULTS", "Offer 2")
}

func TestARestoredClubKeepsItsMembersAndContests(t *testing.T) {
	c := society(t, "Anne")
	b := c.backup()
	c.register(bob, "Bob")
	c.register(carol, "Carol")
	c.does(master, "TOURNAMENT cup SWISS")
	for _, member := range []string{anne, bob, carol} {
		c.does(member, "ENTER cup\nLADDER JOIN\nZONE Tokyo")
	}
	c.does(master, "START cup")
	c.wait(0)
	c.round(c.byAlphabet)
	game := c.match(anne, bob, "LATE REPLACE")
	c.order(anne, game, "PASS")
	c.does(master, "TAKEBACK "+game)
	c.wait(4 * day)
	c.does(carol, "JOIN 2")
	state := func(c *clubhouse) string {
		tables, errTables := c.Tables()
		editions, err := c.GameVersions()
		c.must(err)
		c.must(errTables)
		tables.Standings[0].Players[0].Reliability = nil
		// The letter that tells of the restore may explain more words.
		member := c.member(carol)
		member.Vocabulary = store.Vocabulary{}
		return fmt.Sprint(tables.Ladders, tables.Tournaments, editions, member, tables.Standings[0].Players[0])
	}
	again, report, told := c.restore(b, c.logbook(), c.filed)
	if state(again) != state(c) || report.Held != nil || report.Lost != nil {
		t.Fatalf("%+v gave\n%s\nand not\n%s", report, state(again), state(c))
	}
	again.says(told[carol], "restored")
	again.sound()
	again.says(again.deliver(again.answer(c.about[carol+" "+game], carol, "PASS"))[bob], "your move")
	again.wait(90 * day)
	again.says(again.deliver(again.answer(c.about[master+" "], master, "TOURNAMENTS cup\nGAMES"))[master], "It was won by", "No game is being played")

	// With no logbook, letters bring back all but the games, whose dice could not be the same.
	c = society(t, "Anne")
	b = c.backup()
	c.register(bob, "Bob")
	c.does(anne, "CHALLENGE Bob")
	c.does(bob, "ACCEPT 1")
	again, report, _ = c.restore(b, nil, c.filed)
	if again.member(bob).Name != "Bob" || !slices.Equal(report.Lost, []string{"zuluwar-1"}) {
		t.Errorf("got %+v", report)
	}
}
