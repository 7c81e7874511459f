package outbox

import (
	"time"

	"github.com/induna/induna/store"
)

// Shortage says that the day's budget is spent, or is keeping a letter back.
type Shortage struct {
	Since time.Time
	// ReportsGo is true while there is still some of the part that is kept for reports.
	ReportsGo bool
}

// FindShortage returns nil if the day's budget has room for each of some waiting
// letters. The limit for a minute only spaces letters out, and is no shortage.
func FindShortage(tx *store.Tx, budget Budget, queue []store.Queued, now time.Time) (*Shortage, error) {
	if budget.PerDay == 0 {
		return nil, nil
	}
	sendings, err := tx.Sent().Recent()
	if err != nil {
		return nil, err
	}
	ledger := newLedger(Budget{PerDay: budget.PerDay}, sendings)
	ledger.forget(now)
	if len(ledger.all) >= budget.PerDay {
		return &Shortage{Since: ledger.all[budget.PerDay-1]}, nil
	}
	// To keep back what can wait is the usual thing in a busy club, until press is later than was promised.
	// No forecast is made, since that reads games, and whatever it keeps back can wait.
	gathered := ledger.gather(queue, now)
	for _, q := range queue {
		if _, kept := gathered.kept[q.ID]; kept && q.Urgency == store.SendGathered && now.Sub(q.Since) > day {
			return &Shortage{Since: q.Since.Add(day), ReportsGo: true}, nil
		}
	}
	for _, letter := range ledger.plan(gathered.ready, now) {
		if ledger.allows(letter).After(now) {
			return &Shortage{Since: letter.Since, ReportsGo: true}, nil
		}
	}
	return nil, nil
}
