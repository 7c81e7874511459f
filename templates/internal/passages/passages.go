// Package passages cuts a game's help into the parts that each tell of one order, so that HELP and a word
// can be answered from the same text as HELP alone.
package passages

import (
	"regexp"
	"slices"
	"strings"
)

// Passage is an example with its explanation, an item of a list, or a paragraph with any examples below it.
type Passage struct {
	// Heading is that of its section.
	Heading string
	Lines   []string
	// Subjects are the words that it is about, and Mentions all the keywords in it. Both are in capitals.
	Subjects, Mentions []string
}

var (
	keyword   = regexp.MustCompile(`\b[A-Z]{2,}\b`)
	firstWord = regexp.MustCompile(`^[ -]*(?:SET )?(\pL+)`)
)

// Cut reads text as the templates write it, before it is wrapped.
func Cut(text string) []Passage {
	var all []Passage
	heading := ""
	for block := range strings.SplitSeq(text, "\n\n") {
		lines := strings.FieldsFunc(block, func(r rune) bool { return r == '\n' })
		if all != nil && onlyExamples(lines) {
			last := &all[len(all)-1]
			last.Lines = slices.Concat(last.Lines, []string{""}, lines)
			continue
		}
		for _, line := range lines {
			switch {
			case isExplanation(line) && all != nil:
				last := &all[len(all)-1]
				last.Lines = append(last.Lines, line)
			case line[0] != ' ' && line == strings.ToUpper(line):
				heading = line
			default:
				all = append(all, Passage{Heading: heading, Lines: []string{line}})
			}
		}
	}
	for i, p := range all {
		all[i].Subjects = p.subjects()
		all[i].Mentions = keyword.FindAllString(strings.Join(p.Lines, " "), -1)
	}
	return all
}

func isExplanation(line string) bool { return strings.HasPrefix(line, "    ") }

func onlyExamples(lines []string) bool {
	other := func(line string) bool { return line[0] != ' ' || isExplanation(line) }
	return len(lines) > 0 && !slices.ContainsFunc(lines, other)
}

// subjects returns the verb that the passage starts with. An order with none, such as "A Par - Bur", goes by the
// first word of its explanation.
func (p Passage) subjects() []string {
	first := firstWord.FindStringSubmatch(p.Lines[0])
	if first != nil && keyword.MatchString(first[1]) {
		return first[1:]
	}
	if len(p.Lines) > 1 && isExplanation(p.Lines[1]) {
		if explained := firstWord.FindStringSubmatch(p.Lines[1]); explained != nil {
			return []string{strings.ToUpper(explained[1])}
		}
	}
	return nil
}
