package control

import (
	"time"

	"github.com/induna/induna/store"
)

// NoteBackupByHand tells the club when the host took a backup, so that it keeps the mail which that needs.
var NoteBackupByHand = offer("note backup by hand", func(c *Club, made time.Time) (None, error) {
	return None{}, c.Store.Update(func(tx *store.Tx) error { return tx.Backups().PutLastByHand(made) })
})
