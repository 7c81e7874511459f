package store

import (
	"time"

	"github.com/induna/induna/mailer"
)

// Diagnosis is what is known of whether the account is to blame for letters that have failed.
// The rest of the evidence is on their labels. Nothing here names an address.
type Diagnosis struct {
	// Fresh is true if there is evidence that has not been weighed, and Due is when it must be weighed again in any case.
	Fresh bool      `json:"fresh,omitempty"`
	Due   time.Time `json:"due,omitzero"`
	// Suspect is the likeness of a failure that calls for a probe.
	Suspect string `json:"suspect,omitempty"`
	// Probe is the latest. Cleared is when the last to get through was sent, and Probes has the last day's that were sent outside a Block.
	Probe   Probe       `json:"probe,omitzero"`
	Cleared time.Time   `json:"cleared,omitzero"`
	Probes  []time.Time `json:"probes,omitempty"`
	// Lag is how long bounces have lately taken to come.
	Lag       time.Duration    `json:"lag,omitempty"`
	Unmatched UnmatchedBounces `json:"unmatched,omitzero"`

	// Block is set while the account can send to nobody, and Partial while it cannot send to some.
	Block   *AccountBlock `json:"block,omitempty"`
	Partial *Stoppage     `json:"partial,omitempty"`
}

// Probe is a letter from the club to itself. Nobody else sees it, so nobody can forge its bounce.
type Probe struct {
	Postmark mailer.Postmark `json:"postmark"`
	// For is the likeness of the failure that it tests.
	For      string    `json:"for,omitempty"`
	Sent     time.Time `json:"sent"`
	Accepted bool      `json:"accepted,omitempty"`
	Arrived  bool      `json:"arrived,omitempty"`
	// Failure is the reason of its refusal or bounce, and Doubt that of a later bounce which quoted no letter.
	Failure string `json:"failure,omitempty"`
	Doubt   string `json:"doubt,omitempty"`
	// Weighed is true once its fate has been acted on.
	Weighed bool `json:"weighed,omitempty"`
}

// UnmatchedBounces is a run of bounces that are alike, and quote none of our letters.
type UnmatchedBounces struct {
	Reason string    `json:"reason"`
	First  time.Time `json:"first"`
	Last   time.Time `json:"last"`
	Count  int       `json:"count"`
}

// AccountBlock is a provider's refusal to carry any of the account's mail. Every clock stands still for it.
type AccountBlock struct {
	Stoppage
	// Bounces is true if the provider accepts letters and then returns them.
	Bounces bool `json:"bounces,omitempty"`
	// Trials counts the failed tries to send.
	Trials int `json:"trials,omitempty"`
}

// Diagnosis returns what PutInquiry was last given.
func (self Delivery) Diagnosis() (Diagnosis, error) {
	return optional(get[Diagnosis](self.tx, clubBucket, key("inquiry")))
}

// PutDiagnosis replaces it.
func (self Delivery) PutDiagnosis(i Diagnosis) error {
	return put(self.tx, clubBucket, key("inquiry"), i)
}

// NoteFailure calls for a probe, unless the last one has shown what a failure of its kind means.
// A repeat is a letter or an address that has failed in that way before.
func (i *Diagnosis) NoteFailure(reason string, repeat bool, now time.Time) {
	likeness := mailer.Likeness(reason)
	i.Fresh = true
	if i.Block != nil && mailer.Likeness(i.Block.Reason) == likeness {
		return
	}
	p := i.Probe
	passed := p.Accepted && p.Failure == ""
	if passed && (repeat || p.For == likeness && now.Sub(p.Sent) < time.Hour) {
		return
	}
	i.Suspect = likeness
}

// NoteLag learns how long a bounce took. A quick one only halves what is expected of the next.
func (i *Diagnosis) NoteLag(lag time.Duration) { i.Lag = max(lag, i.Lag/2) }

// EffectiveStoppage returns why the account's mail is not going, or nil if it is.
func (self Delivery) EffectiveStoppage() (*Stoppage, error) {
	inquiry, err := self.tx.Delivery().Diagnosis()
	if err != nil {
		return nil, err
	}
	stoppage, err := self.tx.Delivery().Stoppage()
	if err != nil {
		return nil, err
	}
	first, _ := self.tx.bucket(outboxBucket).Cursor().First()
	switch {
	case first != nil && stoppage != nil:
		return stoppage, nil
	case inquiry.Block != nil:
		return &inquiry.Block.Stoppage, nil
	case first != nil:
		return inquiry.Partial, nil
	}
	return nil, nil
}
