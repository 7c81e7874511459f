package quote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// splitter tells a text's quotations from the rest.
type splitter struct {
	Parties
	lines []textLine
	// nextOpener and nextCloser give for each line the first at or after it that
	// has that marker, or len(lines).
	nextOpener, nextCloser []int
	lastQuoted             int
	// prefixes are the unusual quotation marks found so far.
	prefixes []string

	// passages are the runs of lines between quotations. The last is still open.
	passages [][]textLine
	quotes   bool

	// lastEnd is the last line that closes each kind of press, and searched how far an end has been sought in vain.
	lastEnd, searched map[string]int
	// citing is true where a quoted line is likely to be from our letter, and cited lists those of them in press.
	citing bool
	cited  []string
	// clipped is true if the press holds a line that is not whole.
	clipped bool
}

// splitLines finds the passages of a text: the runs of lines that are not quotations or their introductions.
func splitLines(lines []textLine, p Parties) (*splitter, error) {
	s := &splitter{Parties: p, lines: joinMarkers(splitRunOn(lines)), passages: make([][]textLine, 1), lastQuoted: none}
	markInitials(s.lines)
	markOverflow(s.lines)
	s.index()
	for i := 0; i < len(s.lines); {
		next, err := s.step(i)
		if err != nil {
			return nil, err
		}
		i = next
	}
	if s.clipped {
		return nil, ErrTooLong
	}
	return s, nil
}

func (s *splitter) index() {
	n := len(s.lines)
	s.nextOpener = slices.Repeat([]int{n}, n+1)
	s.nextCloser = slices.Repeat([]int{n}, n+1)
	s.lastEnd = map[string]int{}
	s.searched = map[string]int{}
	for i, l := range slices.Backward(s.lines) {
		s.lines[i].number = i + 1
		if kind := closedBy(l); kind != "" {
			s.lastEnd[kind] = max(s.lastEnd[kind], i)
		}
		s.nextOpener[i] = s.nextOpener[i+1]
		s.nextCloser[i] = s.nextCloser[i+1]
		if hasMarker(l.text, openerPattern) {
			s.nextOpener[i] = i
		}
		if hasMarker(l.text, closerPattern) {
			s.nextCloser[i] = i
		}
		if l.quoted() {
			s.lastQuoted = max(s.lastQuoted, i)
		}
	}
}

// step deals with the line at i and any that go with it, and returns the place after them.
func (s *splitter) step(i int) (int, error) {
	l := s.lines[i]
	if l.markup == asPress {
		s.keep(l)
		return i + 1, nil
	}
	if s.nextOpener[i] == i || s.nextCloser[i] == i {
		s.citing = l.quoted() && s.nextCloser[i] != i
	}
	if s.nextOpener[i] == i && !l.quoted() {
		before, _, _ := cutMarker(l.text, openerPattern)
		s.adoptMark(i)
		if !s.lines[i].quoted() && s.opensOurLetter(i, before) {
			introduces := s.attribution(before) != unlikely || s.headerBlock([]textLine{{text: before}}) > 0
			if prose.HasLetter(before) && !introduces {
				s.keep(textLine{text: before, markup: l.markup})
			}
			return s.skipToCloser(i), nil
		}
	}
	// GroupWise sets its attribution between arrows, and marks nothing below.
	if strings.HasPrefix(l.text, ">>> ") && strings.HasSuffix(l.text, ">>>") && prose.HasTime(l.text) {
		return s.skipQuotation(i + 1), nil
	}
	if s.lines[i].quoted() {
		s.endPassage()
		return i + 1, nil
	}
	if intro := s.introductionAt(s.lines[i:]); intro.lines > 0 {
		below := nextText(s.lines, i+intro.lines)
		s.adoptMark(below)
		marked := below < len(s.lines) && s.lines[below].quoted()
		framed := below < len(s.lines) && s.nextOpener[below] == below
		if intro.sure || marked || framed {
			s.citing = s.citing || marked && s.authorIn(textOfLines(s.lines[i:below])) == theClub
			return s.skipQuotation(below), nil
		}
	}
	if s.nextCloser[i] == i {
		// A closer with no reply key above it was typed.
		if foot, keyed := keyedFoot(s.lines, i); keyed {
			return i + 1, s.dropFoot(foot, i)
		}
	}
	s.keep(l)
	s.markPress(i)
	return i + 1, nil
}

func (s *splitter) keep(l textLine) {
	last := len(s.passages) - 1
	s.passages[last] = append(s.passages[last], l)
}

func (s *splitter) endPassage() {
	s.quotes = true
	last := len(s.passages) - 1
	if len(s.passages[last]) == 0 {
		return
	}
	// Rules above a quotation belong to it.
	p := s.passages[last]
	for len(p) > 0 && onlyRule(p[len(p)-1]) {
		p = p[:len(p)-1]
	}
	s.passages[last] = p
	s.passages = append(s.passages, nil)
}

// onlyRule reports whether a line is empty, a rule, or a rule whose title is nothing that a player would type.
func onlyRule(l textLine) bool {
	if l.markup == asPress {
		return false
	}
	title := prose.RuleTitle(l.text)
	typedTitle := prose.StartsAsOrder(title) || prose.HasDigit(title) || prose.Labelled(title)
	return l.text == "" || prose.IsRule(l.text) || title != "" && !typedTitle
}

// opensOurLetter tells the opener of an unmarked quotation from one that a player typed.
func (s *splitter) opensOurLetter(i int, before string) bool {
	end := s.nextCloser[i]
	again := s.nextOpener[i+1]
	if end < again {
		_, keyed := keyedFoot(s.lines, end)
		return keyed || !prose.Labelled(before)
	}
	if prose.Labelled(before) {
		return false
	}
	if again == len(s.lines) {
		return s.lastQuoted < i || s.lines[i+1].text == ""
	}
	// Our letter is further down, so this is either typed or the top of a copy.
	here := s.opening(i)
	there := s.opening(again)
	return here != "" && (strings.HasPrefix(here, there) || strings.HasPrefix(there, here))
}

// opening is the first words of the letter that opens at a line.
func (s *splitter) opening(at int) string {
	_, text, _ := cutMarker(s.lines[at].text, openerPattern)
	for _, l := range s.lines[at+1 : min(at+4, len(s.lines))] {
		if text == "" {
			text = strings.TrimLeft(l.text, ">| ")
		}
	}
	return prose.UpTo(text, 12)
}

// skipQuotation passes what an introduction introduces, which starts at a line.
func (s *splitter) skipQuotation(at int) int {
	s.endPassage()
	// A rule, a block of headers and an attribution may all introduce one quotation.
	at = nextText(s.lines, at)
	for at < len(s.lines) && s.nextOpener[at] != at {
		n := s.introductionAt(s.lines[at:]).lines
		if n == 0 && !prose.IsRule(s.lines[at].text) {
			break
		}
		at = nextText(s.lines, at+max(n, 1))
	}
	s.adoptMark(at)
	if at == len(s.lines) || s.lines[at].quoted() {
		return at
	}
	if end := s.insetEnd(at); end > at && s.nextCloser[at] == len(s.lines) {
		return end
	}
	// Our closer ends the quotation, unless our letter is only quoted within it.
	for i := at + 1; i < min(s.nextOpener[at], s.nextCloser[at]); i++ {
		if s.lines[i].quoted() && s.nextOpener[at] < len(s.lines) || s.introductionAt(s.lines[i:]).sure {
			return len(s.lines)
		}
	}
	if top := s.nextOpener[at]; top < len(s.lines) && s.lines[top].quoted() {
		return len(s.lines)
	}
	return s.skipToCloser(at)
}

// skipToCloser passes the rest of an unmarked letter of ours, or all lines if it was cut short.
func (s *splitter) skipToCloser(at int) int {
	s.endPassage()
	end := s.nextCloser[at]
	if end == len(s.lines) {
		return end
	}
	_, after, _ := cutMarker(s.lines[end].text, closerPattern)
	if prose.HasLetter(after) && !s.lines[end].quoted() && !strings.Contains(after, "~") {
		s.keep(textLine{text: after})
	}
	return end + 1
}

// dropFoot removes the foot of a letter of ours that had no top. Any unmarked
// text above it may be that letter's or may be typed.
func (s *splitter) dropFoot(foot, end int) error {
	last := len(s.passages) - 1
	above := s.passages[last][:max(0, len(s.passages[last])-(end-foot))]
	before, _, _ := strings.Cut(s.lines[foot].text, keyLabel)
	if nextText(above, 0) < len(above) || prose.HasLetter(before) && !s.lines[foot].quoted() {
		return ErrUnclear
	}
	s.passages[last] = nil
	s.skipToCloser(end)
	return nil
}

// insetEnd returns the end of a quotation that is marked only by an indent, if
// one starts at a line and a shorter text is all that follows it.
func (s *splitter) insetEnd(at int) int {
	const fewestLines = 5
	end := at
	for end < len(s.lines) && (s.lines[end].inset() || s.lines[end].text == "") {
		end++
	}
	if end-at < fewestLines || len(s.lines)-end >= end-at {
		return at
	}
	return end
}

var runOnRule = regexp.MustCompile(`-{4,} ?\pL[\pL ]{2,40}-{4,}`)

// splitRunOn gives a line of its own to "---- Original message ----" where a
// program has lost the line breaks around it.
func splitRunOn(lines []textLine) []textLine {
	out := make([]textLine, 0, len(lines))
	for _, l := range lines {
		var at []int
		if !l.quoted() && strings.Contains(l.text, "----") {
			at = runOnRule.FindStringIndex(l.text)
		}
		if at == nil || !prose.Labelled(l.text[at[1]:]) {
			out = append(out, l)
			continue
		}
		for _, text := range []string{l.text[:at[0]], l.text[at[0]:at[1]], l.text[at[1]:]} {
			out = append(out, textLine{text: strings.TrimSpace(text), markup: l.markup})
		}
	}
	return out
}
