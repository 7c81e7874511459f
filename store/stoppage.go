package store

import "time"

// Stoppage is why letters are not being sent.
type Stoppage struct {
	Cause  StoppageCause `json:"cause"`
	Reason string        `json:"reason"`
	Since  time.Time     `json:"since"`
	Until  time.Time     `json:"next_try"`
	// Partial is true if only some letters are held up, and the rest are still tried.
	Partial bool `json:"partial,omitempty"`
}

// StoppageCause is a kind of Stoppage.
type StoppageCause string

// What can stop the whole outbox.
const (
	Unreachable   StoppageCause = "unreachable"
	LoginRefused  StoppageCause = "login refused"
	SenderRefused StoppageCause = "sender refused"
	QuotaSpent    StoppageCause = "quota spent"
	// AccountBlocked is for any other refusal that different addresses have had alike.
	AccountBlocked StoppageCause = "account blocked"
	ServerBusy     StoppageCause = "server busy"
	LoginThrottled StoppageCause = "login throttled"
)

// Stoppage returns what keeps the server from being used, or nil. See also Hindrance.
func (self Delivery) Stoppage() (*Stoppage, error) {
	return optional(get[*Stoppage](self.tx, clubBucket, key("stoppage")))
}

// PutStoppage records one, or with nil that there is none.
func (self Delivery) PutStoppage(s *Stoppage) error {
	return put(self.tx, clubBucket, key("stoppage"), s)
}
