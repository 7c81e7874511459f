package providertest_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/mailer/message"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the provider's failures")
	stormDays = flag.Int("days", 12, "for how long they are thrown")
	binary    = flag.Bool("binary", false, "throw them at the real program, through IMAP and SMTP")
)

const stormTick = 2 * time.Hour

// player knows only what letters tell them. They take most of their time, so a clock that ran without them would show.
type player struct {
	address, opponent string
	// newest is the letter to answer, at a time that is zero if they have nothing to do.
	newest providertest.Letter
	at     time.Time
	// called has the keys of the turns that they have been told of.
	called map[message.Key]bool
	// careless is true if their next letter is to have a mistake, and waiting while they have yet to hear of it.
	careless, waiting bool
}

type storm struct {
	*world
	rng     *rand.Rand
	players []*player
	// unanswered are the players' letters by Message-ID, and unread their press.
	unanswered, unread map[string]bool
	ends               time.Time
	injected           map[string]int
	turns, letters     int
}

var pressWord = regexp.MustCompile(`greeting-\d+`)

func (s *storm) upTo(most time.Duration) time.Duration {
	return time.Duration(s.rng.Int64N(int64(most)))
}

func (s *storm) read(p *player, letter providertest.Letter) {
	s.letters++
	text := textOf(letter)
	read := message.Read(message.Arrival{Raw: letter.Raw}, message.DefaultLimits())
	for _, id := range read.Thread {
		delete(s.unanswered, id)
	}
	for _, word := range pressWord.FindAllString(text, -1) {
		delete(s.unread, p.address+" "+word)
	}
	key := read.Answered[len(read.Answered)-1]
	switch {
	case strings.Contains(read.Subject, "your move") && !p.called[key]:
		p.called[key] = true
		p.newest = letter
		p.careless = s.rng.IntN(4) == 0
		p.at = letter.At.Add(pace/2 + s.upTo(pace/3))
	case p.waiting && strings.Contains(text, "Nobody-at-all"):
		p.waiting = false
		p.newest = letter
		p.at = letter.At
	}
}

func (s *storm) write(p *player) {
	typed := "MOVE Nobody-at-all 3"
	if p.careless {
		p.waiting = true
	} else {
		s.turns++
		word := fmt.Sprint("greeting-", s.turns)
		s.unread[p.opponent+" "+word] = true
		role, _, _ := strings.Cut(p.opponent, "-")
		typed = fmt.Sprintf("PRESS %s: %s\nPASS", role, word)
	}
	p.careless = false
	p.at = time.Time{}
	raw, err := message.Reply(p.newest.Raw, p.address, typed, s.now())
	s.must(err)
	s.unanswered[message.Read(message.Arrival{Raw: raw}, message.DefaultLimits()).MessageID()] = true
	s.Post(raw)
}

func (s *storm) live(writing bool) {
	for _, p := range s.players {
		for _, letter := range s.mail[p.address] {
			s.read(p, letter)
		}
		delete(s.mail, p.address)
		if writing && !p.at.IsZero() && !p.at.After(s.now()) {
			s.write(p)
		}
	}
}

// injectFailures begins and ends the provider's failures, and restarts the moderator.
func (s *storm) injectFailures() {
	switch {
	case s.now().Before(s.ends):
	case !s.ends.IsZero():
		s.Lift()
		s.ends = time.Time{}
	case s.rng.IntN(4) == 0:
		replies := slices.Concat(providertest.Blocks, providertest.Throttles)
		reply := replies[s.rng.IntN(len(replies))]
		// A bounce that quotes nothing, and comes when the block is over, cannot be told from a forgery.
		lateness := s.upTo(4 * time.Hour)
		if reply.Form == providertest.Bare {
			lateness = 0
		}
		s.DelayBounces(lateness)
		s.Block(reply)
		s.ends = s.now().Add(stormTick + s.upTo(pace))
		s.injected[reply.Name]++
	}
	if s.rng.IntN(20) == 0 {
		s.restart()
		s.injected["restart"]++
	}
}

func TestAProvidersFailuresLoseNoLetterAndMakeNobodyLate(t *testing.T) {
	const games = 20
	s := &storm{rng: rand.New(rand.NewPCG(*seed, 20)), unanswered: map[string]bool{}, unread: map[string]bool{}, injected: map[string]int{}}
	if *binary {
		s.world = newWorldOfProgram(t)
	} else {
		s.world, _ = newWorld(t)
	}
	for n := range games {
		zulu := fmt.Sprintf("zulu-%d@example.org", n)
		british := fmt.Sprintf("british-%d@example.net", n)
		s.start(fmt.Sprint("g", n), zulu, british)
		s.players = append(s.players,
			&player{address: zulu, opponent: british, called: map[message.Key]bool{}},
			&player{address: british, opponent: zulu, called: map[message.Key]bool{}})
	}
	for end := s.now().Add(time.Duration(*stormDays) * day); s.now().Before(end); {
		s.injectFailures()
		s.step(stormTick)
		s.live(true)
	}
	s.Lift()
	for range day / stormTick {
		s.step(stormTick)
		s.live(true)
	}
	for range 3 {
		s.step(time.Minute)
		s.live(false)
	}

	t.Logf("%d turns and %d letters, through %v; the server saw %+v", s.turns, s.letters, s.injected, s.Counts())
	for n := range games {
		g := s.game(fmt.Sprint("g", n))
		zulu := s.players[2*n]
		british := s.players[2*n+1]
		if g.Over && g.Turn < 15 {
			t.Errorf("%s was cut short: %+v", g.Name, g.Status)
		} else if !g.Over && zulu.at.IsZero() && british.at.IsZero() {
			t.Errorf("in %s nobody knows that it is their move", g.Name)
		}
	}
	if len(s.unanswered)+len(s.unread) > 0 {
		t.Errorf("letters with no answer: %v; press that never came: %v", s.unanswered, s.unread)
	}
	if listing := s.outbox(); len(listing.Letters)+len(listing.Failing) > 0 || listing.Stopped != nil {
		t.Errorf("the outbox has %+v", listing)
	}
	if s.turns < games*2 || s.Counts().MostAtOnce > 3 {
		t.Errorf("%d turns were played, on %d connections", s.turns, s.Counts().MostAtOnce)
	}
}
