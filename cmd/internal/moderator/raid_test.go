package moderator

import (
	"os"
	"testing"

	"github.com/induna/induna/cmd/internal/toys/raid"
	"github.com/induna/induna/mailer"
)

func TestTheGuidesExampleIsPlayedByMail(t *testing.T) {
	c := newClub(t, 1, os.DirFS("../toys/raid/letters"))
	c.Rules = append(c.Rules, raid.Rules{})
	sent := c.start("g", "raid", "herder="+anne, "raider="+zola)
	reports := []mailer.Contents{c.received(zola)}
	play := func(from, order string) post {
		sent := c.reply(from, order)
		reports = append(reports, c.received(zola))
		return sent
	}
	c.says(sent[anne], "Night 1: your move", "RULES says more", "The herd is in kraal 1", "reply: HIDE 2")
	c.inertReply(anne, "HELP\nRULES", "HIDE 2 Choose kraal", "THE RULES OF CATTLE RAID")
	c.inertReply(anne, "Hello", "An order is HIDE or RAID")
	c.inertReply(anne, "HDIE 3", "misspelt", "HIDE 3")
	c.inertReply(anne, "HIDE 4", "a kraal from 1 to 3")
	c.inertReply(anne, "HIDE 1\nHIDE 2", "one order a night")
	c.inertReply(zola, "RAID 1", "Not done")

	sent = play(anne, "Dear moderator,\nhide 3")
	c.says(sent[anne], "as understood: HIDE 3", "The herd is in kraal 3")
	c.says(sent[zola], "The herder has hidden the cattle", "reply: RAID 2", "!kraal 3")
	c.says(play(zola, "RAID 1")[anne], "Night 2: your move", "kraal 1, and found it empty", "!THE DICE Cattle")
	found := 0
	for ; !c.game().Status.Over(); found++ {
		play(anne, "HIDE 2")
		c.says(play(zola, "RAID 2")[zola], "kraal 2, and drove off", "Cattle taken: [", "!The herd is in")
	}
	c.says(c.newest[zola], "Game over", ", and wins.")
	c.says(c.reply(anne, "HISTORY")[anne], "your orders were: hide 3", "found it empty")
	if got, err := compare(reports, nil); err != nil || found == 0 || got.Dice != found {
		t.Errorf("of %d dice, the reports prove %+v: %v", found, got, err)
	}
}
