package background

import (
	"context"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/wait"
)

// Circulars is the loop that turns news for many members into their letters, a batch at a time.
type Circulars struct {
	Moderator *moderator.Moderator
	// Wake is rung when there may be a new circular.
	Wake wait.Bell
}

// Run queues their letters until the context ends.
func (c Circulars) Run(ctx context.Context) {
	failures := 0
	wait.Loop(ctx, func() wait.Next {
		began := time.Now()
		found, err := outgoing.New(c.Moderator).Circulate()
		if err != nil {
			failures++
			pause := wait.Unreachable.After(failures)
			c.Moderator.Log.Error("a circular's letters could not be stored", "error", err, "retry_in", pause)
			return wait.Next{Pause: pause}
		}
		failures = 0
		if found {
			// The inbox and the outbox get at least half of the database's time.
			return wait.Next{Pause: time.Since(began)}
		}
		return wait.Next{Pause: time.Hour, Wake: c.Wake}
	})
}
