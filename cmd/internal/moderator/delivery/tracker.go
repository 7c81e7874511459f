package delivery

import (
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/store"
)

// Tracker records the fate of letters in one transaction.
type Tracker struct {
	Tx *store.Tx
	// Club says which master is to hear of a failing address.
	Club *clubtx.Tx
	// Writer tells them. It also gives the time, and says whether old letters are being replayed.
	Writer notify.Writer
}
