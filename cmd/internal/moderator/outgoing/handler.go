package outgoing

import (
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Handler does for a club's outbox all that needs its games. It is safe for concurrent use.
type Handler struct{ m *moderator.Moderator }

// New returns the handler of a moderator's letters.
func New(m *moderator.Moderator) *Handler { return &Handler{m: m} }

// Dispatched starts any clock that was waiting for a letter which has gone, or never can.
func (h *Handler) Dispatched(tx *store.Tx, q store.Queued) error {
	return delivery.Dispatched(tx, q, h.m.Now())
}

// Recalled undoes Dispatched for a letter that the account has failed to deliver, and returns its new trigger.
func (h *Handler) Recalled(tx *store.Tx, q store.Queued) (*store.ClockTrigger, error) {
	return delivery.Recalled(tx, q, h.m.Now())
}

// Undeliverable marks an address that the server takes no mail for, and tells the master.
func (h *Handler) Undeliverable(tx *store.Tx, to store.Addressee, reason string) error {
	return h.m.In(tx).Tracker().Undeliverable(to, reason)
}

// Probe writes a letter from the club to itself, which shows whether the account can send.
func (h *Handler) Probe() message.Outgoing { return delivery.Probe(h.m.Address, h.m.Now()) }
