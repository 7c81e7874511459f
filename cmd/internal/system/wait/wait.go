// Package wait gives the daemon's loops their shape. A [Loop] does a round of work, and then waits until a time has
// passed or its [Bell] is rung. After a failure it waits for a [BackOff].
package wait

import (
	"context"
	"time"
)

// Next says when a loop's next round is.
type Next struct {
	// Pause is the longest that the loop waits.
	Pause time.Duration
	// Wake, if set, ends the wait early. A loop that has just failed leaves it out, so that it backs off.
	Wake Bell
}

// Loop does a round at once, and then whenever the last one says, until the context ends.
func Loop(ctx context.Context, round func() Next) {
	for {
		next := round()
		if !For(ctx, next.Pause, next.Wake) {
			return
		}
	}
}

// Bell wakes a loop. Rings that come while the loop is busy count as one.
type Bell chan struct{}

// NewBell makes one that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring wakes the loop. It never blocks, and does nothing to a nil Bell.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// For waits for a time or a bell, which may be nil, and reports false if the context ended.
func For(ctx context.Context, most time.Duration, wake Bell) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(most):
	}
	return ctx.Err() == nil
}

// Until polls for something that rings no bell, and reports false if the time or the context ended first.
func Until(ctx context.Context, most time.Duration, done func() bool) bool {
	for end := time.Now().Add(most); !done(); {
		if time.Now().After(end) || !For(ctx, 50*time.Millisecond, nil) {
			return false
		}
	}
	return true
}
