package outbox

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// unknownInARow picks out letters whose addresses are said not to exist, if that has been said of two or more
// and nobody else had mail in between. A provider may bar the account in those very words.
func (c *court) unknownInARow(letters []store.Queued) (map[uint64]bool, error) {
	var unexplained []store.Queued
	for _, q := range letters {
		if !namesMailbox(q) || c.tx.ProvenFailing(q.To) {
			continue
		}
		own, err := c.failsWhileOthersGo(q, letters)
		if err != nil {
			return nil, err
		}
		if !own {
			unexplained = append(unexplained, q)
		}
	}
	if !c.shared(unexplained) {
		return nil, nil
	}
	picked := map[uint64]bool{}
	for _, q := range unexplained {
		picked[q.ID] = true
	}
	return picked, nil
}

// failsWhileOthersGo reports whether other people have had mail while a letter's address has been failing.
func (c *court) failsWhileOthersGo(q store.Queued, alike []store.Queued) (bool, error) {
	began := q.Stuck
	mark, err := c.tx.Failing(q.To)
	switch {
	case err == nil:
		began = earliest(began, mark.Since)
	case !errors.Is(err, store.ErrNotFound):
		return false, err
	}
	// Mail that went after its last try may only show that the trouble is over.
	end := q.Failed
	switch {
	case q.Tries <= 1:
		neighbour := nearestFailure(q, alike)
		began = earliest(began, neighbour)
		end = latest(q.Stuck, neighbour)
	case q.Excused == "":
		end = c.now
	case q.Fault == mailer.Bounced:
		end = q.Went
	}
	return c.othersHadMail(q, began, end, c.Host)
}

// nearestFailure returns when a letter to another address was lost, as near as can be to when this one was.
func nearestFailure(q store.Queued, alike []store.Queued) time.Time {
	nearest := q.Stuck
	least := time.Duration(math.MaxInt64)
	for _, other := range alike {
		gap := other.Stuck.Sub(q.Stuck).Abs()
		if gap < least && !strings.EqualFold(other.To, q.To) {
			nearest = other.Stuck
			least = gap
		}
	}
	return nearest
}
