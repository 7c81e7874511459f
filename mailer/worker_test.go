package mailer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// workerTest is an inbox whose workers finish no letter until they are let go.
type workerTest struct {
	*provider
	t     *testing.T
	inbox *Inbox
	began time.Time
	letGo chan struct{}
	// handled has each letter's subject, which is its game and then its name.
	handled []string
	// inHand counts the letters that have been prepared and not released.
	inHand, mostInHand atomic.Int32
}

func newWorkerTest(t *testing.T) *workerTest {
	l := &workerTest{provider: newProvider(t, Plaintext, imap.CapMove, imap.CapIdle), t: t, letGo: make(chan struct{})}
	l.began = time.Now().Add(-time.Hour).Truncate(time.Second)
	l.inbox = &Inbox{
		Account: l.account, Poll: time.Hour, Limits: message.DefaultLimits(), Log: slog.New(slog.DiscardHandler), Prepare: l.prepare,
		ConversationOf: func(header message.Letter) Conversation {
			return Conversation{Sender: header.From, Game: strings.Fields(header.Subject)[0]}
		},
		Handle: func(a message.Arrival) (mailbox.Folder, error) {
			subject := message.Read(a, message.DefaultLimits()).Subject
			if strings.Contains(subject, "slow") && a.Prepared == nil {
				return mailbox.Stay, &SlowError{Prepare: l.prepare}
			}
			l.handled = append(l.handled, subject)
			return mailbox.Handled, nil
		},
	}
	return l
}

func (l *workerTest) prepare(message.Arrival) message.Prepared {
	l.mostInHand.Store(max(l.mostInHand.Load(), l.inHand.Add(1)))
	<-l.letGo
	return l
}

func (l *workerTest) Release() { l.inHand.Add(-1) }

func (l *workerTest) arrives(second int, from, subject string, size int) {
	raw := fmt.Sprintf("From: %s@club.test\r\nSubject: %s\r\n\r\n%s", from, subject, strings.Repeat("> old words\r\n", size/13))
	l.file(l.t, "INBOX", raw, l.began.Add(time.Duration(second)*time.Second))
}

// run lets the workers go once the first letters have been handed over, and ends with the rest.
func (l *workerTest) run(first, rest []string) {
	ctx, cancel := context.WithTimeout(l.t.Context(), time.Minute)
	defer cancel()
	going := false
	l.inbox.Drained = func(read time.Time) {
		if len(l.handled) == len(first)+len(rest) {
			if read.Before(l.began.Add(time.Minute)) {
				l.t.Errorf("with nothing left, the inbox was read only to %v", read)
			}
			cancel()
		}
		if going {
			return
		}
		if !slices.Equal(l.handled, first) || !read.Before(l.began) {
			l.t.Errorf("while the worker was busy, %q were handed over and not %q, and the inbox was read to %v", l.handled, first, read.Sub(l.began))
		}
		going = true
		close(l.letGo)
	}
	err := l.inbox.Watch(ctx)
	if want := slices.Concat(first, rest); !slices.Equal(l.handled, want) || !errors.Is(ctx.Err(), context.Canceled) {
		l.t.Fatalf("got %q and not %q, and then: %v", l.handled, want, err)
	}
	if left := l.inHand.Load(); left != 0 {
		l.t.Errorf("%d letters were never released", left)
	}
}

const largeLetter = 2 * largestInBatch

func TestOtherSendersPassASlowLetterAndARestoreKeepsThatOrder(t *testing.T) {
	for subject, size := range map[string]int{"war large": largeLetter, "war slow": 0, "war large and slow": largeLetter} {
		l := newWorkerTest(t)
		l.arrives(0, "anne", subject, size)
		l.arrives(1, "anne", "club second", 0)
		l.arrives(2, "bob", "war close behind", 0)
		l.arrives(600, "carol", "war long after", 0)
		l.arrives(601, "dave", "peace long after", 0)
		l.run([]string{"war close behind", "peace long after"}, []string{subject, "club second", "war long after"})

		c, err := l.account.Browse(t.Context())
		must(t, err)
		defer c.Close()
		var war []string
		must(t, c.Reread(RereadOptions{Folder: mailbox.Handled, Limits: message.DefaultLimits()}, func(a message.Arrival) error {
			if subject := message.Read(a, message.DefaultLimits()).Subject; strings.HasPrefix(subject, "war") {
				war = append(war, subject)
			}
			return nil
		}))
		if want := []string{"war close behind", subject, "war long after"}; !slices.Equal(war, want) {
			t.Errorf("a restore reads %q, and not %q", war, want)
		}
	}
}

func TestLargeLettersThatComeTogetherAreInMemoryOneAtATime(t *testing.T) {
	l := newWorkerTest(t)
	var large []string
	for n := range 5 {
		large = append(large, fmt.Sprint("war large ", n))
		l.arrives(n, fmt.Sprint("player", n), large[n], largeLetter)
	}
	l.arrives(5, "anne", "war small", 0)
	l.run([]string{"war small"}, large)
	if most := l.mostInHand.Load(); most != 1 {
		t.Errorf("%d were in hand at once", most)
	}
}

func TestALargeLetterIsReadWhereTheServerAllowsOneConnection(t *testing.T) {
	l := newWorkerTest(t)
	l.inbox.Connected = func() { l.inbox.Account.Password = "refused from now on" }
	l.arrives(0, "anne", "war large", largeLetter)
	l.arrives(1, "bob", "war small", 0)
	l.run([]string{"war small"}, []string{"war large"})
}

func TestALargeLetterThatIsRefusedOnceIsFetchedAgain(t *testing.T) {
	l := newWorkerTest(t)
	refusals := 1
	l.onCommand = func(command string) error {
		if command != "FETCH 1 " || refusals == 0 {
			return nil
		}
		refusals--
		return errNo
	}
	l.arrives(0, "anne", "war large", largeLetter)
	l.run(nil, []string{"war large"})
	if refusals != 0 {
		t.Error("the server never refused")
	}
}
