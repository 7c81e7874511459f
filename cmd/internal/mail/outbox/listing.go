package outbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Listing is the outbox as the host is shown it. Its JSON form is a promise.
type Listing struct {
	Letters []Letter `json:"letters"`
	// Sent counts the last 24 hours' letters.
	Sent    int             `json:"sent_in_24_hours"`
	Budget  Budget          `json:"budget"`
	Stopped *store.Stoppage `json:"stopped,omitempty"`
	Failing []Failing       `json:"failing"`
	// Held lists the players whose letters wait to be read, having come too fast.
	Held []string `json:"held,omitempty"`
}

// Letter is an unsent letter. Its subject is left out, since that can tell of a secret.
type Letter struct {
	ID      uint64    `json:"id"`
	To      string    `json:"to"`
	Game    string    `json:"game,omitempty"`
	Kind    string    `json:"kind"`
	Written time.Time `json:"written"`
	State   State     `json:"state"`
	// NextTry is absent if the letter is due, parked or behind another.
	NextTry time.Time    `json:"next_try,omitzero"`
	Tries   int          `json:"tries"`
	Fault   mailer.Fault `json:"fault,omitempty"`
	Reason  string       `json:"reason,omitempty"`
}

// State is what a letter waits for.
type State string

// A Parked letter holds up no other. Once its address is proved to be at fault, it is not tried again until the host or its addressee acts.
const (
	Due        State = "due"
	Retrying   State = "retrying"
	OverBudget State = "over budget"
	Gathering  State = "being gathered"
	Behind     State = "behind another"
	Parked     State = "parked"
)

// Failing is an address that mail does not reach.
type Failing struct {
	Address string    `json:"address"`
	Since   time.Time `json:"since"`
	Reason  string    `json:"reason"`
}

var kinds = map[store.Rank]string{store.Report: "report", store.Reply: "reply", store.Courtesy: "keyless", store.Bulletin: "news"}

func describe(q store.Queued, state State, next time.Time) Letter {
	return Letter{q.ID, q.To, q.Game, kinds[q.Rank], q.Since.Truncate(time.Second), state, next.UTC().Truncate(time.Second), q.Tries, q.Fault, q.Reason}
}

// List describes the unsent letters, oldest first.
func List(tx *store.Tx, budget Budget, now time.Time) (Listing, error) {
	queue, errQueue := tx.Outbox()
	parked, errParked := tx.Parked()
	sendings, errSendings := tx.Sendings()
	marks, errMarks := tx.AllFailing()
	stoppage, err := tx.Hindrance()
	spent := newAccount(budget, sendings)
	spent.forget(now)
	listing := Listing{Letters: []Letter{}, Sent: len(spent.all), Budget: budget, Failing: []Failing{}, Held: tx.Holding()}
	listing.Stopped = stoppage
	held := map[string]bool{}
	spent.foresee(tx, now)
	kept := spent.gather(queue, now).kept
	var ready []store.Queued
	for _, q := range queue {
		until, isKept := kept[q.ID]
		switch {
		case !isKept:
			ready = append(ready, q)
		case waitsForRoom(q):
			listing.Letters = append(listing.Letters, describe(q, OverBudget, until))
		default:
			listing.Letters = append(listing.Letters, describe(q, Gathering, until))
		}
	}
	for _, l := range spent.plan(ready, now) {
		letter := describe(l.Queued, Due, time.Time{})
		switch room := spent.allows(l); {
		case held[l.to]:
			letter.State = Behind
		case room.After(now) && room.After(l.NotBefore):
			letter = describe(l.Queued, OverBudget, room)
		case l.NotBefore.After(now):
			letter = describe(l.Queued, Retrying, l.NotBefore)
		}
		held[l.to] = letter.State != Due
		listing.Letters = append(listing.Letters, letter)
	}
	for _, q := range parked {
		listing.Letters = append(listing.Letters, describe(q, Parked, time.Time{}))
	}
	slices.SortFunc(listing.Letters, func(a, b Letter) int { return cmp.Compare(a.ID, b.ID) })
	for _, mark := range marks {
		listing.Failing = append(listing.Failing, Failing{mark.Address, mark.Since.UTC().Truncate(time.Second), mark.Reason})
	}
	return listing, errors.Join(errQueue, errParked, errSendings, errMarks, err)
}

// Retry makes letters due now, parked or not, and counts them. They are named by
// ID or address; no names mean all. A letter takes those ahead of it along.
func Retry(tx *store.Tx, names []string) (count int, err error) {
	queue, errQueue := tx.Outbox()
	parked, errParked := tx.Parked()
	if err := errors.Join(errQueue, errParked); err != nil {
		return 0, err
	}
	all := slices.Concat(queue, parked)
	chosen := map[uint64]bool{}
	for _, name := range names {
		found := false
		for _, q := range all {
			if name != strconv.FormatUint(q.ID, 10) && !strings.EqualFold(name, q.To) {
				continue
			}
			found = true
			chosen[q.ID] = true
			for _, ahead := range queue {
				chosen[ahead.ID] = chosen[ahead.ID] || ahead.ID < q.ID && strings.EqualFold(ahead.To, q.To)
			}
		}
		if !found {
			return 0, fmt.Errorf("no unsent letter has the number or address %q", name)
		}
	}
	for _, q := range all {
		if len(names) == 0 || chosen[q.ID] {
			count = count + 1
			err = errors.Join(err, tx.Revive(q))
		}
	}
	if err != nil {
		return 0, err
	}
	inquiry, err := tx.Inquiry()
	if err != nil {
		return 0, err
	}
	inquiry.Fresh = true
	// The host may know that a block is over. The next letter shows whether it is.
	if block := inquiry.Block; block != nil {
		block.Until = block.Since
		block.Bounces = block.Bounces && count == 0
	}
	return count, tx.PutInquiry(inquiry)
}
