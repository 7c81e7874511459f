package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

func (d *daemon) keepBackups(ctx context.Context) {
	const retry = 10 * time.Minute
	for {
		// A machine that has slept must notice, so no wait is long.
		pause := time.Hour
		now := time.Now()
		if d.Backups.Keep == 0 {
			d.club.Watch.Report(store.PartBackup, nil) // They may have been failing before they were switched off.
		} else {
			d.backingUp.Lock()
			file, next, err := d.Backups.Round(d.club.Store, now)
			d.backingUp.Unlock()
			d.club.Watch.Report(store.PartBackup, err)
			pause = min(pause, time.Until(next))
			if err != nil {
				pause = retry
				d.log.Error("cannot make a backup", "error", err, "retry_in", pause)
			} else if file != "" {
				d.log.Info("made a backup", "file", file)
			}
		}
		sweep(now, d.Data, d.Backups.Folder)
		if !wait.For(ctx, pause, nil) {
			return
		}
	}
}

// sweep removes the half-made copies that a crash leaves. What cannot be removed does no harm.
func sweep(now time.Time, folders ...string) {
	for _, folder := range folders {
		atomicfile.Sweep(folder)
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && halfMade.MatchString(entry.Name()) && now.Sub(info.ModTime()) > 24*time.Hour {
				_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
			}
		}
	}
}

var halfMade = regexp.MustCompile(`^\.+(induna|backup).*\.part$|^\.restore-\d+$`)

// Backup writes a checked copy of the database, whether or not the daemon is running.
func Backup(c config.Config, to io.Writer) error {
	return AtDesk(c, func(desk control.Endpoint, _ bool) error {
		began := time.Now()
		name, err := control.Backup(desk, control.None{})
		if err != nil {
			return fmt.Errorf("making the backup: %w", err)
		}
		made := filepath.Join(c.Data, name)
		if err := errors.Join(copyFile(to, made), os.Remove(made)); err != nil {
			return err
		}
		// On a full disk the copy is still good, and an earlier note only makes the club keep more.
		_, _ = control.NoteBackupByHand(desk, began)
		return nil
	})
}

func copyFile(to io.Writer, from string) error {
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, f)
	return errors.Join(err, f.Close())
}
