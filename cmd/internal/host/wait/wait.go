// Package wait is how the daemon's loops rest between rounds.
package wait

import (
	"context"
	"math/rand/v2"
	"time"
)

// Bell wakes a loop. Rings that come while the loop is busy count as one.
type Bell chan struct{}

// NewBell makes one that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring never blocks.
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

// BackOff is a pause that doubles with each failure.
type BackOff struct{ First, Most time.Duration }

// After gives the pause that follows some failures in a row. It varies, so that retries do not bunch.
func (b BackOff) After(failures int) time.Duration {
	pause := min(b.Most, b.First<<min(max(failures-1, 0), 20))
	return (pause - rand.N(pause/4)).Round(time.Millisecond)
}

// How soon to go back to a mail server. Providers lock an account whose login fails too often.
var (
	Unreachable = BackOff{time.Second, 5 * time.Minute}
	Refused     = BackOff{30 * time.Second, time.Hour}
)
