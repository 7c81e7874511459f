package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Access is who may give a command.
type Access int

const (
	// Listing is for a command that shows only what is public, and so needs no key.
	Listing Access = iota
	// Anyone includes strangers.
	Anyone
	// Known is for anyone of whom the club has a record, such as an applicant.
	Known
	// Members is for those who have been let in, and have not left.
	Members
	// Masters is for the club's master and the assistants.
	Masters
)

// Verb is the word that starts one of the club's commands.
type Verb struct {
	// Name is in capitals, with no spaces.
	Name    string
	aliases []string
	Access  Access
	// shape is what must follow the verb for it to count, in small letters, in a reply about a game.
	// If it is nil, the verb counts there only in capitals.
	shape *regexp.Regexp
}

// dateWord matches a word that could be part of a vacation's dates.
const dateWord = `(\d\S*|-|from|to|until|till|for|hours?|days?|weeks?|[ap]m|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|` +
	`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)`

var (
	bare      = regexp.MustCompile(`^$`)
	paged     = regexp.MustCompile(`(?i)^(page ?\d+)?$`)
	oneWord   = regexp.MustCompile(`^\S*$`)
	numbered  = regexp.MustCompile(`^#?\d+\b`)
	timed     = regexp.MustCompile(`(?i)^(\d+ ?[a-z]+( from .*\d)?|until .*\d|end)$`)
	dated     = regexp.MustCompile(timed.String() + `|^` + dateWord + `( ` + dateWord + `)*$`)
	addressed = regexp.MustCompile(`^(\S+ )?\S+@\S+$`)
	ranked    = regexp.MustCompile(`^[A-Z\[\] ]+$`)
	switched  = regexp.MustCompile(`(?i)^(on|off|text|html|keys?|join|leave)$`)
)

// verbs has every command. Package club says which function carries each one out.
var verbs = []Verb{
	{"REGISTER", []string{"SUBSCRIBE"}, Anyone, nil},
	{"PROFILE", []string{"WHOIS"}, Members, bare},
	{"NAME", nil, Known, nil},
	{"ZONE", []string{"TIMEZONE"}, Known, oneWord},
	{"FORMAT", nil, Known, switched},
	{"NEWSLETTER", nil, Known, switched},
	{"ADDRESS", []string{"SETADDRESS"}, Members, addressed},
	{"NEWKEYS", []string{"NEWKEY"}, Members, bare},
	{"STOP", []string{"UNSUBSCRIBE"}, Known, bare},
	{"FORGETME", nil, Known, nil},
	{"MEMBERS", []string{"WHO"}, Members, nil},
	{"APPEAL", nil, Members, nil},

	{"WANTED", []string{"LIST", "OPPONENTSWANTED"}, Listing, paged},
	{"POST", nil, Members, nil},
	{"JOIN", nil, Members, numbered},
	{"CHALLENGE", nil, Members, nil},
	{"ACCEPT", nil, Members, numbered},
	{"DECLINE", nil, Members, numbered},
	{"WITHDRAW", nil, Members, nil},
	{"STANDBY", nil, Members, nil},
	{"PRACTICE", []string{"PRACTISE"}, Members, nil},
	{"TUTORIAL", nil, Anyone, oneWord},
	{"CAMPAIGN", nil, Members, nil},
	{"PREFER", []string{"PREFERENCE", "PREFERENCES", "SETPREFERENCE", "SETPREFERENCES", "SETPREF"}, Members, ranked},
	{"GAMES", []string{"SUMMARY", "WHOGAME"}, Listing, paged},
	{"WATCH", []string{"OBSERVE"}, Members, nil},
	{"UNWATCH", nil, Members, oneWord},
	{"REVIEW", nil, Members, bare},
	{"STATEMENT", nil, Members, nil},

	{"VACATION", []string{"HOLIDAY", "ABSENCE", "SETABSENCE", "SETHOLIDAY", "SETHOLIDAYS", "SETVACATION", "SETVACATIONS"}, Members, dated},
	{"EXTEND", nil, Members, timed},
	{"PAUSE", nil, Members, timed},
	{"RESUME", nil, Members, bare},
	{"AGREE", nil, Members, bare},
	{"REFUSE", nil, Members, bare},

	{"STANDINGS", []string{"RATINGS"}, Listing, paged},
	{"LADDER", nil, Members, switched},
	{"TOURNAMENTS", nil, Listing, paged},
	{"ENTER", nil, Members, nil},
	{"VETO", nil, Members, nil},

	{"DEADLINE", nil, Masters, nil},
	{"REPLACE", nil, Masters, nil},
	{"ADJUDICATE", nil, Masters, nil},
	{"END", nil, Masters, nil},
	{"TAKEBACK", nil, Masters, nil},
	{"SUBMIT", nil, Masters, nil},
	{"AMEND", nil, Masters, nil},
	{"EDIT", nil, Masters, nil},
	{"CORRECT", nil, Masters, nil},
	{"COMMENT", nil, Masters, nil},
	{"BROADCAST", nil, Masters, nil},
	{"ANSWER", nil, Masters, nil},
	{"ROSTER", nil, Masters, nil},
	{"INVITE", nil, Masters, nil},
	{"APPROVE", nil, Masters, nil},
	{"REJECT", nil, Masters, nil},
	{"READDRESS", nil, Masters, nil},
	{"BAN", nil, Masters, nil},
	{"UNBAN", nil, Masters, nil},
	{"ERASE", nil, Masters, nil},
	{"APPOINT", nil, Masters, nil},
	{"DISMISS", nil, Masters, nil},
	{"TOURNAMENT", nil, Masters, nil},
	{"START", nil, Masters, nil},
	{"CANCEL", nil, Masters, nil},
}

// Verbs lists them all.
func Verbs() []Verb { return slices.Clone(verbs) }

// spaced has the verbs that are written as two words.
var spaced = map[string]string{"NEWKEYS": "NEW KEYS", "FORGETME": "FORGET ME"}

// String is the verb as it is written.
func (v Verb) String() string {
	if written, ok := spaced[v.Name]; ok {
		return written
	}
	return v.Name
}

func (v Verb) spellings() []string { return append([]string{v.Name}, v.aliases...) }

// noAbsence is the Judge's way to write VACATION END, with its spaces taken out.
var noAbsence = regexp.MustCompile(`(?i)^set\W*no[\W_]*(absence|holidays?|vacations?)$`)

// verbAsTyped is the verb in the spelling that the command's writer chose, in capitals.
func (c Command) verbAsTyped() string {
	fields := fieldsOf(strings.ToUpper(c.Typed))
	for start := range fields {
		for end := min(start+3, len(fields)); end > start; end-- {
			typed := strings.ToUpper(spelling.Fold(strings.Join(fields[start:end], "")))
			if slices.Contains(c.Verb.spellings(), typed) || noAbsence.MatchString(typed) {
				return strings.Join(spelling.Words(strings.Join(fields[start:end], " ")), " ")
			}
		}
	}
	return c.Verb.String()
}

// findVerb reads the verb that some words start with, which may be written as two.
func findVerb(fields []string) (v Verb, rest []string, found bool) {
	for n := min(3, len(fields)); n > 0; n-- {
		if noAbsence.MatchString(strings.Join(fields[:n], "")) {
			return findVerb(slices.Concat([]string{"VACATION", "END"}, fields[n:]))
		}
	}
	for n := min(2, len(fields)); n > 0; n-- {
		typed := strings.ToUpper(spelling.Fold(strings.Join(fields[:n], "")))
		for _, v := range verbs {
			if v.Name == typed || slices.Contains(v.aliases, typed) {
				return v, fields[n:], true
			}
		}
	}
	return v, nil, false
}

func nearestVerb(word string) (Verb, bool) {
	var spellings []string
	for _, v := range verbs {
		spellings = append(spellings, v.spellings()...)
	}
	near, _ := spelling.Nearest(word, spellings)
	v, _, found := findVerb([]string{near})
	return v, found
}
