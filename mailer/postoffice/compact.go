package postoffice

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// What is deleted stays in bbolt's free pages, and a member who asks to be erased must not stay there.
// So each deletion sets deletedKey in its own transaction, and the file is then replaced by a compacted copy.

var deletedKey = []byte("deleted")

func (m mailbox) noteDeletion() error { return m.tx.Bucket(settingsBucket).Put(deletedKey, []byte{1}) }

// compact rewrites the file if it may hold deleted mail. A failure or a kill leaves it whole, and still due for this.
func (d *database) compact() error {
	d.file.Lock()
	defer d.file.Unlock()
	due := false
	err := d.db.View(func(tx *bolt.Tx) error {
		due = tx.Bucket(settingsBucket).Get(deletedKey) != nil
		return nil
	})
	if err != nil || !due {
		return err
	}
	copyPath := d.path + ".compacting"
	if err := os.Remove(copyPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("removing an unfinished copy of the mail: %w", err)
	}
	if err := d.copyTo(copyPath); err != nil {
		_ = os.Remove(copyPath) // The next try removes it too.
		return fmt.Errorf("copying the mail that is left: %w", err)
	}
	if err := d.replaceWith(copyPath); err != nil {
		return fmt.Errorf("putting the compacted mail in place: %w", err)
	}
	return nil
}

func (d *database) copyTo(path string) (err error) {
	const transactionBytes = 8 << 20
	compacted, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, compacted.Close()) }()
	if err := bolt.Compact(compacted, d.db, transactionBytes); err != nil {
		return err
	}
	if err := compacted.Update(func(tx *bolt.Tx) error { return tx.Bucket(settingsBucket).Delete(deletedKey) }); err != nil {
		return err
	}
	return compacted.Sync()
}

// replaceWith closes the file first, since Windows will not replace one that is open. It opens whichever file is then in place.
func (d *database) replaceWith(path string) error {
	if err := d.db.Close(); err != nil {
		return err
	}
	errRename := renameDurably(path, d.path)
	return errors.Join(errRename, d.open())
}

// renameDurably syncs the folder too. Otherwise a power cut could bring back the old file, without the mail that came since.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		return nil // A folder cannot be synced there.
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	errSync := folder.Sync()
	return errors.Join(errSync, folder.Close())
}
