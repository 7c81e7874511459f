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
	// Press waits for shortestWait when the budget has just become short, and for longestWait from longestAt per
	// cent on.
	shortestWait = 30 * time.Minute
	longestWait  = 22 * time.Hour
	longestAt    = 65
	// longestReceiptWait is for a receipt, if no other letter comes.
	longestReceiptWait = 3 * day
	// recheckEvery is how often the letters that are kept back are looked at again, since the budget frees up by
	// itself.
	recheckEvery = 10 * time.Minute

	// These bound one letter.
	mostInside      = 100
	mostBytesInside = 8 << 20
)

// bundle is some letters in a row to one seat, or to one member about the club, that can go as one.
type bundle []store.Queued

// reader is whose letters must keep their order.
type reader struct {
	to, game string
	role     engine.Role
}

func readerOf(q store.Queued) reader {
	return reader{to: strings.ToLower(q.To), game: q.Game, role: q.Role}
}

// untried is false of a letter that may have reached its reader, and so must go again as it is.
func untried(q store.Queued) bool { return q.Tries == 0 && q.NotBefore.IsZero() }

// fitsInside reports whether a letter may be put inside a later one.
func fitsInside(q store.Queued) bool {
	return untried(q) && (q.Urgency == store.SendPromptly || q.Urgency == store.SendGathered || q.Urgency == store.SendWithNext)
}

func (b bundle) last() store.Queued { return b[len(b)-1] }

// takes reports whether a letter can join the end of the bundle.
func (b bundle) takes(q store.Queued) bool {
	size := q.Bytes
	for _, inside := range b {
		size += inside.Bytes
	}
	hasRoom := len(b) < mostInside && size <= mostBytesInside
	return hasRoom && fitsInside(b.last()) && q.Carries && untried(q)
}

// label is that of the bundle as one letter.
func (b bundle) label() store.Queued {
	label := b.last()
	for _, inside := range b[:len(b)-1] {
		label.Bytes += inside.Bytes
		label.Since = earliest(label.Since, inside.Since)
		// Press that has waited its time is not held to its writer's share.
		if label.Urgency == store.SendWithNext || label.Urgency == store.SendPromptly && inside.Urgency == store.SendGathered {
			label.Urgency = inside.Urgency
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

// waitsForRoom is true of news and challenges, which are never combined, and go only when the budget has room for
// them.
func waitsForRoom(q store.Queued) bool {
	return q.Rank == store.Bulletin || q.Urgency == store.SendWhenRoom
}

// due returns when a letter has been kept back long enough, while the budget is short.
func (l *ledger) due(q store.Queued, now time.Time) time.Time {
	overShare := l.withinShare(q.Sent(now)).After(now)
	switch {
	case !fitsInside(q) || q.Urgency == store.SendPromptly:
		return q.Since
	case q.Urgency == store.SendWithNext:
		return q.Since.Add(longestReceiptWait)
	case overShare:
		return q.Since.Add(longestWait)
	}
	points := min(l.percentSpent(now), longestAt) - shortAt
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
func (l *ledger) gather(queue []store.Queued, now time.Time) gathering {
	g := gathering{kept: map[uint64]time.Time{}}
	if l.PerDay == 0 {
		g.ready = queue
		return g
	}
	daily := *l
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
func (g *gathering) place(l *ledger, b bundle, newest bool, now time.Time) {
	short := l.short(now)
	label := b.label()
	if short && newest && fitsInside(b.last()) {
		due := l.due(b[0], now)
		for _, q := range b[1:] {
			due = earliest(due, l.due(q, now))
		}
		due = latest(due, l.allows(planFor(label)))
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
	if o.Budget.PerDay > 0 && len(queue) > 0 && o.Now().Sub(o.ledger.forecast.from) >= recheckEvery {
		err := o.Store.View(func(tx *store.Tx) error {
			o.ledger.makeForecast(tx, o.Now())
			return nil
		})
		if err != nil {
			return nil, false, err
		}
	}
	g := o.ledger.gather(queue, o.Now())
	for _, b := range g.bundles {
		err := o.Renderer.Combine(b[:len(b)-1], b.label())
		if errors.Is(err, store.ErrUnavailable) {
			return nil, false, err
		}
		if err != nil {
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
	if err != nil {
		return nil, false, err
	}
	ready = slices.DeleteFunc(queue, func(q store.Queued) bool {
		_, isKept := g.kept[q.ID]
		return isKept || q.ID > newest
	})
	return ready, len(g.kept) > 0, nil
}

// sendSingly marks the letters of a bundle so that they are not combined again.
func (o *Outbox) sendSingly(b bundle) error {
	return o.Store.Update(func(tx *store.Tx) error {
		for _, q := range b {
			if !tx.Outbox().Has(q) {
				continue
			}
			q.Urgency = store.SendAlone
			if err := tx.Outbox().Put(q); err != nil {
				return err
			}
		}
		return nil
	})
}
