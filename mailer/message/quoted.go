package message

import (
	"slices"

	"github.com/induna/induna/mailer/quote"
)

// Fingerprint returns what is kept of a letter of ours, so that a quotation of it can be recognised.
func (o Outgoing) Fingerprint() quote.Fingerprint {
	return quote.FingerprintOurs(o.Subject, o.Text, string(o.Postmark()))
}

// Fingerprint returns the same for the lines that a letter's sender typed.
func (l Letter) Fingerprint() quote.Fingerprint { return quote.FingerprintTyped(l.Lines) }

// Strays lists the omitted lines that are not plainly from an earlier letter, in order.
func (l Letter) Strays() []quote.Stray { return l.history().Strays(l.Omitted) }

// WithoutOurWords divides the Lines into those to be read, and those in press or the like that quote our
// own words, which may be the sender's secrets. Quoted press that we relayed is among the first.
func (l Letter) WithoutOurWords() (lines, ours []string) {
	return l.history().WithoutOurWords(l.Lines, l.Cited)
}

func (l Letter) history() quote.History {
	return quote.History{Earlier: l.Earlier, Answers: l.Answered != nil, Remembered: l.answersRemembered()}
}

// answersRemembered reports whether the last letter of ours in the thread is among the Earlier ones.
func (l Letter) answersRemembered() bool {
	for _, id := range slices.Backward(l.Thread) {
		marks := findPostmarks(id)
		isIt := func(f quote.Fingerprint) bool { return slices.Contains(marks, Postmark(f.Postmark)) }
		if slices.ContainsFunc(l.Earlier, isIt) {
			return true
		}
		// A player's own Message-ID may look like a postmark, but never holds a key.
		if findKeys(id) != nil {
			return false
		}
	}
	return false
}
