package moderator_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

func tableForThree(t *testing.T) *tableClub {
	return society(t, "Anne", "Bob", "Carol", "Eve").openTable("", "north", "south", "east")
}

// attach sends a letter of Anne's.
func (c *tableClub) attach(typed string, files ...message.Enclosure) post {
	c.t.Helper()
	return c.file(c.deliver(c.enclosing(c.about[anne+" g"], typed, files...)))
}

// hasHad reports whether any letter to a player had a file with some contents.
func (c *tableClub) hasHad(to string, file message.Enclosure) bool {
	for _, letter := range c.letters[to] {
		for _, got := range letter.Enclosures {
			if string(got.Data) == string(file.Data) {
				return true
			}
		}
	}
	return false
}

// published is the site and the public record.
func (c *clubhouse) published() string {
	return fmt.Sprint(c.site(), string(c.export(engine.Public)))
}

func TestAFileThatIsNotPlainlyAMoveWaits(t *testing.T) {
	orders, log := attachment("turn5.txt", "faction 7, password hunter2"), attachment("turn5.vlog", "a log")
	for _, letter := range []struct {
		typed string
		file  message.Enclosure
	}{
		{"My orders for this turn.", orders}, {"", attachment("report.pdf", "%PDF")}, {"ROLL d6", attachment("map.png", "a picture")},
		{"For your eyes only.\nDONE", attachment("report.pdf", "%PDF")}, {"This is private.", log}, {"PRESS south: look at this", log},
		{"SEAL plan: see attached\nDONE", log}, {"DONE", orders}, {"HIDE Kaga AT B4\nDONE", attachment("fleet.png", "a picture")},
		{"SEND\nTO south", log}, {"SEND # to south only", log}, {"SEND\nThis is private.", log}, {"DONE", attachment("my-secret-plan.pdf", "%PDF")},
	} {
		c := tableForThree(t)
		sent := c.attach(letter.typed, letter.file)
		c.says(sent[anne], "who is to get", letter.file.Name)
		if len(sent) != 1 || len(c.journal()) != 1 {
			t.Errorf("%q with %s sent %d letters", letter.typed, letter.file.Name, len(sent))
		}
		c.file(c.order(anne, "g", "SEND"))
		if !c.hasHad(carol, letter.file) {
			t.Errorf("after %q, SEND did not send it", letter.typed)
		}
	}
}

func TestAPlainMoveGoesToAllAndIsPublishedOnlyAtTheEnd(t *testing.T) {
	c := tableForThree(t)
	for typed, file := range map[string]message.Enclosure{
		"Here it is.": attachment("one.vlog", "move one"), "": attachment("two.GMV", "move two"), "MOVE: as shown": attachment("three.png", "move three"),
		"DONE": attachment("four.txt", "move four"), "send": attachment("five.pdf", "move five"),
	} {
		c.attach(typed, file)
		if !c.hasHad(bob, file) || !c.hasHad(carol, file) {
			t.Errorf("%s did not go to all with %q", file.Name, typed)
		}
		if all := c.published(); strings.Contains(all, file.Name) || strings.Contains(all, string(file.Data)) {
			t.Errorf("%s is published in mid-game", file.Name)
		}
	}
	addressed := attachment("six.txt", "write to anne@home.example")
	c.says(c.attach("SEND", addressed)[anne], "not published")
	vassal := attachment("seven.vlog", vassalLog(t))
	c.says(c.attach("", vassal)[anne], "Vassal password, so it is not published")
	c.does(master, "END g")
	if !c.hasHad(bob, addressed) || !c.hasHad(bob, vassal) {
		t.Error("a file that is not to be published did not reach the players")
	}
	if all := c.published(); !strings.Contains(all, "move three") || strings.Contains(all, "six.txt") || strings.Contains(all, "seven.vlog") {
		t.Error("the wrong files are published at the end")
	}
}

func vassalLog(t *testing.T) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	if _, err := archive.Create("savedGame"); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestARestoreBringsBackAllTheFilesOfAnImportedGame(t *testing.T) {
	c := tableForThree(t)
	files := []message.Enclosure{attachment("one.gmv", strings.Repeat("1", 30_000)), attachment("two.gmv", strings.Repeat("2", 30_000))}
	c.attach("", files[0])
	c.attach("", files[1])
	other := newClub(t, 2)
	other.Limits.LetterBytes = 100_000
	before := other.backup()
	_, err := other.Import(recordFile{File: c.private()})
	other.must(err)
	again, _, _ := other.restore(before, other.logbook(), nil)
	if !bytes.Equal(again.private(), other.private()) || again.game().FileBytes != 60_000 {
		t.Errorf("the restored game has %d bytes of files, or another record", again.game().FileBytes)
	}
}

func TestAHeldLetterIsPlayedOnceItsFileHasReaders(t *testing.T) {
	file := attachment("plan.pdf", "the plan")
	for _, answer := range []string{"SEND TO south", "send it to south", "ROLL d6 weather\nSEND plan.pdf TO all but east", "SEND TO -east"} {
		c := tableForThree(t)
		c.attach("ROLL d6 weather", file)
		c.refuses(anne, "SEND TO suoth")
		c.refuses(anne, "MOVE: another turn\nSEND", "No file is attached")
		sent := c.act(anne, answer, "has gone to South, and is never published")
		c.says(sent[bob], "for you alone", "plan.pdf", "weather")
		c.says(sent[carol], "weather", "!plan.pdf")
		if rolled := c.game().Ledger.Proof.Rolled; rolled != 1 {
			t.Errorf("after %q, %d dice were rolled", answer, rolled)
		}
		c.refuses(anne, "SEND", "No file is attached")
		c.file(c.order(carol, "g", "HISTORY 1"))
		c.does(master, "END g")
		if !c.hasHad(bob, file) || c.hasHad(carol, file) || strings.Contains(c.published(), "plan.pdf") {
			t.Errorf("after %q, the wrong people have the file", answer)
		}
		c.sound()
	}
}

func TestEachFileCanHaveItsOwnReaders(t *testing.T) {
	c := tableForThree(t)
	south, east, rest := attachment("for south.txt", "one"), attachment("e.txt", "two"), attachment("all.vlog", "three")
	c.says(c.attach("SEND e.txt TO east\nSEND e.txt TO south", east)[anne], "says twice")
	c.says(c.attach("SEND f.txt TO east\nDONE", east)[anne], `No file called "f.txt"`)
	c.attach("SEND for south.txt TO south\nSEND e.txt TO east\nSEND", south, east, rest)
	c.wasSent(bob, south, rest)
	c.wasSent(carol, east, rest)
}

func TestASealedFileGoesOnlyWhereItsSealIsOpened(t *testing.T) {
	c := tableForThree(t)
	setUp, plan := attachment("set-up.vsav", "all in the church"), attachment("plan.txt", "round the left")
	c.file(c.does(eve, "WATCH g"))
	c.says(c.attach("SEAL start:\nset-up.vsav\nsee plan.txt.\nEND SEAL\nDONE", setUp, plan)[bob], "start", "!set-up.vsav")
	c.inert(string(c.filed[len(c.filed)-1].Raw), anne, "Your orders, as understood", "!Not done")
	c.file(c.order(bob, "g", "HISTORY 1"))
	if c.hasHad(bob, setUp) || c.hasHad(bob, plan) {
		t.Fatal("a sealed file went to another seat")
	}
	c.act(anne, "SHOW start ITEM 2 TO east")
	if !c.hasHad(carol, plan) || c.hasHad(carol, setUp) || c.hasHad(bob, plan) {
		t.Error("the file that was shown went astray")
	}
	opened := c.act(anne, "REVEAL start")[bob]
	c.says(opened, "set-up.vsav (sealed-file-", request.FileOf(message.Attachment{Data: setUp.Data}).SHA256.String())
	c.wasSent(bob, setUp, plan)
	if c.hasHad(eve, setUp) || c.hasHad(anne, setUp) {
		t.Error("it went to an observer, or back to its sender")
	}
	c.order(anne, "g", "SEND "+engine.LabelPattern.FindString(opened.Text))
	c.wasSent(anne, setUp)
	c.sound()
}

func TestAnAddressInAnOrderIsForThePlayersAloneAndCanBeErased(t *testing.T) {
	const address = "carol.wu@home.example"
	c := tableForThree(t)
	c.file(c.does(eve, "WATCH g"))
	shown := func(to string) bool {
		letter := c.letters[to][len(c.letters[to])-1]
		return strings.Contains(letter.Text, address) && (strings.Contains(letter.HTML, address) || letter.HTML == "")
	}
	c.act(carol, "SEAL home: "+address)
	if shown(bob) {
		t.Error("the seal gave its address away")
	}
	for _, typed := range []string{"MOVE: 21Pz@B4, ask me at " + address, "ROLL d6 for " + address, "REVEAL home"} {
		c.act(carol, typed)
		if !shown(bob) || shown(eve) || strings.Contains(c.published(), "home.example") {
			t.Errorf("the address in %q went astray", typed)
		}
	}
	c.says(c.letters[eve][len(c.letters[eve])-1], "[address withheld]")
	c.does(master, "ERASE Carol")
	c.reply(master, "CONFIRM")
	c.wait(0)
	c.does(master, "END g")
	c.file(c.order(bob, "g", "HISTORY"))
	c.says(c.letters[bob][len(c.letters[bob])-1], "21Pz@B4, ask me at [address withheld]", "!home.example")
	if all := c.published() + string(c.private()); strings.Contains(all, "home.example") || !strings.Contains(all, "ask me at [address withheld]") {
		t.Error("the address is published, or its move is not")
	}
	if c.verify(c.export(engine.Public)).Skipped != nil {
		t.Error("the record cannot be replayed")
	}
}

func TestNoAddressIsPublishedFromAWrongOrderOrAScenario(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(france, "g", "A Par - Bur\nA Mar - carol@home.example")
	c.does(master, "END g")
	box := society(t, "Anne", "Bob").openTable("# By carol@home.example\ntitle = \"Ours\"\n")
	if all := c.published() + box.published(); strings.Contains(all, "home.example") || !strings.Contains(all, "A Mar - [address withheld]") {
		t.Error("an address is published, or the order is not")
	}
}
