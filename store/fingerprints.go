package store

import (
	"bytes"
	"fmt"

	"github.com/induna/induna/mailer"
)

const fingerprintsBucket bucket = "fingerprints"

// mostFingerprints is how many letters, in both directions, are remembered for one address in one game.
const mostFingerprints = 16

// fingerprint keeps its hashes beside its JSON.
type fingerprint struct{ mailer.Fingerprint }

func (w *fingerprint) annexes() []*[]byte { return []*[]byte{&w.Hashes} }

func fingerprintsKey(address, game string) []byte {
	return append(addressKey(address), gameKey(game)...)
}

// Add notes a letter to or from an address, and forgets the oldest. The game is
// empty for a letter about the club. Nothing is remembered of a game that is over.
func (self Fingerprints) Add(address, game string, w mailer.Fingerprint) error {
	prefix := fingerprintsKey(address, game)
	g, err := optional(self.tx.Games().Get(game))
	if err != nil {
		return err
	}
	if g.Status.Over() {
		return self.tx.forgetFingerprints(prefix, 0)
	}
	number, err := self.tx.bucket(fingerprintsBucket).NextSequence()
	if err != nil {
		return fmt.Errorf("numbering a letter's fingerprint: %w", err)
	}
	if err := put(self.tx, fingerprintsBucket, numbered(bytes.Clone(prefix), number), fingerprint{w}); err != nil {
		return err
	}
	return self.tx.forgetFingerprints(prefix, mostFingerprints)
}

// Correspondence returns what is remembered of the letters to and from an address about a game, oldest first.
func (self Fingerprints) Correspondence(address, game string) (mailer.Correspondence, error) {
	stored, err := scan[fingerprint](self.tx, fingerprintsBucket, fingerprintsKey(address, game))
	var all mailer.Correspondence
	for _, w := range stored {
		all = append(all, w.Fingerprint)
	}
	return all, err
}

// DeleteAll forgets every letter to or from an address.
func (self Fingerprints) DeleteAll(address string) error {
	return self.tx.forgetFingerprints(addressKey(address), 0)
}

// forgetFingerprints deletes all but the last few that have a prefix.
func (tx *Tx) forgetFingerprints(prefix []byte, keep int) error {
	var keys [][]byte
	c := tx.bucket(fingerprintsBucket).Cursor()
	for k, _ := c.Seek(prefix); k != nil && bytes.HasPrefix(k, prefix); k, _ = c.Next() {
		keys = append(keys, bytes.Clone(k))
	}
	for _, k := range keys[:max(0, len(keys)-keep)] {
		if err := tx.bucket(fingerprintsBucket).Delete(k); err != nil {
			return fmt.Errorf("forgetting a letter's fingerprint: %w", err)
		}
	}
	return nil
}
