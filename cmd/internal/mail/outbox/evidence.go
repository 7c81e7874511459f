package outbox

import (
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// unknownInARow picks out letters whose addresses are said not to exist, if that has been said of two or more
// and nobody else had mail in between. A provider may bar the account in those very words.
func (d *diagnosis) unknownInARow(letters []store.Queued) (map[uint64]bool, error) {
	var unexplained []store.Queued
	for _, q := range letters {
		if !namesMailbox(q) || d.tx.FailingAddresses().IsProven(q.To) {
			continue
		}
		own, err := d.failsWhileOthersGo(q, letters)
		if err != nil {
			return nil, err
		}
		if !own {
			unexplained = append(unexplained, q)
		}
	}
	if !d.shared(unexplained) {
		return nil, nil
	}
	picked := map[uint64]bool{}
	for _, q := range unexplained {
		picked[q.ID] = true
	}
	return picked, nil
}

// failsWhileOthersGo reports whether other people have had mail while a letter's address has been failing.
func (d *diagnosis) failsWhileOthersGo(q store.Queued, alike []store.Queued) (bool, error) {
	began := q.Stuck
	mark, err := d.tx.FailingAddresses().Get(q.To)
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
		end = d.now
	case q.Fault == message.Bounced:
		end = q.Went
	}
	return d.othersHadMail(q, began, end, d.host)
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

// shared reports whether some failures show a common cause. Anyone can get an answer at a
// throw-away address and bounce it, so only letters that a member was due count.
func (d *diagnosis) shared(letters []store.Queued) bool {
	addresses := map[string]bool{}
	for _, q := range letters {
		if q.Excused != "" {
			return true
		}
		if q.Rank != store.Courtesy {
			addresses[strings.ToLower(q.To)] = true
		}
	}
	return len(addresses) > 1
}

// namesMailbox is true of a failure in words that every server has for every dead address.
func namesMailbox(q store.Queued) bool {
	return q.Fault == message.BadRecipient || message.NamesMailbox(q.Reason)
}

// failedTooLong reports whether a letter has failed for so long that its address must be at fault. Mail that reached
// one given address is ignored, since a provider may spare the host's along with the club's.
func (d *diagnosis) failedTooLong(q store.Queued, failed time.Time, limit time.Duration, except string) (bool, error) {
	stuck := failed.Sub(q.Stuck)
	switch {
	case stuck < limit:
		return false, nil
	case stuck >= giveUpAlwaysAfter:
		return true, nil
	}
	return d.othersHadMail(q, q.Stuck.Add(1), failed, except)
}

// othersHadMail reports whether a letter reached another address, with one exception, between two times.
func (d *diagnosis) othersHadMail(q store.Queued, from, end time.Time, except string) (bool, error) {
	if d.kept == nil {
		kept, err := d.tx.Sent().Kept()
		if err != nil {
			return false, err
		}
		d.kept = append([]store.Queued{}, kept...)
	}
	// A letter that went just now may yet come back.
	if q.Fault == message.Bounced {
		end = earliest(end, d.now.Add(-bounceWindow(*d.state)))
	}
	return slices.ContainsFunc(d.kept, func(other store.Queued) bool {
		elsewhere := !strings.EqualFold(other.To, q.To) && !strings.EqualFold(other.To, except)
		return elsewhere && !other.Went.Before(from) && !other.Went.After(end)
	}), nil
}
