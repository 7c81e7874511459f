package confirm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// A plain reply to press is held, and its sender is asked whether it is to go to the author of that press.

var (
	sendLine = regexp.MustCompile(`(?i)^\W*(?:yes\W+)?(?:please )?(?:send(?: it)?(?: to ([^:?]+?))?|confirm)(?:\W+(?:please|thanks))?[\s.!*_]*$`)
	yesLine  = regexp.MustCompile(`(?i)^\W*(?:yes|ok|okay)(?:\W+(?:please|thanks|thank you))*[\s.!*_]*$`)
	noLine   = regexp.MustCompile(`(?i)^\W*(?:no|cancel)(?:\W+(?:thanks|thank you))*[\s.!*_]*$`)
)

// PressAnswer is what a reply says to an offer to send press.
type PressAnswer struct {
	Verdict Verdict
	// Readers are as typed, if it names any. Rest are its other lines.
	Readers string
	Rest    []string
}

// ReadPressAnswer is stricter than other confirmations, since "Yes, but..." may be more words for the other player.
// A blank reply sends nothing, and a yes or a no counts only on the first line.
func ReadPressAnswer(typed []string) PressAnswer {
	first := slices.IndexFunc(typed, func(line string) bool { return strings.TrimSpace(line) != "" })
	for i, line := range typed {
		send := sendLine.FindStringSubmatch(line)
		switch {
		case send != nil:
			return PressAnswer{Verdict: Confirmed, Readers: send[1], Rest: slices.Concat(typed[:i], typed[i+1:])}
		case i == first && yesLine.MatchString(line) && !command.Demurs(typed):
			return PressAnswer{Verdict: Confirmed, Rest: typed[i+1:]}
		case i == first && noLine.MatchString(line):
			return PressAnswer{Verdict: Cancelled, Rest: typed[i+1:]}
		case strings.Contains(strings.ToUpper(line), "PRESS"):
			return PressAnswer{Verdict: LeftWaiting} // What follows may be the words of other press.
		}
	}
	return PressAnswer{Verdict: LeftWaiting}
}

// WithPress returns the letter to read in place of a reply that confirms: a heading for the held words, and then the rest.
func WithPress(pending store.PendingConfirmation, l message.Letter, answer PressAnswer) message.Letter {
	heading := request.PressHeading(cmp.Or(answer.Readers, string(pending.PressTo)))
	l.Lines = slices.Concat([]string{heading, ""}, answer.Rest)
	return l
}
