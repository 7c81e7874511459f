package outbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// running is an outbox in its own loop, whose server takes a letter named with a "!" only when it is let go.
type running struct {
	*fixture
	news         wait.Bell
	begun, taken chan string
	letGo        chan struct{}
	stop         func()
}

func newRunning(t *testing.T, budget Budget) *running {
	r := &running{fixture: newFixture(t, budget), news: wait.NewBell(), begun: make(chan string, 99), taken: make(chan string, 99), letGo: make(chan struct{})}
	r.Connections = 3
	r.Connect = func(context.Context) (Sender, error) { return r, nil }
	return r
}

func (r *running) start() {
	ctx, cancel := context.WithCancel(r.t.Context())
	var loop sync.WaitGroup
	loop.Go(func() { r.Run(ctx, r.news, nil) })
	r.stop = func() {
		cancel()
		loop.Wait()
	}
}

func (r *running) Send(o message.Outgoing) error {
	if strings.HasSuffix(o.Subject, "!") {
		r.begun <- o.Subject
		<-r.letGo
	}
	r.taken <- o.Subject
	return nil
}

func (r *running) post(label store.Queued, names string) {
	r.must(r.Store.Update(func(tx *store.Tx) error {
		for name := range strings.FieldsSeq(names) {
			letter := message.Outgoing{To: name[:1], Subject: name}
			letter.Stamp("m@club.test", r.now)
			if err := tx.Outbox().EnqueueAs(store.QueuedMessage{Letter: letter}, label); err != nil {
				return err
			}
		}
		return nil
	}))
	r.news.Ring()
}

// next checks what comes from the server, in order.
func (r *running) next(from chan string, want string) {
	r.t.Helper()
	for name := range strings.FieldsSeq(want) {
		select {
		case got := <-from:
			if got != name {
				r.t.Fatalf("got %s, and not %s", got, name)
			}
		case <-time.After(time.Minute):
			r.t.Fatalf("%s never came", name)
		}
	}
}

func TestOtherAddressesPassAHeavyLetter(t *testing.T) {
	for _, label := range []store.Queued{{Bytes: heavyBytes}, {Slow: true}} {
		r := newRunning(t, Budget{})
		r.post(label, "a1!")
		r.start()
		r.next(r.begun, "a1!")
		r.post(store.Queued{}, "a2 b1")
		r.next(r.taken, "b1")
		close(r.letGo)
		r.next(r.taken, "a1! a2")
		r.stop()
		r.states("")
	}
}

func TestAReceiptPassesACrowdOfReports(t *testing.T) {
	r := newRunning(t, Budget{})
	r.post(store.Queued{Game: "wide", Rank: store.Report}, "a1! b1 c1 d1 e1 f1")
	r.start()
	r.next(r.begun, "a1!")
	r.post(store.Queued{Game: "other", Rank: store.Reply}, "z1")
	r.next(r.taken, "z1")
	close(r.letGo)
	r.next(r.taken, "a1!")
	var rest []string
	for range 5 {
		rest = append(rest, <-r.taken)
	}
	r.stop()
	r.states("")
	slices.Sort(rest)
	if strings.Join(rest, " ") != "b1 c1 d1 e1 f1" || len(r.taken) > 0 {
		t.Errorf("then came %q, and %d more", rest, len(r.taken))
	}
}

func TestTheWorkersLettersKeepTheirRoomInTheBudget(t *testing.T) {
	r := newRunning(t, Budget{PerMinute: 3})
	r.post(store.Queued{Slow: true, Rank: store.Report}, "a1! b1")
	r.post(store.Queued{Rank: store.Reply}, "c1 d1")
	r.start()
	r.next(r.taken, "c1")
	close(r.letGo)
	r.next(r.taken, "a1! b1")
	r.stop()
	r.states("d over budget")
}

func TestTheWorkersLetterIsRecordedWhenTheOutboxStops(t *testing.T) {
	r := newRunning(t, Budget{})
	r.post(store.Queued{Slow: true}, "a1!")
	r.start()
	r.next(r.begun, "a1!")
	go close(r.letGo)
	r.stop()
	r.states("")
}

func TestAServerThatAllowsOneConnectionStopsNothing(t *testing.T) {
	r := newRunning(t, Budget{})
	var logins atomic.Int32
	r.Connect = func(context.Context) (Sender, error) {
		if logins.Add(1) == 1 {
			return r, nil
		}
		close(r.letGo)
		return nil, errors.New("too many connections")
	}
	r.post(store.Queued{Slow: true}, "a1!")
	r.start()
	r.next(r.begun, "a1!")
	r.post(store.Queued{}, "b1")
	r.next(r.taken, "a1! b1")
	r.stop()
	if stopped := r.list().Stopped; stopped != nil {
		t.Errorf("the outbox has stopped: %+v", stopped)
	}
}
