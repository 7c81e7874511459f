package backups

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Loop is the daemon's loop that makes backups.
type Loop struct {
	Plan  Plan
	Store *store.Store
	// Data is the club's folder, where a backup by hand is made.
	Data string
	// Lock is held while a backup is made, since an erasure changes them.
	Lock sync.Locker
	// Report is told how each try went.
	Report func(store.Part, error)
	Log    *slog.Logger
}

// Run makes each backup as it falls due, until the context ends.
func (l Loop) Run(ctx context.Context) {
	wait.Loop(ctx, func() wait.Next {
		now := time.Now()
		pause := l.backUp(now)
		removeUnfinished(l.Data, now)
		removeUnfinished(l.Plan.Folder, now)
		// A machine that has slept must notice, so no wait is long.
		return wait.Next{Pause: min(pause, time.Hour)}
	})
}

// backUp makes a backup if one is due, and returns how long it is until the next try.
func (l Loop) backUp(now time.Time) time.Duration {
	const retry = 10 * time.Minute
	if l.Plan.Keep == 0 {
		l.Report(store.PartBackup, nil) // They may have been failing before they were switched off.
		return time.Hour
	}
	l.Lock.Lock()
	file, next, err := l.Plan.Round(l.Store, now)
	l.Lock.Unlock()
	l.Report(store.PartBackup, err)
	if err != nil {
		l.Log.Error("cannot make a backup", "error", err, "retry_in", retry)
		return retry
	}
	if file != "" {
		l.Log.Info("made a backup", "file", file)
	}
	return time.Until(next)
}

// unfinished matches the names that earlier versions gave a copy while they made it.
var unfinished = regexp.MustCompile(`^\.+(induna|backup).*\.part$|^\.restore-\d+$`)

// removeUnfinished removes the half-made copies that a crash leaves. What cannot be read or removed does no harm.
func removeUnfinished(folder string, now time.Time) {
	atomicfile.Sweep(folder)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !unfinished.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}
