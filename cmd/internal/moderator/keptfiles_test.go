package moderator_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
)

// filter is a mail server that rejects so many letters to Bob.
type filter struct {
	*thriftyClub
	rejections int
}

func (f *filter) Send(letter message.Outgoing) error {
	if letter.To == bob && f.rejections > 0 {
		f.rejections--
		return &mailer.Refusal{Fault: message.Rejected, Cause: errors.New("554 looks like spam")}
	}
	return f.thriftyClub.Send(letter)
}

func TestARejectedLetterKeepsItsFileOrSaysThatItHasNot(t *testing.T) {
	for rejections, files := range []int{1, 1, 0} {
		c := onBudget(atTable(t, "").clubhouse, outbox.Budget{})
		c.plain = false
		server := &filter{c, rejections}
		c.outbox.Connect = func(context.Context) (outbox.Sender, error) { return server, nil }
		_, err := c.Receive(c.arrival(c.enclosing(c.about[anne+" g"], "SEND", attachment("turn1.vlog", everyByte()))))
		c.must(err)
		c.elapse(time.Hour)
		letter := c.had.last(bob)
		c.says(letter, "turn1.vlog")
		if len(letter.Enclosures) != files || strings.Contains(letter.Text, "left off") != (files == 0) || (letter.HTML == "") != (rejections > 0) {
			t.Errorf("after %d rejections, the letter has %d files and says:\n%s", rejections, len(letter.Enclosures), letter.Text)
		}
	}
}

func TestEveryFileOfATurnComesOnSomePageOfItsHistory(t *testing.T) {
	c := atTable(t, "")
	c.Limits.LetterBytes = 250_000
	var want []string
	for i := range 3 {
		want = append(want, fmt.Sprintf("part%d.bin", i))
		c.deliver(c.enclosing(c.about[anne+" g"], "SEND", attachment(want[i], fmt.Sprint(i, everyByte()))))
	}
	var got []string
	allPages(func(typed string) message.Outgoing {
		letter := c.order(bob, "g", typed)[bob]
		for _, file := range c.RenderRich(c.queued[bob]).Enclosures {
			if strings.HasPrefix(file.Name, "part") {
				got = append(got, file.Name)
			}
		}
		return letter
	}, "HISTORY 1")
	if !slices.Equal(got, want) {
		t.Errorf("the pages brought %v", got)
	}
}
