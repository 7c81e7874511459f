package moderator_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/engine/enginetest/toys"
)

func toyClub(t *testing.T, rules string) *clubhouse {
	position := &fstest.MapFile{Data: []byte(`{{define "position"}}{{printf "%+v" .Game.View}}{{end}}`)}
	c := newClub(t, 1, fstest.MapFS{"auction/report.tmpl": position, "tavern/report.tmpl": position})
	c.Rules = append(c.Rules, toys.Auction{}, toys.Tavern{})
	c.start("g", rules, "north="+zola, "nomad="+anne, "south="+eve)
	return c
}

func TestSealedOrdersCanBeRevised(t *testing.T) {
	c := toyClub(t, "auction")
	report := c.newest[zola]
	for _, typed := range []string{"BID 1", "BID 9\nBID lots"} {
		if sent := c.deliver(c.answer(report, zola, typed)); len(sent) != 1 || sent[zola].Key != report.Key {
			t.Errorf("a sealed order sent %v", sent)
		}
	}
	c.says(c.newest[zola], "as understood: BID 9", "This was left out: | BID lots")
	c.says(c.reply(zola, "BID many")[zola], "Please correct 1 line")
	c.reply(anne, "BID 5")
	if sent := c.reply(eve, "BID 2"); len(sent) != 1 {
		t.Error("the turn was played before a mistake could be put right")
	}
	sent := c.reply(zola, "BID 9")
	c.says(sent[anne], "Turn 2: your move", "Buyer:north", "Step 1 ")
	c.inert(c.answer(report, zola, "BID 3"), zola, "old letter")
}

func TestFreeActsDoNotStaleOtherSeats(t *testing.T) {
	c := toyClub(t, "tavern")
	report := c.newest[anne]
	c.says(c.reply(zola, "ROLL SECRET")[anne], `secret roll "roll 0"`, "Hand:0")
	first := c.deliver(c.answer(report, anne, "ROLL OPEN"))[anne]
	if again := c.inert(c.answer(report, anne, "ROLL OPEN"), anne); again.Text != first.Text {
		t.Error("a letter sent twice rolled twice")
	}
	c.says(c.reply(anne, "ROLL OPEN")[eve], "Step 3 rolled 1 die")
}

func TestPressAmongSeveral(t *testing.T) {
	c := toyClub(t, "tavern")
	c.inertReply(eve, "PRESS n: hi", "does not name one other player")
	c.inertReply(eve, "PRESS: hi", "Say who this is for")
	if sent := c.reply(eve, "PRESS to nor: just you"); len(sent) != 2 || !strings.Contains(sent[zola].Text, "just you") {
		t.Errorf("sent %v", sent)
	}
	if sent := c.reply(eve, "PRESS all: everyone"); len(sent) != 3 {
		t.Errorf("sent %v", sent)
	}
}
