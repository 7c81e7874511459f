package providertest_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/fakeclock"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/mailer/message"
)

// realProgram is `induna serve` on a fake clock. A restart kills it.
type realProgram struct {
	*world
	path, data string
	fake       *fakeclock.Clock
	mailbox    *imapclient.Client
	process    *program.Daemon
	client     *control.Client
}

func newWorldOfProgram(t *testing.T) *world {
	w := emptyWorld(t, true)
	d := &realProgram{world: w, data: t.TempDir()}
	d.path, d.fake = fakeclock.Build(t)
	program.WriteSettings(t, d.data, w.Account, fmt.Sprintf("master = %q", host), "poll = '4h'\nper_minute = 0\nper_day = 0")
	var err error
	d.mailbox, err = imapclient.DialInsecure(w.Account.IMAP.Addr, nil)
	w.must(err)
	w.must(d.mailbox.Login(providertest.Address, w.Account.Password).Wait())
	t.Cleanup(func() {
		d.kill()
		_ = d.mailbox.Close()
	})
	w.daemon = d
	d.restart()
	return w
}

func (d *realProgram) kill() {
	if d.process == nil {
		return
	}
	d.process.Kill()
	if d.client != nil {
		_ = d.client.Close()
	}
}

func (d *realProgram) restart() {
	d.kill()
	d.HangUp()
	d.must(d.fake.Set(d.now()))
	d.process = program.Serve(d.t, program.Options{Path: d.path, Data: d.data, Env: []string{d.fake.Env()}})
	d.await("the socket", func() bool {
		var err error
		d.client, err = control.Dial(d.data)
		return err == nil
	})
}

func (d *realProgram) endpoint() control.Endpoint { return d.client }

func (d *realProgram) serve() {
	d.must(d.fake.Set(d.now()))
	d.await("a look at the inbox", func() bool { return !d.status().Reading.LastSuccess.Before(d.now().Add(-time.Second)) })
	var before providertest.Counts
	d.await("a rest", func() bool {
		arrivals := d.Arrivals()
		for _, a := range arrivals {
			d.appendToInbox(a)
		}
		counts := d.Counts()
		quiet := counts == before
		before = counts
		return len(arrivals) == 0 && quiet && d.drained() && !d.sending()
	})
}

func (d *realProgram) appendToInbox(a message.Arrival) {
	command := d.mailbox.Append("INBOX", int64(len(a.Raw)), &imap.AppendOptions{Time: a.Received})
	_, err := command.Write(a.Raw)
	d.must(err)
	d.must(command.Close())
	_, err = command.Wait()
	d.must(err)
}

func (d *realProgram) drained() bool {
	status, err := d.mailbox.Status("INBOX", &imap.StatusOptions{NumMessages: true}).Wait()
	d.must(err)
	return *status.NumMessages == 0
}

func (d *realProgram) sending() bool {
	listing := d.outbox()
	if s := listing.Stopped; s != nil && !s.Partial {
		return false
	}
	return slices.ContainsFunc(listing.Letters, func(l outbox.Letter) bool { return l.State == outbox.Due })
}

// await has a time limit only to keep a failing test from hanging.
func (d *realProgram) await(what string, done func() bool) {
	for looks := 1; !done(); looks++ {
		time.Sleep(50 * time.Millisecond)
		if looks%20 == 0 {
			d.must(d.fake.Nudge())
		}
		if looks > 2000 {
			d.t.Fatalf("gave up waiting for %s at %v; the log ends:\n%s", what, d.now(), d.process.Tail())
		}
	}
}
