package store

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// AllowKeylessAnswer counts one more keyless answer to an address on a UTC day, unless that
// would pass either limit. Earlier days are forgotten.
func (self Rates) AllowKeylessAnswer(day time.Time, address string, perAddress, inAll int) (bool, error) {
	today := day.UTC().Format(time.DateOnly)
	if err := self.tx.dropBefore(talliesBucket, key(today)); err != nil {
		return false, err
	}
	keys := [][]byte{key(today), key(today, strings.ToLower(address))}
	counts := make([]int, len(keys))
	for i, limit := range []int{inAll, perAddress} {
		var err error
		counts[i], err = optional(get[int](self.tx, talliesBucket, keys[i]))
		if err != nil || counts[i] >= limit {
			return false, err
		}
	}
	return true, errors.Join(put(self.tx, talliesBucket, keys[0], counts[0]+1), put(self.tx, talliesBucket, keys[1], counts[1]+1))
}

// AllowAlert reports whether a master has yet to hear about an address on a UTC day, and notes that they now will.
func (self Rates) AllowAlert(day time.Time, master, address string) (bool, error) {
	k := key(day.UTC().Format(time.DateOnly), strings.ToLower(master), strings.ToLower(address))
	if self.tx.bucket(talliesBucket).Get(k) != nil {
		return false, nil
	}
	return true, put(self.tx, talliesBucket, k, 1)
}

// Rate is how fast an address has been writing.
type Rate struct {
	// Minutes counts the letters dealt with in each recent minute, oldest first.
	Minutes []MinuteCount `json:"minutes"`
	// Told is when the address last heard that its letters were being held.
	Told time.Time  `json:"told,omitzero"`
	Rut  LoopCounts `json:"rut,omitzero"`
}

// LoopCounts is a run of letters that get nowhere, such as an automatic responder sends.
type LoopCounts struct {
	// Letters counts those in a row that asked for nothing new, and Same those that had one text and asked for nothing.
	Letters int `json:"letters"`
	Same    int `json:"same"`
	// Mistaken counts those in a row that had a mistake, and Idle those that had no new orders or press.
	Mistaken int `json:"mistaken,omitempty"`
	Idle     int `json:"idle,omitempty"`
	// Requests are short digests of what the latest asked for.
	Requests []string `json:"requests,omitempty"`
	// Text is a digest of the last, and Answered when one was last answered.
	Text     engine.Digest `json:"text"`
	Answered time.Time     `json:"answered"`
}

// MinuteCount is a count of letters, and the Unix time of the last of them.
type MinuteCount struct {
	Last    int64 `json:"last"`
	Letters int   `json:"letters"`
}

// Get returns an address's, which is empty if it has never written.
func (self Rates) Get(address string) (Rate, error) {
	return optional(get[Rate](self.tx, ratesBucket, addressKey(address)))
}

// Put replaces an address's.
func (self Rates) Put(address string, rate Rate) error {
	return put(self.tx, ratesBucket, addressKey(address), rate)
}

// HeldLetter is a letter that came too fast, and waits its turn.
type HeldLetter struct {
	Number   uint64        `json:"number"`
	From     string        `json:"from"`
	Letter   engine.Digest `json:"letter"`
	Received time.Time     `json:"received"`
	// Read is the letter as it was read, since its bytes may hold a password. Fault says why it has no lines, if it has none.
	Read  mailer.Letter `json:"read"`
	Fault string        `json:"fault,omitempty"`
}

func (h HeldLetter) key() []byte { return numbered(addressKey(h.From), h.Number) }

// Add puts a letter behind any others from its address.
func (self HeldLetters) Add(h HeldLetter) (err error) {
	h.Number, err = self.tx.bucket(heldBucket).NextSequence()
	if err != nil {
		return err
	}
	var files []engine.File
	h.Read.Files, files = detach(h.Read.Files)
	if err := self.tx.attach(recordHolder(heldBucket, h.key()), files); err != nil {
		return err
	}
	return put(self.tx, heldBucket, h.key(), h)
}

// Addresses lists the addresses that have letters held.
func (self HeldLetters) Addresses() (addresses []string) {
	c := self.tx.bucket(heldBucket).Cursor()
	for k, _ := c.First(); k != nil; {
		address, _, _ := strings.Cut(string(k), "\x00")
		addresses = append(addresses, address)
		k, _ = c.Seek([]byte(address + "\x01"))
	}
	return addresses
}

// First returns an address's oldest held letter, or ErrNotFound.
func (self HeldLetters) First(address string) (HeldLetter, error) {
	k, data := self.tx.bucket(heldBucket).Cursor().Seek(addressKey(address))
	if !strings.HasPrefix(string(k), string(addressKey(address))) {
		return HeldLetter{}, ErrNotFound
	}
	held, err := decode[HeldLetter](self.tx, heldBucket, k, data)
	if err != nil {
		return HeldLetter{}, err
	}
	held.Read.Files, err = self.tx.reattach(recordHolder(heldBucket, k), held.Read.Files)
	return held, err
}

// Delete forgets a held letter.
func (self HeldLetters) Delete(h HeldLetter) error { return self.tx.drop(heldBucket, h.key()) }
