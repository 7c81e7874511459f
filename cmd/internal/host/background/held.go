package background

import (
	"context"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/wait"
)

// HeldLetters is the loop that deals with letters which came faster than their senders' rate allows.
type HeldLetters struct {
	Moderator *moderator.Moderator
	// Wake is rung when another may have been held.
	Wake wait.Bell
}

// Run releases each letter as its turn comes, until the context ends.
func (h HeldLetters) Run(ctx context.Context) {
	const retry = time.Minute
	wait.Loop(ctx, func() wait.Next {
		next, err := h.Moderator.ReleaseHeld()
		switch {
		case err != nil:
			h.Moderator.Log.Error("cannot deal with the held letters", "error", err, "retry_in", retry)
			return wait.Next{Pause: retry}
		case next.IsZero():
			return wait.Next{Pause: time.Hour, Wake: h.Wake}
		}
		return wait.Next{Pause: time.Until(next), Wake: h.Wake}
	})
}
