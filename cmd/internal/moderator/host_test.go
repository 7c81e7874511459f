package moderator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

func TestALookAtSecretsIsJournalledAndThePlayersAreTold(t *testing.T) {
	seat := store.SeatRef{Game: "g", Role: "england"}
	for command, look := range map[string]func(*clubhouse) error{
		"game show --as england":     func(c *clubhouse) error { _, err := c.Show(seat); return err },
		"export --as england":        func(c *clubhouse) error { _, err := c.Export(seat); return err },
		"export --mbox --as england": func(c *clubhouse) error { _, err := c.Mailbox(seat); return err },
	} {
		c := congress(t, admin.NewGame{})
		c.order(england, "g", "F Lon - Nth")
		c.summary("g")
		c.export(engine.Public)
		c.must(look(c))
		c.must(look(c))
		if journal := c.journal(); len(journal) != 4 || journal[2].Kind != engine.ActLook || len(c.collect()) != 0 {
			t.Fatalf("after %s, the journal has %d entries", command, len(journal))
		}
		c.alone(england, "STATUS", "host has looked at the secrets of England in g 2 times")
		sent := c.pass()
		c.says(sent[england], "Fall 1901", "!host has looked")
		if !strings.Contains(string(c.export(engine.Public)), command) || !strings.Contains(c.site()["/games/g/index.html"], command) {
			t.Errorf("%s is not in the record, or not on the site", command)
		}
		c.does(master, "END g")
		entries := len(c.journal())
		c.must(look(c))
		if len(c.journal()) != entries {
			t.Error("a finished game has no secrets to look at")
		}
		c.sound()
	}
}

func TestTakingAGamesSecretsAwayAndCallingTheMoveOffIsALook(t *testing.T) {
	c := zuluWar(t)
	_, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	if _, err := c.Show(store.SeatRef{Game: "g", Role: "zulu"}); err == nil || !strings.Contains(err.Error(), "must be recorded") {
		t.Errorf("a look that cannot be recorded gave %v", err)
	}
	_, err = c.Resume("g")
	c.must(err)
	c.says(c.collect()[anne], "host has looked at everyone's secrets", "resumed by the club's host")
	c.sound()
}

func TestWhatIsDoneAtTheCommandLineIsTheHosts(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	c.does(master, "APPOINT Bob")
	game := c.match(anne, carol, "")
	command := func(typed string) post {
		_, err := c.Command(admin.MasterCommand{As: "Bob", Lines: []string{typed}})
		c.must(err)
		return c.collect()
	}
	c.says(command("PAUSE " + game)[anne], "paused by the club's host (for Bob)")
	c.says(command("RESUME " + game)[anne], "resumed by the club's host (for Bob)")
	c.says(command("READDRESS Carol host@club.test")[anne], "READDRESS has been used on the player of the British", "by the club's host (for Bob)")
	sent := command("ADJUDICATE " + game + " zulu")
	c.says(sent[carol], "a ruling of the club's host (for Bob)", "The club's host ruled the game a win for Zulu", "!A master")
	c.says(sent[bob], "host has given these commands for you", "ADJUDICATE "+game+" zulu")
	file, err := c.Export(store.SeatRef{Game: game})
	c.must(err)
	var recorded []string
	for _, e := range c.verify(file).Entries {
		if e.Kind == engine.ActHost {
			recorded = append(recorded, e.Orders[0]+" for "+e.For)
		}
	}
	if want := []string{"PAUSE for Bob", "RESUME for Bob", "READDRESS for Bob", "ADJUDICATE for Bob"}; !slices.Equal(recorded, want) {
		t.Errorf("the record has %q", recorded)
	}
	if page := c.site()["/games/"+game+"/index.html"]; !strings.Contains(page, "host gave the command ADJUDICATE for Bob") {
		t.Error("the site does not show it")
	}
	c.sound()
}
