package outbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/store"
)

// A letter that is long to make or to send goes in the lane, and so does a crowd of letters from one event. The lane
// borrows a connection and only tries them. The loop goes on with other addresses, and records their fates as it does any.

const (
	// heavyBytes is the size of text and files from which a letter goes in the lane.
	heavyBytes = 32 << 10
	// leastCrowd is the number of waiting letters from one game and cause from which they do.
	leastCrowd = 5
)

type lane struct {
	// wake is rung when it has finished. Without one, there is no lane.
	wake wait.Bell
	// letters are those in hand, each to another address.
	letters []planned
	sender  Sender
	done    chan []attempt
}

func (l *lane) busy() bool { return l.letters != nil }

// without leaves out all letters to the addresses in hand, so that none overtakes those or is put inside them.
func (l *lane) without(queue []store.Queued) []store.Queued {
	return slices.DeleteFunc(queue, func(q store.Queued) bool {
		return slices.ContainsFunc(l.letters, func(going planned) bool { return strings.EqualFold(going.To, q.To) })
	})
}

func heavy(q store.Queued) bool { return q.Slow || q.Bytes >= heavyBytes }

// event is what a letter came of.
type event struct {
	game  string
	cause store.MemberID
}

// sorter sets aside the lane's letters during one round.
type sorter struct {
	// open is false if all must go through the loop, as they do while the server is failing.
	open    bool
	waiting map[event]int
	// picked are those that the lane is to take next, and most is how many it may.
	picked []planned
	most   int
	// ahead counts the letters that are in the lane or wait for it. The budget keeps room for them.
	ahead int
}

func (o *Outbox) newSorter(queue []store.Queued, together int) *sorter {
	failing := o.stoppage != nil || o.inquiry.Block != nil || o.inquiry.Suspect != ""
	s := &sorter{open: o.lane.wake != nil && o.Connections > 1 && !failing, waiting: map[event]int{}, ahead: len(o.lane.letters)}
	if !o.lane.busy() {
		s.most = together
	}
	for _, q := range queue {
		s.waiting[event{q.Game, q.Cause}]++
	}
	return s
}

// setsAside reports whether a letter that is due must be left to the lane, or wait so that the budget has room for the lane's.
func (s *sorter) setsAside(l planned, going int, spent *account, now time.Time) bool {
	if s.ahead > 0 && !spent.canSend(s.ahead+going+1, now) {
		return true
	}
	if !s.open || l.Excused != "" || !heavy(l.Queued) && s.waiting[event{l.Game, l.Cause}] < leastCrowd {
		return false
	}
	s.ahead++
	// A heavy letter goes by itself, so that it is recorded as soon as it has gone.
	if len(s.picked) < s.most && (s.picked == nil || !heavy(l.Queued) && !heavy(s.picked[0].Queued)) {
		s.picked = append(s.picked, l)
	}
	return true
}

// canSend reports whether so many more letters are within the provider's limits.
func (a *account) canSend(letters int, now time.Time) bool {
	fits := func(limit int, span time.Duration) bool {
		return limit == 0 || len(since(a.all, now.Add(-span)))+letters <= limit
	}
	return fits(a.PerMinute, time.Minute) && fits(a.PerDay, day)
}

// startLane tries some letters in the background, and no more once one has failed.
func (o *Outbox) startLane(ctx context.Context, letters []planned) error {
	if len(letters) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	if err := o.connect(ctx, 1); err != nil {
		return err
	}
	last := len(o.senders) - 1
	sender := o.senders[last]
	o.senders = slices.Clone(o.senders[:last])
	if last == 0 {
		o.senders = nil
	}
	done := make(chan []attempt, 1)
	wake := o.lane.wake
	o.lane = lane{wake: wake, letters: letters, sender: sender, done: done}
	go func() {
		done <- o.attempt(ctx, []Sender{sender}, letters)
		wake.Ring()
	}()
	return nil
}

// collectLane records the fate of the lane's letters, if it has finished.
func (o *Outbox) collectLane() error {
	if len(o.lane.done) == 0 {
		return nil
	}
	return o.awaitLane()
}

// closeLane is awaitLane for an outbox that is stopping anyway.
func (o *Outbox) closeLane() {
	if err := o.awaitLane(); err != nil {
		o.Log.Warn("a large letter could not be sent, or its sending recorded", "error", err)
	}
}

// awaitLane waits for the lane, and records the fate of its letters. An error stops the whole outbox.
func (o *Outbox) awaitLane() error {
	if !o.lane.busy() {
		return nil
	}
	attempts := <-o.lane.done
	o.busy = time.Now()
	o.senders = append(o.senders, o.lane.sender)
	o.lane = lane{wake: o.lane.wake}
	_, err := o.settle(attempts)
	return err
}
