package logbook

import (
	"context"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
)

// Loops are the daemon's two loops that keep the logbook.
type Loops struct {
	Writer *Writer
	// Mailbox is nil if the club keeps its logbook only on disk.
	Mailbox *Mailbox
	// Wake is rung when there may be new lines.
	Wake wait.Bell
	// Report is told how each try went.
	Report func(store.Part, error)
	Log    *slog.Logger
}

// RunDisk writes each line to the disk as soon as it is committed, until the context ends.
func (l Loops) RunDisk(ctx context.Context) {
	const retry = 10 * time.Second
	round := func() wait.Next {
		err := l.Writer.ToDisk()
		l.Report(store.PartLogbook, err)
		if err != nil {
			l.Log.Error("cannot write the logbook", "error", err, "retry_in", retry)
			return wait.Next{Pause: retry}
		}
		return wait.Next{Pause: time.Hour, Wake: l.Wake}
	}
	wait.Loop(ctx, round)
	round() // Lines may have come since the last.
}

// RunMailbox posts lines in the mailbox until the context ends. It gathers them, so that a busy club does not log in
// for each.
func (l Loops) RunMailbox(ctx context.Context) {
	const (
		gather     = 10 * time.Second
		lastChance = 3 * time.Second
	)
	failures := 0
	round := func() wait.Next {
		err := l.Writer.toMailbox(ctx, l.Mailbox)
		if err != nil && ctx.Err() != nil {
			return wait.Next{}
		}
		l.Report(store.PartLogbookCopy, err)
		if err == nil {
			failures = 0
			return wait.Next{Pause: gather}
		}
		failures++
		pause := wait.Refused.After(failures)
		l.Log.Warn("cannot copy the logbook to the mailbox", "error", err, "retry_in", pause)
		return wait.Next{Pause: pause}
	}
	if wait.For(ctx, gather, nil) {
		wait.Loop(ctx, round)
	}
	if failures == 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastChance)
		defer cancel()
		_ = l.Writer.toMailbox(ctx, l.Mailbox) // What does not go now goes after the next start.
	}
}
