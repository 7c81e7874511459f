package triage

import (
	"crypto/sha256"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Incoming is a letter that has been decoded.
type Incoming struct {
	Arrival message.Arrival
	Letter  message.Letter
	// ID is the hash of its bytes, by which it is known if it is fetched again.
	ID engine.Digest
	// Released is true of a letter that was stored as it had been read, and so has no bytes.
	Released bool

	// withFiles is the letter as read for a game that passes files on. Other games never pay for decoding them.
	withFiles *message.Letter
	// inCampaign is the letter as read for each seat of a campaign that it may be for.
	inCampaign map[store.SeatRef]message.Letter
	// Staged are an umpire's reports, which have been stored already, unless StagingError says what is wrong with them.
	Staged       *campaigns.Posting
	StagingError error
	// ahead is set if its lines have been put to its game already.
	ahead *readingAhead
}

// New returns a letter that has yet to be decoded.
func New(a message.Arrival) *Incoming { return &Incoming{Arrival: a, ID: sha256.Sum256(a.Raw)} }

// Released returns a letter that was stored as it had been read.
func Released(held store.HeldLetter) *Incoming {
	held.Read.Fault = request.FaultOf(templates.Reason(held.Fault))
	return &Incoming{Arrival: message.Arrival{Received: held.Received}, Letter: held.Read, ID: held.Letter, Released: true}
}

// Decode reads the letter's header, and finds what its sender typed.
func (in *Incoming) Decode(limits message.Limits) {
	if !in.Released {
		in.Letter = message.Read(in.Arrival, limits)
	}
}

// WithFiles returns the letter with its attachments as files, each of which has been examined. It decodes them only once.
func (in *Incoming) WithFiles(limits message.Limits) message.Letter {
	if in.Released || in.Arrival.Raw == nil {
		return in.Letter
	}
	if in.withFiles == nil {
		letter := message.ReadApart(in.Arrival, limits)
		for i, a := range letter.Files {
			letter.Files[i].Findings = request.Examine(a)
		}
		in.withFiles = &letter
	}
	return *in.withFiles
}
