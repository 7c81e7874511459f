package store

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/induna/induna/mailer/quote"
)

func TestOnlyTheLastFewLettersAreRemembered(t *testing.T) {
	db, err := Open(filepath.Join(t.TempDir(), "db"), time.Now())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Update(func(tx *Tx) error {
		for n := range byte(maxFingerprints + 3) {
			if err := tx.Fingerprints().Add("Anne@club.test", "g", quote.Fingerprint{Hashes: []byte{0, 0, 0, n}}); err != nil {
				return err
			}
		}
		kept, err := tx.Fingerprints().Correspondence("anne@club.test", "g")
		if err != nil || len(kept) != maxFingerprints || kept[0].Hashes[3] != 3 {
			t.Errorf("remembered %v, %v", kept, err)
		}
		if err := tx.Fingerprints().DeleteAll("anne@club.test"); err != nil {
			return err
		}
		kept, err = tx.Fingerprints().Correspondence("anne@club.test", "g")
		if kept != nil {
			t.Errorf("still remembered %v", kept)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
