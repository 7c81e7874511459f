package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
)

// Press is sent as it is typed. These checks find words in it that were more likely meant for its heading, and leave its readers in doubt.

var (
	asksForGrey   = regexp.MustCompile(`^(?:[+]?(?:GR[EA]Y|ANONYMOUS)\b|(?i:[(\[](?:gr[ea]y|anonymous(?:ly)?|unsigned)[)\]]|(?:gr[ea]y|anonymous(?:ly)?|unsigned)(?:[.:]?$|:)))`)
	exception     = regexp.MustCompile(`(?i)^\W*(?:(?:but not|but|except(?: for)?|excluding|not(?: to| for)?) |-)([^:.!?)]+)[:)]?(.*)`)
	secondHeading = regexp.MustCompile(`(?:\bPRESS (?:TO )?|^TO )([^:.!?]{1,60}):`)
)

// pressText returns the lines of the press that starts with a piece.
func (r *parser) pressText(start int) (lines []string) {
	if _, first, _ := strings.Cut(r.pieces[start].Text, ":"); strings.TrimSpace(first) != "" {
		lines = append(lines, first)
	}
	for _, p := range r.pieces[start+1:] {
		if p.Kind != spelling.Continued {
			break
		}
		lines = append(lines, p.Text)
	}
	return lines
}

func (r *parser) firstWords(start int) string {
	lines := r.pressText(start)
	if lines == nil {
		return ""
	}
	return strings.TrimSpace(spelling.Plain(lines[0]))
}

// readersRunOn reports whether a press starts with "but Russia" or the like, which may have been meant to keep it from them.
func (r *parser) readersRunOn(start int) bool {
	found := exception.FindStringSubmatch(r.firstWords(start))
	return found != nil && !strings.HasPrefix(found[2], "?") && r.namesOnlySeats(found[1])
}

// hasSecondHeading reports whether a press goes on to other readers, outside any quotation.
func (r *parser) hasSecondHeading(start int) bool {
	return slices.ContainsFunc(r.pressText(start), func(line string) bool {
		found := secondHeading.FindStringSubmatch(strings.TrimSpace(line))
		return found != nil && !passedOnLine.MatchString(line) && r.namesOnlySeats(found[1])
	})
}

func (r *parser) namesOnlySeats(text string) bool {
	names := r.otherNames()
	words := spelling.Words(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		_, exact := names.Exact(word)
		initials := inCapitals(word) && command.Initials(word, r.seat.others) != nil
		return !exact && !initials && !spelling.Mentions(word, "AND", "OR", "THE")
	})
}
