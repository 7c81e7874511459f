package outbox

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/mailer/message"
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
	NextTry time.Time             `json:"next_try,omitzero"`
	Tries   int                   `json:"tries"`
	Fault   message.DeliveryFault `json:"fault,omitempty"`
	Reason  string                `json:"reason,omitempty"`
}

// State is what a letter waits for.
type State string

// A Parked letter holds up no other. Once its address is proved to be at fault, it is not tried again until the host
// or its addressee acts.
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
	return Letter{
		ID: q.ID, To: q.To, Game: q.Game, Kind: kinds[q.Rank], Written: q.Since.Truncate(time.Second),
		State: state, NextTry: next.UTC().Truncate(time.Second), Tries: q.Tries, Fault: q.Fault, Reason: q.Reason,
	}
}

// List describes the unsent letters, oldest first.
func List(tx *store.Tx, budget Budget, now time.Time) (Listing, error) {
	queue, parked, err := unsentLetters(tx)
	if err != nil {
		return Listing{}, err
	}
	sendings, err := tx.Sent().Recent()
	if err != nil {
		return Listing{}, fmt.Errorf("counting the letters that were sent: %w", err)
	}
	marks, err := tx.FailingAddresses().All()
	if err != nil {
		return Listing{}, fmt.Errorf("reading the failing addresses: %w", err)
	}
	stoppage, err := tx.Delivery().EffectiveStoppage()
	if err != nil {
		return Listing{}, fmt.Errorf("reading why mail has stopped: %w", err)
	}
	ledger := newLedger(budget, sendings)
	ledger.forget(now)
	ledger.makeForecast(tx, now)

	listing := Listing{Sent: len(ledger.all), Budget: budget, Stopped: stoppage, Failing: []Failing{}}
	listing.Held = tx.HeldLetters().Addresses()
	listing.Letters = describeQueue(queue, ledger, now)
	for _, q := range parked {
		listing.Letters = append(listing.Letters, describe(q, Parked, time.Time{}))
	}
	slices.SortFunc(listing.Letters, func(a, b Letter) int { return cmp.Compare(a.ID, b.ID) })
	for _, mark := range marks {
		since := mark.Since.UTC().Truncate(time.Second)
		listing.Failing = append(listing.Failing, Failing{Address: mark.Address, Since: since, Reason: mark.Reason})
	}
	return listing, nil
}

// describeQueue says what each waiting letter waits for, by planning a round without sending it.
func describeQueue(queue []store.Queued, ledger *ledger, now time.Time) []Letter {
	letters := []Letter{}
	kept := ledger.gather(queue, now).kept
	var ready []store.Queued
	for _, q := range queue {
		until, isKept := kept[q.ID]
		switch {
		case !isKept:
			ready = append(ready, q)
		case waitsForRoom(q):
			letters = append(letters, describe(q, OverBudget, until))
		default:
			letters = append(letters, describe(q, Gathering, until))
		}
	}
	held := map[string]bool{}
	for _, l := range ledger.plan(ready, now) {
		letter := describe(l.Queued, Due, time.Time{})
		room := ledger.allows(l)
		switch {
		case held[l.to]:
			letter.State = Behind
		case room.After(now) && room.After(l.NotBefore):
			letter = describe(l.Queued, OverBudget, room)
		case l.NotBefore.After(now):
			letter = describe(l.Queued, Retrying, l.NotBefore)
		}
		held[l.to] = letter.State != Due
		letters = append(letters, letter)
	}
	return letters
}

func unsentLetters(tx *store.Tx) (queue, parked []store.Queued, err error) {
	queue, err = tx.Outbox().All()
	if err != nil {
		return nil, nil, fmt.Errorf("reading the outbox: %w", err)
	}
	parked, err = tx.Outbox().Parked()
	if err != nil {
		return nil, nil, fmt.Errorf("reading the parked letters: %w", err)
	}
	return queue, parked, nil
}
