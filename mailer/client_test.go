package mailer

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

func TestClientReadsAndKeepsLetters(t *testing.T) {
	c, err := newProvider(t, StartTLS).account.Browse(t.Context())
	must(t, err)
	defer c.Close()
	for _, subject := range []string{"[g] One", "Two", "[G] Three"} {
		raw, err := message.Fresh("anne@club.test", "zola@club.test", subject, "Hello", time.Now())
		must(t, err)
		must(t, c.Keep(mailbox.Sent, raw))
	}
	for filter, want := range map[Filter][]uint32{
		{}: {3, 2, 1}, {After: 1}: {3, 2}, {After: 9}: nil, {Subject: "[g]"}: {3, 1}, {From: "zola"}: nil, {Unread: true}: nil,
	} {
		if got, err := c.Search(mailbox.Sent, filter); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v found %v, %v; want %v", filter, got, err, want)
		}
	}
	if got, err := c.List(mailbox.Sent, 1, 2, 9); err != nil || len(got) != 2 || got[0].Subject != "Two" || got[0].From != "anne@club.test" {
		t.Errorf("listed %+v, %v", got, err)
	}
	arrival, err := c.Fetch(mailbox.Sent, 2)
	if l := message.Read(arrival, message.DefaultLimits()); err != nil || l.Machine || !slices.Equal(l.Lines, []string{"Hello"}) {
		t.Errorf("fetched %+v, %v", l, err)
	}
	if _, err := c.Fetch(mailbox.Incoming, 2); !errors.Is(err, ErrGone) {
		t.Errorf("fetching from the wrong folder: %v", err)
	}
}
