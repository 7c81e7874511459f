package instance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/store"
)

// An empty database file was either never written or has been emptied. If nothing
// shows that it ever held anything, it is dropped and made again. Otherwise it is
// left to be refused as damaged, since to start afresh would hide a loss.

func isEmptyFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

func dropUnwrittenDatabase(c config.Config) error {
	if !isEmptyFile(Database(c)) || wasEverUsed(c) {
		return nil
	}
	return removeEmpty(Database(c))
}

// wasEverUsed looks for anything that is made only once a club's database is whole.
func wasEverUsed(c config.Config) bool {
	made, err := c.Backups.Made()
	if err != nil || made != nil {
		return true
	}
	entries, err := os.ReadDir(c.Data)
	for _, entry := range entries {
		name := entry.Name()
		hasMail := name == localmail.MailFile && !isEmptyFile(filepath.Join(c.Data, name))
		if hasMail || name == logbook.Name || strings.HasPrefix(name, DatabaseName+".") {
			return true
		}
	}
	return err != nil
}

// dropUnwrittenPostOffice removes the post office's empty file, unless the club has ever read or sent mail.
func dropUnwrittenPostOffice(c config.Config, db *store.Store) error {
	file := filepath.Join(c.Data, localmail.MailFile)
	if !isEmptyFile(file) {
		return nil
	}
	return db.View(func(tx *store.Tx) error {
		read, err := tx.Uptime().Heartbeat()
		if err != nil || !read.IsZero() {
			return err
		}
		sent, err := tx.Sent().LastTime()
		if err != nil || !sent.IsZero() {
			return err
		}
		return removeEmpty(file)
	})
}

func removeEmpty(file string) error {
	if err := os.Remove(file); err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("removing a database that was never written: %w", err)
	}
	return nil
}
