package moderator

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// transcript is a letter as it was read, which leaves out its passwords. It
// takes the letter's place in the mailbox, and a restore knows and plays it as that letter.
type transcript struct {
	// Letter is the hash of the original's bytes.
	Letter engine.Digest `json:"letter"`
	Read   mailer.Letter `json:"read"`
	// Fault and SignOn are Read's, whose JSON leaves them out.
	Fault  string `json:"fault,omitempty"`
	SignOn string `json:"sign_on,omitempty"`
}

const transcriptPreamble = "Induna has put this transcript in place of a letter that held a password, or something of an erased member's.\n" +
	"A restore may need it, so please leave it where it is. Its sender typed:\n\n"

func (m *Moderator) logbookKey() logbook.Key { return logbook.Key(m.Store.LogbookKey()) }

// transcribe reads a letter as it was read when it came.
func (m *Moderator) transcribe(a mailer.Arrival) transcript {
	t := transcript{Letter: sha256.Sum256(a.Raw)}
	err := survive(func() error {
		t.Read = mailer.Read(a, m.Limits)
		if m.passesFilesOn(t.Read) {
			t.Read = mailer.ReadApart(a, m.Limits)
		}
		return nil
	})
	t.Read.Fault = cmp.Or(err, t.Read.Fault)
	if refusal := unreadable(t.Read); refusal != nil {
		t.Fault = string(refusal.Reason)
	}
	t.SignOn = t.Read.SignOn
	t.Read.Subject = mailer.WithoutPassword(t.Read.Subject)
	for _, o := range t.Read.Omitted {
		for i, line := range o.Lines {
			o.Lines[i] = mailer.WithoutPassword(line)
		}
	}
	return t
}

// passesFilesOn reports whether a letter answers one about a game that does.
func (m *Moderator) passesFilesOn(l mailer.Letter) bool {
	relays := false
	// A letter that is about no known game is read in the usual way.
	_ = m.Store.View(func(tx *store.Tx) error {
		ref, err := identify(tx, l)
		if err != nil {
			return err
		}
		s, err := m.convene(tx).lookUp(ref.Game)
		relays = err == nil && s.about.Relays
		return err
	})
	return relays
}

// redactTranscript takes out erased members' addresses, and the quotations that have
// their press. What its sender typed of another's press is their own, and stays.
func (m *Moderator) redactTranscript(t *transcript, received time.Time) (changed bool, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		l := &t.Read
		quotations := len(l.Omitted)
		for _, game := range gamesNamedIn(l.Subject) {
			l.Omitted = slices.DeleteFunc(l.Omitted, func(o mailer.Omission) bool { return tx.QuotesErased(game, strings.Join(o.Lines, "\n")) })
		}
		changed = len(l.Omitted) < quotations
		subject := []string{l.Subject}
		texts := [][]string{subject, l.Lines, l.Cited, l.Recipients}
		for _, o := range l.Omitted {
			texts = append(texts, o.Lines)
		}
		for _, lines := range texts {
			if store.Forgetter(tx.Forgotten).Blank(lines, received) {
				changed = true
			}
		}
		l.Subject = subject[0]
		return nil
	})
	return changed, err
}

// writeTranscript makes a letter of one. The typed words are there for the host to read, and all of it is sealed below them for a restore.
func (m *Moderator) writeTranscript(t transcript, received time.Time) ([]byte, error) {
	page, err := m.logbookKey().Enclose(t)
	if err != nil {
		return nil, fmt.Errorf("sealing a transcript: %w", err)
	}
	var text strings.Builder
	text.WriteString(transcriptPreamble)
	for _, line := range t.Read.Lines {
		text.WriteString(mailer.WithoutPassword(line) + "\n")
	}
	letter := mailer.Outgoing{To: m.Address, Subject: t.Read.Subject, Text: text.String() + "\n" + page}
	letter.Stamp(m.Address, received)
	return letter.Compose(mailer.Account{Address: cmp.Or(t.Read.From, m.Address)})
}

// transcriptIn reports false of any letter that this club did not make from one.
func (m *Moderator) transcriptIn(a mailer.Arrival) (t transcript, found bool) {
	found = mailer.IsReplacement(a.Raw) && m.logbookKey().Enclosed(a, &t)
	return t, found
}

// refiled is a letter from the folder of those handled, or the one whose transcript it is.
func (m *Moderator) refiled(a mailer.Arrival) *incoming {
	t, transcribed := m.transcriptIn(a)
	if !transcribed {
		return &incoming{Arrival: a, id: sha256.Sum256(a.Raw)}
	}
	t.Read.SignOn = t.SignOn
	return heldLetter(store.Held{Letter: t.Letter, Received: a.Received, Read: t.Read, Fault: t.Fault})
}

// seen reports whether a letter has been dealt with.
func (m *Moderator) seen(letter engine.Digest) bool {
	err := m.Store.View(func(tx *store.Tx) error {
		_, err := tx.Seen(letter)
		return err
	})
	return err == nil
}
