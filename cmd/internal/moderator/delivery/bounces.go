package delivery

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// matchBounce finds whom a bounce concerns, or returns store.ErrNotFound, and which of the letters that are
// still kept. The address that it names is not believed: only a postmark or a key shows that it has seen the letter.
func matchBounce(tx *store.Tx, b *message.Bounce) (store.Addressee, []store.Queued, error) {
	var newest store.Addressee
	// The rest are those of earlier letters in its thread.
	for _, mark := range b.Postmarks {
		to, err := tx.Sent().Addressee(mark)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return to, nil, err
		}
		if newest.To == "" || to.Letter > newest.Letter {
			newest = to
		}
	}
	if newest.To == "" {
		return matchByKey(tx, b.Keys)
	}
	q, err := tx.Sent().Find(newest)
	if errors.Is(err, store.ErrNotFound) {
		return newest, nil, nil
	}
	return newest, []store.Queued{q}, err
}

// matchByKey cannot tell apart the letters that had one key, so it takes all that went within an hour of the last.
func matchByKey(tx *store.Tx, keys []message.Key) (store.Addressee, []store.Queued, error) {
	to, err := keyHolder(tx, keys)
	if err != nil {
		return to, nil, err
	}
	kept, err := tx.Sent().KeptFor(to.To)
	if err != nil {
		return to, nil, err
	}
	var letters []store.Queued
	for _, q := range slices.Backward(kept) {
		tooEarly := letters != nil && letters[0].Went.Sub(q.Went) > time.Hour
		if q.Game != to.Game || tooEarly {
			continue
		}
		queued, err := tx.Outbox().Message(q)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return to, nil, err
		}
		if slices.Contains(keys, queued.Letter.Key) {
			letters = append(letters, q)
		}
	}
	return to, letters, nil
}

// keyHolder returns the player who has a seat's key, or store.ErrNotFound.
func keyHolder(tx *store.Tx, keys []message.Key) (store.Addressee, error) {
	key, err := replykey.FindSeat(tx, message.Letter{Mentioned: keys})
	if err != nil {
		return store.Addressee{}, err
	}
	g, err := tx.Games().Get(key.Game)
	if err != nil {
		return store.Addressee{}, err
	}
	seat, err := gametx.FindSeat(&g, key.Role)
	if err != nil {
		return store.Addressee{}, err
	}
	member, err := gametx.Holder(tx, *seat)
	if err != nil {
		return store.Addressee{}, err
	}
	// A key that was withdrawn is known to others.
	withdrawn := key.Number < seat.Floor || member.Epoch != seat.Epoch
	if withdrawn || member.Address() == "" {
		return store.Addressee{}, store.ErrNotFound
	}
	return store.Addressee{To: member.Address(), Game: g.Name}, nil
}
