// Package replykey makes the keys that our letters carry, and finds them again in replies.
//
// A reply key stands in for a password. There are four kinds: a seat's in a game or in a campaign, a member's, and that of one
// request to confirm. Each is 80 bits of an HMAC under a secret that is never opened, so none can be
// guessed and none has to be remembered. Finding a key shows only that the writer has seen our letter.
// The caller must still check that the letter came from the holder's own address.
package replykey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// The texts that are signed here are in letters that players have already, so they must never change.

func fromDigest(secret engine.Digest) message.Key { return message.NewKey([10]byte(secret[:10])) }

// OfSeat returns a seat's current key.
func OfSeat(g store.Game, seat store.Seat) message.Key {
	return fromDigest(g.Secret.Sign(fmt.Sprintf("reply %d %s", seat.Key, seat.Role)))
}

// OfMember returns the key in a member's letters about the club. It is found from their address, so it is stored nowhere.
func OfMember(tx *store.Tx, m store.Member) message.Key {
	return fromDigest(tx.Sign(fmt.Sprintf("member %d %d", m.ID, m.Key)))
}

// OfConfirmation returns the key in the letter that asks for some commands to be confirmed.
func OfConfirmation(tx *store.Tx, pending store.PendingConfirmation) message.Key {
	return fromDigest(tx.Sign(fmt.Sprintf("confirm %s %s", strings.ToLower(pending.Address), pending.Code)))
}

// Exposed reports whether a letter showed its key to anyone but us and its sender.
func Exposed(l message.Letter, sender store.Member) bool {
	others := slices.DeleteFunc(slices.Clone(l.Recipients), sender.Has)
	// One recipient is us, perhaps under an alias that forwards here.
	return len(others) > 1
}
