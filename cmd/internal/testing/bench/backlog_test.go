//go:build linux

package bench

import (
	"bytes"
	"crypto/tls"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var backlogGames = flag.Int("games", 1000, "the games in the backlog, which has two letters for each")

type letter struct {
	to  string
	raw []byte
}

// backlog is a club, the letters that wait for it, and the replies that they will get.
type backlog struct {
	data string
	// rounds has each game's first letter, and then its second.
	rounds  [2][]letter
	replies []letter
}

// newBacklog brings games to assorted ages. Their next two turns are played on a copy, to learn the keys and the replies.
func newBacklog(b *testing.B) backlog {
	const (
		pairs = 100
		ages  = 12
	)
	c := openClub(b, b.TempDir())
	// Nobody's rate is to be spent already.
	c.Now = func() time.Time { return time.Now().Add(-2 * time.Hour) }
	for n := range *backlogGames * 3 / 2 {
		name := fmt.Sprint("g", n)
		c.begin(name, n%pairs)
		for range n % ages {
			if raw := c.turn(name); raw != nil {
				c.play(raw, 2)
			}
		}
	}
	log := backlog{data: b.TempDir()}
	copyFile(b, database(c.data), database(log.data))
	var replies [2][]letter
	for n := 0; len(log.rounds[0]) < *backlogGames; n++ {
		var turns [][]byte
		var sent []store.QueuedMessage
		for range log.rounds {
			if raw := c.turn(fmt.Sprint("g", n)); raw != nil {
				_, answers := c.play(raw, 2)
				turns = append(turns, raw)
				sent = append(sent, answers...)
			}
		}
		if len(turns) < 2 {
			continue // The game ended too soon.
		}
		for i, queued := range sent {
			reply, err := c.RenderRich(queued).Compose(message.From{Name: c.Club, Address: clubAddress})
			must(b, err)
			replies[i/2] = append(replies[i/2], letter{queued.Letter.To, reply})
		}
		for i, raw := range turns {
			log.rounds[i] = append(log.rounds[i], letter{clubAddress, raw})
		}
	}
	log.replies = slices.Concat(replies[:]...)
	return log
}

func copyFile(b testing.TB, from, to string) {
	data, err := os.ReadFile(from)
	must(b, err)
	must(b, os.WriteFile(to, data, 0o600))
}

// mailSystem is Postfix and Dovecot.
type mailSystem struct {
	mailstack.Stack
	b       *testing.B
	account mailer.Account
}

func startMail(b *testing.B) mailSystem {
	stack := mailstack.Start(b)
	return mailSystem{stack, b, stack.Account(clubAddress, mailer.ImplicitTLS)}
}

func (m mailSystem) tls() *tls.Config { return &tls.Config{RootCAs: m.account.Roots} }

// submit sends letters as fast as some connections can.
func (m mailSystem) submit(letters []letter, connections int) {
	queue := make(chan letter, len(letters))
	for _, l := range letters {
		queue <- l
	}
	close(queue)
	var senders sync.WaitGroup
	for range connections {
		senders.Go(func() {
			client, err := smtp.DialTLS(m.account.SMTP.Addr, m.tls())
			if err == nil {
				defer client.Close()
				err = client.Auth(sasl.NewPlainClient("", m.account.Username, m.account.Password))
			}
			for l := range queue {
				if err == nil {
					err = client.SendMail(clubAddress, []string{l.to}, bytes.NewReader(l.raw))
				}
			}
			if err != nil {
				m.b.Error(err)
			}
		})
	}
	senders.Wait()
}

// delivered waits until Postfix has handed all its mail to Dovecot.
func (m mailSystem) delivered() time.Time {
	until(m.b, "an empty queue", func() bool {
		for _, queue := range []string{"incoming", "active", "deferred", "incoming"} {
			if waiting, _ := os.ReadDir(filepath.Join(m.Dir, "queue", queue)); len(waiting) > 0 {
				return false
			}
		}
		return true
	})
	return time.Now()
}

// takePlayersMail deletes what the players have been sent, and measures it.
func (m mailSystem) takePlayersMail() (letters int, size int64) {
	files, _ := fs.Glob(os.DirFS(m.Dir), "mail/player*/Maildir/new/*")
	for _, file := range files {
		info, err := os.Stat(filepath.Join(m.Dir, file))
		must(m.b, err)
		must(m.b, os.Remove(filepath.Join(m.Dir, file)))
		size += info.Size()
	}
	return len(files), size
}

func (m mailSystem) login() *imapclient.Client {
	client, err := imapclient.DialTLS(m.account.IMAP.Addr, &imapclient.Options{TLSConfig: m.tls()})
	must(m.b, err)
	must(m.b, client.Login(m.account.Username, m.account.Password).Wait())
	return client
}

// inbox opens it, and counts its letters.
func (m mailSystem) inbox(client *imapclient.Client) int {
	folder, err := client.Select("INBOX", nil).Wait()
	must(m.b, err)
	return int(folder.NumMessages)
}

// bareLoop fetches the whole inbox with one command and moves it with another, while
// replies that are already written go out over some connections.
func (m mailSystem) bareLoop(replies []letter, connections int) time.Time {
	var sending sync.WaitGroup
	sending.Go(func() { m.submit(replies, connections) })
	client := m.login()
	defer client.Close()
	_ = client.Create("Done", nil).Wait() // An earlier loop may have made it.
	all := imap.SeqSet{{Start: 1, Stop: uint32(m.inbox(client))}}
	_, err := client.Fetch(all, &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{{Peek: true}}}).Collect()
	must(m.b, err)
	_, err = client.Move(all, "Done").Wait()
	must(m.b, err)
	sending.Wait()
	return time.Now()
}

// drainTimes is how long a backlog took until Postfix had accepted the last reply, and until Dovecot had it.
type drainTimes struct {
	accepted, delivered time.Duration
	bytes               int64
}

// clear fills the inbox and times some work, which returns when its last reply was accepted.
func (m mailSystem) clear(log backlog, work func() time.Time) (c drainTimes) {
	client := m.login()
	defer client.Close()
	for _, round := range log.rounds {
		m.submit(round, 4)
		m.delivered()
		m.inbox(client) // Dovecot may not number a letter until then.
	}
	began := time.Now()
	c.accepted = work().Sub(began)
	until(m.b, "an empty inbox", func() bool { return m.inbox(client) == 0 })
	c.delivered = m.delivered().Sub(began)
	letters, size := m.takePlayersMail()
	c.bytes = size
	if letters != len(log.replies) {
		m.b.Fatalf("the players had %d letters of %d", letters, len(log.replies))
	}
	return c
}

// BenchmarkBacklog has the real program clear a full inbox, between bare loops on different numbers of connections.
func BenchmarkBacklog(b *testing.B) {
	m := startMail(b)
	binary := build(b)
	log := newBacklog(b)
	program.Configure(b, log.data, m.account, fmt.Sprintf("ca_file = %q", m.Env["MAIL_CA"]))
	// The first run adopts the mailbox and makes the day's backup, and the first letter makes a player's mailbox.
	first := serve(b, binary, log.data)
	first.await("made a backup", 1)
	first.stop()
	m.submit(log.replies[:min(1000, len(log.replies))], 4)
	m.delivered()
	m.takePlayersMail()

	floor := drainTimes{accepted: time.Hour, delivered: time.Hour}
	bare := func(connections int) {
		c := m.clear(log, func() time.Time { return m.bareLoop(log.replies, connections) })
		b.Logf("a bare loop on %2d connections: accepted in %.1f s, delivered in %.1f s", connections, c.accepted.Seconds(), c.delivered.Seconds())
		floor = drainTimes{min(floor.accepted, c.accepted), min(floor.delivered, c.delivered), c.bytes}
	}
	bare(1)
	bare(4)
	var d *daemon
	ours := m.clear(log, func() time.Time {
		d = serve(b, binary, log.data)
		d.await("outcome=played", 2**backlogGames)
		return d.await("msg=sent", len(log.replies))
	})
	b.Logf("Induna: accepted in %.1f s, delivered in %.1f s, with %.1f s of processor time", ours.accepted.Seconds(), ours.delivered.Seconds(), d.processor().Seconds())
	d.stop()
	bare(2)
	bare(8)
	compare(b, "floor", floor.delivered, "induna", ours.delivered)
	b.ReportMetric(float64(floor.accepted)/float64(ours.accepted), "floor/induna-accepted")
	b.ReportMetric(float64(floor.bytes)/float64(ours.bytes), "floor/induna-bytes")
	b.ReportMetric(float64(ours.bytes)/1000/float64(len(log.replies)), "KB/reply")
}
