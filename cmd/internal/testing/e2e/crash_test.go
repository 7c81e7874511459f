//go:build linux

package e2e

import (
	"crypto/tls"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/postoffice"
)

var (
	full    = flag.Bool("full", false, "play 20 games through 200 kills, 100 cuts and every failure of every step")
	postfix = flag.Bool("postfix", false, "use Postfix and Dovecot, and not the built-in post office")
	seed    = flag.Uint64("seed", 1, "what the failures and the players' habits are drawn from")
)

// crashTest is a club whose daemon, disk and connections are made to fail.
type crashTest struct {
	*host
	*club
	proxy  proxy
	rng    *rand.Rand
	faults int
}

func TestCrashes(t *testing.T) {
	games := 6
	kills := 12
	cuts := 3
	if *full {
		games = 20
		kills = 200
		cuts = 100
	}
	account := mailSystem(t)
	s := &crashTest{rng: rand.New(rand.NewPCG(*seed, 0))}
	direct := account(moderator)
	proxied := direct
	for _, server := range []*mailer.Server{&proxied.IMAP, &proxied.SMTP} {
		port := s.proxy.listenFor(t, *server, &tls.Config{ServerName: "127.0.0.1", RootCAs: direct.Roots})
		*server = mailer.Server{Addr: fmt.Sprint("127.0.0.1:", port), Security: mailer.Plaintext}
	}
	s.host = newHost(t, proxied, "")
	s.club = s.found(games, *seed, account)
	s.start()
	s.play(t)

	s.failEachStep()
	close(s.gate)
	s.failAtRandom(kills, cuts)
	s.start()
	total := s.finishAndCheck(s.club, direct, 0)
	t.Logf("%d games: %d failures at chosen steps, %d kills and %d cuts at random moments", games, s.faults, kills, cuts)
	t.Logf("%d letters in, and %d second copies; %d steps and %d dice as scripted; %d letters out, and %d sent again under their Message-ID",
		total.letters, total.duplicates, total.steps, total.dice, total.received, total.resent)
}

func mailSystem(t *testing.T) func(address string) mailer.Account {
	if *postfix {
		stack := mailstack.Start(t)
		return func(address string) mailer.Account { return stack.Account(address, mailer.ImplicitTLS) }
	}
	office, err := postoffice.Open(postoffice.Options{File: filepath.Join(t.TempDir(), "mail"), Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { must(t, office.Close()) })
	return office.Account
}

func (s *crashTest) kill() { s.signal(syscall.SIGKILL) }

// failEachStep lets letters through one at a time, and fails each at another step.
func (s *crashTest) failEachStep() {
	// The first commit to fail is the letter's own, and the second that of its answer's sending.
	for _, at := range []step{fetching, finalDot} {
		for _, recovery := range []func(){func() { s.limitDisk(unix.RLIM_INFINITY) }, s.kill} {
			before := s.diskFaults.Load()
			// The two header pages can be written, but none of the data.
			s.inject(&fault{step: at, also: func() { s.limitDisk(2 << 12) }}, func() {
				s.await("the full disk to be met", func() bool { return s.diskFaults.Load() > before })
				recovery()
			})
		}
	}
	for _, at := range steps {
		if s.proxy.noMove.Swap(at.noMove) != at.noMove {
			s.signal(syscall.SIGTERM)
			s.start()
		}
		faults := []fault{{effect: refuse}, {effect: loseCommand}, {effect: loseReply}, {effect: loseCommand, also: s.kill}, {effect: loseReply, also: s.kill}}
		if pick := s.rng.IntN(len(faults)); !*full {
			faults = faults[pick : pick+1]
		}
		for _, t := range faults {
			t.step = at
			s.inject(&t, func() {})
		}
	}
}

// inject arms a fault, sends letters until it fires, and waits for them to be answered.
func (s *crashTest) inject(t *fault, recovery func()) {
	t.fired = make(chan struct{})
	s.proxy.fault.Store(t)
	s.await(t.name+" to be reached", func() bool {
		if s.unanswered.Load() == 0 {
			select {
			case s.gate <- struct{}{}:
			default:
			}
		}
		select {
		case <-t.fired:
			return true
		case <-time.After(100 * time.Millisecond):
			return false
		}
	})
	s.faults++
	recovery()
	s.start()
	s.await("an answer after a failure of "+t.name, func() bool {
		return within(1500*time.Millisecond, func() bool { return s.unanswered.Load() == 0 }) || s.run("outbox", "retry") == ""
	})
}

// failAtRandom spreads its failures over the work that is left, so that all fall while games are in play.
func (s *crashTest) failAtRandom(kills, cuts int) {
	work := 0
	for _, g := range s.games {
		work += (len(g.script) - 1) * (len(g.boxes) + len(g.boxes)/2)
	}
	for kills+cuts > 0 {
		s.proxy.noMove.Store(s.rng.IntN(3) == 0)
		s.start()
		done := s.work.Load()
		share := float64(int64(work)-done) / float64(kills+cuts+1)
		due := done + int64(2*share*s.rng.Float64())
		s.await("some work", func() bool { return s.work.Load() >= due || s.playing.Load() == 0 })
		// A little more, to land between two lines of the log. A fast machine would soon run out of work.
		time.Sleep(time.Duration(s.rng.Float64() * min(40, max(1, 10*share)) * float64(time.Millisecond)))
		switch {
		case s.playing.Load() == 0:
			s.t.Fatalf("the games ended with %d kills and %d cuts to go", kills, cuts)
		case s.rng.IntN(kills+cuts) < kills:
			s.kill()
			kills--
		case s.proxy.cut():
			cuts--
		}
	}
}
