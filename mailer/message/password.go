package message

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// passwordWithin matches a command with a password that does not start its line, as after "Re:".
	passwordWithin = regexp.MustCompile(`\b(?:SIGN[ -]?ON +\S|OBSERVE +\S+ +\S+ *$|(?i:set +password +\S|sign-?on +\S+ +\S+ *(?:$|[;(])))`)
	passwordWords  = regexp.MustCompile(`(?i)\b(sign[ -]?on|set +password|observe)(?::? +\S+){1,2}`)
)

// HoldsPassword reports whether one of the Judge's commands with a password stands
// anywhere in the letter. It errs towards yes, where reading errs towards no.
func (w FullText) HoldsPassword() bool {
	for _, text := range slices.Concat(w.Fields, w.Texts) {
		for line := range strings.Lines(text) {
			if holdsPassword(line) {
				return true
			}
		}
	}
	return false
}

func holdsPassword(line string) bool {
	lower := strings.ToLower(line)
	if !strings.Contains(lower, "sign") && !strings.Contains(lower, "password") && !strings.Contains(lower, "observe") {
		return false
	}
	line = strings.Join(strings.Fields(line), " ")
	if passwordWithin.MatchString(line) {
		return true
	}
	line = replyPrefixes.ReplaceAllString(line, "")
	return signOn.MatchString(line) || signOnFirst.MatchString(line) || alsoSecret.MatchString(line) || alsoSecretFirst.MatchString(line)
}

// WithoutPassword blanks whatever could be a password in a line, such as a subject.
func WithoutPassword(line string) string {
	if !holdsPassword(line) {
		return line
	}
	return passwordWords.ReplaceAllString(strings.Join(strings.Fields(line), " "), "$1 [removed]")
}
