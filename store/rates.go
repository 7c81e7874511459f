package store

import (
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Rate is how fast an address has been writing.
type Rate struct {
	// Minutes counts the letters dealt with in each recent minute, oldest first.
	Minutes []MinuteCount `json:"minutes"`
	// Told is when the address last heard that its letters were being held.
	Told time.Time  `json:"told,omitzero"`
	Loop LoopCounts `json:"rut,omitzero"`
}

// MinuteCount is a count of letters, and the Unix time of the last of them.
type MinuteCount struct {
	Last    int64 `json:"last"`
	Letters int   `json:"letters"`
}

// LoopCounts measures a run of letters that get nowhere, such as an automatic responder sends.
type LoopCounts struct {
	// Letters counts those in a row that asked for nothing new, and Same those that had one text and asked for nothing.
	Letters int `json:"letters"`
	Same    int `json:"same"`
	// Mistaken counts those in a row that had a mistake, and Idle those that had no new orders or press.
	Mistaken int `json:"mistaken,omitempty"`
	Idle     int `json:"idle,omitempty"`
	// Requests are short digests of what the latest asked for.
	Requests []string `json:"requests,omitempty"`
	// Text is a digest of the last letter, and Answered when one was last answered.
	Text     engine.Digest `json:"text"`
	Answered time.Time     `json:"answered"`
}

// Rates counts letters by address, so that limits can be set on them.
type Rates struct{ tx *Tx }

// Rates gives access to the counts of letters.
func (tx *Tx) Rates() Rates { return Rates{tx} }

// Get returns an address's rate, which is empty if it has never written.
func (r Rates) Get(address string) (Rate, error) {
	return optional(get[Rate](r.tx, ratesBucket, addressKey(address)))
}

// Put replaces an address's rate.
func (r Rates) Put(address string, rate Rate) error {
	return put(r.tx, ratesBucket, addressKey(address), rate)
}

func dayName(day time.Time) string { return day.UTC().Format(time.DateOnly) }

// AllowKeylessAnswer counts one more answer to a letter without a key on a UTC day, and reports
// true, unless that would pass the limit for its address or for all. Earlier days are forgotten.
func (r Rates) AllowKeylessAnswer(day time.Time, address string, perAddress, inAll int) (bool, error) {
	allKey := key(dayName(day))
	ownKey := key(dayName(day), strings.ToLower(address))
	if err := r.tx.bucket(talliesBucket).deleteBefore(allKey); err != nil {
		return false, err
	}
	all, err := optional(get[int](r.tx, talliesBucket, allKey))
	if err != nil || all >= inAll {
		return false, err
	}
	own, err := optional(get[int](r.tx, talliesBucket, ownKey))
	if err != nil || own >= perAddress {
		return false, err
	}
	if err := put(r.tx, talliesBucket, allKey, all+1); err != nil {
		return false, err
	}
	if err := put(r.tx, talliesBucket, ownKey, own+1); err != nil {
		return false, err
	}
	return true, nil
}

// AllowAlert reports whether a master has yet to hear about an address on a UTC day, and notes that they now will.
func (r Rates) AllowAlert(day time.Time, master, address string) (bool, error) {
	k := key(dayName(day), strings.ToLower(master), strings.ToLower(address))
	if r.tx.bucket(talliesBucket).has(k) {
		return false, nil
	}
	if err := put(r.tx, talliesBucket, k, 1); err != nil {
		return false, err
	}
	return true, nil
}
