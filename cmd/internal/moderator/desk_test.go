package moderator_test

import (
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
)

func TestAMasterGetsOneLetterADayAtMost(t *testing.T) {
	c := congress(t, admin.NewGame{Grace: new(3 * day)})
	c.order(germany, "g", "A Mun - Bur")
	c.pass(france, germany, italy)
	c.does(master, "GAMES", "!Late")
	letters := c.wait(3*day + c.Poll)[master]
	if len(letters) != 1 {
		t.Fatalf("the master has %d letters", len(letters))
	}
	c.says(letters[0], "2 things for the master", "Carol, who plays France in g, is late", "Ines", "!Dave", "!Bur")
	c.does(master, "GAMES", "Late: France, Italy.", "!germany.")
	c.does(eve, "GAMES", "!Late")

	sent := c.does(anne, "APPEAL g: France is stalling.", "next daily letter")
	if _, told := sent[master]; told {
		t.Error("the master has a second letter in a day")
	}
	c.does(eve, "STOP")
	c.register(zola, "Zola")
	c.does(zola, "APPEAL: Forget that I asked.")
	c.does(zola, "FORGET ME")
	c.reply(zola, "CONFIRM")
	letters = c.wait(day)[master]
	if len(letters) != 1 {
		t.Fatalf("the next day, the master has %d letters", len(letters))
	}
	c.says(letters[0], "France is stalling.", "Eve left the club", "Player 10 left the club", "!Forget that", "!Zola")
}

func TestAMasterIsNotToldOfWhatHasBeenSettled(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(france)
	c.says(c.wait(3*day).last(france), "overdue")
	c.order(france, "g", "PASS")
	if letters := c.wait(day)[master]; letters != nil {
		t.Errorf("the master was told:\n%s", letters[0].Text)
	}
}

func TestStandbysAreAskedFirst(t *testing.T) {
	c := congress(t, admin.NewGame{Standbys: []string{eve}})
	c.register(grace, "Grace")
	c.register(zola, "Zola")
	c.cannot(anne, "STANDBY g", "know too much")
	c.does(anne, "STANDBY")
	c.does(grace, "STANDBY diplomacy", "any game of Diplomacy")
	c.does(zola, "STANDBY zuluwar")
	sent := c.order(france, "g", "RESIGN")
	c.says(sent[eve], "ACCEPT 1", "!Grace")
	c.says(sent[grace], "ACCEPT 1")
	c.says(sent[anne], "!ACCEPT 1")
	c.does(zola, "WANTED", "The standbys have the first chance")
	c.does(eve, "DECLINE 1")
	c.cannot(zola, "JOIN 1", "first chance")
	c.does(grace, "ACCEPT 1", "you now play France")

	// A seat is open to all once every standby has declined it, or two days have passed.
	c.order(italy, "g", "RESIGN")
	c.does(eve, "DECLINE 2")
	c.does(zola, "WANTED", "!standbys")
	c.order(russia, "g", "RESIGN")
	c.wait(2*day + 2*time.Hour)
	c.does(zola, "JOIN 3", "you now play Russia")
	c.does(eve, "STANDBY OFF", "not on the list")
	if _, asked := c.order(turkey, "g", "RESIGN")[eve]; asked {
		t.Error("Eve is still asked")
	}
	c.sound()
}
