package pruning

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

const (
	pruneEvery = time.Hour
	// sentDelay gives the server time to file its copy of a letter.
	// It also gathers a busy club's letters, so that the club does not log in for each.
	sentDelay = 20 * time.Second
)

// Loop is the daemon's loop that prunes.
type Loop struct {
	// Pruner is given its Logbook by Run.
	Pruner  Pruner
	Account mailer.Account
	Writer  *logbook.Writer
	// Mailbox is nil if the club keeps its logbook only on disk.
	Mailbox *logbook.Mailbox
	// Sent is rung when letters have gone. It is nil if their copies need not be deleted at once.
	Sent wait.Bell
	// Report is told how each try went.
	Report func(store.Part, error)
	Log    *slog.Logger
}

// Run prunes everything on starting and hourly, and the folder of sent mail soon after letters go, until the context ends.
func (l *Loop) Run(ctx context.Context) {
	l.Pruner.Logbook = liveLogbook{Writer: l.Writer, ctx: ctx, mailbox: l.Mailbox}
	var due time.Time
	wait.Loop(ctx, func() wait.Next {
		if time.Until(due) <= sentDelay {
			l.pruneAll(ctx)
			due = time.Now().Add(pruneEvery)
		} else if wait.For(ctx, sentDelay, nil) {
			l.pruneSent(ctx)
		}
		return wait.Next{Pause: time.Until(due), Wake: l.Sent}
	})
}

func (l *Loop) pruneAll(ctx context.Context) {
	if err := l.Pruner.PruneDisk(); err != nil {
		l.Log.Warn("cannot tidy the logbook", "error", err)
	}
	client, err := l.Account.Browse(ctx)
	if err != nil {
		return // The inbox reports a server that cannot be reached.
	}
	defer client.Close()
	quota, err := l.Pruner.Round(client)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		l.Log.Warn("cannot prune the mailbox", "error", err, "retry_in", pruneEvery)
	}
	l.Report(store.PartMailbox, cmp.Or(Shortage(quota), err))
}

// pruneSent leaves any failure for the next full round to meet again, and to report.
func (l *Loop) pruneSent(ctx context.Context) {
	client, err := l.Account.Browse(ctx)
	if err != nil {
		return
	}
	defer client.Close()
	_ = l.Pruner.PruneSent(client)
}

// liveLogbook is a running daemon's logbook, as a Pruner needs it.
type liveLogbook struct {
	*logbook.Writer
	ctx     context.Context
	mailbox *logbook.Mailbox
}

func (l liveLogbook) Flush() error {
	// A full mailbox takes no page until it has been pruned. The logbook's own loop goes on trying, and reports its
	// failures.
	_ = l.Writer.Flush(l.ctx, l.mailbox)
	return l.ToDisk()
}
