package store

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// SeenMark is the mark left by a letter that has been dealt with.
type SeenMark struct {
	At     time.Time      `json:"at"`
	Folder mailbox.Folder `json:"folder"`
}

// SeenLetters marks the letters that have been dealt with, by their content hash, so that each counts only once.
type SeenLetters struct{ tx *Tx }

// SeenLetters gives access to the seen marks.
func (tx *Tx) SeenLetters() SeenLetters { return SeenLetters{tx} }

// Get returns a letter's mark, or ErrNotFound.
func (s SeenLetters) Get(letter engine.Digest) (SeenMark, error) {
	return get[SeenMark](s.tx, seenBucket, letter[:])
}

// Put marks a letter. It belongs in the same transaction as all that the letter did.
func (s SeenLetters) Put(letter engine.Digest, seen SeenMark) error {
	return put(s.tx, seenBucket, letter[:], seen)
}

// HeldLetter is a letter that came too fast, and waits its turn.
type HeldLetter struct {
	Number   uint64        `json:"number"`
	From     string        `json:"from"`
	Letter   engine.Digest `json:"letter"`
	Received time.Time     `json:"received"`
	// Read is the letter as it was read, since its bytes may hold a password. Fault says why it has no lines, if it has none.
	Read  message.Letter `json:"read"`
	Fault string         `json:"fault,omitempty"`
}

func (h HeldLetter) key() []byte { return numbered(addressKey(h.From), h.Number) }

// HeldLetters is a queue for each address that has written too fast.
type HeldLetters struct{ tx *Tx }

// HeldLetters gives access to the held letters.
func (tx *Tx) HeldLetters() HeldLetters { return HeldLetters{tx} }

// Add puts a letter behind any others from its address.
func (hl HeldLetters) Add(h HeldLetter) (err error) {
	h.Number, err = hl.tx.bucket(heldBucket).nextSequence()
	if err != nil {
		return err
	}
	var files []engine.File
	h.Read.Files, files = detach(h.Read.Files)
	if err := hl.tx.Files().attach(recordHolder(heldBucket, h.key()), files); err != nil {
		return err
	}
	return put(hl.tx, heldBucket, h.key(), h)
}

// Addresses lists those that have letters held.
func (hl HeldLetters) Addresses() []string {
	var addresses []string
	held := hl.tx.bucket(heldBucket)
	k, _ := held.seek(nil)
	for k != nil {
		address := firstPart(k)
		addresses = append(addresses, address)
		// In a key the address ends with a zero, so this passes all of its letters.
		k, _ = held.seek([]byte(address + "\x01"))
	}
	return addresses
}

// First returns an address's oldest held letter, with its files, or ErrNotFound.
func (hl HeldLetters) First(address string) (HeldLetter, error) {
	held, err := first[HeldLetter](hl.tx, heldBucket, addressKey(address))
	if err != nil {
		return HeldLetter{}, err
	}
	held.Read.Files, err = hl.tx.Files().reattach(recordHolder(heldBucket, held.key()), held.Read.Files)
	return held, err
}

// Delete deletes a held letter, and its files.
func (hl HeldLetters) Delete(h HeldLetter) error { return hl.tx.deleteWithFiles(heldBucket, h.key()) }
