package purge

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
	"github.com/induna/induna/store"
)

// transcript is a letter as it was read, which leaves out its passwords. It
// takes the letter's place in the mailbox, and a restore knows and plays it as that letter.
type transcript struct {
	// Letter is the hash of the original's bytes.
	Letter engine.Digest  `json:"letter"`
	Read   message.Letter `json:"read"`
	// Fault and SignOn are Read's, whose JSON leaves them out.
	Fault  string `json:"fault,omitempty"`
	SignOn string `json:"sign_on,omitempty"`
}

const transcriptPreamble = "Induna has put this transcript in place of a letter that held a password, or something of an erased member's.\n" +
	"A restore may need it, so please leave it where it is. Its sender typed:\n\n"

func (e *Eraser) logbookKey() logbook.Key { return logbook.Key(e.m.Store.LogbookKey()) }

// transcribe reads a letter as it was read when it came.
func (e *Eraser) transcribe(a message.Arrival) transcript {
	t := transcript{Letter: sha256.Sum256(a.Raw)}
	err := panics.Catch(func() error {
		t.Read = message.Read(a, e.m.Limits)
		if e.passesFilesOn(t.Read) {
			t.Read = message.ReadApart(a, e.m.Limits)
		}
		return nil
	})
	t.Read.Fault = cmp.Or(err, t.Read.Fault)
	t.Fault = string(request.Unreadable(t.Read))
	t.SignOn = t.Read.SignOn
	t.Read.Subject = message.WithoutPassword(t.Read.Subject)
	for _, o := range t.Read.Omitted {
		for i, line := range o.Lines {
			o.Lines[i] = message.WithoutPassword(line)
		}
	}
	return t
}

// passesFilesOn reports whether a letter answers one about a game that does.
func (e *Eraser) passesFilesOn(l message.Letter) bool {
	passes := false
	// A letter that is about no known game is read in the usual way.
	_ = e.m.View(func(t *moderator.Tx) error {
		key, err := replykey.FindSeat(t.Store, l)
		if err != nil {
			return err
		}
		g, err := t.Games.Open(key.Game)
		passes = g.About.Relays
		return err
	})
	return passes
}

// redactTranscript takes out erased members' addresses, and the quotations that have
// their press. What its sender typed of another's press is their own, and stays.
func (e *Eraser) redactTranscript(t *transcript, received time.Time) (changed bool, err error) {
	err = e.m.Store.View(func(tx *store.Tx) error {
		l := &t.Read
		quotations := len(l.Omitted)
		for _, game := range request.SubjectTags(l.Subject) {
			l.Omitted = slices.DeleteFunc(l.Omitted, func(o quote.Omission) bool { return tx.ErasedPress().QuotedIn(game, strings.Join(o.Lines, "\n")) })
		}
		changed = len(l.Omitted) < quotations
		subject := []string{l.Subject}
		texts := [][]string{subject, l.Lines, l.Cited, l.Recipients}
		for _, o := range l.Omitted {
			texts = append(texts, o.Lines)
		}
		for _, lines := range texts {
			if store.ErasedMailFunc(tx.Erasure().IsErasedMail).Blank(lines, received) {
				changed = true
			}
		}
		l.Subject = subject[0]
		return nil
	})
	return changed, err
}

// writeTranscript makes a letter of one. The typed words are there for the host to read, and all of it is sealed below them for a restore.
func (e *Eraser) writeTranscript(t transcript, received time.Time) ([]byte, error) {
	page, err := e.logbookKey().Enclose(t)
	if err != nil {
		return nil, fmt.Errorf("sealing a transcript: %w", err)
	}
	var text strings.Builder
	text.WriteString(transcriptPreamble)
	for _, line := range t.Read.Lines {
		text.WriteString(message.WithoutPassword(line) + "\n")
	}
	letter := message.Outgoing{To: e.m.Address, Subject: t.Read.Subject, Text: text.String() + "\n" + page}
	letter.Stamp(e.m.Address, received)
	return letter.Compose(message.From{Address: cmp.Or(t.Read.From, e.m.Address)})
}

// transcriptIn reports false of any letter that this club did not make from one.
func (e *Eraser) transcriptIn(a message.Arrival) (t transcript, found bool) {
	found = message.IsReplacement(a.Raw) && e.logbookKey().Enclosed(a, &t)
	return t, found
}

// Filed returns a letter from the folder of those that were handled or, if it is a transcript, the letter that it stands for.
func (e *Eraser) Filed(a message.Arrival) *triage.Incoming {
	t, transcribed := e.transcriptIn(a)
	if !transcribed {
		return triage.New(a)
	}
	t.Read.SignOn = t.SignOn
	return triage.Released(store.HeldLetter{Letter: t.Letter, Received: a.Received, Read: t.Read, Fault: t.Fault})
}
