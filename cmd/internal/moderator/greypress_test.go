package moderator_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Everyone writes in the same order at the same times, and one of them adds grey press.
func TestNeitherPlaceNorTimeTiesGreyPressToItsAuthor(t *testing.T) {
	published := func(author string) (running, finished string) {
		c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Mixed}})
		begun := c.now
		for _, from := range diplomats {
			c.now = c.now.Add(time.Hour)
			typed := "PASS"
			if from == author {
				typed += "\nPRESS ALL GREY: Russia lies."
			}
			c.order(from, "g", typed)
		}
		c.wait(2 * time.Hour)
		running = string(c.export(engine.Public))
		c.does(master, "END g")
		whole := c.verify(c.export(engine.Public))
		var outline []string
		for _, e := range whole.Entries {
			if e.Kind == engine.ActOrders && !e.At.Equal(begun) {
				t.Errorf("the orders of %s are dated %v", e.Role, e.At)
			}
			outline = append(outline, string(e.Kind)+string(e.Role)+e.At.String())
		}
		if last := whole.Entries[len(whole.Entries)-1]; last.Press == nil || last.Press.Lines[0] != "Russia lies." || last.Press.Origin != (engine.Origin{}) {
			t.Errorf("the last entry is %+v", last)
		}
		if !strings.Contains(running, "Russia lies.") || !strings.Contains(c.site()["/games/g/index.html"], "Russia lies.") {
			t.Error("it is not published")
		}
		c.sound()
		return running, strings.Join(outline, "\n")
	}
	running, finished := published(england)
	for _, author := range []string{austria, russia} {
		if otherRunning, otherFinished := published(author); otherRunning != running || otherFinished != finished {
			t.Errorf("the record shows whether %s wrote it:\n%s\n\n%s", author, finished, otherFinished)
		}
	}
	if _, last := published(turkey); last != finished {
		t.Errorf("the record shows that the last to order wrote it:\n%s", last)
	}
}

func TestGreyPressDoesNotArriveWithWhatWouldNameItsAuthor(t *testing.T) {
	for _, typed := range []string{"PASS", "PRESS england: Hello.", "RESIGN"} {
		c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Mixed}})
		c.pass(france)
		sent := c.order(france, "g", "PRESS england GREY: Russia lies.\n"+typed)
		c.says(sent[france], "will go within 90 minutes")
		c.says(sent[england], "[g]", "!Russia lies")
		c.says(c.order(england, "g", "HISTORY")[england], "STEP 0", "!Russia lies")
		if early := c.wait(9 * time.Minute); early[england] != nil {
			t.Errorf("with %q, it came at once", typed)
		}
		c.says(c.wait(90*time.Minute).last(england), "Grey press", "| Russia lies.")
		c.says(c.order(england, "g", "HISTORY")[england], "Undated: grey press: | Russia lies.")
		c.says(c.order(france, "g", "HISTORY")[france], "your grey press to England")
		c.says(c.order(germany, "g", "HISTORY")[germany], "STEP 0", "!Russia lies")
	}
}

func TestGreyPressMovesWithItsGameAndIsErasedWithItsAuthor(t *testing.T) {
	c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Grey}})
	c.order(france, "g", "PRESS all: first")
	c.order(germany, "g", "PRESS all: second")
	file, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	other := society(t)
	_, err = other.Import(recordFile{File: file})
	other.must(err)
	other.collect()
	other.order(italy, "g", "PRESS all: third")
	other.order(france, "g", "FORGET ME")
	other.reply(france, "CONFIRM")
	other.wait(0)
	other.does(master, "END g")
	var said []string
	for _, e := range other.verify(other.export(engine.Public)).Entries {
		if e.Press != nil {
			said = append(said, e.Press.Lines...)
		}
	}
	if !slices.Equal(said, []string{"second", "third"}) {
		t.Errorf("the record has %q", said)
	}
}
