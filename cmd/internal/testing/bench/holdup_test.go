//go:build linux

package bench

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/postoffice"
)

var showAnswers = flag.Bool("answers", false, "log the start of the first answer to each greedy letter")

// greedy is a row of BenchmarkGreedy.
type greedy struct {
	name string
	// outcome must be in the log's line for each letter, so that a row cannot pass by being refused early.
	outcome string
	// letters arrive together.
	letters func(*largeClub) [][]byte
}

// one is a row's letters, if it has only one.
func one(address, game string, body func() string) func(*largeClub) [][]byte {
	return func(l *largeClub) [][]byte { return [][]byte{l.letter(address, game, body())} }
}

// typed is a body of plain text.
func typed(text string) func() string { return func() string { return plainText + text } }

// BenchmarkGreedy measures how long each greedy letter holds up an ordinary player's, and the memory that it takes.
func BenchmarkGreedy(b *testing.B) {
	data := *largeClubFolder
	if data == "" {
		data = b.TempDir()
	}
	binary := build(b)
	large := openLargeClub(b, data)
	for _, row := range slices.Concat(
		awkwardLetters(),
		busyLetters(),
		questioningLetters(),
	) {
		b.Run(row.name, func(b *testing.B) { startTrial(b, binary, large).measure(row) })
	}
}

// trial is a fresh daemon on a copy of the large club. Its mail servers are in this process.
type trial struct {
	b      *testing.B
	large  *largeClub
	data   string
	daemon *daemon
	inbox  *mailer.Client
	sink   *sink
	timed  int
}

func startTrial(b *testing.B, binary string, large *largeClub) *trial {
	// A provider's disk is not the club's.
	mail, err := os.MkdirTemp("/dev/shm", "induna-mail") //nolint:usetesting // See above.
	must(b, err)
	b.Cleanup(func() { _ = os.RemoveAll(mail) })
	office, err := postoffice.Open(postoffice.Options{File: filepath.Join(mail, "mail.db"), Log: slog.New(slog.DiscardHandler)})
	must(b, err)
	b.Cleanup(func() { _ = office.Close() })

	t := &trial{b: b, large: large, data: large.copyTo(b, b.TempDir()), sink: startSink(b)}
	account := office.Account(clubAddress)
	account.SMTP.Addr = t.sink.address
	program.Configure(b, t.data, account, "[limits]\nkeyed_letters_per_hour = 1000000\n[backup]\nkeep = 0")
	t.inbox, err = account.Browse(b.Context())
	must(b, err)
	b.Cleanup(t.inbox.Close)
	t.daemon = serve(b, binary, t.data)
	t.daemon.await("watching the inbox", 1)
	return t
}

// logName is how the log names a letter.
func logName(raw []byte) string { return fmt.Sprintf("letter=%.6x", sha256.Sum256(raw)) }

// timeOrdinary puts one line of press in the inbox, and times it from there to its commit, and to the server's having
// its receipt.
func (t *trial) timeOrdinary() (committed, answered time.Duration) {
	t.timed++
	// Four digits would pass for a help desk's ticket number, and the letters for a mail loop.
	count := strconv.FormatInt(int64(t.timed), 36)
	raw := t.large.letter(ordinaryPlayer, ordinaryGame, fmt.Sprintf("%sPRESS british: This is letter %s.", plainText, count))
	must(t.b, t.inbox.Keep(mailbox.Incoming, raw))
	arrived := time.Now()
	select {
	case at := <-t.sink.ordinary:
		answered = at.Sub(arrived)
	case <-time.After(5 * time.Minute):
		t.b.Fatal("the ordinary player had no answer")
	}
	committed = t.daemon.await(logName(raw), 1).Sub(arrived)
	time.Sleep(10 * time.Millisecond)
	return committed, answered
}

// measure has the ordinary player write again and again, from just behind the greedy letters until all that they
// caused is done. The delay is that of the slowest of those letters, less the median of some that came alone.
func (t *trial) measure(row greedy) {
	letters := row.letters(t.large)
	var committedAlone, answeredAlone []time.Duration
	for range 9 {
		committed, answered := t.timeOrdinary()
		committedAlone = append(committedAlone, committed)
		answeredAlone = append(answeredAlone, answered)
	}
	for _, raw := range letters {
		must(t.b, t.inbox.Keep(mailbox.Incoming, raw))
	}
	began := time.Now()
	var names []string
	for _, raw := range letters {
		names = append(names, logName(raw))
	}
	var slowestCommit, slowestAnswer time.Duration
	// The logbook and the search for passwords follow the last answer.
	const settlingTime = time.Second
	var done time.Time
	for done.IsZero() || time.Since(done) < settlingTime {
		committed, answered := t.timeOrdinary()
		slowestCommit = max(slowestCommit, committed)
		slowestAnswer = max(slowestAnswer, answered)
		if done.IsZero() && t.finished(names) {
			done = time.Now()
		}
		if t.b.Failed() || time.Since(began) > 10*time.Minute {
			t.b.Fatal("gave up waiting for the greedy letter")
		}
	}
	answers, _ := t.sink.letters()
	if *showAnswers && len(answers) > 0 {
		t.b.Logf("%d bytes to %s: %.3000q", answers[0].size, answers[0].to, answers[0].start)
	}
	for _, name := range names {
		if line := t.daemon.Find(name); !strings.Contains(line, row.outcome) {
			t.b.Errorf("the outcome should be %q: %s", row.outcome, line)
		}
	}
	t.b.ReportMetric(0, "ns/op")
	t.b.ReportMetric(ms(slowestCommit-median(committedAlone)), "commit-delay-ms")
	t.b.ReportMetric(ms(slowestAnswer-median(answeredAlone)), "answer-delay-ms")
	t.b.ReportMetric(t.daemon.megabytes("VmHWM"), "peak-MB")
	t.b.ReportMetric(done.Sub(began).Seconds(), "own-s")
	t.b.ReportMetric(float64(len(answers)), "answers")
}

// finished reports whether some letters have been committed, and all that they called for has been sent.
func (t *trial) finished(names []string) bool {
	for _, name := range names {
		if !t.daemon.logged(name) {
			return false
		}
	}
	if _, last := t.sink.letters(); time.Since(last) < 100*time.Millisecond {
		return false
	}
	client, err := control.Dial(t.data)
	must(t.b, err)
	defer client.Close()
	queue, err := control.Outbox(client, control.None{})
	must(t.b, err)
	for _, letter := range queue.Letters {
		if letter.Game != ordinaryGame {
			return false
		}
	}
	return true
}
