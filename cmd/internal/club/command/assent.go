package command

import (
	"regexp"
	"slices"
)

// Assent is what a reply says to a request to confirm.
type Assent int

// Silent is for a reply that says neither.
const (
	Silent Assent = iota
	Yes
	No
)

var (
	yes = regexp.MustCompile(`(?i)^(i accept|(i )?confirm(ed)?|yes|yeah|yep|sure|ok(ay)?)(\W+(yes|sure|go ahead|please|thanks|thank you|i confirm|confirm(ed)?))*\W*$|^yes ?[,!.–—-]`)
	no  = regexp.MustCompile(`(?i)^(cancel|no)(\W+(please|thanks|thank you))*\W*$|^no ?[,!.–—-]`)
)

var demur = regexp.MustCompile(`(?i)\b(no|not|never|stop|unsubscribe|cancel|mistake|wrong|but)\b|n['’]t\b`)

// Demurs reports whether a reply has any word that might mean no.
func Demurs(lines []string) bool { return slices.ContainsFunc(lines, demur.MatchString) }

// AssentOf reads one phrase.
func AssentOf(text string) Assent {
	switch {
	case yes.MatchString(text) && !demur.MatchString(text):
		return Yes
	case no.MatchString(text):
		return No
	}
	return Silent
}
