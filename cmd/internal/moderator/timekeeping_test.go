package moderator_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func (c *clubhouse) due(game string, want time.Time) {
	c.t.Helper()
	if got := c.deadline(game); !got.Equal(want) {
		c.t.Errorf("%s is due at %v, and not %v", game, got, want)
	}
}

func (c *clubhouse) quiet(d time.Duration) {
	c.t.Helper()
	for to, letters := range c.wait(d) {
		c.t.Errorf("%s was sent %q", to, letters[0].Subject)
	}
}

func TestDeadlinesInEachZoneAcrossSummerTime(t *testing.T) {
	c := newClub(t, 1)
	c.now = time.Date(2027, 3, 26, 12, 0, 0, 0, time.UTC)
	c.admit("Anne", "Bob")
	c.does(anne, "ZONE London")
	c.does(bob, "ZONE australia/adelaide")
	game := c.match(anne, bob, "PACE 9 days")
	c.says(c.newest[anne], "by Sunday 4 April, 13:00 BST")
	c.says(c.newest[bob], "by Sunday 4 April, 21:30 ACST")
	if rich := c.RenderRich(c.queued[bob]); rich.Text != c.newest[bob].Text || !containsAll(rich.HTML, "21:30 ACST") {
		t.Errorf("the HTML has another time:\n%s", rich.HTML)
	}
	c.does(master, "ZONE New York")
	c.says(c.does(master, "DEADLINE "+game+" 2027-03-27 18:00")[anne], "Saturday 27 March, 22:00 GMT")
}

func TestReminderGraceAndDefaultOrders(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.quiet(2*day - time.Minute)
	c.says(c.wait(time.Minute).last(anne), "Reminder", "Thursday 14 January, 09:00", "default orders are played")
	c.says(c.wait(day).last(anne), "overdue", "by Friday 15 January, 09:00 UTC, when the grace period ends")
	c.says(c.wait(time.Hour).last(master), "Anne is late")
	c.quiet(day - time.Hour - time.Minute)
	c.says(c.reply(anne, "PASS")[bob], "your move")

	for _, want := range []string{"the next 2 turns too", "the next turn too"} {
		sent := c.wait(4 * day)
		c.says(sent.last(anne), "your move", "No orders came in time from the player of the British", want)
		c.order(anne, game, "PASS")
	}
	sent := c.wait(4 * day)
	c.says(sent[bob][0], "you lose your seat")
	c.says(sent.last(anne), "The player of british forfeited, so the player of zulu wins")
	c.does(bob, "PROFILE\nPROFILE Anne", "Reliability 11%, over 4 turns, with 1 game abandoned", "Reliability 83%, over 3 turns")
	c.quiet(100 * day)
	c.sound()
}

func TestTheBotStandsIn(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE BOT GRACE NONE")
	for range 2 {
		c.says(c.wait(3*day).last(bob), "so the bot stood in", "your move")
		c.order(bob, game, "PASS")
	}
	sent := c.wait(3 * day)
	c.says(sent.last(anne), "Your seat in "+game+" has gone to the bot, since your orders did not come")
	c.says(sent.last(bob), "your move", "a bot plays the Zulus")
	c.says(c.order(anne, game, "STATUS")[anne], "has since gone to another player")
	c.says(c.order(bob, game, "HISTORY")[bob], "the bot stood in for the Zulus", "the bot took over the Zulus from Anne")
	c.says(c.order(bob, game, "RESIGN")[bob], "!Your rating")
	c.sound()
}

func TestAReplacementIsSought(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "LATE REPLACE")
	c.says(c.wait(4*day).last(anne), "Your seat is on offer")
	c.says(c.reply(anne, "SET BLUFF +1\nPASS")[bob], "is back", "your move")
	c.cannot(carol, "JOIN 2", "not open")

	c.says(c.wait(4*day).last(anne), "waiting for someone to play the British")
	c.does(carol, "WANTED\nGAMES", "waiting for someone to play British", "The seat of British in the game "+game)
	c.cannot(anne, "JOIN 3", "you know too much")
	c.says(c.wait(day).last(master), "needs a player for British")
	c.quiet(12 * day)
	sent := c.does(carol, "JOIN 3", "you now play the British in place of Bob. Unrated", "your move", "YOUR COLUMNS")
	c.due(game, c.now.Add(3*day))
	if len(sent) != 3 {
		t.Errorf("%d letters", len(sent))
	}
	c.says(c.order(bob, game, "STATUS")[bob], "has since gone to another player")
	// Whoever abandoned the game has lost it, whatever their heir does.
	sent = c.order(anne, game, "RESIGN")
	c.says(sent[bob], "from 1500 to 1338")
	c.says(sent[carol], "!Your rating")

	rated, unrated := c.match(anne, bob, "LATE REPLACE"), c.match(carol, bob, "LATE REPLACE UNRATED")
	c.wait(18 * day)
	if !c.summary(rated).Over || c.holder(unrated, "zulu") != admin.Bot {
		t.Errorf("with no taker: %+v and %+v", c.summary(rated), c.summary(unrated))
	}
	c.sound()
}

func TestVacations(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game, other := c.match(anne, bob, ""), c.match(bob, anne, "")
	start := c.now
	c.cannot(anne, "VACATION 31 days", "You have 30 days of vacation left in 2027")
	c.says(c.does(anne, "VACATION 10 days", "20 days left")[bob], "Anne is on vacation for 10 days")
	c.cannot(anne, "VACATION FROM 2027-01-20 UNTIL 2027-01-25", "overlaps")
	c.due(game, start.Add(13*day))
	c.due(other, start.Add(3*day))
	c.order(bob, other, "PASS")
	c.quiet(4 * day)
	c.does(anne, "VACATION END", "26 days left")
	c.due(game, start.Add(7*day))
	if sent := c.wait(2 * day); len(sent[anne]) != 2 {
		t.Errorf("she had %d reminders", len(sent[anne]))
	}
	c.does(anne, "VACATION 50 days FROM 2027-12-10", "4 days left")
}

func TestSeveralVacationsAreListedOnceInOrderOfDate(t *testing.T) {
	c := society(t, "Anne")
	text := c.does(anne, "VACATION 2 days FROM 2027-09-01\nVACATION 3 days FROM 2027-05-01", "25 days left")[anne].Text
	if may, september := strings.Index(text, "1 May"), strings.Index(text, "1 September"); may < 0 || september < may || strings.Count(text, "days left") != 1 {
		t.Error(text)
	}
}

func TestExtensionsAndPausesNeedConsent(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	start := c.now
	c.says(c.order(anne, game, "EXTEND 2 days")[bob], "asks for 2 days more")
	c.says(c.order(anne, game, "AGREE")[anne], "needs every player's consent")
	c.says(c.reply(bob, "No")[bob], "Did you mean: REFUSE")
	c.says(c.reply(bob, "refuse")[anne], "does not agree")
	c.due(game, start.Add(3*day))
	c.does(anne, "EXTEND "+game+" 2 days")
	c.reply(bob, "agree")
	c.says(c.order(bob, game, "EXTEND 12 hours")[anne], "allowed 12 hours more")
	c.due(game, start.Add(5*day+12*time.Hour))

	c.order(bob, game, "PAUSE 3 weeks")
	c.says(c.reply(anne, "AGREE")[bob], "is stopped until Monday 1 February")
	c.quiet(10 * day)
	c.says(c.order(anne, game, "PASS")[bob], "your move")
	c.due(game, start.Add(24*day))
	c.says(c.order(anne, game, "RESUME")[bob], "an end to the pause")
	c.says(c.wait(11*day).last(bob), "The pause is over")
	c.says(c.order(bob, game, "AGREE")[bob], "No extension or pause is proposed")
	c.says(c.order(bob, game, "PAUSE 91 days")[bob], "from 1 hour to 90 days")
}

func TestAClockWaitsForItsReport(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE FORFEIT")
	_, err := c.Receive(c.arrival(c.answer(c.newest[anne], anne, "PASS")))
	for c.must(err); c.now.Day() < 25; {
		c.now = c.now.Add(c.Poll)
		c.must(c.Drained(c.now))
	}
	c.must(c.Store.View(func(tx *store.Tx) error {
		queue, errQueue := tx.Outbox().All()
		queued, err := tx.Outbox().Message(queue[1])
		c.says(c.RenderRich(queued), "your move", "by Thursday 28 January, 03:00")
		return errors.Join(err, errQueue)
	}))
	if sent := c.collect(); len(sent) != 2 {
		t.Errorf("%d letters", len(sent))
	}
	c.due(game, c.now.Add(3*day))

	// Nor does the grace period run until its warning has gone.
	c.wait(3*day - time.Minute)
	for range 20 {
		c.now = c.now.Add(c.Poll)
		c.must(c.Drained(c.now))
	}
	c.says(c.collect()[bob], "overdue")
	c.quiet(day - time.Minute)
	c.says(c.wait(time.Minute).last(anne), "Game over")
}

func TestDowntimeExtendsDeadlines(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE FORFEIT")
	start := c.now
	c.wait(day)
	for i, restart := range []bool{true, false} {
		c.now = c.now.Add(10 * day)
		if restart {
			c.restart()
		}
		c.must(c.Reconnected())
		c.due(game, start.Add(time.Duration(13+10*i)*day))
		c.quiet(0)
	}
	c.says(c.wait(day).last(anne), "Reminder", "Wednesday 3 February")
}

func TestALetterCountsFromWhenItCame(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE FORFEIT GRACE NONE")
	c.wait(3*day - time.Minute)
	letter, read := c.arrival(c.answer(c.newest[anne], anne, "PASS")), c.now.Add(-time.Second)
	c.now = c.now.Add(time.Hour)
	c.must(c.Drained(read))
	_, err := c.Receive(letter)
	c.must(err)
	c.says(c.collect()[bob], "your move")

	// Orders that are held, for coming too fast or without a key, are waited for.
	c.KeyedPerHour = 1
	c.wait(3*day - time.Minute)
	c.order(bob, game, "STATUS")
	c.says(c.order(bob, game, "PASS")[bob], "waiting their turn")
	c.quiet(time.Hour)
	_, err = c.ReleaseHeld()
	c.must(err)
	c.KeyedPerHour = 120
	c.says(c.collect()[anne], "your move")
	c.wait(3*day - time.Minute)
	c.afresh(anne, "", "PASS")
	c.quiet(day)
	c.says(c.reply(anne, "CONFIRM")[bob], "your move")

	c.wait(3*day - time.Minute)
	c.afresh(bob, "", "PASS")
	c.quiet(2*day - time.Hour)
	c.afresh(bob, "", "MOVE Glyn 23")
	c.says(c.wait(2*time.Hour).last(anne), "Game over")
	c.does(anne, "PROFILE", "Reliability 100%, over 2 turns")
}

func TestMoreTimeLateInTheDay(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.wait(3*day + 12*time.Hour)
	c.says(c.afresh(anne, "["+game+"] sorry", "extend 1 day")[anne], "Reply CONFIRM")
	c.reply(anne, "CONFIRM")
	c.order(bob, game, "EXTEND 1 day")
	c.due(game, c.now.Add(day))
	c.order(anne, game, "PAUSE 9 days")
	c.order(bob, game, "PAUSE 9 days")
	c.wait(2 * day)
	c.order(anne, game, "RESUME")
	c.says(c.order(bob, game, "AGREE")[anne], "The pause is over")
	c.due(game, c.now.Add(day))
}

func TestAChallengeWaitsForItsLetter(t *testing.T) {
	c := society(t, "Anne", "Bob")
	_, err := c.Receive(c.arrival(c.answer(c.about[anne+" "], anne, "CHALLENGE Bob")))
	for c.must(err); c.now.Day() < 25; {
		c.now = c.now.Add(c.Poll)
		c.must(c.Drained(c.now))
	}
	c.says(c.collect()[bob], "challenged by Anne")
	c.quiet(7*day - time.Hour)
	c.says(c.wait(time.Hour).last(bob), "has lapsed")
}

func TestOrdersWithoutAKeyAreNotLostThroughOurFault(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE FORFEIT GRACE NONE")
	c.KeylessInAll = 0
	if sent := c.afresh(anne, "", "PASS"); len(sent) > 0 {
		t.Errorf("the allowance was spent, and yet %v went", sent)
	}
	c.says(c.wait(3*day).last(anne), "Reply CONFIRM", "| PASS")
	c.quiet(day)
	c.says(c.reply(anne, "CONFIRM")[bob], "your move")

	// The two days run from when the request goes, and a mere question earns none.
	c.KeylessInAll = 50
	c.wait(3*day - time.Minute)
	_, err := c.Receive(c.arrival(fresh(bob, "", "PASS")))
	for range 20 {
		c.now = c.now.Add(c.Poll)
		c.must(errors.Join(err, c.Drained(c.now)))
	}
	c.says(c.collect()[bob], "Reply CONFIRM")
	c.quiet(day)
	c.says(c.reply(bob, "CONFIRM")[anne], "your move")
	c.wait(3*day - time.Minute)
	c.afresh(anne, "", "STATUS")
	c.wait(time.Minute)
	if !c.summary(game).Over {
		t.Error("STATUS put off the deadline")
	}
}

func TestAVacationCountsFromWhenItsLetterCame(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.match(anne, bob, "LATE FORFEIT GRACE NONE")
	c.wait(3*day - time.Minute)
	letter := c.arrival(c.answer(c.newest[anne], anne, "VACATION 5 days"))
	c.now = c.now.Add(time.Hour)
	_, err := c.Receive(letter)
	c.must(err)
	c.collect()
	c.quiet(3 * day)
}

func TestEndingOneVacationKeepsTheOthers(t *testing.T) {
	c := society(t, "Anne")
	c.does(anne, "VACATION 4 days FROM 1 September\nVACATION 5 days FROM 1 July\nVACATION 3 days FROM 1 March\nVACATION 10 days")
	c.wait(day)
	c.does(anne, "VACATION END", "1 March", "1 July", "1 September", "!January", "17 days left")
	c.cannot(anne, "VACATION END 30 June", "no vacation booked for that day")
	c.does(anne, "VACATION END 3 July", "1 March", "1 September", "!July", "22 days left")
	c.does(anne, "VACATION END", "1 September", "!March", "25 days left")
}

func TestAVacationDoesNotSaveASeatOnOffer(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "LATE REPLACE")
	c.wait(4 * day)
	c.does(anne, "VACATION 3 days", "your seat in "+game+" is on offer already")
	c.does(bob, "VACATION 3 days", "!Take care")
}
