package mailer

import (
	"regexp"
	"slices"
	"strings"
)

// The hobby's older mail robots are written to between a SIGNON, with a password, and a SIGNOFF.
var (
	signOn  = regexp.MustCompile(`^\W*(?:(?i:sign-?on)\b|SIGN ON\b|(?i:sign on)(?: +\S+){2} *$)`)
	signOff = regexp.MustCompile(`(?i)^\W*sign[ -]?off\W*$`)
	// alsoSecret is the start of their other lines that end in a password.
	alsoSecret = regexp.MustCompile(`^\W*(?:(?i:set +password)\b|(?i:observe) +\S+(?: +\S+ *$))`)
)

// withoutSignOn takes out every password, and all that follows a SIGNOFF. It returns the name that was signed on to.
func withoutSignOn(lines []string) (kept []string, name string) {
	if i := slices.IndexFunc(lines, signOff.MatchString); i >= 0 {
		lines = lines[:i]
	}
	for _, line := range lines {
		switch fields := strings.Fields(line); {
		case signOn.MatchString(line):
			if len(fields) >= 3 {
				name = fields[len(fields)-2]
			}
		case alsoSecret.MatchString(line):
			kept = append(kept, strings.Join(fields[:min(2, len(fields))], " "))
		default:
			kept = append(kept, line)
		}
	}
	return paragraphs(kept), name
}
