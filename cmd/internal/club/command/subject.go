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

var courseInSubject = regexp.MustCompile(`\[([\w.-]+) tutorial\]`)

// Answering turns a bare yes or no into the command that answers a challenge, if a subject is that of one.
// A yes at the end of a course takes up its offer of a practice game.
func Answering(subject string, assent Assent) []Command {
	if course := courseInSubject.FindStringSubmatch(subject); course != nil && assent == Yes {
		verb, args, _ := findVerb([]string{"PRACTICE", course[1]})
		return []Command{{Typed: "PRACTICE " + course[1], Verb: verb, args: args}}
	}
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
