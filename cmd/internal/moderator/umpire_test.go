package moderator_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func TestNobodyCanFishForARoll(t *testing.T) {
	c := atTable(t, "")
	report := c.newest[anne]
	c.inertReply(anne, "CHECK\nROLL 2d6 attack", "nothing was played, rolled or sent", "ROLL 2d6", "!Result")
	send := func() string { return c.answer(report, anne, "ROLL 20d6 attack") }
	first := c.file(c.deliver(send()))
	if again := c.inert(send(), anne); again.Text != first[anne].Text || again.Key == report.Key {
		t.Errorf("a letter sent twice got:\n%s", again.Text)
	}
	c.inert(c.answer(report, anne, "ROLL 20d6 attack, really"), anne, "old letter")

	// Another's roll does not make a key stale, and a repeat then shows the first roll and not that one.
	c.act(bob, "ROLL d6 theirs")
	c.inert(send(), anne, "came twice", "Roll 1, by North")
	if strings.Contains(c.received(anne).HTML, "theirs") {
		t.Error("a repeat's HTML has a later roll")
	}
	second := c.file(c.deliver(c.answer(first[anne], anne, "ROLL 20d6 attack")))
	c.says(second[bob], "Roll 3, by North")
	if c.one(second[bob], `(\[[\d ]+\])`) == c.one(first[bob], `(\[[\d ]+\])`) {
		t.Error("a deliberate repeat gave the same dice")
	}
	c.finish()
}

var digests = regexp.MustCompile(`[0-9a-f]{64}|key-\w{16}`)

func TestARefusalIsNoLookAtTheDeck(t *testing.T) {
	var answers []string
	for seed := range byte(3) {
		c := newClub(t, seed).openTable("sampler")
		c.act(bob, "DRAW 2 events\nFAKE 1 REAL "+[]string{"1a", "1b"}[seed%2]+" FOR 4I")
		var all string
		for _, typed := range []string{
			"DRAW events\nPLAY Calm", "DRAW events FACE UP\nDISCARD Calm", "LOOK AT 3 events\nDRAW 7 events", "TAKE RANDOM FROM south\nPLAY Calm",
			"ROLL d6\nCONTACT 1a\nCONTACT 1b", "ROLL 2d6\nROLL 1000000d6", "SEARCH A1\nSEARCH Z9",
		} {
			c.refuses(anne, typed, "!Result", "!You see", "!Nothing was found")
			all += c.newest[anne].Text
		}
		all += c.inertReply(anne, "CHECK\nDRAW 2 events\nLOOK AT events\nTAKE RANDOM FROM south\nCONTACT 1a\nSEARCH A1", "would be accepted").Text
		answers = append(answers, digests.ReplaceAllString(all, ""))
	}
	if answers[0] != answers[1] || answers[0] != answers[2] {
		t.Error("the answers depend on the deck or the fakes")
	}
}

func TestTablesThatDifferOnlyInSecretsLookAlike(t *testing.T) {
	var told []string
	for _, secrets := range []string{
		"SEAL plan: north\nHIDE Hornet AT A1\nFAKE 1 REAL 1a FOR 4I\nBID sides: 1",
		"SEAL plan:\nsouth\nand then a long way east\nEND SEAL\nHIDE Hornet, Kaga AT B2\nDUMMY x AT C3 AS a carrier\nMOVE Kaga TO B3\nFAKE 1 REAL 1b FOR 4I\nBID sides: 1000 or so",
	} {
		c := atTable(t, "sampler")
		c.act(anne, secrets+"\nROLL SECRET 3d6 EXPLODE 6\nDRAW 3 events\nDISCARD RANDOM FACE DOWN")
		c.act(bob, "SEARCH F6")
		c.file(c.reply(bob, "STATUS\nHAND\nHISTORY 1"))
		var all strings.Builder
		for _, letter := range c.letters[bob] {
			all.WriteString(letter.Subject + letter.Text + letter.HTML)
		}
		told = append(told, digests.ReplaceAllString(all.String()+string(c.export("south"))+c.position("south"), ""))
	}
	if told[0] != told[1] {
		t.Errorf("one game told\n%s\nand the other\n%s", told[0], told[1])
	}
}

func TestWordsAtATableStayWords(t *testing.T) {
	c := atTable(t, "")
	move := []string{"  21Pz:   H23 -> H24 (exploit); then   # dig in", "", "PLAY safe [1 2] <b>Key used:</b> RESIGN", strings.Repeat("on and ", 30) + "on"}
	sent := c.act(anne, "Hello Bob,\n\nMOVE:\n"+strings.Join(move, "\n")+"\nEND MOVE\n1. roll d6 [6 6] at Tobruk (3-1) - with air; ROLL d6 # my secret\nSEAL s: ask x@example.org\n\nTake care,\nAnne",
		"hold a mail address", "| Take care,")
	if want := "  | " + strings.Join(move, "\n  | "); !strings.Contains(sent[bob].Text, strings.ReplaceAll(want, "| \n", "|\n")) {
		t.Errorf("the move came as:\n%s", sent[bob].Text)
	}
	c.says(sent[bob], "| [6 6] at Tobruk (3-1) - with air", "Roll 2", "!my secret", "!Take care")
	if html := c.received(bob).HTML; !strings.Contains(html, "&lt;b&gt;Key used") || strings.Contains(html, "<b>Key") {
		t.Error("markup in a move reached the HTML")
	}
	c.file(c.reply(anne, "HISTORY 1"))
	c.refuses(anne, "SEAL plan: the first division goes by the coast road and the second by\nthe desert track to the south", "may be the end of the text above it", "END SEAL")
	c.refuses(anne, "SEAL plan: the panzers go round the south flank and then they will\nmove at 06:00 to take Tobruk", "may be the end of the text above it")
	c.refuses(anne, "SEAL plan:\nby the coast\nPRESS south: hello\nROLL d6", "closed by END SEAL")
	c.finish()
}

func TestAForgedSecretRollIsCaught(t *testing.T) {
	c := atTable(t, "")
	c.act(anne, "ROLL SECRET d1000")
	proof := c.act(anne, "PROVE 1")[bob]
	face := c.one(proof, `with 1000 sides: (\d+)`)
	if _, err := reportcheck.Reports("proof", message.Contents{Text: strings.Replace(proof.Text, "sides: "+face, "sides: 1"+face, 1)}); err == nil {
		t.Error("another face passed")
	}
	promise := c.letters[bob][1].Text
	promise = strings.Replace(promise, c.one(c.letters[bob][1], `"roll 1": (\w{64})`), engine.Digest{1}.String(), 1)
	if _, err := compare([]message.Contents{{Text: promise}, {Text: proof.Text}}, nil); err == nil || !strings.Contains(err.Error(), "not the one promised") {
		t.Errorf("another key gave %v", err)
	}
}

func TestATablesClockRunsForTheTurn(t *testing.T) {
	c := society(t).openTable("", "a", "b", "c")
	due := c.deadline("g")
	c.wait(day)
	c.act(anne, "ROLL d6", "do not end your turn")
	c.act(carol, "ROLL d6")
	c.refuses(carol, "DONE", "not yours to end")
	if !c.deadline("g").Equal(due) {
		t.Errorf("rolls moved the deadline from %v to %v", due, c.deadline("g"))
	}
	sent := c.wait(3 * day)
	c.says(sent[anne][0], "have not ended it")
	c.says(sent.last(bob), "Time ran out for A, and play passes to B", "your turn")
	c.says(c.wait(4*day).last(carol), "No orders came in time from the player of B", "your turn")
	c.act(carol, "BID sides: 3\nDONE")
	c.act(anne, "BID 4")
	c.says(c.wait(4*day).last(anne), "From A, in place 1", "From B, nothing.", "the next turn too")
	if got := fmt.Sprint(c.game().Seats[0].Punctuality, c.game().Seats[1].Punctuality, c.game().Seats[2].Punctuality); got != "{1 0 0 0} {0 0 2 0} {1 0 0 0}" {
		t.Errorf("the seats' punctuality is %s", got)
	}

	// Those who are left do not wait for one who has gone.
	c.act(bob, "SEAL plot TOGETHER: left")
	c.act(carol, "SEAL plot TOGETHER: right")
	c.now = c.now.Add(day)
	c.says(c.order(anne, "g", "RESIGN")[bob], "| left", "| right", "your turn")
	if left := c.deadline("g").Sub(c.now); left != 3*day {
		t.Errorf("the next turn has %v", left)
	}
	for range 4 {
		if !c.game().Status.Over() {
			c.order(carol, "g", "ROLL d6")
			c.wait(8 * day)
		}
	}
	c.says(c.newest[carol], "b forfeited, so the player of c wins")
	c.sound()
}

func TestFiftySeats(t *testing.T) {
	c := newClub(t, 1)
	var seats []string
	for n := range engine.MostSeats {
		seats = append(seats, fmt.Sprintf("p%d=p%[1]d@club.test", n))
	}
	c.start("g", "table", seats...)
	sent := c.reply("p49@club.test", "DECK d: 50 x Card\nDEAL d\nROLL d6 for all\nBID 1")
	for _, letter := range sent {
		c.says(letter, "| for all", "In hand, of d: Card")
	}
	if _, err := c.Start(admin.NewGame{Name: "h", Rules: "table", Players: []admin.Player{{Role: "a", Address: anne}}}); len(sent) != 50 || err == nil {
		t.Errorf("%d seats heard, and a table for one gave %v", len(sent), err)
	}
}

func TestABotIsOnlyAPartnerAtATable(t *testing.T) {
	c := society(t, "Anne")
	c.start("g", "table", "a="+anne, "b=bot")
	c.order(anne, "g", "RESULT a WINS\nDONE")
	c.says(c.wait(0).last(anne), "The players agreed on a win for a")
	c.cannot(anne, "POST table LATE BOT", "cannot stand in")
	c.does(anne, "PRACTICE table", "a bot plays South")
	c.Late = store.StandIn
	c.does(anne, "POST table", "Rated", "!bot stands in")
}

func attachment(name, data string) message.Enclosure {
	return message.Enclosure{Name: name, MediaType: "application/octet-stream", Data: []byte(data)}
}

func (c *clubhouse) enclosing(to message.Outgoing, typed string, files ...message.Enclosure) string {
	c.t.Helper()
	raw, err := to.Compose(message.From{Address: c.Address})
	c.must(err)
	raw, err = message.Reply(raw, to.To, typed, c.now, files...)
	c.must(err)
	return string(raw)
}

func (c *clubhouse) wasSent(to string, want ...message.Enclosure) {
	c.t.Helper()
	got := c.received(to).Enclosures
	if n := len(got); n > 0 && got[n-1].Name != "g.jsonl" && got[0].Name == "g.jsonl" {
		got = got[1:]
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Errorf("%s was sent %.300s, and not %.300s", to, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func everyByte() string {
	data := make([]byte, 70_000)
	for i := range data {
		data[i] = byte(i * 7)
	}
	return string(data)
}

func TestFilesReachTheOtherSeatsUnchanged(t *testing.T) {
	c := atTable(t, "", "a", "b", "c")
	b := c.backup()
	log, notes := attachment("Zug 3 – süd.vlog", everyByte()), attachment("move.txt", "MOVE 21Pz to H23 \r\nROLL over them\n~~ Induna ~~\r"+everyByte()[1:9])
	first := c.newest[anne]
	sent := c.deliver(c.enclosing(first, "ROLL d6\nDONE", log, notes))
	c.says(sent[bob], "Attached, from A: | Zug 3 – süd.vlog (68 KB) | move.txt", "Roll 1")
	c.wasSent(bob, log, notes)
	c.wasSent(carol, log, notes)
	c.wasSent(anne)
	c.inert(c.enclosing(first, "ROLL d6\nDONE", log, notes), anne, "has gone to every other seat")
	c.inert(c.enclosing(first, "ROLL d6\nDONE", notes), anne, "old letter")

	// A file needs no words, and is not lost by waiting its turn.
	alone := attachment("turn.gmv", "\x00\x01")
	c.KeyedPerHour = 1
	c.order(bob, "g", "STATUS")
	c.deliver(c.enclosing(c.newest[bob], "", alone))
	c.now = c.now.Add(2 * time.Hour)
	c.KeyedPerHour = 1e6
	_, err := c.ReleaseHeld()
	c.must(err)
	c.says(c.collect()[carol], "1 file from B")
	c.wasSent(carol, alone)
	c.order(carol, "g", "HISTORY 1")
	c.wasSent(carol, alone, notes, log)

	restored, _, _ := c.restore(b, c.logbook(), nil)
	if !bytes.Equal(restored.export(engine.Public), c.export(engine.Public)) {
		t.Error("the logbook does not bring the files back")
	}
	c.finish()
	whole, other := c.export(engine.Public), newClub(t, 2)
	_, err = other.Import(recordFile{File: whole})
	c.must(err)
	if !bytes.Equal(other.export(engine.Public), whole) || len(whole) < len(log.Data) || len(c.received(bob).Enclosures[0].Data) > len(log.Data) {
		t.Error("the exported record must keep its files, and the mailed one leave them out")
	}
	small := newClub(t, 3)
	small.Limits.LetterBytes = 100_000
	_, err = small.Import(recordFile{File: whole})
	c.must(err)
	if len(small.logbook()[len(small.logbook())-1].Change.Record) > len(log.Data) {
		t.Error("the logbook has a line that no letter could hold")
	}
	if _, err := record.Verify(bytes.Replace(whole, []byte(`"data":"AAE="`), []byte(`"data":"AAI="`), 1), record.Open(c.Rules)); err == nil || !strings.Contains(err.Error(), "files") {
		t.Errorf("a changed file gave %v", err)
	}
	_, err = c.Command(admin.MasterCommand{Lines: []string{"ERASE " + anne}})
	c.must(err)
	if len(c.export(engine.Public)) > len(log.Data) {
		t.Error("an erased member's files are kept")
	}
	c.verify(c.export(engine.Public))
}

func TestAFileNeverCarriesASecretByMistake(t *testing.T) {
	c := atTable(t, "", "a", "b", "c")
	c.Limits.LetterBytes = 150_000
	log := attachment("set-up.vsav", "hidden")
	refused := func(typed, says string, files ...message.Enclosure) {
		t.Helper()
		c.inert(c.enclosing(c.about[anne+" g"], typed, files...), anne, "Not done", says)
	}
	filler := strings.Repeat("x\n", c.Limits.TextLines)
	refused("ROLL d6", "too long to read as orders", attachment("plan.txt", "SEAL one: Omaha\n"+filler))
	refused("ROLL d6", "too long to read as orders", attachment("orders1.txt", filler), attachment("orders2.txt", "SEAL one: Omaha"))
	refused("SEND", "No file is attached")
	refused("please seal the attached\nDONE", "who is to get", log)
	refused("ROLL d6", "holds a reply key", attachment("report.txt", "Reply key: "+string(c.newest[anne].Key)))
	refused("ROLL d6", "of 59 KB in all", attachment("big.vlog", everyByte()))
	refused("ROLL d6", "is empty", attachment("none.vlog", ""))
	c.inert(c.enclosing(c.newest[anne], "CHECK", log), anne, "would go to every other seat")
	keyless, err := message.Fresh(anne, c.Address, "[g]", "ROLL d6", c.now, log)
	c.must(err)
	c.inert(string(keyless), anne, "Attach your files again")

	for name, text := range map[string]string{"orders.txt": "ROLL d6", "notes.txt": "hello\nSEAL one: Omaha", "turn.txt": "ROLL d6\npress b: Omaha"} {
		c.says(c.deliver(c.enclosing(c.newest[anne], "", attachment(name, text)))[carol], "WHAT WAS DONE", "!Omaha")
		c.wasSent(carol)
	}
	long := attachment("move.txt", filler+filler)
	c.deliver(c.enclosing(c.newest[anne], "MOVE: see the file", long))
	c.wasSent(carol, long)
	// What another seat sent cannot speak for this one, if it comes back with a reply.
	trap := attachment("orders.txt", "RESIGN")
	c.deliver(c.enclosing(c.newest[bob], "SEAL two: x\nSEND", trap))
	c.wasSent(anne, trap)
	c.says(c.deliver(c.enclosing(c.newest[anne], "ROLL d6\nMOVE: as before", trap, attachment("g.jsonl", "Omaha")))[carol], "!resign", "!jsonl")
}

const convoyBox = "title = \"Convoy\"\n[decks]\nevents = [\"Fog\", \"Wolf Pack\"]\n"

func TestAMemberBringsABox(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	withBox := func(typed, box string) message.Outgoing {
		return c.deliver(c.enclosing(c.about[anne+" "], typed, attachment("convoy.toml", box)))[anne]
	}
	c.says(withBox("POST table", convoyBox+"weather = []\n[fakes]\npairs = 99\nopponent_chooses.x = 1"), "Not done", "convoy.toml", "line 4: weather is empty; line 6: fakes.pairs must be")
	c.says(withBox("POST table BOX platoon", convoyBox), "one box")
	c.says(withBox("CHECK\nPOST table", convoyBox), "would be accepted")
	c.cannot(anne, "POST table BOX convoy.toml", "No box is attached")
	c.cannot(anne, "POST zuluwar TITLE Convoy", "Only a table")
	c.cannot(anne, "STANDINGS Convoy", "not understood")

	// A box waits with a letter that has yet to be confirmed. Windows may have added to its name.
	raw, err := message.Fresh(anne, c.Address, "", "POST AS wolves PLAYERS 3 UNRATED", c.now, attachment("convoy.toml.txt", "\xff\xfe"+strings.Join(strings.Split(convoyBox, ""), "\x00")+"\x00"))
	c.must(err)
	c.deliver(string(raw))
	c.says(c.reply(anne, "CONFIRM")[anne], "Convoy (with a box of its own) with Anne")
	c.does(bob, "WANTED convoy\nJOIN 1 AS escorts", "Offer 1.")
	c.says(c.does(carol, "JOIN 1")[bob], `Convoy, game "table-1"`, "The deck events, of 2: Fog, Wolf Pack", "Anne as Wolves, Carol as Player4")
	c.says(c.deliver(c.enclosing(c.about[bob+" "], "POST table", attachment("convoy.txt", convoyBox)))[bob], "with a box of its own", "!no key")
	c.sound()
}

func TestATableIsRatedUnderItsBoxTitle(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(anne, "CHALLENGE Bob AS axis TITLE Russian Campaign PACE 7 days", "Russian Campaign with Anne", "7 days a move")
	c.does(bob, "ACCEPT 1 AS soviet")
	c.says(c.order(anne, "table-1", "RESULT axis WINS")[bob], "RESULT axis WINS")
	c.says(c.order(bob, "table-1", "result AXIS wins")[bob], "Game over", "Russian Campaign")

	c.does(anne, "POST russian-campaign FLOOR 1600")
	c.cannot(bob, "JOIN 2", "1600 or more in Russian Campaign")
	c.does(bob, "POST TITLE Rated\nPOST TITLE Diplomacy\nPOST rated\nPOST desert-deception", "Rated with Bob", "Diplomacy (table) with Bob", "Zulu War with Bob", "Afrika Korps (desert-deception)")

	c.does(anne, "LADDER JOIN platoon")
	c.does(bob, "LADDER JOIN Platoon\nLADDER CHALLENGE Anne")
	c.does(anne, "ACCEPT 7", "The cup chits")
	c.does(master, "ADJUDICATE ladder-7 Bob")

	c.says(c.deliver(c.enclosing(c.about[master+" "], "TOURNAMENT cup KNOCKOUT TITLE RUSSIAN CAMPAIGN", attachment("box.toml", convoyBox)))[anne], "Russian Campaign")
	c.does(anne, "ENTER cup")
	c.does(bob, "ENTER cup")
	c.does(master, "START cup")
	c.says(c.wait(0).last(bob), "Wolf Pack")
	c.order(bob, "cup-r1-1", "RESIGN")
	c.wait(0)

	tables, err := c.Tables()
	c.must(err)
	var lists []string
	for _, list := range tables.Standings {
		lists = append(lists, fmt.Sprintf("%s %s %s %d", list.Rules, list.Title, list.Players[0].Name, list.Players[0].Won))
	}
	if got := strings.Join(lists[1:], "; "); got != "table:platoon Platoon Bob 1; table:russiancampaign Russian Campaign Anne 2" ||
		tables.Ladders[0].Rungs[0].Name != "Bob" || tables.Tournaments[0].Stage != "finished" {
		t.Errorf("the standings are %s, among %+v", got, tables)
	}
	c.does(anne, "POST TITLE Red Star White Star pace 2 days Players 3", "Red Star White Star with Anne", "2 seats are open", "2 days a move")
	c.does(anne, "CHALLENGE Bob Afrika Korps\nPOST BOX shogun-karma", "Afrika Korps (desert-deception)", "Shogun (shogun-karma)")
	c.does(bob, "STANDINGS Russian Campaign", "IN RUSSIAN CAMPAIGN", "!PLATOON")
	c.sound()
}

func TestATableIsRestoredAndMovedWithItsSecrets(t *testing.T) {
	c := atTable(t, "sampler")
	b := c.backup()
	c.act(anne, "DEAL 2 events\nSEAL plan: left\nROLL SECRET d20\nHIDE Hornet AT A1")
	c.act(bob, "DRAW chits\nROLL d6")
	restored, _, _ := c.restore(b, nil, c.filed[b.letters:])
	if !bytes.Equal(restored.game().State, c.game().State) {
		t.Error("the letters alone do not give the same table")
	}
	file, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	moved := &tableClub{newClub(t, 2), map[string][]message.Outgoing{}}
	_, err = moved.Import(recordFile{File: file})
	moved.must(err)
	moved.collect()
	moved.act(anne, "REVEAL plan\nPROVE 1", "Sampler", "| left")

	// What was pledged under one seed can be proved under the next.
	_, err = c.Resume("g")
	c.must(err)
	c.file(c.collect())
	c.act(anne, "REVEAL plan\nPROVE 1")
	_, err = c.Command(admin.MasterCommand{Lines: []string{"TAKEBACK g"}})
	c.must(err)
	c.file(c.collect())
	c.act(anne, "REVEAL plan")
	c.finish()
}
