package message

import (
	"github.com/induna/induna/mailer/quote"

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
func (f FullText) HoldsPassword() bool {
	for _, text := range slices.Concat(f.Fields, f.Texts) {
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
	commands := []*regexp.Regexp{signOn, signOnFirst, alsoSecret, alsoSecretFirst}
	return slices.ContainsFunc(commands, func(command *regexp.Regexp) bool { return command.MatchString(line) })
}

// WithoutPassword blanks whatever could be a password in a line, such as a subject.
func WithoutPassword(line string) string {
	if !holdsPassword(line) {
		return line
	}
	return passwordWords.ReplaceAllString(strings.Join(strings.Fields(line), " "), "$1 [removed]")
}

// The hobby's older mail robots are written to between a SIGNON, with a password, and a SIGNOFF.
// Words that could as well start a sentence count only in capitals, or on the first line.
var (
	signOn      = regexp.MustCompile(`^\W*(?:SIGN[ -]?ON\b|(?i:sign-?on)(?: +\S+){0,2} *$|(?i:sign on) +\S+ +\S*\d\S* *$)`)
	signOnFirst = regexp.MustCompile(`(?i)^\W*(sign on( +\S+){2} *$|sign-?on\b)`)
	signOff     = regexp.MustCompile(`(?i)^[^\f>|]*sign[ -]?off\W*$`)
	// These too have a password after two words.
	alsoSecret      = regexp.MustCompile(`^\W*(?:(?i:set +password)\b|OBSERVE +\S+ +\S+ *$)`)
	alsoSecretFirst = regexp.MustCompile(`(?i)^\W*observe +\S+ +\S+ *$`)
)

// withoutSignOn takes out every password, and all that follows a SIGNOFF. It returns the name that was signed on to.
func withoutSignOn(lines []string) (kept []string, name string) {
	if i := slices.IndexFunc(lines, signOff.MatchString); i >= 0 {
		lines = lines[:i]
	}
	for i, line := range lines {
		var rest []string
		// Orders may share the line. A semicolon with no space after it may be part of the password.
		for k, command := range strings.Split(line, "; ") {
			first := i == 0 && k == 0
			fields := strings.Fields(command)
			switch {
			case signOn.MatchString(command), first && signOnFirst.MatchString(command):
				if len(fields) >= 3 {
					name = fields[len(fields)-2]
				}
			case alsoSecret.MatchString(command), first && alsoSecretFirst.MatchString(command):
				rest = append(rest, strings.Join(fields[:2], " "))
			default:
				rest = append(rest, command)
			}
		}
		if rest != nil {
			kept = append(kept, strings.Join(rest, "; "))
		}
	}
	return quote.Paragraphs(kept), name
}

// afterSignOff returns what withoutSignOn cuts off the end of some lines.
func afterSignOff(lines []string) []quote.Omission {
	at := slices.IndexFunc(lines, signOff.MatchString)
	if at < 0 {
		return nil
	}
	return []quote.Omission{{Place: quote.AfterSignOff, Lines: lines[at+1:]}}
}

// withoutSecrets takes the keys and the Judge's passwords out of omitted lines, which may be stored or shown.
func withoutSecrets(omitted []quote.Omission) (safe []quote.Omission) {
	for _, o := range omitted {
		var lines []string
		for _, line := range o.Lines {
			kept, _ := withoutSignOn([]string{StripKeys(line)})
			lines = append(lines, kept...)
		}
		if lines != nil {
			safe = append(safe, quote.Omission{Place: o.Place, Lines: lines})
		}
	}
	return safe
}
