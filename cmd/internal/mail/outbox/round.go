package outbox

import (
	"context"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// round is one pass through the letters that are ready.
type round struct {
	outbox *Outbox
	queue  []store.Queued
	// most is how many more may go, and together how many at once.
	most, together int
	// trial is true if one letter is to show whether the rest can go.
	trial bool
	// next is when there will be more to do.
	next time.Time
	// held are the addresses that get no more in this pass.
	held  map[string]bool
	going []planned
	// interrupted is true once there is evidence that bears on the rest.
	interrupted bool
}

func (o *Outbox) newRound(queue []store.Queued, next time.Time) *round {
	blocked := o.inquiry.Block != nil
	r := &round{outbox: o, queue: queue, most: batch, together: 1, next: next, held: map[string]bool{}}
	r.trial = blocked || o.stoppage != nil && o.stoppage.Cause == store.ServerBusy
	if o.Connections > 1 && !blocked && len(queue) > wave && o.spent.hasRoomFor(rush, o.Now()) {
		r.most = rush
		r.together = wave
	}
	return r
}

func (r *round) due(l planned) time.Time { return latest(l.NotBefore, r.outbox.spent.allows(l)) }

func (r *round) send(ctx context.Context) error {
	o := r.outbox
	plan := o.spent.plan(r.queue, o.Now())
	if r.trial {
		plan = leastTried(plan, o.Serves, func(l planned) bool { return !r.due(l).After(o.Now()) })
	}
	wasShort := o.spent.short(o.Now())
	sorter := o.newSorter(r.queue, r.together)
	for _, l := range plan {
		if len(r.going) == r.together || slices.ContainsFunc(r.going, func(before planned) bool { return before.to == l.to }) {
			if err := r.dispatch(ctx); err != nil {
				return err
			}
		}
		if r.interrupted {
			break
		}
		if r.held[l.to] || !o.Serves(l.to) {
			continue
		}
		if due := r.due(l); due.After(o.Now()) {
			r.held[l.to] = true
			r.next = earliest(r.next, due)
			continue
		}
		if sorter.setsAside(l, len(r.going), o.spent, o.Now()) {
			r.held[l.to] = true
			continue
		}
		r.most--
		// Once the budget is short, the rest may have to be gathered.
		if r.most < 0 || ctx.Err() != nil || o.spent.short(o.Now()) != wasShort {
			r.next = o.Now()
			break
		}
		r.going = append(r.going, l)
	}
	err := r.dispatch(ctx)
	if err == nil && !r.interrupted {
		err = o.startLane(ctx, sorter.picked)
	}
	// The lane wakes the loop when it has finished, unless the loop has had to wait for it.
	if sorter.ahead > 0 && !o.lane.busy() {
		r.next = o.Now()
	}
	return err
}

// dispatch sends the letters that are going. A failure is evidence to be weighed, so another round follows it at once.
func (r *round) dispatch(ctx context.Context) error {
	o := r.outbox
	failed, err := o.send(ctx, r.going)
	for _, l := range failed {
		r.held[l.to] = true
		if l.Excused != "" || o.inquiry.Suspect != "" {
			r.interrupted = true
		}
	}
	if r.trial && len(r.going) > 0 {
		r.interrupted = true
	}
	if len(failed) > 0 || r.interrupted || o.inquiry.Fresh {
		r.next = o.Now()
	}
	r.going = nil
	return err
}

// leastTried moves to the front the address whose next letter has failed least, so that one address cannot fail every trial.
func leastTried(plan []planned, serves func(string) bool, due func(planned) bool) []planned {
	best := -1
	seen := map[string]bool{}
	for n, l := range plan {
		if !seen[l.to] && serves(l.to) && due(l) && (best < 0 || l.Tries < plan[best].Tries) {
			best = n
		}
		seen[l.to] = true
	}
	if best < 0 {
		return plan
	}
	return slices.Concat(plan[best:best+1], plan[:best], plan[best+1:])
}
