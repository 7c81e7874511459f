package moderator_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// talkative is a game one turn in, with every kind of aside.
func talkative(t *testing.T) *clubhouse {
	c := newClub(t, 4)
	c.start("g", "zuluwar", "zulu=Zola <b>Z</b> <"+zola+">", "british="+anne)
	c.reply(anne, "SET PROBE FIGHT\nPRESS zulu: between ourselves")
	c.says(c.reply(zola, "PRESS all: to the world")[zola], "It is open press")
	c.says(c.reply(zola, "PRESS all: write to zola@example.org")[zola], "has gone", "so it is not published", "!open press")
	c.reply(zola, "DRAW\nSPLIT Somopho FROM Godide\nMOVE Somopho 32")
	return c
}

func (c *clubhouse) verify(file []byte) record.Verified {
	c.t.Helper()
	v, err := record.Verify(file, record.Open(c.Rules))
	c.must(err)
	return v
}

func TestWhatARecordHolds(t *testing.T) {
	c := talkative(t)
	g := c.game()
	never := []string{"!@", "!key-", "!between ourselves", "!write to", "!" + g.Secret.String(), "to the world", "Zola <b>Z</b>", "Player 2"}
	running := append([]string{"!" + g.Ledger.Seed.String(), "!" + g.Ledger.Seed.Sign("key 2").String(), `!"seq"`, g.Ledger.Proof.Key.String()}, never...)
	for role, phrases := range map[engine.Role][]string{
		engine.Public: {"!MOVE Somopho", "!SET PROBE", "!manoeuvres", `!"draw"`},
		"british":     {"!MOVE Somopho", "SET PROBE", "!manoeuvres", `"draw"`},
		"zulu":        {"MOVE Somopho", "!SET PROBE", "manoeuvres"},
	} {
		c.says(message.Outgoing{To: string(role), Text: string(c.export(role))}, append(phrases, running...)...)
		if v := c.verify(c.export(role)); v.Keys != 1 || v.Match != nil {
			t.Errorf("%q: %d keys", role, v.Keys)
		}
	}
	c.reply(anne, "RESIGN")
	c.says(message.Outgoing{Text: string(c.export(engine.Public))}, append(never, "MOVE Somopho", "SET PROBE", g.Ledger.Seed.String())...)
	for _, to := range []string{zola, anne} {
		if files := c.received(to).Enclosures; files[len(files)-1].Name != "g.jsonl" || !bytes.Equal(files[len(files)-1].Data, c.export(engine.Public)) {
			t.Errorf("%s was not sent the record", to)
		}
	}
}

func TestAFinishedRecordSurvivesImport(t *testing.T) {
	c, other := talkative(t), newClub(t, 2)
	other.Club = "Another Club"
	if _, err := other.Import(recordFile{File: c.export("zulu")}); err == nil || !strings.Contains(err.Error(), "--private") {
		t.Errorf("a running game's record gave %v", err)
	}
	c.playOut(func(string, []string, post) {})
	file := c.export(engine.Public)
	for _, already := range []bool{false, true} {
		game, err := other.Import(recordFile{File: file})
		other.must(err)
		if game.Already != already || !game.Over || game.Players[1] != (admin.Player{Role: "british", Name: "Player 2"}) {
			t.Errorf("got %+v", game)
		}
	}
	other.must(other.CheckGame("g"))
	if !bytes.Equal(other.export(engine.Public), file) || len(other.collect()) > 0 {
		t.Error("the record changed, or somebody was written to")
	}

	twin := talkative(t)
	twin.reply(anne, "RESIGN")
	if _, err := other.Import(recordFile{File: twin.export(engine.Public)}); err == nil || !strings.Contains(err.Error(), "another history") {
		t.Errorf("another ending of the same game gave %v", err)
	}

	taken := zuluWar(t)
	if _, err := taken.Import(recordFile{File: file}); err == nil || !strings.Contains(err.Error(), "--name") {
		t.Errorf("a name in use gave %v", err)
	}
	if game, err := taken.Import(recordFile{File: file, Name: "old"}); err != nil || game.Name != "old" || taken.game().Status.Over() {
		t.Errorf("got %+v, %v", game, err)
	}
}

func TestAGameMovesAndComesBack(t *testing.T) {
	c, control, other := talkative(t), talkative(t), newClub(t, 2)
	other.Address = "games@elsewhere.test"
	other.now = c.now
	old := c.newest[anne]
	file, err := c.Depart(admin.MoveRequest{Game: "g", To: other.Address})
	c.must(err)
	c.inert(c.answer(old, anne, "PASS"), anne, "Not done: the game has moved", "has moved to another moderator, at games@elsewhere.test")
	if again, err := c.Depart(admin.MoveRequest{Game: "g"}); err != nil || !bytes.Equal(again, file) {
		t.Errorf("asking again gave another file: %v", err)
	}

	if _, err := c.Import(recordFile{File: file}); err == nil || !strings.Contains(err.Error(), "game resume") {
		t.Errorf("the host that wrote the file took it back, so two could roll under one key: %v", err)
	}

	_, err = other.Import(recordFile{File: file})
	other.must(err)
	other.says(other.collect()[anne], "its moderator is now games@elsewhere.test", "It is your move")
	// The letter that came from the old host is the one answered.
	other.says(other.deliver(c.answer(old, anne, "MOVE Glyn 23"))[anne], "Glyn marched")
	control.reply(anne, "MOVE Glyn 23")
	if moved, stayed := other.game(), control.game(); moved.Ledger.Proof.Key != stayed.Ledger.Proof.Key || !bytes.Equal(moved.State, stayed.State) {
		t.Error("the move changed the game")
	}
	other.says(other.reply(anne, "HISTORY")[anne], "between ourselves")
	if _, err := other.Import(recordFile{File: file, Name: "twin"}); err == nil || !strings.Contains(err.Error(), "gone further") {
		t.Errorf("the old file gave %v", err)
	}

	file, err = other.Depart(admin.MoveRequest{Game: "g"})
	other.must(err)
	_, err = c.Import(recordFile{File: file})
	c.must(err)
	c.collect()
	c.playOut(func(string, []string, post) {})
	c.verify(c.export(engine.Public))
}

func TestAGameThatEndedElsewhereComesHome(t *testing.T) {
	c, other := talkative(t), newClub(t, 2)
	file, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	_, err = other.Import(recordFile{File: file})
	other.must(err)
	other.collect()
	other.reply(anne, "RESIGN")
	_, err = c.Import(recordFile{File: other.export(engine.Public)})
	c.must(err)
	c.says(c.reply(anne, "STATUS")[anne], "The British resigned")
	c.must(c.CheckGame("g"))
}

func TestABotMovesHouseToo(t *testing.T) {
	c, other := newClub(t, 1), newClub(t, 2)
	c.start("g", "zuluwar", "zulu=bot", "british="+anne)
	file, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	_, err = other.Import(recordFile{File: file})
	other.must(err)
	other.collect()
	c.turn()
	if c.game().Ledger.Proof.Step != 0 {
		t.Error("the bot played on at the old host")
	}
	other.says(other.turn()[anne], "It is your move")
}

func TestHistory(t *testing.T) {
	c := talkative(t)
	c.reply(anne, "MOVE Glyn 23")
	c.turn()
	all := c.inertReply(anne, "history", "STEP 0, TURN 1", "STEP 3, TURN 2", "SET PROBE FIGHT", "between ourselves", "to the world",
		"DRAW came from the Zulus", "MOVE Glyn 23", "Glyn marched", "!Somopho", "!THE MAP")
	files := c.received(anne).Enclosures
	if len(files) != 1 || c.verify(files[0].Data).As != "british" || !strings.HasPrefix(all.Subject, "[g] History") {
		t.Errorf("%q has %d files", all.Subject, len(files))
	}
	c.inertReply(zola, "HISTORY ALL", "MOVE Somopho 32", "!SET PROBE", "!MOVE Glyn")
	c.inertReply(anne, "History of turn 1", "History of turn 1", "STEP 2, TURN 1", "THE MAP", "Key used", "!STEP 3")
	if letter := c.received(anne); len(letter.Enclosures) != 3 || strings.Count(letter.HTML, `src="cid:past-`) != 3 {
		t.Errorf("one turn has %d maps, want one for each of its steps", len(letter.Enclosures))
	}
	c.inertReply(anne, "HISTORY 9", "Nothing has been played in turn 9")
	for _, typed := range []string{"HISTORY 0", "HISTORY 1 2", "HISTORY LAST", "HISTORY 1\nHISTORY 2", "HISTROY"} {
		c.inertReply(anne, typed, "is wrong")
	}
	c.says(c.reply(anne, "History will judge us.\nVictory!\nPASS")[anne], "not read as orders", "| History will judge us.")
}

func TestReportsAndTheirCopiesVerify(t *testing.T) {
	c := talkative(t)
	var sent []reportcheck.Report
	c.playOut(func(string, []string, post) {
		more, err := reportcheck.Reports("a report", c.received(anne))
		c.must(err)
		sent = append(sent, more...)
	})
	c.reply(anne, "HISTORY 2")
	retold, err := reportcheck.Reports("history", c.received(anne))
	c.must(err)
	mbox, err := c.Mailbox(store.SeatRef{Game: "g", Role: "british"})
	c.must(err)
	var copies []reportcheck.Report
	var letters [][]byte
	c.must(message.ReadMbox(bytes.NewReader(mbox), c.Limits.LetterBytes, func(raw []byte, _ bool) error { letters = append(letters, raw); return nil }))
	for _, raw := range letters {
		letter := message.Unpack(message.Arrival{Raw: raw}, message.DefaultLimits())
		c.says(message.Outgoing{Text: letter.Text + letter.HTML}, "This is a copy", "cid:map.png", "!key-", "!Somopho", "!SAMPLE ORDERS")
		more, err := reportcheck.Reports("a copy", letter)
		c.must(err)
		copies = append(copies, more...)
	}
	whole := c.verify(c.export(engine.Public))
	alone, err := reportcheck.Compare(copies, nil)
	if err != nil || alone.Dice != whole.Dice || alone.Steps != whole.Keys+1 || alone.Unlinked != nil || !alone.Opened || whole.Dice == 0 {
		t.Errorf("got %+v, %v; the record has %d dice", alone, err, whole.Dice)
	}
	together, err := reportcheck.Compare(append(append(sent, retold...), copies...), map[string]record.Record{"g": whole.Record})
	if err != nil || together.Matched != alone.Steps || len(retold) != 4 {
		t.Errorf("got %+v, %v, with %d steps retold", together, err, len(retold))
	}
}

func TestCheckFindsAPositionThatItsJournalDoesNotGive(t *testing.T) {
	c := talkative(t)
	c.must(c.CheckGame("g"))
	g := c.game()
	g.State = bytes.Replace(g.State, []byte(`"turn":1`), []byte(`"turn":2`), 1)
	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Games().Put(g) }))
	if err := c.CheckGame("g"); err == nil || !strings.Contains(err.Error(), "does not replay") {
		t.Errorf("got %v", err)
	}
}
