package store

import (
	"time"

	"github.com/induna/induna/mailer/message"
)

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

// Diagnosis is what is known of whether the account is to blame for letters that have failed.
// More is on their labels. Nothing here names an address.
type Diagnosis struct {
	// Fresh is true if a failure has yet to be looked at, and Due is when to look again in any case.
	Fresh bool      `json:"fresh,omitempty"`
	Due   time.Time `json:"due,omitzero"`
	// Suspect is the ReasonPattern of a failure that calls for a probe.
	Suspect string `json:"suspect,omitempty"`
	// Probe is the latest probe, and Cleared is when the last one to get through was sent.
	// Probes has the times of those in the last day that were sent while there was no Block.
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

// NoteFailure calls for a probe, unless the last one has shown what a failure of its kind means.
// A repeat is a letter or an address that has failed in that way before.
func (d *Diagnosis) NoteFailure(reason string, repeat bool, now time.Time) {
	pattern := message.ReasonPattern(reason)
	d.Fresh = true
	if d.Block != nil && message.ReasonPattern(d.Block.Reason) == pattern {
		return
	}
	p := d.Probe
	passed := p.Accepted && p.Failure == ""
	justTested := p.For == pattern && now.Sub(p.Sent) < time.Hour
	if passed && (repeat || justTested) {
		return
	}
	d.Suspect = pattern
}

// NoteLag learns how long a bounce took. A quick one only halves what is expected of the next.
func (d *Diagnosis) NoteLag(lag time.Duration) { d.Lag = max(lag, d.Lag/2) }

// Probe is a letter from the club to itself. Nobody else sees it, so nobody can forge its bounce.
type Probe struct {
	Postmark message.Postmark `json:"postmark"`
	// For is the ReasonPattern of the failure that it tests.
	For      string    `json:"for,omitempty"`
	Sent     time.Time `json:"sent"`
	Accepted bool      `json:"accepted,omitempty"`
	Arrived  bool      `json:"arrived,omitempty"`
	// Failure is the reason of its refusal or bounce, and Doubt that of a later bounce which quoted no letter.
	Failure string `json:"failure,omitempty"`
	Doubt   string `json:"doubt,omitempty"`
	// Weighed is true once its outcome has been acted on.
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

// Delivery stores what is known of whether the club's account can send mail.
type Delivery struct{ tx *Tx }

// Delivery gives access to the state of the club's outgoing mail.
func (tx *Tx) Delivery() Delivery { return Delivery{tx} }

// Diagnosis returns the last one that was stored, which is empty if none was.
func (dl Delivery) Diagnosis() (Diagnosis, error) {
	return optional(get[Diagnosis](dl.tx, clubBucket, key("inquiry")))
}

// PutDiagnosis replaces the diagnosis.
func (dl Delivery) PutDiagnosis(d Diagnosis) error {
	return put(dl.tx, clubBucket, key("inquiry"), d)
}

// Stoppage returns what keeps the server from being used, or nil. See also EffectiveStoppage.
func (dl Delivery) Stoppage() (*Stoppage, error) {
	return optional(get[*Stoppage](dl.tx, clubBucket, key("stoppage")))
}

// PutStoppage records a stoppage or, with nil, that there is none.
func (dl Delivery) PutStoppage(s *Stoppage) error {
	return put(dl.tx, clubBucket, key("stoppage"), s)
}

// EffectiveStoppage returns why the account's mail is not going, or nil if it is. Only a block counts while no letter waits.
func (dl Delivery) EffectiveStoppage() (*Stoppage, error) {
	diagnosis, err := dl.Diagnosis()
	if err != nil {
		return nil, err
	}
	stoppage, err := dl.Stoppage()
	if err != nil {
		return nil, err
	}
	lettersWait := dl.tx.bucket(outboxBucket).hasPrefix(nil)
	switch {
	case lettersWait && stoppage != nil:
		return stoppage, nil
	case diagnosis.Block != nil:
		return &diagnosis.Block.Stoppage, nil
	case lettersWait:
		return diagnosis.Partial, nil
	}
	return nil, nil
}
