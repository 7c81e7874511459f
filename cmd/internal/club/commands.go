package club

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// access is who may give a command.
type access int

const (
	// A listing shows only what is public, so it needs no key.
	listing access = iota
	anyone
	// known is for anyone of whom the club has a record.
	known
	members
	masters
)

// verb is one of the club's commands.
type verb struct {
	name    string
	aliases []string
	access  access
	// shape is what must follow the verb for it to count, in small letters, in a reply about a game.
	shape *regexp.Regexp
	run   func(*Meeting, *words) error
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

var verbs = []verb{
	{"REGISTER", []string{"SUBSCRIBE"}, anyone, nil, (*Meeting).register},
	{"PROFILE", []string{"WHOIS"}, members, bare, (*Meeting).profile},
	{"NAME", nil, known, nil, (*Meeting).rename},
	{"ZONE", []string{"TIMEZONE"}, known, oneWord, (*Meeting).setZone},
	{"FORMAT", nil, known, switched, (*Meeting).setFormat},
	{"NEWSLETTER", nil, known, switched, (*Meeting).setNewsletter},
	{"ADDRESS", []string{"SETADDRESS"}, members, addressed, (*Meeting).address},
	{"NEWKEYS", []string{"NEWKEY"}, members, bare, (*Meeting).newKeys},
	{"STOP", []string{"UNSUBSCRIBE"}, known, bare, (*Meeting).stop},
	{"FORGETME", nil, known, nil, (*Meeting).forgetMe},
	{"MEMBERS", []string{"WHO"}, members, nil, (*Meeting).putPlain},
	{"APPEAL", nil, members, nil, (*Meeting).appeal},

	{"WANTED", []string{"LIST", "OPPONENTSWANTED"}, listing, paged, (*Meeting).wanted},
	{"POST", nil, members, nil, (*Meeting).post},
	{"JOIN", nil, members, numbered, (*Meeting).join},
	{"CHALLENGE", nil, members, nil, (*Meeting).issueChallenge},
	{"ACCEPT", nil, members, numbered, (*Meeting).join},
	{"DECLINE", nil, members, numbered, (*Meeting).decline},
	{"WITHDRAW", nil, members, nil, (*Meeting).withdraw},
	{"PRACTICE", []string{"PRACTISE"}, members, nil, (*Meeting).practise},
	{"PREFER", []string{"PREFERENCE", "PREFERENCES", "SETPREFERENCE", "SETPREFERENCES", "SETPREF"}, members, ranked, (*Meeting).prefer},
	{"GAMES", []string{"SUMMARY", "WHOGAME"}, listing, paged, (*Meeting).games},
	{"WATCH", []string{"OBSERVE"}, members, nil, (*Meeting).watch},
	{"UNWATCH", nil, members, oneWord, (*Meeting).unwatch},

	{"VACATION", []string{"HOLIDAY", "ABSENCE", "SETABSENCE", "SETHOLIDAY", "SETHOLIDAYS", "SETVACATION", "SETVACATIONS"}, members, dated, (*Meeting).vacation},
	{"EXTEND", nil, members, timed, (*Meeting).extend},
	{"PAUSE", nil, members, timed, (*Meeting).pause},
	{"RESUME", nil, members, bare, (*Meeting).resume},
	{"AGREE", nil, members, bare, (*Meeting).agree},
	{"REFUSE", nil, members, bare, (*Meeting).refuse},

	{"STANDINGS", []string{"RATINGS"}, listing, paged, (*Meeting).standings},
	{"LADDER", nil, members, switched, (*Meeting).ladder},
	{"TOURNAMENTS", nil, listing, paged, (*Meeting).tournaments},
	{"ENTER", nil, members, nil, (*Meeting).enter},

	{"DEADLINE", nil, masters, nil, (*Meeting).moveDeadline},
	{"REPLACE", nil, masters, nil, (*Meeting).replace},
	{"ADJUDICATE", nil, masters, nil, (*Meeting).adjudicate},
	{"END", nil, masters, nil, (*Meeting).end},
	{"TAKEBACK", nil, masters, nil, (*Meeting).takeBack},
	{"BROADCAST", nil, masters, nil, (*Meeting).broadcast},
	{"ANSWER", nil, masters, nil, (*Meeting).answerMember},
	{"ROSTER", nil, masters, nil, (*Meeting).putPlain},
	{"INVITE", nil, masters, nil, (*Meeting).invite},
	{"APPROVE", nil, masters, nil, (*Meeting).approve},
	{"REJECT", nil, masters, nil, (*Meeting).reject},
	{"READDRESS", nil, masters, nil, (*Meeting).readdress},
	{"BAN", nil, masters, nil, (*Meeting).ban},
	{"UNBAN", nil, masters, nil, (*Meeting).unban},
	{"ERASE", nil, masters, nil, (*Meeting).eraseMember},
	{"APPOINT", nil, masters, nil, (*Meeting).appoint},
	{"DISMISS", nil, masters, nil, (*Meeting).dismiss},
	{"TOURNAMENT", nil, masters, nil, (*Meeting).createTournament},
	{"START", nil, masters, nil, (*Meeting).startTournament},
	{"CANCEL", nil, masters, nil, (*Meeting).cancelTournament},
}

// spaced has the verbs that are written as two words.
var spaced = map[string]string{"NEWKEYS": "NEW KEYS", "FORGETME": "FORGET ME"}

func (v verb) String() string {
	if written, ok := spaced[v.name]; ok {
		return written
	}
	return v.name
}

func (v verb) spellings() []string { return append([]string{v.name}, v.aliases...) }

// noAbsence is the Judge's way to write VACATION END, with its spaces taken out.
var noAbsence = regexp.MustCompile(`(?i)^set\W*no[\W_]*(absence|holidays?|vacations?)$`)

// verbAsTyped is the verb in the spelling that the command's writer chose, in capitals.
func (c Command) verbAsTyped() string {
	fields := fieldsOf(strings.ToUpper(c.Typed))
	for start := range fields {
		for end := min(start+3, len(fields)); end > start; end-- {
			typed := strings.ToUpper(spelling.Fold(strings.Join(fields[start:end], "")))
			if slices.Contains(c.verb.spellings(), typed) || noAbsence.MatchString(typed) {
				return strings.Join(spelling.Words(strings.Join(fields[start:end], " ")), " ")
			}
		}
	}
	return c.verb.String()
}

// findVerb reads the verb that some words start with, which may be written as two.
func findVerb(fields []string) (v verb, rest []string, found bool) {
	for n := min(3, len(fields)); n > 0; n-- {
		if noAbsence.MatchString(strings.Join(fields[:n], "")) {
			return findVerb(slices.Concat([]string{"VACATION", "END"}, fields[n:]))
		}
	}
	for n := min(2, len(fields)); n > 0; n-- {
		typed := strings.ToUpper(spelling.Fold(strings.Join(fields[:n], "")))
		for _, v := range verbs {
			if v.name == typed || slices.Contains(v.aliases, typed) {
				return v, fields[n:], true
			}
		}
	}
	return v, nil, false
}

func nearestVerb(word string) (verb, bool) {
	var spellings []string
	for _, v := range verbs {
		spellings = append(spellings, v.spellings()...)
	}
	near, _ := spelling.Nearest(word, spellings)
	v, _, found := findVerb([]string{near})
	return v, found
}

// otherTopics have help too: the commands of every game, and some subjects.
var otherTopics = []string{"CHECK", "STATUS", "HISTORY", "PRESS", "DRAW", "RESIGN", "RULES", "HELP", "CONFIRM", "TERMS", "TIME", "MASTER", "PAGE"}

// Topics lists all that HELP can be asked about.
func Topics() []string {
	topics := slices.Clone(otherTopics)
	for _, v := range verbs {
		topics = append(topics, v.String())
	}
	return topics
}

// Topic returns the one that some words ask about, or seem to. It is empty if there is none.
func Topic(asked []string) string {
	if len(asked) == 0 {
		return ""
	}
	if v, _, found := findVerb(asked); found {
		return v.String()
	}
	if near, ok := spelling.Nearest(asked[len(asked)-1], otherTopics); ok {
		return near
	}
	if v, found := nearestVerb(asked[0]); found {
		return v.String()
	}
	return ""
}

// Obey carries out commands, and returns those that were wrong. If there are any,
// the others may be half done, so the transaction must not be committed.
func (m *Meeting) Obey(from Sender, commands []Command) (lines []engine.Line, err error) {
	m.from = from
	for _, c := range commands {
		err = m.obey(c)
		if slip, ok := errors.AsType[mistake](err); ok && onlyMistakes(err) {
			lines = append(lines, engine.Line{Text: c.Typed, Verdict: engine.Wrong, Note: slip.reason, Suggestion: slip.suggestion})
		} else if err != nil {
			return nil, err
		}
	}
	if lines != nil {
		return lines, nil
	}
	return nil, m.playFilled()
}

func (m *Meeting) obey(c Command) error {
	if err := m.admits(c); err != nil {
		return err
	}
	if len(c.args) > mostWords {
		return tooManyWords(c.verb)
	}
	if !c.asks() {
		if err := m.checkRation(c); err != nil {
			return err
		}
	} else if !m.admitQuestion(c) {
		return nil
	}
	return c.verb.run(m, &words{verb: c.verb, rest: c.args, text: c.text, commas: commasIn(c.Typed), typedVerb: c.verbAsTyped()})
}

// onlyMistakes is false if a failure of ours has been joined to the sender's mistake, which must not hide it.
func onlyMistakes(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(one error) bool { return !onlyMistakes(one) })
	}
	return errors.As(err, new(mistake))
}

func (m *Meeting) admits(c Command) error {
	v := c.verb
	from := &m.from
	// The host named the master, who need not register.
	if from.ID == 0 && !from.Host && !c.Public() && m.Master != "" && strings.EqualFold(from.From, m.Master) {
		from.Member = store.Member{Membership: store.Active, Addresses: []string{from.From}, Newsletter: true}
		if err := m.Tx.PutMember(&from.Member); err != nil {
			return err
		}
	}
	switch {
	case from.Membership == store.Erased:
		return wrong("Nothing can follow the command that erases you.")
	case from.Host && (c.Public() || v.access == masters || v.name == "PAUSE" || v.name == "RESUME" || v.name == "PROFILE"):
	case from.Host:
		return wrong("%s is for members, who send it by mail.", v)
	case from.Membership == store.Banned:
		return wrong("You have been banned from this club.")
	case v.access == anyone, c.Public() && m.Admission == Open, v.access == known && from.ID != 0:
	case from.Membership == store.Applicant:
		return wrong("%s is for members, and your application has yet to be approved.", v)
	case from.Membership != store.Active:
		return suggest("REGISTER", "%s is for members, and this address is not a member's.", v)
	case v.access == masters && from.Seat != nil:
		return wrong("%s is a master's command, which cannot go in a reply about a game. Send it in a new letter.", v)
	case v.access == masters && !m.isMaster(from.Member) && !slices.Contains(rulings, v.name):
		return wrong("Only a master can send %s. To write to one, use APPEAL.", v)
	}
	return nil
}

// rulings may also come from the master of the one game.
var rulings = []string{"DEADLINE", "REPLACE", "ADJUDICATE", "END", "TAKEBACK", "BROADCAST"}
