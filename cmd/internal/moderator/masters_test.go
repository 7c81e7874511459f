package moderator_test

import (
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func TestEveryRulingIsAnnounced(t *testing.T) {
	for ruling, want := range map[string]string{
		"PAUSE %": "paused by Mona", "DEADLINE % 10 days": "moved by Mona, to Thursday 21 January", "REPLACE % zulu": "offered by Mona to any member",
		"REPLACE % zulu Carol": "offered by Mona to Carol", "REPLACE % zulu BOT": "given to the bot by Mona", "ADJUDICATE % british": "ruled the game a win for British",
		"ADJUDICATE % DRAW": "ruled the game a draw", "END %": "with no result", "TAKEBACK %": "taken back by Mona", "BROADCAST %: Play\nnicely.": "| Play | nicely.",
	} {
		for _, byMail := range []bool{true, false} {
			c := society(t, "Anne", "Bob", "Carol")
			typed := strings.ReplaceAll(ruling, "%", c.match(anne, bob, ""))
			c.cannot(carol, typed, "Only a master")
			var sent post
			want := want
			if byMail {
				sent = c.does(master, typed, "!IMPIS", "!Godide")
			} else {
				_, err := c.Command(admin.MasterCommand{Lines: strings.Split(typed, "\n")})
				c.must(err)
				sent = c.collect()
				want = strings.ReplaceAll(want, "Mona", "the club's host")
			}
			c.says(sent[anne], want)
			c.says(sent[bob], want)
			c.sound()
		}
	}
}

func TestAMastersPause(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.wait(day)
	c.does(master, "PAUSE "+game)
	c.says(c.order(anne, game, "PASS")[anne], "Not done: the game is paused")
	c.says(c.order(anne, game, "RESUME")[anne], "only a master")
	c.says(c.order(anne, game, "PRESS british: sorry")[bob], "| sorry")
	c.quiet(20 * day)
	c.says(c.does(master, "RESUME "+game)[anne], "resumed by Mona", "your move")
	c.due(game, c.now.Add(3*day))
	c.does(master, "PAUSE "+game)
	c.says(c.wait(30*day).last(anne), "The pause is over", "your move")
}

func TestATakeBackIsJournalledAndRollsAfresh(t *testing.T) {
	c := zuluWar(t).admit()
	c.cannot(master, "TAKEBACK g", "stands at its start")
	c.order(zola, "g", "PASS")
	c.order(anne, "g", "SET PROBE FIGHT")
	before, report := string(c.game().State), c.about[anne+" g"]
	first := c.order(anne, "g", "MOVE Pearson 33")[anne]
	sent := c.does(master, "TAKEBACK g")
	c.says(sent[anne], "Taken back. Turn 1: your move", "Step 3 rolled no dice")
	if string(c.game().State) != before {
		t.Errorf("the position is\n%s\nand not\n%s", c.game().State, before)
	}
	c.says(c.deliver(c.answer(report, anne, "MOVE Pearson 33"))[anne], "old letter")
	second := c.reply(anne, "MOVE Pearson 33")[anne]
	dice := c.checkDice(second.Text, shownDigest(t, sent[anne].Text, "SHA-256 of the next key"))
	if dice == 0 || shownDigest(t, first.Text, "Key used") == shownDigest(t, second.Text, "Key used") {
		t.Errorf("played again as\n%s", second.Text)
	}
	c.says(c.order(zola, "g", "HISTORY")[zola], "a turn was taken back")
	c.playOut(func(string, []string, post) {})
	c.cannot(master, "TAKEBACK g", "is over")
	c.sound()
}

func TestASeatedMasterHasNoPowers(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, master, "")
	for _, ruling := range []string{"DEADLINE % 1 hour", "REPLACE % zulu BOT", "ADJUDICATE % british", "END %", "TAKEBACK %", "BROADCAST %: Resign."} {
		typed := strings.ReplaceAll(ruling, "%", game)
		c.cannot(master, typed, "an assistant must rule")
		if _, err := c.Command(admin.MasterCommand{Lines: []string{typed}}); err == nil {
			t.Errorf("%s worked from the command line", typed)
		}
	}
	for _, typed := range []string{"BAN Anne", "ERASE Anne", "READDRESS Anne mona@elsewhere.test"} {
		c.cannot(master, typed, "You play against Anne")
	}
	c.says(c.does(master, "PAUSE "+game+" 5 days")[anne], "Will you agree")
	c.says(c.order(anne, game, "APPEAL: help")[anne], "none can rule")
	alert := func() post {
		c.must(c.Store.Update(func(tx *store.Tx) error {
			return c.Undeliverable(tx, store.Addressee{To: anne, Game: game}, "550 "+anne)
		}))
		return c.collect()
	}
	c.says(alert()[master], "Mail is not reaching Anne", "!"+anne)

	c.does(master, "TOURNAMENT cup KNOCKOUT\nENTER cup")
	c.does(anne, "ENTER cup")
	c.does(master, "START cup")
	c.wait(0)
	c.cannot(master, "CANCEL cup", "an assistant must rule")

	c.cannot(anne, "APPOINT Anne", "Only a master")
	c.says(c.does(master, "APPOINT Bob")[bob], "assistant")
	c.cannot(bob, "BAN Mona", "the club's master")
	c.cannot(bob, "APPOINT Anne", "Only the club's master")
	c.says(alert()[bob], anne)
	sent := c.order(anne, game, "APPEAL: She is slow,\nand rude.\n\nPASS")
	c.says(sent[bob], "| She is slow, | and rude.", "!PASS")
	c.says(sent[master], "your move", "!rude")
	_, err := c.Command(admin.MasterCommand{As: "Bob", Lines: []string{"DEADLINE " + game + " 1 day"}})
	c.must(err)
	c.says(c.collect()[master], "moved by the club's host (for Bob)")
	c.says(c.does(bob, "ADJUDICATE "+game+" zulu")[master], "a ruling of Bob")
}

func TestAReplacementMustAccept(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "")
	c.cannot(master, "REPLACE "+game+" zulu Bob", "has not played")
	c.cannot(master, "REPLACE "+game+" zulu Mona", "not to the master")
	c.says(c.does(master, "REPLACE "+game+" zulu Carol")[carol], "ACCEPT 2", "!IMPIS")
	c.says(c.order(anne, game, "PASS")[bob], "your move")
	c.does(carol, "ACCEPT 2", "YOUR IMPIS")
	c.says(c.order(carol, game, "RESIGN")[bob], "!Your rating")
	c.does(anne, "PROFILE", "Reliability 100%")
}

func TestBans(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	sent := c.does(master, "BAN Anne")
	c.says(sent[anne], "You have been banned")
	c.says(sent[bob], "Anne has been banned from the club by Mona")
	c.says(c.order(anne, game, "PRESS british: abuse")[anne], "you are banned")
	c.says(c.wait(0).last(bob), "Game over")
	c.says(c.afresh(anne, "", "REGISTER")[anne], "You have been banned", "!corrected")
	c.says(c.does(master, "UNBAN "+anne)[anne], "Welcome")
}

func TestBroadcastsStayText(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.cannot(master, "BROADCAST hello", "needs a colon")
	sent := c.does(master, "BROADCAST:\n<b>News</b>\n\nBAN Anne\n"+string(c.about[master+" "].Key)+" is mine\nEND BROADCAST\nROSTER", "on its way to 2 members", "Anne, active")
	c.says(sent[bob], "| <b>News</b> | | BAN Anne | [key removed] is mine", "!ROSTER")
	if !containsAll(c.RenderRich(c.queued[bob]).HTML, "&lt;b&gt;News") {
		t.Error("markup was not escaped")
	}
	c.says(c.order(master, c.match(master, bob, ""), "BAN Anne")[master], "cannot go in a reply about a game")
}

func TestMessagesRunOverParagraphs(t *testing.T) {
	c := society(t, "Anne", "Bob")
	sent := c.does(master, "broadcast: Happy Christmas!\n\nDinner is on Friday.\n\nStart early.\n\nROSTER", "Anne, active")
	c.says(sent[bob], "| Dinner is on Friday. | | Start early.", "!ROSTER")
	c.says(c.does(anne, "APPEAL Hello.\n\nMay I ask?")[master], "| May I ask?", "ANSWER Player 2: your message")
	sent = c.reply(master, "answer player 2: You may.")
	if len(sent) != 2 {
		t.Errorf("%d letters", len(sent))
	}
	c.says(sent[anne], "to you alone: | You may.", "!"+master)
}

func TestASeatThatNobodyAccepts(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "PACE 20 days LATE REPLACE")
	c.does(master, "REPLACE "+game+" Anne")
	c.says(c.wait(14*day).last(anne), "has lapsed", "your move")
	c.wait(7 * day)
	c.does(master, "REPLACE "+game+" Anne Carol")
	c.does(carol, "DECLINE 4\nWANTED", "Offer 5. The seat of Zulu")
	c.cannot(anne, "JOIN 5", "still yours")
	c.cannot(bob, "PAUSE "+game+" 90 days", "nobody there to consent")
	c.does(master, "DEADLINE "+game+" 40 days\nWANTED", "Nobody is looking")
	c.quiet(30 * day)
	c.cannot(master, "REPLACE "+game+" zulu\nJOIN 6", "a seat that they have offered")
}

func TestAMasterHasNoPowersInTheirOwnTournament(t *testing.T) {
	c := entered(t, "KNOCKOUT", "Anne", "Bob", "Carol")
	c.does(master, "ENTER cup\nSTART cup")
	c.wait(0)
	c.cannot(master, "END cup-r1-2", "an assistant must rule")
	c.cannot(master, "BAN Bob", "You play against Bob in cup")
}

func TestATakeBackForgivesAMissedTurn(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.wait(4 * day)
	c.does(master, "TAKEBACK "+game)
	c.says(c.wait(4*day).last(anne), "the next 2 turns too")
}

func TestAMasterSettlesAGameOnHold(t *testing.T) {
	for ruling, want := range map[string]string{"RESUME g": "with fresh dice", "END g": "no result"} {
		_, c, _ := shortOfALetter(t)
		c.register(master, "Mona")
		c.cannot(master, "TAKEBACK g", "on hold")
		c.says(c.does(master, ruling)[anne], want)
		c.sound()
	}
}

func TestAMasterErasesAMember(t *testing.T) {
	c := society(t, "Anne")
	c.register(bob, "Bob Jones")
	c.register(dave, "Bob Smith")
	c.cannot(master, "ERASE Bob", "Bob Jones (Player 3) or Bob Smith (Player 4)")
	c.does(master, "ERASE bob smith", "of Bob Smith, and cannot be undone")
	c.says(c.reply(master, "CONFIRM")[dave], "have been erased")
	c.does(master, "ROSTER", "Bob Jones", "!Smith")
}

func TestAReplacementByAMasterLeavesNobodyToRateAgainst(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "")
	c.does(master, "REPLACE "+game+" Anne Carol")
	c.says(c.does(carol, "ACCEPT 2")[bob], "The game is not rated")
	if c.summary(game).Rated {
		t.Error("the game is still listed as rated")
	}
	c.does(master, "ADJUDICATE "+game+" Carol", "a win for Zulu")
}

func TestNobodyIsReplacedInAContest(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(master, "TOURNAMENT cup KNOCKOUT")
	c.does(anne, "ENTER cup")
	c.does(bob, "ENTER cup")
	c.does(master, "START cup")
	c.wait(0)
	c.cannot(master, "REPLACE cup-r1-1 Anne BOT", "nobody can play for another")
	c.does(master, "ADJUDICATE cup-r1-1 Bob")
	c.says(c.wait(0).last(master), "cup is won by Bob")

	c.does(anne, "LADDER JOIN", "rung 1, at the top", "!To climb")
	c.does(bob, "LADDER JOIN\nLADDER CHALLENGE Anne", "!takes it back")
	c.does(anne, "ACCEPT 1")
	c.cannot(master, "REPLACE ladder-1 Anne", "nobody can play for another")
}

func TestAClubWhoseMasterHasLeft(t *testing.T) {
	c := society(t)
	c.Admission = policy.ByApproval
	c.does(master, "STOP", "Reply CONFIRM", "You are the club's master")
	c.says(c.reply(master, "CONFIRM")[master], "You have left the club")
	c.says(c.register(anne, "Anne")[anne], "has no master just now", "!has been asked")
}

func TestTheFinalTableReachesAMasterWhoHasNeverWritten(t *testing.T) {
	c := newClub(t, 1)
	c.Master = master
	c.must(c.Drained(c.now))
	c.register(anne, "Anne")
	c.register(bob, "Bob")
	command := func(line string) {
		_, err := c.Command(admin.MasterCommand{Lines: []string{line}})
		c.must(err)
		c.collect()
	}
	command("TOURNAMENT cup KNOCKOUT")
	c.does(anne, "ENTER cup")
	c.does(bob, "ENTER cup")
	command("START cup")
	c.wait(0)
	c.order(anne, "cup-r1-1", "RESIGN")
	c.wait(0)
	c.says(c.newest[master], "cup is won by Bob")
}
