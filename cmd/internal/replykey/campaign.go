package replykey

import (
	"fmt"
	"slices"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// A campaign's keys are stored nowhere, since it may give out a thousand each turn. They are found from the sender's address.
const (
	// campaignKeysKept is how many before a seat's current key are still recognised.
	campaignKeysKept = 20
	// CampaignLookAhead is how many after it are. Only a database that was restored from an old backup can meet one.
	CampaignLookAhead = 100
)

// OfCampaignSeat returns a seat's current key. It changes with the holder, and whenever they ask for new keys.
func OfCampaignSeat(c store.Campaign, seat store.CampaignSeat, holder store.Member) message.Key {
	return fromDigest(c.Secret.Sign(fmt.Sprintf("campaign reply %d %s %d %d", seat.Key, seat.Role, holder.ID, holder.Epoch)))
}

// findCampaignKey returns the newest of some keys that is the sender's in a campaign. Its Game is empty if there is none.
func findCampaignKey(tx *store.Tx, sender store.Member, keys []message.Key, unissued bool) (store.KeyRef, error) {
	if len(keys) == 0 || sender.ID == 0 {
		return store.KeyRef{}, nil
	}
	seats, err := tx.CampaignSeats().HeldBy(sender.ID)
	if err != nil {
		return store.KeyRef{}, err
	}
	for _, seat := range seats {
		c, err := tx.Campaigns().Get(seat.Game)
		if err != nil {
			return store.KeyRef{}, err
		}
		oldest := max(seat.Floor, seat.Key-campaignKeysKept)
		if unissued {
			oldest = seat.Key + 1
			seat.Key += CampaignLookAhead
		}
		for ; seat.Key >= oldest; seat.Key-- {
			if slices.Contains(keys, OfCampaignSeat(c, seat, sender)) {
				return store.KeyRef{SeatRef: seat.SeatRef, Number: seat.Key}, nil
			}
		}
	}
	return store.KeyRef{}, nil
}
