package providertest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/fakeclock"
	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/mailer/message"
)

// program is `induna serve` on a fake clock. A restart kills it.
type program struct {
	*world
	path, data string
	fake       *fakeclock.Clock
	mailbox    *imapclient.Client
	process    *exec.Cmd
	client     *control.Client
}

func newWorldOfProgram(t *testing.T) *world {
	w := emptyWorld(t, true)
	d := &program{world: w, data: t.TempDir()}
	d.path, d.fake = fakeclock.Build(t)
	settings := fmt.Sprintf("[club]\nmaster = %q\n[mail]\naddress = %q\npassword_file = 'password'\npoll = '4h'\nper_minute = 0\nper_day = 0\n", host, providertest.Address)
	for table, addr := range map[string]string{"imap": w.Account.IMAP.Addr, "smtp": w.Account.SMTP.Addr} {
		name, port, _ := strings.Cut(addr, ":")
		settings += fmt.Sprintf("[mail.%s]\nhost = %q\nport = %s\nsecurity = 'none'\n", table, name, port)
	}
	w.must(os.WriteFile(filepath.Join(d.data, "induna.toml"), []byte(settings), 0o600))
	w.must(os.WriteFile(filepath.Join(d.data, "password"), []byte(w.Account.Password), 0o600))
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

func (d *program) kill() {
	if d.process == nil {
		return
	}
	d.must(d.process.Process.Kill())
	_ = d.process.Wait() // It reports the kill.
	if d.client != nil {
		_ = d.client.Close()
	}
}

func (d *program) restart() {
	d.kill()
	d.HangUp()
	d.must(d.fake.Set(d.now()))
	log, err := os.Create(filepath.Join(d.data, "log"))
	d.must(err)
	defer log.Close()
	d.process = exec.Command(d.path, "serve", "--data", d.data)
	d.process.Env = append(os.Environ(), d.fake.Env())
	d.process.Stderr = log
	d.must(d.process.Start())
	d.await("the socket", func() bool {
		d.client, err = control.Dial(d.data)
		return err == nil
	})
}

func (d *program) desk() control.Endpoint { return d.client }

func (d *program) serve() {
	d.must(d.fake.Set(d.now()))
	d.await("a look at the inbox", func() bool { return !d.status().Reading.LastSuccess.Before(d.now().Add(-time.Second)) })
	var before providertest.Counts
	d.await("a rest", func() bool {
		arrivals := d.Arrivals()
		for _, a := range arrivals {
			d.deposit(a)
		}
		counts := d.Counts()
		quiet := counts == before
		before = counts
		return len(arrivals) == 0 && quiet && d.drained() && !d.sending()
	})
}

func (d *program) deposit(a message.Arrival) {
	command := d.mailbox.Append("INBOX", int64(len(a.Raw)), &imap.AppendOptions{Time: a.Received})
	_, err := command.Write(a.Raw)
	d.must(err)
	d.must(command.Close())
	_, err = command.Wait()
	d.must(err)
}

func (d *program) drained() bool {
	status, err := d.mailbox.Status("INBOX", &imap.StatusOptions{NumMessages: true}).Wait()
	d.must(err)
	return *status.NumMessages == 0
}

func (d *program) sending() bool {
	listing := d.outbox()
	if s := listing.Stopped; s != nil && !s.Partial {
		return false
	}
	return slices.ContainsFunc(listing.Letters, func(l outbox.Letter) bool { return l.State == outbox.Due })
}

// await has patience only to keep a failing test from hanging.
func (d *program) await(what string, done func() bool) {
	for looks := 1; !done(); looks++ {
		time.Sleep(50 * time.Millisecond)
		if looks%20 == 0 {
			d.must(d.fake.Nudge())
		}
		if looks > 2000 {
			log, _ := os.ReadFile(filepath.Join(d.data, "log"))
			d.t.Fatalf("gave up waiting for %s at %v; the log ends:\n%s", what, d.now(), log[max(0, len(log)-3000):])
		}
	}
}
