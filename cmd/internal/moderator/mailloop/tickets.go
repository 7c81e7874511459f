package mailloop

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/message"
)

// A ticket system numbers each of its letters afresh, which must not make them pass for new requests.

var (
	// ourSubject matches the part of a reply's subject that we wrote, from the game's name to the key.
	ourSubject = regexp.MustCompile(`(?i)\[[^\[\]]*\][^\[\]]*\(key-\w+\)`)
	// numberedWord matches a word with a digit in it, such as 1001, INC0042 or 7F3-A21.
	numberedWord = regexp.MustCompile(`[\pL\d-]*\d(?:[\pL\d-]|[:/.]\d)*`)
	// serialNumber matches what no order has in it: a long number, a date or a time of day.
	serialNumber = regexp.MustCompile(`\d{4}|\d:\d\d|\d[/.]\d+[/.]\d`)
)

// ticketsIn returns the numbers that the sender's side has added to a subject.
func ticketsIn(subject, game string) (tickets []string) {
	const shortest = 3
	added := strings.ToLower(message.StripKeys(ourSubject.ReplaceAllString(subject, " ")))
	// A player may have cut the key off.
	added, _, _ = strings.Cut(added, "["+strings.ToLower(game)+"]")
	for _, word := range numberedWord.FindAllString(added, -1) {
		if len(word) >= shortest || strings.Contains(added, "#"+word) {
			tickets = append(tickets, word)
		}
	}
	return tickets
}

// withoutTickets blanks whatever a ticket system may number afresh in each letter.
func withoutTickets(lines, tickets []string) []string {
	blanked := make([]string, len(lines))
	for i, line := range lines {
		blanked[i] = numberedWord.ReplaceAllStringFunc(strings.ToLower(line), func(word string) string {
			if slices.Contains(tickets, word) || serialNumber.MatchString(word) {
				return "#"
			}
			return word
		})
	}
	return blanked
}
