package moderator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

func keyFrom(secret engine.Digest) mailer.Key { return mailer.NewKey([10]byte(secret[:10])) }

// seatKey derives a seat's current key, so that none needs to be remembered.
func seatKey(g store.Game, seat store.Seat) mailer.Key {
	return keyFrom(g.Secret.Sign(fmt.Sprintf("reply %d %s", seat.Key, seat.Role)))
}

// memberKey is in a member's letters about the club. It is found from their address, so it is stored nowhere.
func memberKey(tx *store.Tx, m store.Member) mailer.Key {
	return keyFrom(tx.Sign(fmt.Sprintf("member %d %d", m.ID, m.Key)))
}

// slipKey is in the one letter that asks for a slip to be confirmed.
func slipKey(tx *store.Tx, s store.PendingConfirmation) mailer.Key {
	return keyFrom(tx.Sign(fmt.Sprintf("confirm %s %s", strings.ToLower(s.Address), s.Code)))
}

// clubKey reports whether one of some keys is the sender's own, and returns any slip that it is for.
func clubKey(tx *store.Tx, in *incoming, keys []mailer.Key) (found bool, slip *store.PendingConfirmation, err error) {
	if len(keys) == 0 {
		return false, nil, nil
	}
	member, err := senderOf(tx, in)
	for _, address := range append([]string{in.From}, member.Addresses...) {
		slips, errSlips := tx.Confirmations(address)
		for _, slip := range slips {
			if slip.Seat == nil && slices.Contains(keys, slipKey(tx, slip)) {
				return true, &slip, nil
			}
		}
		err = errors.Join(err, errSlips)
	}
	return member.ID != 0 && slices.Contains(keys, memberKey(tx, member)), nil, err
}

// exposed reports whether a letter showed its key to anyone else.
func exposed(in *incoming, sender store.Member) bool {
	// One recipient is us, perhaps under an alias that forwards here.
	return len(slices.DeleteFunc(slices.Clone(in.Recipients), sender.Has)) > 1
}

func (s *sitting) Rekey(role engine.Role) error {
	seat := s.game.Seat(role)
	seat.Floor = seat.Key + 1
	return errors.Join(s.issueKey(seat), s.tx.ForgetAnswer(s.ref(role)))
}

func (s *sitting) issueKey(seat *store.Seat) error { return s.issueKeysUpTo(seat, seat.Key+1) }

// issueKeysUpTo makes a later key the seat's current one, and knows those passed over for old.
func (s *sitting) issueKeysUpTo(seat *store.Seat, last int) (err error) {
	s.rekeyed = append(s.rekeyed, seat.Role)
	for s.changed = true; seat.Key < last && err == nil; {
		seat.Key++
		if seat.Member != 0 {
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
	best := store.KeyRef{}
	bestErr := store.ErrNotFound
	for _, key := range l.Mentioned {
		switch ref, err := tx.Key(key); {
		case errors.Is(err, store.ErrNotFound):
		case err != nil:
			return ref, err
		case bestErr != nil || ref.SeatRef == best.SeatRef && ref.Number > best.Number:
			best = ref
			bestErr = nil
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
	member, err := tx.MemberAt(l.From)
	if err != nil {
		return store.KeyRef{}, err
	}
	refs, err := tx.SeatsOf(member.ID)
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
			seat.Key++
			if slices.Contains(keys, seatKey(g, *seat)) {
				return store.KeyRef{SeatRef: ref, Number: seat.Key}, nil
			}
		}
	}
	return store.KeyRef{}, store.ErrNotFound
}
