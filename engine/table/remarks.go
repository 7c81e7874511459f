package table

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// strayManner, parted from its order, would leave that to be done in the open.
	strayManner = regexp.MustCompile(`(?i)^\W*(face.?down|unseen|secret|secretly|in secret)\W*$`)
	// strayPart is more of an order, which would have no effect as a remark or on a line of its own.
	strayPart = regexp.MustCompile(`(?i)^\W*(?:face.?up|openly|blind|hidden|private|privately|in private|in order|together|for count|` +
		`(?:to|into) (?:my )?hand|(?:to|on) (?:the )?(?:top|bottom)|(?:items?|lines?|dice|die) \d+(?:(?:, ?| and |-)\d+)*)\W*$`)
	onlyNumbers = regexp.MustCompile(`^\d+(?:(?:, ?| and |-| )\d+)*$`)
	// numberedVerbs take a number that says how many, or which.
	numberedVerbs = strings.Fields("REVEAL OPEN SHOW DRAW DEAL FLIP LOOK PEEK REROLL")
)

// checkRemark refuses words after an order's colon that are meant as a part of it, or that nobody would be told.
func (p *play) checkRemark(verb string) error {
	toWhom := strings.TrimPrefix(strings.ToLower(p.remark), "to ")
	_, notASeat := p.readOtherSeat(toWhom)
	switch {
	case p.remark == "":
		return nil
	case verb == "HIDE" || verb == "DUMMY" || verb == "REMOVE":
		return wrong("%s takes no remark, since all would read it. Leave out the colon, or start a note for yourself with #.", verb)
	case strayPart.MatchString(p.remark),
		slices.Contains(numberedVerbs, verb) && onlyNumbers.MatchString(p.remark),
		slices.Contains([]string{"DONE", "PASS", "DEAL"}, verb) && notASeat == nil:
		return errRemark(p.remark)
	}
	return nil
}

func errRemark(remark string) error {
	return wrong("All would read %q as a remark. If it says how the order is to be done, leave out the colon.", remark)
}
