// Package confirm holds a letter until its sender has seen it read back and has replied.
//
// A letter is held for one of four reasons: it has no key, so anyone could have written it; it has a command that
// cannot be undone; it has files and does not say who is to get them; or it is a plain reply to press.
// In each case its lines are kept as a
// store.PendingConfirmation, made by [New]. A reply is then judged, which changes nothing and gives a [Reply].
// A reply that confirms yields a new request with the held lines in it. The letter that came is never altered.
//
// Each request to confirm has a code or a key of its own, and only a reply that carries it counts.
// So a forger cannot put other lines in place of those that were shown.
package confirm

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Verdict is what a reply does to the letter that is held.
type Verdict int

const (
	// Unrelated is for a letter that answers no request to confirm.
	Unrelated Verdict = iota
	// Confirmed has the held lines carried out.
	Confirmed
	// Cancelled drops them.
	Cancelled
	// Unclear says neither yes nor no, and asks for nothing, so the sender is asked again.
	Unclear
	// LeftWaiting is for a reply that asks for something else, and leaves them held.
	LeftWaiting
	// Replaced is for a reply with orders of its own, which take their place.
	Replaced
)

// Reply is a verdict on the letter that is held. Pending is nil if it is Unrelated.
type Reply struct {
	Verdict Verdict
	Pending *store.PendingConfirmation
}

// Settles reports whether the held letter need be kept no longer.
func (r Reply) Settles() bool {
	return r.Verdict == Confirmed || r.Verdict == Cancelled || r.Verdict == Replaced
}

// New returns some lines of a letter, ready to be held for an address. Every copy of
// one letter gets the same code, from its Message-ID or, if it has none, from the digest of its bytes.
func New(tx *store.Tx, address string, l message.Letter, digest engine.Digest, received time.Time, lines []string) store.PendingConfirmation {
	id := digest.String()
	if len(l.Thread) > 0 {
		id = l.Thread[len(l.Thread)-1]
	}
	code := tx.Sign("slip " + id + "\n" + strings.Join(lines, "\n")).String()[:8]
	return store.PendingConfirmation{Address: address, Code: code, Received: received.UTC(), Lines: lines, Boxes: l.Boxes}
}

// find returns the first that is held for an address and passes a test, or nil.
func find(tx *store.Tx, address string, wanted func(store.PendingConfirmation) bool) (*store.PendingConfirmation, error) {
	waiting, err := tx.Confirmations().For(address)
	if err != nil {
		return nil, fmt.Errorf("reading the letters that wait to be confirmed: %w", err)
	}
	i := slices.IndexFunc(waiting, wanted)
	if i < 0 {
		return nil, nil
	}
	return &waiting[i], nil
}

// IsHeld reports whether another copy of a letter is held already.
func IsHeld(tx *store.Tx, pending store.PendingConfirmation) (bool, error) {
	same, err := find(tx, pending.Address, func(other store.PendingConfirmation) bool { return other.Code == pending.Code })
	return same != nil, err
}
