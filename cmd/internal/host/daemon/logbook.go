package daemon

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// logbookWriter copies the database's waiting lines to the logbook.
type logbookWriter struct {
	db     *store.Store
	folder logbook.Folder
	// report is told how each of a daemon's tries went.
	report func(store.Part, error)

	// posting is held while a page is on its way to the mailbox, and mu while the disk is written.
	posting, mu sync.Mutex
	// written is the place of the last line on disk, and read the number of the last one looked at.
	written store.Place
	read    uint64
}

// newScribe also finds out whether the database is older than the logbook on disk.
func newScribe(c config.Config, db *store.Store) (*logbookWriter, error) {
	s := &logbookWriter{db: db, folder: logbook.Of(c.Data, db)}
	last, err := s.folder.Last()
	if last != nil {
		s.written, err = last.Place, db.CompareWith(*last)
	}
	return s, err
}

// waiting returns nothing while the database is restored, since its lines would make the logbook look complete.
// It reads with store.Tx's Lines or LightLines.
func (s *logbookWriter) waiting(after uint64, read func(*store.Tx, uint64) ([]store.LogLine, error)) (lines []store.LogLine, err error) {
	err = s.db.View(func(tx *store.Tx) error {
		asOf, err := tx.Backups().RestoredAsOf()
		if err == nil && asOf.IsZero() {
			lines, err = read(tx, after)
		}
		return err
	})
	return lines, err
}

func (s *logbookWriter) toDisk() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		lines, err := s.waiting(s.read, (*store.Tx).Lines)
		if len(lines) == 0 {
			return err
		}
		last := lines[len(lines)-1]
		lines = slices.DeleteFunc(lines, func(l store.LogLine) bool { return l.Compare(s.written) <= 0 })
		if len(lines) > 0 {
			if err := s.folder.Append(lines, time.Now()); err != nil {
				return err
			}
			s.written = last.Place
		}
		s.read = last.Number
	}
}

// toMailbox makes one page, and lets the database forget its lines. The mailbox may be nil.
func (s *logbookWriter) toMailbox(ctx context.Context, box *logbook.Mailbox) error {
	s.posting.Lock()
	defer s.posting.Unlock()
	read := (*store.Tx).Lines
	if box == nil {
		read = (*store.Tx).LightLines
	}
	lines, err := s.waiting(0, read)
	if len(lines) == 0 {
		return err
	}
	if err := s.toDisk(); err != nil {
		return err
	}
	if box != nil {
		if err := box.Append(ctx, lines, time.Now()); err != nil {
			return err
		}
	}
	return s.db.Update(func(tx *store.Tx) error { return tx.Logbook().DeleteThrough(lines[len(lines)-1]) })
}

// flush is toMailbox for every line that is waiting now.
func (s *logbookWriter) flush(ctx context.Context, box *logbook.Mailbox) error {
	var last store.Place
	err := s.db.View(func(tx *store.Tx) (err error) {
		last, err = tx.Logbook().LastPosition()
		return err
	})
	for err == nil {
		var lines []store.LogLine
		lines, err = s.waiting(0, (*store.Tx).LightLines)
		if len(lines) == 0 || lines[0].Number > last.Number {
			break
		}
		err = s.toMailbox(ctx, box)
	}
	return err
}

// topUp puts in the mailbox whatever the disk has beyond the mailbox's last line.
func (s *logbookWriter) topUp(client *mailer.Client, box logbook.Mailbox) error {
	const fullPage = 1 << 20
	last, err := box.Last(client)
	if err != nil {
		return err
	}
	var page []store.LogLine
	size := 0
	err = s.rewrite(func(lines []store.LogLine) (bool, error) {
		if len(lines) == 0 || last != nil && lines[len(lines)-1].Compare(last.Place) <= 0 {
			return false, nil
		}
		text, err := json.Marshal(lines)
		page = append(page, lines...)
		size += len(text)
		if err != nil || size < fullPage {
			return false, err
		}
		err = box.Deposit(client, page, time.Now())
		page = nil
		size = 0
		return false, err
	})
	if err != nil || page == nil {
		return err
	}
	return box.Deposit(client, page, time.Now())
}

// rewrite lets an editor change the logbook on disk. New lines wait in the database meanwhile.
func (s *logbookWriter) rewrite(edit logbook.Editor) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.folder.Rewrite(edit)
}

// forget removes the disk's files from before a day.
func (s *logbookWriter) forget(before time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.folder.Forget(before)
}

// keepOnDisk writes each line as soon as it is committed.
func (s *logbookWriter) keepOnDisk(ctx context.Context, news wait.Bell, log *slog.Logger) {
	for running := true; ; {
		pause := time.Hour
		wake := news
		err := s.toDisk()
		s.report(store.PartLogbook, err)
		if err != nil {
			pause = 10 * time.Second
			wake = nil
			log.Error("cannot write the logbook", "error", err, "retry_in", pause)
		}
		if !running {
			return
		}
		running = wait.For(ctx, pause, wake)
	}
}

// keepInMailbox gathers lines, so that a busy club does not log in for each.
func (s *logbookWriter) keepInMailbox(ctx context.Context, box *logbook.Mailbox, log *slog.Logger) {
	const gather, lastChance = 10 * time.Second, 3 * time.Second
	failures := 0
	for pause := gather; wait.For(ctx, pause, nil); {
		err := s.toMailbox(ctx, box)
		if ctx.Err() == nil {
			s.report(store.PartLogbookCopy, err)
		}
		pause = gather
		if err == nil {
			failures = 0
		} else if ctx.Err() == nil {
			failures++
			pause = wait.Refused.After(failures)
			log.Warn("cannot copy the logbook to the mailbox", "error", err, "retry_in", pause)
		}
	}
	if failures == 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastChance)
		defer cancel()
		_ = s.toMailbox(ctx, box) // What does not go now goes after the next start.
	}
}
