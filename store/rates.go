package store

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// Tally counts one more keyless answer to an address on a UTC day, unless that
// would pass either limit. Earlier days are forgotten.
func (tx *Tx) Tally(day time.Time, address string, perAddress, inAll int) (bool, error) {
	today := day.UTC().Format(time.DateOnly)
	if err := tx.dropBefore(talliesBucket, key(today)); err != nil {
		return false, err
	}
	keys := [][]byte{key(today), key(today, strings.ToLower(address))}
	counts := make([]int, len(keys))
	for i, limit := range []int{inAll, perAddress} {
		var err error
		counts[i], err = optional(get[int](tx, talliesBucket, keys[i]))
		if err != nil || counts[i] >= limit {
			return false, err
		}
	}
	return true, errors.Join(put(tx, talliesBucket, keys[0], counts[0]+1), put(tx, talliesBucket, keys[1], counts[1]+1))
}

// FirstAlert reports whether a master has yet to hear about an address on a UTC day, and notes that they now will.
func (tx *Tx) FirstAlert(day time.Time, master, address string) (bool, error) {
	k := key(day.UTC().Format(time.DateOnly), strings.ToLower(master), strings.ToLower(address))
	if tx.bucket(talliesBucket).Get(k) != nil {
		return false, nil
	}
	return true, put(tx, talliesBucket, k, 1)
}

// Rate is how fast an address has been writing.
type Rate struct {
	// Minutes counts the letters dealt with in each recent minute, oldest first.
	Minutes []Minute `json:"minutes"`
	// Told is when the address last heard that its letters were being held.
	Told time.Time `json:"told,omitzero"`
	Rut  Rut       `json:"rut,omitzero"`
}

// Rut is a run of letters that get nowhere, such as an automatic responder sends.
type Rut struct {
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

// Minute is a count of letters, and the Unix time of the last of them.
type Minute struct {
	Last    int64 `json:"last"`
	Letters int   `json:"letters"`
}

// Rate returns an address's, which is empty if it has never written.
func (tx *Tx) Rate(address string) (Rate, error) {
	return optional(get[Rate](tx, ratesBucket, addressKey(address)))
}

// PutRate replaces an address's.
func (tx *Tx) PutRate(address string, rate Rate) error {
	return put(tx, ratesBucket, addressKey(address), rate)
}

// Held is a letter that came too fast, and waits its turn.
type Held struct {
	Number   uint64        `json:"number"`
	From     string        `json:"from"`
	Letter   engine.Digest `json:"letter"`
	Received time.Time     `json:"received"`
	// Read is the letter as it was read, since its bytes may hold a password. Fault says why it has no lines, if it has none.
	Read  mailer.Letter `json:"read"`
	Fault string        `json:"fault,omitempty"`
}

func (h Held) key() []byte { return numbered(addressKey(h.From), h.Number) }

// Hold puts a letter behind any others from its address.
func (tx *Tx) Hold(h Held) (err error) {
	h.Number, err = tx.bucket(heldBucket).NextSequence()
	if err != nil {
		return err
	}
	var files []engine.File
	h.Read.Files, files = detach(h.Read.Files)
	if err := tx.attach(recordHolder(heldBucket, h.key()), files); err != nil {
		return err
	}
	return put(tx, heldBucket, h.key(), h)
}

// Holding lists the addresses that have letters held.
func (tx *Tx) Holding() (addresses []string) {
	c := tx.bucket(heldBucket).Cursor()
	for k, _ := c.First(); k != nil; {
		address, _, _ := strings.Cut(string(k), "\x00")
		addresses = append(addresses, address)
		k, _ = c.Seek([]byte(address + "\x01"))
	}
	return addresses
}

// FirstHeld returns an address's oldest held letter, or ErrNotFound.
func (tx *Tx) FirstHeld(address string) (Held, error) {
	k, data := tx.bucket(heldBucket).Cursor().Seek(addressKey(address))
	if !strings.HasPrefix(string(k), string(addressKey(address))) {
		return Held{}, ErrNotFound
	}
	held, err := decode[Held](tx, heldBucket, k, data)
	if err != nil {
		return Held{}, err
	}
	held.Read.Files, err = tx.reattach(recordHolder(heldBucket, k), held.Read.Files)
	return held, err
}

// Release forgets a held letter.
func (tx *Tx) Release(h Held) error { return tx.drop(heldBucket, h.key()) }
