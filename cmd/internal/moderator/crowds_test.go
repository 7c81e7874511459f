package moderator_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
)

func seatAddress(n int) string { return fmt.Sprintf("seat%d@club.test", n) }

func crowdedTable(t *testing.T, seats int) *clubhouse {
	c := newClub(t, 1)
	var players []string
	for n := range seats {
		players = append(players, fmt.Sprintf("seat%d=%s", n, seatAddress(n)))
	}
	c.start("g", "table", players...)
	return c
}

func TestACrowdsLettersAreWordedAfterTheTransactionAndReadTheSame(t *testing.T) {
	const seats = 12
	c := crowdedTable(t, seats)
	press := strings.Repeat("We should all of us go south by Siwa tonight.\n", 500)
	_, err := c.Receive(c.arrival(c.answer(c.newest[seatAddress(0)], seatAddress(0), "ROLL 2d6\nPRESS all:\n"+press+"END PRESS")))
	c.must(err)
	pending, err := c.Unwritten()
	c.must(err)
	if len(pending) < seats/2 {
		t.Errorf("only %d letters were left for later", len(pending))
	}
	sent := c.collect()
	first, last := sent[seatAddress(1)], sent[seatAddress(seats-1)]
	if len(sent) != seats || first.Subject != last.Subject || strings.Count(last.Text, "Siwa") != 500 {
		t.Errorf("of %d letters, the last is %q:\n%.1000s", len(sent), last.Subject, last.Text)
	}
	if want := strings.ReplaceAll(first.Text, "Seat1.", "Seat11."); last.Text != want {
		t.Errorf("the last reads\n%.600s\nand the first\n%.600s", last.Text, want)
	}
	c.says(c.reply(seatAddress(seats-1), "ROLL d6")[seatAddress(0)], "by Seat11")
}

func TestALettersPressIsBoundedByItsDeliveries(t *testing.T) {
	c := crowdedTable(t, 50)
	pieces := func(count int) (text string) {
		for n := range count {
			text += fmt.Sprintf("PRESS all: Note %d.\n", n+1)
		}
		return text
	}
	c.inertReply(seatAddress(0), pieces(123), "PRESS all: Note 123.", "6000 deliveries", "Join the pieces")
	c.says(c.reply(seatAddress(0), pieces(122))[seatAddress(49)], "Note 1.", "Note 122.")
}

func TestAWordyLetterIsReadInALaneAndAgainIfItsGameHasMoved(t *testing.T) {
	for _, moved := range []bool{false, true} {
		c := crowdedTable(t, 2)
		c.reply(seatAddress(0), "DECK spies: Mata, Kim")
		a := c.arrival(c.answer(c.newest[seatAddress(0)], seatAddress(0), "DRAW 2 spies\n"+strings.Repeat("# thinking\n", 300)))
		_, err := c.Offer(a)
		slow, is := errors.AsType[*mailer.SlowError](err)
		if !is || len(c.collect()) > 0 {
			t.Fatalf("got %v", err)
		}
		a.Prepared = slow.Prepare(a)
		want := []string{"Mata", "!would be accepted"}
		if moved {
			c.reply(seatAddress(1), "DRAW 2 spies")
			want = []string{"Not done", "!Mata"}
		} else {
			c.reply(seatAddress(1), "PRESS all: Hurry up.")
			// If the letter were read again, this would make it a trial.
			moderator.IncomingOf(a.Prepared).Letter.Subject += " CHECK"
		}
		_, err = c.Offer(a)
		c.must(err)
		c.says(c.collect()[seatAddress(0)], want...)
	}
}
