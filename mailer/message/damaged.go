package message

import (
	"errors"
	"regexp"

	"github.com/induna/induna/mailer/internal/prose"
)

// Mail systems often break the MIME of their bounces, by cutting the returned letter short or by nesting
// it badly. To refuse such a letter as damaged would be to answer a machine, and to miss a failing address.

// mimeFraming matches a boundary, or a line of a part's own header.
var mimeFraming = regexp.MustCompile(`(?im)^(?:--\S+|content-[\w-]+:.*|[ \t]*(?:boundary|charset)=.*)\r?\n`)

// damaged reports whether the letter's parts could not be told apart, or decoded.
func (e evidence) damaged() bool {
	fault := e.letter.Fault
	return errors.Is(fault, ErrGarbled) || errors.Is(fault, ErrTooDeep) || errors.Is(fault, ErrEncoding)
}

// flattened returns the letter as if the start of its body were one plain text.
func (e evidence) flattened() evidence {
	flat := part{header: e.root.header, kind: "text/plain", params: e.root.params}
	flat.data = mimeFraming.ReplaceAll(prose.UpTo(e.body, maxExcerptOfPart), nil)
	e.root = flat
	e.leaves = []part{flat}
	return e
}

// judgeDamaged looks again at a damaged letter in which no bounce was found.
func (e evidence) judgeDamaged(l *Letter) {
	flat := e.flattened()
	notice, _ := flat.notice()
	if l.SurelyMachine() || actionField.MatchString(notice) || flat.returnsMail() {
		l.Machine = true
		l.Marks = nil
		l.Bounce = flat.bounce()
		return
	}
	// A postmaster may be a player, who should hear of the damage. No other is answered.
	if l.Marks == nil && postmasterAddress.MatchString(e.sender) {
		l.Machine = true
		l.Marks = &Marks{}
	}
}
