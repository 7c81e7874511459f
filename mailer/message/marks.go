package message

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Marks are the signs of a list or a program in a letter's header that a person's letter can also
// gather on its way: from a relay, a forwarding rule, or a group that stands for the club's address.
type Marks struct {
	// Automatic is true if they say that a program sent the letter, and no list accounts for that.
	// Exchange says so of whatever an inbox rule forwards.
	Automatic bool `json:",omitempty"`
	// List is true if it came through a list or a group, and Addresses are those at which that takes letters.
	List      bool     `json:",omitempty"`
	Addresses []string `json:",omitempty"`
}

var (
	listFields  = prose.Vocabulary("List-Id|List-Post|Mailing-List|X-Mailing-List|X-Mailman-Version|X-MLServer")
	relayFields = prose.Vocabulary("List-Unsubscribe|List-Help")
	ruleFields  = prose.Vocabulary("X-MS-Exchange-Inbox-Rules-Loop|X-MS-Exchange-Generated-Message-Source")
	// forwardedKinds are the values of Auto-Submitted that do not mean a reply. RFC 3834 §5, RFC 2156 §5.3.4.
	forwardedKinds = prose.Vocabulary("auto-generated|auto-forwarded")
)

// SurelyMachine reports whether the letter is automatic, whoever it is from and whatever key it has.
func (l Letter) SurelyMachine() bool { return l.Machine && l.Marks == nil }

// SeemsPlayed reports whether a key and a likely order outweigh a letter's marks, as far as can be told with no club to ask.
func (l Letter) SeemsPlayed() bool {
	return l.Marks != nil && len(l.Answered)+len(l.Mentioned) > 0 && slices.ContainsFunc(l.Lines, likelyOrder)
}

// marks returns nil if the letter has none.
func (e evidence) marks() *Marks {
	precedence := []string{e.word("Precedence"), e.word("X-Precedence")}
	var m Marks
	m.List = slices.ContainsFunc(listFields, e.sets) || slices.Contains(precedence, "list")
	forwarded := slices.ContainsFunc(ruleFields, e.sets) || slices.Contains(forwardedKinds, e.word("Auto-Submitted"))
	m.Automatic = forwarded || slices.Contains(precedence, "bulk") && !m.List
	if !m.List && !m.Automatic && !slices.ContainsFunc(relayFields, e.sets) {
		return nil
	}
	if m.List {
		m.Addresses = e.listAddresses()
	}
	return &m
}

func (e evidence) listAddresses() []string {
	const most = 8
	var fields []string
	for _, name := range []string{"List-Post", "Mailing-List", "X-Mailing-List", "X-BeenThere"} {
		fields = append(fields, e.root.field(name))
	}
	// Most servers make a List-Id from the list's address, with a dot for its @. RFC 2919 §2.
	for _, id := range messageIDs(e.root.field("List-Id")) {
		fields = append(fields, strings.Replace(id, ".", "@", 1))
	}
	return addressesIn(strings.Join(fields, ","), most)
}

// respondsUnder reports whether a letter with some marks is worded as a responder's. Once a letter
// is marked, a line that only looks like an order no longer excuses such words.
func (e evidence) respondsUnder(marks Marks) bool {
	if e.titledAsResponse() {
		return true
	}
	if !marks.Automatic {
		return false
	}
	if awaySubject.MatchString(e.subject) {
		return true
	}
	lines := e.letter.Lines
	if slices.ContainsFunc(lines, surelyOrder) {
		return declares(lines[:1])
	}
	return declares(lines) || tellsOfAbsence(e.opening())
}

// declares reports whether one of the first lines says that the letter is automatic.
func declares(lines []string) bool {
	return slices.ContainsFunc(lines[:min(len(lines), 3)], func(line string) bool {
		return declaration.MatchString(strings.ToLower(prose.UpTo(line, 200)))
	})
}
