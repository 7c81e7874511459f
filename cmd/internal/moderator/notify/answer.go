package notify

import (
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Answer is the letter to whoever sent the one that is being dealt with.
type Answer struct {
	Letter templates.Letter
	// Thread has the Message-IDs that it follows on from.
	Thread []string
	// Unproven is true if anyone could have written the letter that it answers. It then goes last when mail is short.
	Unproven bool

	// Seat is set if it is about a game. It then carries that seat's key, and whatever else the seat is to be told.
	Seat store.SeatRef
	// Again is an earlier answer to that seat, which is sent as it was in place of Letter.
	Again *store.Answer

	// Campaign is set if it is about a seat in one. If the Member no longer holds that, it goes as any other answer.
	Campaign store.SeatRef
	// Any other answer goes to a Member or, if they have no address on record or are banned, to an Address.
	Member  store.Member
	Address string
	// Pending is set if a reply to it is to confirm some commands.
	Pending *store.PendingConfirmation
}

func (a *Answer) forSeat() bool { return a != nil && a.Seat.Game != "" }

func (a *Answer) recipient(tx *store.Tx) recipient {
	to := recipient{address: a.Address}
	if a.Member.Address() != "" && a.Member.Membership != store.Banned {
		to = recipientOf(tx, a.Member)
	}
	if a.Pending != nil {
		to.address = a.Pending.Address
		to.key = replykey.OfConfirmation(tx, *a.Pending)
	}
	return to
}
