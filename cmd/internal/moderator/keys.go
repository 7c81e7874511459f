package moderator

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// seatKey derives a seat's current key, so that none needs to be remembered.
func seatKey(g store.Game, seat store.Seat) mailer.Key {
	bits := g.Secret.Sign(fmt.Sprintf("reply %d %s", seat.Key, seat.Role))
	return mailer.NewKey([10]byte(bits[:10]))
}

func (s *sitting) issueKey(seat *store.Seat) error { return s.issueKeysUpTo(seat, seat.Key+1) }

// issueKeysUpTo makes a later key the seat's current one, and knows those passed over for old.
func (s *sitting) issueKeysUpTo(seat *store.Seat, last int) (err error) {
	for s.changed = true; seat.Key < last && err == nil; {
		if seat.Key++; seat.Address != "" {
			err = s.tx.PutKey(seatKey(s.game, *seat), store.KeyRef{SeatRef: s.ref(seat.Role), Number: seat.Key})
		}
	}
	return err
}

// identify finds the key of the letter that was answered, or returns
// store.ErrNotFound. Of keys that are only quoted, the newest is that letter's.
func identify(tx *store.Tx, l mailer.Letter) (store.KeyRef, error) {
	for _, key := range l.Answered {
		if ref, err := tx.Key(key); !errors.Is(err, store.ErrNotFound) {
			return ref, err
		}
	}
	best, bestErr := store.KeyRef{}, store.ErrNotFound
	for _, key := range l.Mentioned {
		switch ref, err := tx.Key(key); {
		case errors.Is(err, store.ErrNotFound):
		case err != nil:
			return ref, err
		case bestErr != nil || ref.SeatRef == best.SeatRef && ref.Number > best.Number:
			best, bestErr = ref, nil
		}
	}
	return best, bestErr
}

// keysAhead is how far past a seat's current key a later one is recognised.
const keysAhead = 200

// laterKey finds a key that its seat has yet to be given, or returns
// store.ErrNotFound. Only a database older than the letter could meet one.
func laterKey(tx *store.Tx, l mailer.Letter) (store.KeyRef, error) {
	keys := l.Answered
	if keys == nil {
		keys = l.Mentioned
	}
	keys = slices.DeleteFunc(slices.Clone(keys), func(key mailer.Key) bool { _, err := tx.Key(key); return err == nil })
	if len(keys) == 0 {
		return store.KeyRef{}, store.ErrNotFound
	}
	refs, err := tx.SeatsOf(l.From)
	if err != nil {
		return store.KeyRef{}, err
	}
	for _, ref := range refs {
		g, err := tx.Game(ref.Game)
		if err != nil {
			return store.KeyRef{}, err
		}
		seat, err := findSeat(&g, ref.Role)
		if err != nil || g.Status.Over() {
			continue
		}
		for range keysAhead {
			if seat.Key++; slices.Contains(keys, seatKey(g, *seat)) {
				return store.KeyRef{SeatRef: ref, Number: seat.Key}, nil
			}
		}
	}
	return store.KeyRef{}, store.ErrNotFound
}
