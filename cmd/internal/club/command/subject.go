package command

import "regexp"

var offerInSubject = regexp.MustCompile(`Offer (\d+): a (?:challenge|seat)`)

// OfferInSubject finds the number of the offer that a letter of ours with this subject was about.
func OfferInSubject(subject string) (number int, found bool) {
	match := offerInSubject.FindStringSubmatch(subject)
	if match == nil {
		return 0, false
	}
	return WordsOf(match[1]).Number()
}

// Answering turns a bare yes or no into the command that answers a challenge, if a subject is that of one.
func Answering(subject string, assent Assent) []Command {
	if assent == Silent || !offerInSubject.MatchString(subject) {
		return nil
	}
	name := "DECLINE"
	if assent == Yes {
		name = "ACCEPT"
	}
	verb, _, _ := findVerb([]string{name})
	return []Command{{Typed: name, Verb: verb}}
}
