package daemon

import (
	"cmp"
	"context"
	"time"

	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/store"
)

const (
	pruneEvery = time.Hour
	// sentLingers gives the server time to file its copy, and gathers a busy club's letters so that it does not log in for each.
	sentLingers = 20 * time.Second
)

// keepPruned prunes everything on starting and hourly, and the folder of sent mail soon after letters go.
func (d *daemon) keepPruned(ctx context.Context, sent wait.Bell) {
	pruner := d.pruner(ctx)
	// The built-in post office keeps no copies of the club's letters.
	if d.Mail == nil || d.Pruning.Sent > 0 {
		sent = nil
	}
	for {
		d.prune(ctx, pruner)
		for next := time.Now().Add(pruneEvery); ; {
			if !wait.For(ctx, time.Until(next), sent) {
				return
			}
			if time.Until(next) <= sentLingers {
				break
			}
			if !wait.For(ctx, sentLingers, nil) {
				return
			}
			d.pruneSent(ctx, pruner)
		}
	}
}

func (d *daemon) pruner(ctx context.Context) *pruning.Pruner {
	return &pruning.Pruner{
		Club: d.club.Moderator, Policy: d.Pruning, Backups: d.Backups, LogbookInMailbox: d.LogbookInMailbox,
		Logbook: prunedLogbook{daemon: d, ctx: ctx},
	}
}

// prune reports nothing of a server that cannot be reached, since the inbox does.
func (d *daemon) prune(ctx context.Context, pruner *pruning.Pruner) {
	if err := pruner.PruneDisk(); err != nil {
		d.log.Warn("cannot tidy the logbook", "error", err)
	}
	client, err := d.account.Browse(ctx)
	if err != nil {
		return
	}
	defer client.Close()
	quota, err := pruner.Round(client)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		d.log.Warn("cannot prune the mailbox", "error", err, "retry_in", pruneEvery)
	}
	d.club.Watch.Report(store.PartMailbox, cmp.Or(pruning.Shortage(quota), err))
}

// pruneSent leaves any failure for the next round to meet again, and to report.
func (d *daemon) pruneSent(ctx context.Context, pruner *pruning.Pruner) {
	client, err := d.account.Browse(ctx)
	if err != nil {
		return
	}
	defer client.Close()
	_ = pruner.PruneSent(client)
}

// prunedLogbook is the scribe as a Pruner needs it.
type prunedLogbook struct {
	*daemon
	ctx context.Context
}

func (l prunedLogbook) Flush() error {
	// A full mailbox takes no page until it has been pruned. The scribe goes on trying, and reports its own failures.
	_ = l.club.scribe.flush(l.ctx, l.logbookMailbox())
	return l.club.scribe.toDisk()
}

func (l prunedLogbook) Forget(before time.Time) error { return l.club.scribe.forget(before) }
