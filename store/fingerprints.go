package store

import (
	"bytes"

	"github.com/induna/induna/mailer/quote"
)

// maxFingerprints is how many letters, in both directions, are remembered for one address in one game.
const maxFingerprints = 16

// fingerprint keeps its hashes after its JSON.
type fingerprint struct{ quote.Fingerprint }

func (f *fingerprint) rawFields() []*[]byte { return []*[]byte{&f.Hashes} }

func fingerprintsKey(address, game string) []byte {
	return append(addressKey(address), gameKey(game)...)
}

// Fingerprints remembers hashes of the last few letters to and from each address, by which a quotation of one is recognised.
type Fingerprints struct{ tx *Tx }

// Fingerprints gives access to the letters' fingerprints.
func (tx *Tx) Fingerprints() Fingerprints { return Fingerprints{tx} }

// Add notes a letter to or from an address, and forgets the oldest. The game is
// empty for a letter about the club. Nothing is remembered of a game that is over.
func (fp Fingerprints) Add(address, game string, letter quote.Fingerprint) error {
	prefix := fingerprintsKey(address, game)
	g, err := optional(fp.tx.Games().Get(game))
	if err != nil {
		return err
	}
	if g.Status.Over() {
		return fp.tx.bucket(fingerprintsBucket).deletePrefix(prefix)
	}
	number, err := fp.tx.bucket(fingerprintsBucket).nextSequence()
	if err != nil {
		return err
	}
	if err := put(fp.tx, fingerprintsBucket, numbered(bytes.Clone(prefix), number), fingerprint{Fingerprint: letter}); err != nil {
		return err
	}
	fingerprints := fp.tx.bucket(fingerprintsBucket)
	keys := fingerprints.keys(prefix)
	return fingerprints.deleteKeys(keys[:max(0, len(keys)-maxFingerprints)])
}

// Correspondence returns what is remembered of the letters to and from an address about a game, oldest first.
func (fp Fingerprints) Correspondence(address, game string) (quote.Correspondence, error) {
	stored, err := scan[fingerprint](fp.tx, fingerprintsBucket, fingerprintsKey(address, game))
	if err != nil {
		return nil, err
	}
	var all quote.Correspondence
	for _, f := range stored {
		all = append(all, f.Fingerprint)
	}
	return all, nil
}

// DeleteAll forgets every letter to or from an address.
func (fp Fingerprints) DeleteAll(address string) error {
	return fp.tx.bucket(fingerprintsBucket).deletePrefix(addressKey(address))
}
