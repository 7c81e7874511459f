package moderator_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// longTable is a club whose game "g" has had some rolls, with press between them. It returns the state before each roll.
func longTable(t *testing.T, rolls int) (c *clubhouse, before [][]byte) {
	c = newClub(t, 1)
	c.Master = master
	c.start("g", "table", "north="+zola, "south="+anne)
	for n := range rolls {
		before = append(before, c.game().State)
		c.reply(zola, strings.Repeat("PRESS south: Watch this.\n", 12)+fmt.Sprint("ROLL 2d6 attack ", n))
	}
	return c, before
}

func (c *clubhouse) forgetCheckpoints() {
	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Checkpoints().DeleteAll("g") }))
}

func TestTakeBacksFromCheckpointsAreThoseOfAWholeReplay(t *testing.T) {
	for _, imported := range []bool{false, true} {
		c, before := longTable(t, 8)
		takeBack := func(to int) {
			t.Helper()
			if imported {
				c.forgetCheckpoints()
			}
			_, err := c.Command(admin.MasterCommand{Lines: []string{"TAKEBACK g"}})
			c.must(err)
			c.collect()
			if !bytes.Equal(c.game().State, before[to]) {
				t.Fatalf("the state is %s, and not %s", c.game().State, before[to])
			}
		}
		takeBack(7)
		c.reply(zola, "ROLL d6 again")
		for to := 7; to >= 0; to-- {
			takeBack(to)
		}
		c.must(c.CheckGame("g"))
	}
}

func TestALongReplayIsLeftToALaneAndNeededOnlyOnce(t *testing.T) {
	c, before := longTable(t, 6)
	c.admit()
	takeBack := func() message.Arrival { return c.arrival(c.answer(c.about[master+" "], master, "TAKEBACK g")) }
	offered := func(a message.Arrival, to int) {
		t.Helper()
		folder, err := c.Offer(a)
		c.must(err)
		c.collect()
		if folder != mailbox.Handled || !bytes.Equal(c.game().State, before[to]) {
			t.Fatalf("filed in %q, with the state %s:\n%s", folder, c.game().State, &c.log)
		}
	}
	offered(takeBack(), 5)

	c.forgetCheckpoints()
	a := takeBack()
	unchanged := c.fingerprint()
	_, err := c.Offer(a)
	slow, is := errors.AsType[*mailer.SlowError](err)
	if !is || c.fingerprint() != unchanged || len(c.collect()) > 0 {
		t.Fatalf("with no checkpoint, the letter gave %v", err)
	}
	a.Prepared = slow.Prepare(a)
	offered(a, 4)
	offered(takeBack(), 3)
}

func TestAFinishedGameKeepsNoCheckpoints(t *testing.T) {
	c, _ := longTable(t, 3)
	kept := func() error {
		return c.Store.View(func(tx *store.Tx) error {
			_, err := tx.Checkpoints().LastWithin("g", 0, c.game().Ledger.Entries)
			return err
		})
	}
	c.must(kept())
	c.reply(anne, "RESIGN")
	c.reply(anne, "CONFIRM")
	if err := kept(); !c.game().Status.Over() || !errors.Is(err, store.ErrNotFound) {
		t.Errorf("got %v, with the status %+v", err, c.game().Status)
	}
}
