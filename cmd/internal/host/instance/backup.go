package instance

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
)

// Backup writes a checked copy of the database, whether or not the daemon is running.
func Backup(c config.Config, to io.Writer) error {
	return Use(c, func(endpoint control.Endpoint, _ bool) error {
		began := time.Now()
		name, err := control.Backup(endpoint, control.None{})
		if err != nil {
			return fmt.Errorf("making the backup: %w", err)
		}
		made := filepath.Join(c.Data, name)
		err = copyFile(to, made)
		if err := errors.Join(err, os.Remove(made)); err != nil {
			return err
		}
		// On a full disk the copy is still good, and an earlier note only makes the club keep more.
		_, _ = control.NoteBackupByHand(endpoint, began)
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
