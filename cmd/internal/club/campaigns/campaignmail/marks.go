package campaignmail

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/quote"
	"github.com/induna/induna/store"
)

// Seat is all that the reading of a letter depends on, apart from the letter.
type Seat struct {
	store.CampaignSeat
	// Engine is nil in an umpired campaign.
	Engine *campaign.Engine
	// Readers are the seats and sides, if this is the umpire's.
	Readers []engine.Role
}

// IsUmpire reports whether its letters can bring reports.
func (s Seat) IsUmpire() bool { return s.IsMaster() && s.Engine == nil }

var (
	ordersOpen = regexp.MustCompile(`(?i)^\*{0,2}orders:?\*{0,2}$`)
	// A heading in small letters needs its colon, or it could be a sentence.
	pressOpen    = regexp.MustCompile(`^PRESS [^:]+:?$|^(?i:press) [^:]{1,60}:$`)
	returnOpen   = regexp.MustCompile(`^RETURN [^:]+:?$|^(?i:return) [^: ]+:$`)
	noticeOpen   = regexp.MustCompile(`(?i)^notice:?$`)
	templateOpen = regexp.MustCompile(`(?i)^template:?$`)
	reportOpen   = regexp.MustCompile(`(?i)^report (?:for |to )?([\w-]+(?:(?:, ?| and )[\w-]+)*):?$`)
)

func closer(word string) func(string) bool {
	return regexp.MustCompile(`(?i)^\*{0,2}end ?` + word + `\.?\*{0,2}$`).MatchString
}

var (
	ordersMarks   = quote.Marks{Opens: ordersOpen.MatchString, Closes: closer("orders?")}
	pressMarks    = quote.Marks{Opens: pressOpen.MatchString, Closes: closer("press"), Strict: true}
	returnMarks   = quote.Marks{Opens: returnOpen.MatchString, Closes: closer("return"), Strict: true}
	noticeMarks   = quote.Marks{Opens: noticeOpen.MatchString, Closes: closer("notice"), Strict: true}
	templateMarks = quote.Marks{Opens: templateOpen.MatchString, Closes: closer("template"), Strict: true}
	reportCloses  = closer("report")
)

// Marks are those between which the seat's letters have text that must be kept as it was written.
func (s Seat) Marks() []quote.Marks {
	switch {
	case s.IsUmpire():
		return []quote.Marks{pressMarks, noticeMarks, returnMarks, templateMarks, {Opens: s.opensReport, Closes: reportCloses, Strict: true}}
	case s.IsMaster():
		return []quote.Marks{pressMarks, noticeMarks}
	case s.Engine != nil:
		return []quote.Marks{ordersMarks, pressMarks, {Opens: s.Engine.Begins, Closes: s.Engine.Ends}}
	}
	return []quote.Marks{ordersMarks, pressMarks}
}

// opensReport takes small letters only before a reader's name, since a report may well have a line such as "Report at once".
func (s Seat) opensReport(line string) bool {
	readers := reportReaders(line)
	if readers == nil {
		return false
	}
	first := engine.Role(strings.ToLower(readers[0]))
	return strings.HasPrefix(line, "REPORT") || first == campaign.Everyone || slices.Contains(s.Readers, first)
}

func reportReaders(heading string) []string {
	found := reportOpen.FindStringSubmatch(heading)
	if found == nil {
		return nil
	}
	return namesIn(found[1])
}

// namesIn divides a list of seats.
func namesIn(list string) []string {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	return slices.DeleteFunc(names, func(name string) bool { return strings.EqualFold(name, "and") })
}
