package moderator_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/store"
)

func TestPressDoesNotEndATurn(t *testing.T) {
	c := zuluWar(t)
	key := c.newest[anne].Key
	sent := c.reply(zola, "PRESS british:\nDear enemy,\n\nMOVE Glyn 23 if you dare. {{.Game}} <b>\nEND PRESS\nPress: PS")
	c.says(sent[anne], "Press from the Zulus", "| Dear enemy, | | MOVE Glyn 23 if you dare. {{.Game}} <b>", "| PS", "!"+zola)
	c.says(sent[zola], "It is your move", "has gone")
	if sent[anne].Key != key || !c.game().Status.Awaits("zulu") {
		t.Error("press moved the game on")
	}
}

func TestPressIsKeptBesideTheJournal(t *testing.T) {
	c := zuluWar(t)
	c.reply(anne, "PRESS zulu: a private word")
	journal := c.journal()
	if text, _ := json.Marshal(journal); strings.Contains(string(text), "private") || strings.Contains(string(text), "@") {
		t.Errorf("the journal holds personal text: %s", text)
	}
	c.must(c.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Press().Get("g", journal[1].Digest)
		if !slices.Equal(kept.Lines, []string{"a private word"}) {
			t.Errorf("kept %v", kept)
		}
		return err
	}))
}

func TestOpenPressNeverCarriesOrders(t *testing.T) {
	c := zuluWar(t)
	for _, typed := range []string{
		"PRESS british:\nGood luck\nMOVE Godide 34",
		"PRESS british\nGood luck\nMOVE Godide 34",
		"PRESS british:\nGood luck\nMOVE Godide 34\nPRESS british:\nPS\nEND PRESS",
	} {
		c.inertReply(zola, typed, "never closed")
	}
	c.inertReply(zola, "PRESS british:\nEND PRESS", "is empty")
	c.inertReply(zola, "PASS\nEND PRESS", "No press is open")
	c.says(c.reply(zola, "PRESS british: one\ntwo\nENDPRESS")[anne], "| one | two")
}

func TestWrappedPress(t *testing.T) {
	c := zuluWar(t)
	const long = "PRESS british: Your position is quite hopeless, so you might as well"
	for _, word := range []string{"resign.", "pass.", "draw"} {
		c.inertReply(zola, long+"\n"+word, "may be the end of the press")
	}
	c.inertReply(zola, long+"\nGodide has told me so.", "may be the end of the press")
	c.inertReply(zola, long+".\nResign.", "may be the end of the press")
	sent := c.reply(zola, long+".\nnote to self: bluff\nZola")
	c.says(sent[anne], "might as well.", "!bluff", "!Zola")
	c.says(sent[zola], "has gone to the British: | Your position", "not read as orders")
	c.says(c.reply(zola, long+"\nmove godide 34")[anne], "your move", "!godide")
}

func TestKeysAreStrippedFromPressAndJournal(t *testing.T) {
	c := zuluWar(t)
	key := string(c.newest[zola].Key)
	sent := c.reply(zola, "PRESS british: my key is "+strings.ToUpper(key)+"\nPASS # "+key+"\nReply key: "+key)
	c.says(sent[anne], "my key is [key removed]")
	c.says(sent[zola], "!not read as")
	if text, _ := json.Marshal(c.journal()); strings.Contains(string(text), key) {
		t.Error("the journal holds a key")
	}
}

func TestDraw(t *testing.T) {
	c := zuluWar(t)
	sent := c.reply(zola, "DRAW\nPASS")
	c.says(sent[anne], "You are offered a draw by the Zulus", "your move")
	c.says(sent[zola], "Your offer of a draw stands")
	c.says(c.reply(anne, "PASS")[zola], "!offer")

	c.says(c.reply(anne, "DRAW")[zola], "A draw is offered")
	c.inertReply(anne, "Offer draw\nSTATUS", "offer of a draw stands")
	c.says(c.reply(zola, "no draw")[anne], "No draw will be agreed")
	c.says(c.reply(zola, "DRAW")[anne], "You are offered")
	c.inertReply(anne, "Draw?", "no question mark")
	c.inertReply(anne, "CHECK\nDRAW", "accepting the draw")
	sent = c.reply(anne, "DRAW")
	for _, letter := range []string{zola, anne} {
		c.says(sent[letter], "Game over", "agreed to a draw", "The seed, now opened")
	}
}

func TestAcceptingADrawPlaysNoOrders(t *testing.T) {
	c := zuluWar(t)
	c.reply(anne, "DRAW")
	c.says(c.reply(zola, "MOVE Godide 39\nDRAW")[zola], "agreed to a draw", "!as understood", "!BATTLE")
}

func TestResign(t *testing.T) {
	c := zuluWar(t)
	c.inertReply(anne, "Resign?", "cannot be taken back")
	c.inertReply(anne, "Resign yourself to defeat", "stands alone")
	c.inertReply(zola, "RESIGN\nPASS", "not both")
	sent := c.reply(anne, "RESIGN")
	c.says(sent[zola], "The British resigned, so the Zulus win", "!SAMPLE ORDERS")
	c.says(sent[anne], "Game over", "!Ntshingwayo")
	c.inertReply(zola, "PASS", "This game is over")
	c.inertReply(zola, "RESIGN", "This game is over")
	c.inertReply(zola, "STATUS", "Game over", "THE MAP")
	c.says(c.reply(zola, "PRESS british: Good game")[anne], "| Good game")
}
