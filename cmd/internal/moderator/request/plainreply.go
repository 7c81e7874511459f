package request

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// PlainReply returns a letter's own words as press to one role, if it has nothing else and that press is allowed.
// Quoted lines are left out, and so is the sender's name at the foot.
func (r ForGame) PlainReply(seat Seat, to engine.Role, senderName string) (Press, bool) {
	asks := r.Help || r.Rules || r.Trial || r.Status || r.Hint || r.History != nil || r.Said != "" || r.Commands != nil
	orders := r.Orders.With(engine.Accepted) != nil || r.Orders.With(engine.Query) != nil || slices.ContainsFunc(r.Wrong, typedAsOrder)
	triesPress := slices.ContainsFunc(r.Typed, func(line string) bool { return isPress(spelling.Words(line)) })
	if asks || orders || triesPress || r.Files != nil {
		return Press{}, false
	}
	lines := slices.DeleteFunc(slices.Clone(r.Typed), passedOnLine.MatchString)
	name := spelling.Words(spelling.Plain(senderName))
	for len(lines) > 0 && onlyWordsOf(lines[len(lines)-1], name) {
		lines = lines[:len(lines)-1]
	}
	text := strings.Trim(strings.Join(lines, "\n"), "\n")
	heading := readLines(message.Letter{Lines: []string{PressHeading(string(to))}}, seat)
	if text == "" || len(heading.Press) != 1 {
		return Press{}, false
	}
	return heading.Press[0].Saying(strings.Split(text, "\n")), true
}

// typedAsOrder is true of a line that starts with a word in capitals. Talk of a game is often taken for a wrong order, but is not written so.
func typedAsOrder(line engine.Line) bool {
	words := spelling.Words(line.Text)
	return len(words) > 0 && inCapitals(words[0]) && words[0] != "I" && words[0] != "OK"
}

// onlyWordsOf is true of a blank line too.
func onlyWordsOf(line string, name []string) bool {
	words := spelling.Words(line)
	foreign := slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(name, word) })
	return strings.TrimSpace(line) == "" || len(words) > 0 && !foreign
}

// PressHeading returns a line of press to some readers, whose words stand in for those that Saying will give it.
// The words themselves are never read as a letter's lines, so none of them can be taken for an order.
func PressHeading(readers string) string { return "PRESS " + readers + ": " + HeldWords }

// HeldWords are those that stand in.
const HeldWords = "the words that were held"

// Saying returns the press with other words.
func (p Press) Saying(lines []string) Press {
	p.Lines = lines
	p.Withheld = p.Open && slices.ContainsFunc(lines, message.HasAddress)
	p.Open = p.Open && !p.Withheld
	return p
}
