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

// damaged reports whether the letter's parts could not be told apart.
func (o origin) damaged() bool {
	return errors.Is(o.letter.Fault, ErrGarbled) || errors.Is(o.letter.Fault, ErrTooDeep)
}

// flattened returns the letter as if the start of its body were one plain text.
func (o origin) flattened() origin {
	flat := section{header: o.root.header, kind: "text/plain", params: o.root.params}
	flat.body = mimeFraming.ReplaceAll(prose.UpTo(o.root.body, maxGleanedPart), nil)
	o.root = flat
	o.leaves = []section{flat}
	return o
}

// judgeDamaged looks again at a damaged letter in which no bounce was found.
func (o origin) judgeDamaged(l *Letter) {
	flat := o.flattened()
	notice, _ := flat.notice()
	_, _, reports := failureIn(notice)
	if l.SurelyMachine() || reports || flat.returnsMail() {
		l.Machine = true
		l.Marks = nil
		l.Bounce = flat.bounce()
		return
	}
	// A postmaster may be a player, who should hear of the damage. No other is answered.
	if l.Marks == nil && postmasterAddress.MatchString(o.sender) {
		l.Machine = true
		l.Marks = &Marks{}
	}
}
