package outbox

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// busyServer allows so many connections, and fails a share of letters in one way or another.
type busyServer struct {
	mu               sync.Mutex
	rng              *rand.Rand
	room, open, most int
	failing          float64
	got              map[string][]string
}

func (s *busyServer) connect(context.Context) (Sender, error) {
	if s.open == s.room {
		return nil, errors.New("too many connections")
	}
	s.open++
	s.most = max(s.most, s.open)
	return s, nil
}

func (s *busyServer) Close() { s.open-- }

func (s *busyServer) Send(o message.Outgoing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rng.Float64() < s.failing {
		return []error{errors.New("cut"), &mailer.Refusal{Fault: message.Deferred, Cause: errors.New("later"), HungUp: s.rng.IntN(2) == 0}}[s.rng.IntN(2)]
	}
	s.got[o.To] = append(s.got[o.To], o.Subject)
	return nil
}

func TestALongQueueGoesOnceAndInOrderOnSeveralConnections(t *testing.T) {
	for name, c := range map[string]struct {
		budget      Budget
		room, opens int
		failing     float64
	}{
		"no budget":      {room: 9, opens: 3},
		"a wide budget":  {Budget{PerMinute: 1000, PerDay: 9000}, 9, 3, 0},
		"a usual budget": {Budget{PerMinute: 30, PerDay: 500}, 9, 1, 0},
		"a strict host":  {room: 2, opens: 2},
		"failures":       {room: 9, opens: 3, failing: 0.1},
	} {
		r := newFixture(t, c.budget)
		server := &busyServer{rng: rand.New(rand.NewPCG(1, 1)), room: c.room, failing: c.failing, got: map[string][]string{}}
		r.Connect = server.connect
		r.Connections = 4
		want := map[string][]string{}
		var names []string
		for n := range 120 {
			to := string(rune('a' + server.rng.IntN(12)))
			names = append(names, fmt.Sprint(to, n))
			want[to] = append(want[to], names[n])
		}
		r.queue(store.Report, strings.Join(names, " "))
		for giveUp := r.now.Add(6 * time.Hour); len(r.list().Letters) > 0 && r.now.Before(giveUp); {
			r.now = r.now.Add(r.work())
		}
		for to := range want {
			if !slices.Equal(server.got[to], want[to]) {
				t.Errorf("%s: %s had %v, want %v", name, to, server.got[to], want[to])
			}
		}
		if sent := r.list().Sent; server.most != c.opens || sent != len(names) || len(r.dispatched) != len(names) {
			t.Errorf("%s: %d letters were counted and %d dispatched, on %d connections", name, sent, len(r.dispatched), server.most)
		}
	}
}

func TestLettersMinutesApartShareOneLogin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t, Budget{})
		ctx, stop := context.WithCancel(t.Context())
		news := wait.NewBell()
		go r.Run(ctx, news, nil)
		for _, pause := range []time.Duration{time.Minute, time.Minute, time.Hour, time.Minute} {
			r.queue(store.Reply, "a1")
			news.Ring()
			time.Sleep(pause)
		}
		stop()
		synctest.Wait()
		if len(r.tried) != 4 || r.logins != 2 {
			t.Errorf("%d letters took %d logins", len(r.tried), r.logins)
		}
	})
}
