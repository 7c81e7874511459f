package outbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// As the day's budget runs short, letters that no game waits for are kept back. Those for one seat then
// go inside a single letter: the next that must go anyway, or else their own last, once the first has waited long enough.

const (
	// Press waits for the first of these when the budget has just become short, and for the second from longestAt per cent on.
	shortestWait, longestWait = 30 * time.Minute, 22 * time.Hour
	longestAt                 = 65
	// longestRide is for a receipt, if no other letter comes.
	longestRide = 3 * day
	// lookAgain is how often letters that are kept back are thought of again, since the budget frees up by itself.
	lookAgain = 10 * time.Minute

	// These bound one letter.
	mostInside, mostBytesInside = 100, 8 << 20
)

// bundle is some letters in a row to one seat, or to one member about the club, that can go as one.
type bundle []store.Queued

// reader is whose letters must keep their order.
type reader struct {
	to, game string
	role     engine.Role
}

func readerOf(q store.Queued) reader { return reader{strings.ToLower(q.To), q.Game, q.Role} }

// untried is false of a letter that may have reached its reader, and so must go again as it is.
func untried(q store.Queued) bool { return q.Tries == 0 && q.NotBefore.IsZero() }

func fitsInside(q store.Queued) bool {
	return untried(q) && (q.Haste == store.Prompt || q.Haste == store.Gather || q.Haste == store.Ride)
}

func (b bundle) last() store.Queued { return b[len(b)-1] }

// takes reports whether a letter can join the end of the bundle.
func (b bundle) takes(q store.Queued) bool {
	size := q.Bytes
	for _, inside := range b {
		size += inside.Bytes
	}
	return fitsInside(b.last()) && q.Carries && untried(q) && len(b) < mostInside && size <= mostBytesInside
}

// label is that of the bundle as one letter.
func (b bundle) label() store.Queued {
	label := b.last()
	for _, inside := range b[:len(b)-1] {
		label.Bytes += inside.Bytes
		label.Since = earliest(label.Since, inside.Since)
		// Press that has waited its time is not held to its writer's share.
		if label.Haste == store.Ride || label.Haste == store.Prompt && inside.Haste == store.Gather {
			label.Haste = inside.Haste
		}
	}
	return label
}

// bundles divides a queue among its readers. News and challenges are in none.
func bundles(queue []store.Queued) map[reader][]bundle {
	all := map[reader][]bundle{}
	for _, q := range queue {
		if waitsForRoom(q) {
			continue
		}
		to := readerOf(q)
		if n := len(all[to]); n > 0 && all[to][n-1].takes(q) {
			all[to][n-1] = append(all[to][n-1], q)
		} else {
			all[to] = append(all[to], bundle{q})
		}
	}
	return all
}

func waitsForRoom(q store.Queued) bool { return q.Rank == store.Bulletin || q.Haste == store.Wait }

// spent is the percentage of the day's budget that has gone or, if that is more, that will have at a deadline.
func (a *account) spent(now time.Time) int {
	if a.PerDay == 0 {
		return 0
	}
	return 100 * max(a.foreseenPeak(), len(since(a.all, now.Add(-day)))) / a.PerDay
}

func (a *account) short(now time.Time) bool { return a.spent(now) >= shortAt }

// due returns when a letter has been kept back long enough, while the budget is short.
func (a *account) due(q store.Queued, now time.Time) time.Time {
	greedy := a.withinShare(q.Sent(now)).After(now)
	switch {
	case !fitsInside(q) || q.Haste == store.Prompt:
		return q.Since
	case q.Haste == store.Ride:
		return q.Since.Add(longestRide)
	case greedy:
		return q.Since.Add(longestWait)
	}
	points := min(a.spent(now), longestAt) - shortAt
	const perPoint = (longestWait - shortestWait) / (longestAt - shortAt)
	return q.Since.Add(shortestWait + time.Duration(points)*perPoint)
}

// gathering is what is to be done with a queue now.
type gathering struct {
	// ready is the queue as it will be once the bundles have been combined, without the letters that are kept back.
	ready   []store.Queued
	bundles []bundle
	// kept has when each of those letters will go at the latest, by its ID.
	kept map[uint64]time.Time
}

// gather keeps back what can wait. With budget to spare that is nothing, and only letters that have waited are combined.
func (a *account) gather(queue []store.Queued, now time.Time) gathering {
	g := gathering{kept: map[uint64]time.Time{}}
	if a.PerDay == 0 {
		g.ready = queue
		return g
	}
	daily := *a
	daily.PerMinute = 0
	for _, q := range queue {
		if !waitsForRoom(q) {
			continue
		}
		// It must not hold up, or borrow the rank of, a later letter to its address.
		if room := daily.allows(planFor(q)); room.After(now) {
			g.kept[q.ID] = room
		} else {
			g.ready = append(g.ready, q)
		}
	}
	for _, own := range bundles(queue) {
		for i, b := range own {
			g.place(&daily, b, i == len(own)-1, now)
		}
	}
	slices.SortFunc(g.ready, func(x, y store.Queued) int { return cmp.Compare(x.ID, y.ID) })
	return g
}

// place decides on one bundle. Only a reader's newest can be kept back, since the rest stand in front of another.
func (g *gathering) place(a *account, b bundle, newest bool, now time.Time) {
	short := a.short(now)
	label := b.label()
	if short && newest && fitsInside(b.last()) {
		due := a.due(b[0], now)
		for _, q := range b[1:] {
			due = earliest(due, a.due(q, now))
		}
		due = latest(due, a.allows(planFor(label)))
		if due.After(now) {
			for _, q := range b {
				g.kept[q.ID] = due
			}
			return
		}
	}
	if len(b) == 1 || !short && now.Sub(b[0].Since) < shortestWait {
		g.ready = append(g.ready, b...)
		return
	}
	g.bundles = append(g.bundles, b)
	g.ready = append(g.ready, label)
}

// gather returns the letters that are to go now, and whether others are being kept back.
func (o *Outbox) gather(queue []store.Queued) (ready []store.Queued, kept bool, err error) {
	if o.Budget.PerDay > 0 && len(queue) > 0 && o.Now().Sub(o.spent.forecast.from) >= lookAgain {
		err := o.Store.View(func(tx *store.Tx) error {
			o.spent.foresee(tx, o.Now())
			return nil
		})
		if err != nil {
			return nil, false, err
		}
	}
	g := o.spent.gather(queue, o.Now())
	for _, b := range g.bundles {
		err := o.Renderer.Combine(b[:len(b)-1], b.label())
		if errors.Is(err, store.ErrUnavailable) {
			return nil, false, err
		} else if err != nil {
			o.Log.Error("some letters cannot be combined, so they go singly", "game", b.last().Game, "error", err)
			if err := o.sendSingly(b); err != nil {
				return nil, false, err
			}
		}
	}
	if g.bundles == nil {
		return g.ready, len(g.kept) > 0, nil
	}
	// The letters must go as they are now stored.
	newest := queue[len(queue)-1].ID
	queue, err = o.read()
	ready = slices.DeleteFunc(queue, func(q store.Queued) bool {
		_, isKept := g.kept[q.ID]
		return isKept || q.ID > newest
	})
	return ready, len(g.kept) > 0, err
}

func (o *Outbox) sendSingly(b bundle) error {
	return o.Store.Update(func(tx *store.Tx) error {
		for _, q := range b {
			if !tx.Waiting(q) {
				continue
			}
			q.Haste = store.Alone
			if err := tx.Requeue(q); err != nil {
				return err
			}
		}
		return nil
	})
}
