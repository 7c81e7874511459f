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
	// interrupted is true once a result has come that bears on the remaining letters.
	interrupted bool
}

func (o *Outbox) newRound(queue []store.Queued, next time.Time) *round {
	blocked := o.state.Block != nil
	r := &round{outbox: o, queue: queue, most: batchSize, together: 1, next: next, held: map[string]bool{}}
	r.trial = blocked || o.stoppage != nil && o.stoppage.Cause == store.ServerBusy
	inBulk := o.Connections > 1 && !blocked && len(queue) > bulkGroup
	if inBulk && o.ledger.hasRoomFor(bulkBatch, o.Now()) {
		r.most = bulkBatch
		r.together = bulkGroup
	}
	return r
}

func (r *round) due(l planned) time.Time { return latest(l.NotBefore, r.outbox.ledger.allows(l)) }

// send goes through the letters in order, and sends those that are due in groups.
func (r *round) send(ctx context.Context) error {
	o := r.outbox
	plan := o.ledger.plan(r.queue, o.Now())
	if r.trial {
		plan = leastTried(plan, o.Serves, func(l planned) bool { return !r.due(l).After(o.Now()) })
	}
	wasShort := o.ledger.short(o.Now())
	picker := o.newPicker(r.queue, r.together)
	for _, l := range plan {
		sameAddress := slices.ContainsFunc(r.going, func(before planned) bool { return before.to == l.to })
		if sameAddress || len(r.going) == r.together {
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
		if picker.defers(l, len(r.going), o.ledger, o.Now()) {
			r.held[l.to] = true
			continue
		}
		r.most--
		// Once the budget is short, the rest may have to be gathered.
		if r.most < 0 || ctx.Err() != nil || o.ledger.short(o.Now()) != wasShort {
			r.next = o.Now()
			break
		}
		r.going = append(r.going, l)
	}
	err := r.dispatch(ctx)
	if err == nil && !r.interrupted {
		err = o.startWorker(ctx, picker.picked)
	}
	// The worker wakes the loop when it has finished, unless the loop has had to wait for it.
	if picker.ahead > 0 && !o.worker.busy() {
		r.next = o.Now()
	}
	return err
}

// dispatch sends the letters that are going. A failure needs a diagnosis, so another round follows it at once.
func (r *round) dispatch(ctx context.Context) error {
	o := r.outbox
	failed, err := o.send(ctx, r.going)
	for _, l := range failed {
		r.held[l.to] = true
		if l.Excused != "" || o.state.Suspect != "" {
			r.interrupted = true
		}
	}
	if r.trial && len(r.going) > 0 {
		r.interrupted = true
	}
	if len(failed) > 0 || r.interrupted || o.state.Fresh {
		r.next = o.Now()
	}
	r.going = nil
	return err
}
