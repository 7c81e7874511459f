package site

import (
	"context"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
)

// Loop is the daemon's loop that keeps the site in the settings' archive folder up to date.
type Loop struct {
	Config config.Config
	Club   *instance.Club
	// Wake is rung when something may have changed.
	Wake wait.Bell
	Log  *slog.Logger
}

// Run brings the site up to date after each change, until the context ends.
func (l Loop) Run(ctx context.Context) {
	if l.Config.Archive == "" {
		l.Club.Watch.Report(store.PartArchive, nil) // It may have been failing before it was switched off.
		return
	}
	site := Follow(l.Config, l.Club.Club, l.Club.Pages)
	defer site.Close()
	var checked time.Time
	wait.Loop(ctx, func() wait.Next {
		const retry = time.Minute
		began := time.Now()
		update := site.Update
		// Now and then every file is checked, in case someone has changed the folder.
		if began.Sub(checked) >= time.Hour {
			update = site.Check
			checked = began
		}
		work, err := update(ctx)
		l.Club.Watch.Report(store.PartArchive, err)
		if err != nil && ctx.Err() == nil {
			l.Log.Error("cannot bring the archive up to date", "error", err, "retry_in", retry)
			return wait.Next{Pause: retry}
		}
		if work.Written > 0 {
			l.Log.Info("the archive is up to date", "games_drawn", work.Drawn, "files_written", work.Written)
		}
		// Mail comes first, so a long build is followed by a long rest.
		wait.For(ctx, min(time.Minute, max(time.Second, 4*time.Since(began))), nil)
		return wait.Next{Pause: time.Hour, Wake: l.Wake}
	})
}
