package replykey

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Found is the key that a letter carries. The zero value means that it has none that we know.
type Found struct {
	// Seat is set for a seat's key.
	Seat store.KeyRef
	// Campaign is set for the key of a seat in one of those.
	Campaign store.KeyRef
	// Club is true of the sender's own key as a member, and of the key of a request to confirm.
	Club bool
	// Pending is what that request asked them to confirm.
	Pending *store.PendingConfirmation
}

// ForSeat reports whether the key is a seat's.
func (f Found) ForSeat() bool { return f.Seat.Game != "" }

// ForCampaign reports whether the key is a campaign's.
func (f Found) ForCampaign() bool { return f.Campaign.Game != "" }

// Any reports whether there is a key.
func (f Found) Any() bool { return f.Club || f.ForSeat() || f.ForCampaign() }

// Find returns a letter's key. That of the letter which it answers wins over any that it only quotes.
// The sender is the member whose address it came from, and has no ID if there is none.
func Find(tx *store.Tx, l message.Letter, sender store.Member) (Found, error) {
	for _, unissued := range []bool{false, true} {
		key, err := findCampaignKey(tx, sender, l.Answered, unissued)
		if key.Game != "" || err != nil {
			return Found{Campaign: key}, err
		}
	}
	found, err := findOutsideCampaigns(tx, l, sender)
	if found.Any() || err != nil {
		return found, err
	}
	found.Campaign, err = findCampaignKey(tx, sender, l.Mentioned, false)
	return found, err
}

func findOutsideCampaigns(tx *store.Tx, l message.Letter, sender store.Member) (Found, error) {
	found, err := findClubKey(tx, l.From, sender, l.Answered)
	if found.Club || err != nil {
		return found, err
	}
	found.Seat, err = findUnissued(tx, l, sender)
	if !errors.Is(err, store.ErrNotFound) {
		return found, err
	}
	found.Seat, err = FindSeat(tx, l)
	if !errors.Is(err, store.ErrNotFound) {
		return found, err
	}
	return findClubKey(tx, l.From, sender, l.Mentioned)
}

func findClubKey(tx *store.Tx, from string, sender store.Member, keys []message.Key) (Found, error) {
	if len(keys) == 0 {
		return Found{}, nil
	}
	for _, address := range append([]string{from}, sender.Addresses...) {
		waiting, err := tx.Confirmations().For(address)
		if err != nil {
			return Found{}, fmt.Errorf("looking for a request to confirm: %w", err)
		}
		for _, pending := range waiting {
			if pending.Seat == nil && slices.Contains(keys, OfConfirmation(tx, pending)) {
				return Found{Club: true, Pending: &pending}, nil
			}
		}
	}
	return Found{Club: sender.ID != 0 && slices.Contains(keys, OfMember(tx, sender))}, nil
}

// FindSeat returns the seat's key of the letter that was answered, or store.ErrNotFound.
// Where keys are only quoted, the newest is taken to be that letter's.
func FindSeat(tx *store.Tx, l message.Letter) (store.KeyRef, error) {
	for _, key := range l.Answered {
		ref, err := tx.Keys().Get(key)
		if !errors.Is(err, store.ErrNotFound) {
			return ref, err
		}
	}
	var newest store.KeyRef
	for _, key := range l.Mentioned {
		ref, err := tx.Keys().Get(key)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return store.KeyRef{}, err
		}
		if newest.Game == "" || ref.SeatRef == newest.SeatRef && ref.Number > newest.Number {
			newest = ref
		}
	}
	if newest.Game == "" {
		return newest, store.ErrNotFound
	}
	return newest, nil
}

// LookAhead is how far past a seat's current key a later one is recognised.
const LookAhead = 200

// findUnissued returns a key that its seat has yet to be given, or store.ErrNotFound.
// Only a database that was restored from an old backup can meet one.
func findUnissued(tx *store.Tx, l message.Letter, sender store.Member) (store.KeyRef, error) {
	keys := l.Answered
	if keys == nil {
		keys = l.Mentioned
	}
	unknown := slices.DeleteFunc(slices.Clone(keys), func(key message.Key) bool {
		_, err := tx.Keys().Get(key)
		return err == nil
	})
	if len(unknown) == 0 || sender.ID == 0 {
		return store.KeyRef{}, store.ErrNotFound
	}
	refs, err := tx.Seats().HeldBy(sender.ID)
	if err != nil {
		return store.KeyRef{}, err
	}
	for _, ref := range refs {
		g, err := tx.Games().Get(ref.Game)
		if err != nil {
			return store.KeyRef{}, err
		}
		seat := g.Seat(ref.Role)
		if seat == nil || g.Status.Over() {
			continue
		}
		for range LookAhead {
			seat.Key++
			if slices.Contains(unknown, OfSeat(g, *seat)) {
				return store.KeyRef{SeatRef: ref, Number: seat.Key}, nil
			}
		}
	}
	return store.KeyRef{}, store.ErrNotFound
}
