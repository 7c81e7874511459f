package replykey

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// A plain reply to press is probably meant for its author. So the Message-ID of a letter that brings signed press
// names the author's seat. It needs no signature, since a player who forged it could as well have written PRESS.

// Occasion is the kind of letter that a reply may be an answer to press in.
type Occasion string

// PressAlone brings press and no report. PressOffer offers to send an earlier reply as press.
const (
	PressAlone    Occasion = "press"
	PressInReport Occasion = "report"
	PressOffer    Occasion = "offer"
)

// PressTag returns the tag for a letter to which a plain reply is meant for some role.
func PressTag(g store.Game, occasion Occasion, author engine.Role) string {
	return fmt.Sprint(occasion, slices.Index(g.Ledger.Roles, author))
}

var pressTagPattern = regexp.MustCompile(`\.(press|report|offer)(\d{1,3})\.`)

// PressAnswered returns the author of the press that a letter replies to. Both results are empty if there is none.
func PressAnswered(g store.Game, l message.Letter) (Occasion, engine.Role) {
	found := pressTagPattern.FindStringSubmatch(l.AnsweredID())
	if found == nil {
		return pressInSubject(g, l.Subject)
	}
	seat, _ := strconv.Atoi(found[2]) // The pattern allows only digits.
	if seat >= len(g.Ledger.Roles) {
		return "", ""
	}
	return Occasion(found[1]), g.Ledger.Roles[seat]
}

var pressSubjectPattern = regexp.MustCompile(`\] (Press from|Send this to) (?:the )?([^\s?]+)`)

// pressInSubject is for a reply whose thread has been lost on the way.
func pressInSubject(g store.Game, subject string) (Occasion, engine.Role) {
	found := pressSubjectPattern.FindStringSubmatch(subject)
	if found == nil {
		return "", ""
	}
	occasion := PressAlone
	if found[1] != "Press from" {
		occasion = PressOffer
	}
	name := engine.Role(strings.ToLower(found[2]))
	for _, role := range []engine.Role{name, engine.Role(strings.TrimSuffix(string(name), "s"))} {
		if slices.Contains(g.Ledger.Roles, role) {
			return occasion, role
		}
	}
	return "", ""
}
