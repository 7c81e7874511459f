package quote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// This file knows the marks that stand before quoted lines, and finds those that are unusual or have been lost.

const quotationMarks = ">＞"

// HasQuotationMark reports whether a line starts with ">".
func HasQuotationMark(line string) bool {
	line = strings.TrimSpace(line)
	return strings.TrimLeft(line, quotationMarks) != line
}

var quotationPrefix = regexp.MustCompile(`^(?:[A-Z]{1,3}> )?[>＞|:}»│%\s]*`)

// Unquoted returns a line without the marks and bars before its words.
func Unquoted(line string) string {
	return strings.TrimSpace(line[len(quotationPrefix.FindString(line)):])
}

func quotationDepth(line string) int {
	prefix := quotationPrefix.FindString(line)
	return strings.Count(prefix, ">") + strings.Count(prefix, "＞")
}

// adoptMark looks at the first line of a quotation for a mark other than ">",
// and takes every line that has it from there on as quoted.
func (s *splitter) adoptMark(at int) {
	if at == len(s.lines) || s.lines[at].quoted() || s.lines[at].text == "" {
		return
	}
	first := s.lines[at]
	mark := string([]rune(prose.UpTo(first.text, 4))[:1])
	marked := func(l textLine) bool { return strings.HasPrefix(l.text, mark) }
	if first.markup == asBarred || first.markup == asIndented {
		mark = "HTML"
		marked = func(l textLine) bool { return l.markup == first.markup }
	} else if !strings.ContainsAny(mark, "|:}»│%") {
		return
	}
	// The mark must run to the end of any letter of ours, or it is only a table's edge.
	end := s.nextCloser[at]
	next := nextText(s.lines, at+1)
	goesOn := next < len(s.lines) && marked(s.lines[next])
	reachesEnd := end == len(s.lines) || marked(s.lines[end])
	if slices.Contains(s.prefixes, mark) || !goesOn || !reachesEnd {
		return
	}
	s.prefixes = append(s.prefixes, mark)
	for i := at; i < len(s.lines); i++ {
		if marked(s.lines[i]) && s.lines[i].markup != asPress {
			s.lines[i].markup = asQuotation
		}
	}
}

// markInitials marks lines quoted as "UM> text", if several share the initials.
func markInitials(lines []textLine) {
	initials := func(l textLine) string {
		letters, _, found := strings.Cut(prose.UpTo(l.text, 4), ">")
		if !found || strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
			return ""
		}
		return letters
	}
	counts := map[string]int{}
	for _, l := range lines {
		counts[initials(l)]++
	}
	for i, l := range lines {
		if letters := initials(l); letters != "" && counts[letters] > 1 {
			lines[i].markup = asQuotation
		}
	}
}

// markOverflow marks the ends of quoted lines that were wrapped after they were
// quoted, and so have no mark. Such an end continues a sentence, stands between
// quoted lines, and would not have fitted on the line above.
func markOverflow(lines []textLine) {
	const narrowest, widest = 58, 80
	width := 0
	for _, l := range lines {
		if n := prose.Columns(l.text); strings.HasPrefix(l.text, ">") && n <= widest {
			width = max(width, n)
		}
	}
	for i := 1; i+1 < len(lines); i++ {
		above := lines[i-1].text
		text := lines[i].text
		below := lines[i+1].text
		if text == "" || !strings.HasPrefix(above, ">") || !strings.HasPrefix(below, ">") {
			continue
		}
		word, _, _ := strings.Cut(text, " ")
		overflows := prose.Columns(above) <= widest && prose.Columns(above)+1+prose.Columns(word) > width
		if width >= narrowest && overflows && continuesQuotation(above, text, below) {
			lines[i].markup = asQuotation
		}
	}
}

// continuesQuotation reports whether a line between two quoted ones reads as more of their sentence, and not as an order.
func continuesQuotation(above, text, below string) bool {
	word, rest, _ := strings.Cut(text, " ")
	midSentence := prose.StartsLower(strings.TrimLeft(below, "> "))
	inLowerCase := rest == "" || prose.StartsLower(rest)
	switch {
	case prose.Labelled(text),
		strings.EqualFold(word, prose.FirstWord(above)),
		prose.HasLetter(word) && prose.HasDigit(rest),
		prose.StartsAsOrder(text) && (!midSentence || !inLowerCase):
		return false
	case midSentence && rest == "":
		return true
	}
	unfinished := !prose.EndsSentence(above) && !prose.EndsInColon(above)
	return unfinished && (midSentence || prose.EndsSentence(text) || !prose.HasLetter(text))
}
