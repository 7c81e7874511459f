package purge

import (
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// findings are what a letter in the mailbox has that must not stay there.
type findings struct {
	// theirs is true of a letter from or to an erased member.
	theirs bool
	// address is true if it names one's address anywhere, and press if it quotes their press.
	address, press bool
}

// search looks for erased members in a letter. It finds none until the logbook in the
// mailbox has all that their letters did, since a restore will then have to do without them.
func (e *Eraser) search(w message.FullText, parties []string, at time.Time) (found findings, err error) {
	err = e.m.Store.View(func(tx *store.Tx) error {
		forgotten := func(address string) bool { return tx.Erasure().IsErasedMail(address, at) }
		found.theirs = slices.ContainsFunc(parties, forgotten)
		found.address = slices.ContainsFunc(w.Addresses(), forgotten)
		for _, game := range request.SubjectTags(w.Subject) {
			found.press = found.press || tx.ErasedPress().QuotedIn(game, w.Subject+"\n"+strings.Join(w.Texts, "\n"))
		}
		if found == (findings{}) {
			return nil
		}
		unready, err := tx.Purges().Awaiting(store.PurgeMailbox)
		if len(unready) > 0 {
			found = findings{}
		}
		return err
	})
	return found, err
}

// JudgeReceived deletes an erased member's letters, and bounces about them. Another's
// letter that holds something of theirs, or a password, is replaced by a transcript.
func (e *Eraser) JudgeReceived(filed mailer.Filed) (mailer.Verdict, error) {
	letter, err := filed.Whole()
	if err != nil {
		return mailer.Verdict{}, err
	}
	w := wordingOf(filed, letter)
	found, err := e.search(w, []string{w.From}, filed.Received)
	if err != nil || found.theirs {
		return mailer.Verdict{Delete: found.theirs}, err
	}
	t, transcribed := e.transcriptIn(letter)
	if !transcribed {
		if found == (findings{}) && !w.HoldsPassword() {
			return mailer.Verdict{}, nil
		}
		t = e.transcribe(letter)
	}
	// A bounce or an automatic reply changes no game.
	if t.Read.SurelyMachine() {
		return mailer.Verdict{Delete: true}, nil
	}
	changed, err := e.redactTranscript(&t, filed.Received)
	if err != nil || transcribed && !changed {
		return mailer.Verdict{}, err
	}
	replacement, err := e.writeTranscript(t, filed.Received)
	return mailer.Verdict{Delete: true, Replacement: replacement}, err
}

// wordingOf makes do with the start of a letter that is over a limit, of which only the header is ever fetched.
func wordingOf(filed mailer.Filed, letter message.Arrival) message.FullText {
	if letter.Fault != nil {
		return decoded(filed.Start)
	}
	return decoded(letter.Raw)
}

// decoded survives a letter that was set aside because it could not be read. Its bytes are then searched as they stand.
func decoded(raw []byte) (w message.FullText) {
	err := panics.Catch(func() error {
		w = message.FullTextOf(raw)
		return nil
	})
	if err != nil {
		return message.FullText{Texts: []string{string(raw)}}
	}
	return w
}

// MayHoldPassword reports whether a letter calls for a sweep. A large one is left for that to search, so that the inbox is not held up.
func MayHoldPassword(a message.Arrival) bool {
	const large = 256 << 10
	return a.Fault != nil || len(a.Raw) > large || decoded(a.Raw).HoldsPassword()
}

// JudgeLeftover deletes a letter that was copied out of the inbox and could only be
// flagged there, if its copy is one that JudgeReceived would not keep.
func (e *Eraser) JudgeLeftover(filed mailer.Filed) (mailer.Verdict, error) {
	letter, err := filed.Whole()
	if err != nil || !e.m.HasSeen(sha256.Sum256(letter.Raw)) {
		return mailer.Verdict{}, err
	}
	verdict, err := e.JudgeReceived(filed)
	return mailer.Verdict{Delete: verdict.Delete}, err
}

// JudgeSent deletes the server's copy of a letter of ours that went to an erased member, or has their address or press.
func (e *Eraser) JudgeSent(filed mailer.Filed) (mailer.Verdict, error) {
	w := decoded(filed.Start)
	if !w.Ours() {
		return mailer.Verdict{}, nil
	}
	found, err := e.search(w, w.To, filed.Received)
	if err != nil || found != (findings{}) {
		return mailer.Verdict{Delete: err == nil}, err
	}
	// A game's record, with its open press, is enclosed behind the pictures.
	inDoubt := false
	err = e.m.Store.View(func(tx *store.Tx) error {
		inDoubt = slices.ContainsFunc(request.SubjectTags(w.Subject), tx.ErasedPress().HasAny)
		return nil
	})
	if err != nil || !inDoubt {
		return mailer.Verdict{}, err
	}
	letter, err := filed.Whole()
	if err != nil {
		return mailer.Verdict{}, err
	}
	found, err = e.search(wordingOf(filed, letter), nil, filed.Received)
	return mailer.Verdict{Delete: found != findings{}}, err
}
