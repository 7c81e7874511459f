package logbook

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Writer copies the lines that wait in the database to the logbook. It is safe for concurrent use.
type Writer struct {
	// Folder may be read at any time, but is changed only through the Writer.
	Folder Folder

	db *store.Store
	// posting is held while a page is on its way to the mailbox.
	posting sync.Mutex
	// mu is held while the disk is written, and guards the fields below.
	mu sync.Mutex
	// written is the position of the last line on disk.
	written store.Place
	// read is the number of the last line that has been looked at.
	read uint64
}

// NewWriter returns the writer for a club's folder. If the logbook there is ahead
// of the database, it marks the database as a restored copy.
func NewWriter(data string, db *store.Store) (*Writer, error) {
	w := &Writer{db: db, Folder: Of(data, db)}
	last, err := w.Folder.Last()
	if err != nil {
		return nil, err
	}
	if last == nil {
		return w, nil
	}
	w.written = last.Place
	return w, db.CompareWith(*last)
}

// Mailbox returns the same club's logbook in a mail account.
func (w *Writer) Mailbox(account mailer.Account) Mailbox {
	return Mailbox{Account: account, Key: w.Folder.Key}
}

// waiting returns some of the lines that follow a number. It returns none while the
// database is a restored copy, since its lines would make the logbook look complete.
func (w *Writer) waiting(after uint64, withFiles bool) (lines []store.LogLine, err error) {
	err = w.db.View(func(tx *store.Tx) error {
		asOf, err := tx.Backups().RestoredAsOf()
		if err != nil || !asOf.IsZero() {
			return err
		}
		if withFiles {
			lines, err = tx.Logbook().Lines(after)
		} else {
			lines, err = tx.Logbook().LinesWithoutFiles(after)
		}
		return err
	})
	return lines, err
}

// ToDisk writes every waiting line that the disk lacks.
func (w *Writer) ToDisk() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		lines, err := w.waiting(w.read, true)
		if err != nil || len(lines) == 0 {
			return err
		}
		last := lines[len(lines)-1]
		lines = slices.DeleteFunc(lines, func(l store.LogLine) bool { return l.Compare(w.written) <= 0 })
		if len(lines) > 0 {
			if err := w.Folder.Append(lines, time.Now()); err != nil {
				return err
			}
			w.written = last.Place
		}
		w.read = last.Number
	}
}

// toMailbox posts one page, and then deletes its lines from the database.
// The mailbox is nil for a club that keeps its logbook only on disk.
func (w *Writer) toMailbox(ctx context.Context, box *Mailbox) error {
	w.posting.Lock()
	defer w.posting.Unlock()
	lines, err := w.waiting(0, box != nil)
	if err != nil || len(lines) == 0 {
		return err
	}
	if err := w.ToDisk(); err != nil {
		return err
	}
	if box != nil {
		if err := box.Append(ctx, lines, time.Now()); err != nil {
			return err
		}
	}
	return w.db.Update(func(tx *store.Tx) error { return tx.Logbook().DeleteThrough(lines[len(lines)-1]) })
}

// Flush writes every line that is waiting now to the disk, and to the mailbox unless that is nil.
func (w *Writer) Flush(ctx context.Context, box *Mailbox) error {
	var last store.Place
	err := w.db.View(func(tx *store.Tx) (err error) {
		last, err = tx.Logbook().LastPosition()
		return err
	})
	if err != nil {
		return err
	}
	for {
		lines, err := w.waiting(0, false)
		if err != nil {
			return err
		}
		if len(lines) == 0 || lines[0].Number > last.Number {
			return nil
		}
		if err := w.toMailbox(ctx, box); err != nil {
			return err
		}
	}
}

// TopUp puts in the mailbox whatever the disk has beyond the mailbox's last line.
func (w *Writer) TopUp(client *mailer.Client, box Mailbox) error {
	const fullPage = 1 << 20
	last, err := box.Last(client)
	if err != nil {
		return err
	}
	var page []store.LogLine
	size := 0
	err = w.Rewrite(func(lines []store.LogLine) (bool, error) {
		if len(lines) == 0 || last != nil && lines[len(lines)-1].Compare(last.Place) <= 0 {
			return false, nil
		}
		text, err := json.Marshal(lines)
		if err != nil {
			return false, err
		}
		page = append(page, lines...)
		size += len(text)
		if size < fullPage {
			return false, nil
		}
		err = box.AppendWith(client, page, time.Now())
		page = nil
		size = 0
		return false, err
	})
	if err != nil || page == nil {
		return err
	}
	return box.AppendWith(client, page, time.Now())
}

// Rewrite lets an editor change the logbook on disk. New lines wait in the database meanwhile.
func (w *Writer) Rewrite(edit Editor) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.Folder.Rewrite(edit)
}

// Forget removes the disk's files from before a day.
func (w *Writer) Forget(before time.Time) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.Folder.Forget(before)
}
