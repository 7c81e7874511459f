package quote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Press, in this file, is any text that a player sends to others: press itself, a move, a seal, or a word to or from a master.
// Passing on what others wrote is a large part of play, so nothing within it is taken for a quotation
// or a signature, but for a letter of ours. This file only finds how far it reaches.
// What it says, and to whom, is for the moderator.

var (
	pressStart = regexp.MustCompile(`(?i)^[^\pL>]*(?:[a-z][.)] +)?(?:check\W+)?(press|broadcast|move|seal|appeal|answer)\b(.*)`)
	pressEnd   = regexp.MustCompile(`(?i)^[^\pL>|]*end\W*(?:of\W+)?(press|broadcast|move|seal|appeal|answer)\W*(?:[#(/].*)?$`)
)

// pressKind is the same for the verbs that one END line can close.
func pressKind(verb string) string {
	return strings.Replace(strings.ToUpper(verb), "BROADCAST", "PRESS", 1)
}

// openedBy returns the verb of the press that a line may open, as it was typed, and the rest of the line.
func openedBy(l textLine) (verb, rest string) {
	m := pressStart.FindStringSubmatch(prose.UpTo(l.text, maxIntroductionBytes))
	if m == nil || l.quoted() || strings.HasPrefix(l.text, "|") || pressHeading.MatchString(l.text) {
		return "", ""
	}
	verb = m[1]
	rest = strings.TrimRight(m[2], " *_")
	kind := pressKind(verb)
	// With text after its colon, a move or a seal is whole on its line.
	hasText := rest != "" && !prose.EndsInColon(rest)
	if hasText && (kind == "MOVE" || kind == "SEAL" && strings.Contains(rest, ":")) {
		return "", ""
	}
	return verb, rest
}

// closedBy returns the kind of press that a line such as END PRESS closes, or "".
func closedBy(l textLine) (kind string) {
	m := pressEnd.FindStringSubmatch(prose.UpTo(l.text, maxIntroductionBytes))
	if m == nil || l.quoted() {
		return ""
	}
	return pressKind(m[1])
}

// markPress marks the lines of the press that the typed line at start opens.
func (s *splitter) markPress(start int) {
	verb, rest := openedBy(s.lines[start])
	if verb == "" {
		return
	}
	if end := s.pressEnd(start, pressKind(verb)); end > start {
		s.markClosedPress(start, end)
		return
	}
	needsNoEnd := slices.Contains([]string{"APPEAL", "ANSWER", "BROADCAST"}, strings.ToUpper(verb))
	if needsNoEnd && (prose.StartsAsOrder(verb) || strings.Contains(rest, ":")) && !s.citing {
		s.markOpenPress(start)
	}
}

// pressEnd finds the line that closes the press, or returns start. It stops at the start of
// another, since the END may be that one's, and may even be in an earlier letter that is quoted.
func (s *splitter) pressEnd(start int, kind string) int {
	if start < s.searched[kind] {
		return start
	}
	introduced := false
	at := start + 1
	for ; at < len(s.lines); at++ {
		l := s.lines[at]
		if s.nextOpener[at] == at && !l.quoted() && s.nextCloser[at] < len(s.lines) {
			at = s.nextCloser[at]
			continue
		}
		if closedBy(l) == kind {
			return at
		}
		verb, rest := openedBy(l)
		surelyPress := kind == "PRESS" && (prose.StartsAsOrder(verb) || strings.Contains(rest, ":"))
		if pressKind(verb) == kind && (introduced || surelyPress) {
			break
		}
		introduced = introduced || s.lastEnd[kind] > at && s.introductionAt(s.lines[at:]).sure
	}
	s.searched[kind] = at
	return start
}

// markClosedPress leaves out any letter of ours with its introduction, for the splitter to pass over as usual.
func (s *splitter) markClosedPress(start, end int) {
	for at := start + 1; at <= end; at++ {
		if last := s.ourLetterAt(at, end); last >= at {
			at = last
			continue
		}
		intro := s.introductionAt(s.lines[at : end+1])
		s.citing = s.citing || intro.lines > 0 && s.authorIn(textOfLines(s.lines[at:at+intro.lines])) == theClub
		runEnd := max(at+1, s.quotedRunEnd(at))
		for i := at; i < runEnd; i++ {
			s.takeIntoPress(i)
		}
		at = runEnd - 1
	}
}

// ourLetterAt returns the last line of a letter of ours that starts at a line, or is introduced there.
// It returns none if there is no such letter.
func (s *splitter) ourLetterAt(at, end int) int {
	top := at
	for top < end {
		n := s.introductionAt(s.lines[top:end]).lines
		if n == 0 || top-at > maxIntroductionLines {
			break
		}
		top = nextText(s.lines, top+n)
	}
	if top >= end {
		return none
	}
	runEnd := max(top+1, s.quotedRunEnd(top))
	opens := s.nextOpener[top] < runEnd
	closer := s.nextCloser[top]
	switch {
	case opens && closer < end:
		return closer
	case s.lines[top].quoted() && (opens || closer < runEnd):
		return runEnd - 1
	case opens && hasOnlyMarker(s.lines[top].text), closer == at && hasOnlyMarker(s.lines[at].text):
		return top
	}
	return none
}

// maxIntroductionLines is more than a title, a block of headers and an attribution take together.
const maxIntroductionLines = 40

func hasOnlyMarker(text string) bool { return text == opener || text == closer }

// quotedRunEnd returns the place after the quoted lines that start at a line, with any empty lines among them.
func (s *splitter) quotedRunEnd(at int) int {
	end := at
	for i := at; i < len(s.lines) && s.lines[i].quoted(); i = nextText(s.lines, i+1) {
		end = i + 1
	}
	return end
}

// markOpenPress marks the quoted lines below the press that has no END, as far as the letter that is answered.
func (s *splitter) markOpenPress(start int) {
	if start < s.searched[openPress] {
		return
	}
	at := start + 1
	for at < len(s.lines) && s.lines[at].text != signatureLine && s.nextOpener[at] != at {
		intro := s.introductionAt(s.lines[at:])
		top := nextText(s.lines, at+intro.lines)
		end := s.quotedRunEnd(top)
		if end == top && !intro.sure {
			at++
			continue
		}
		// Some programs put the introduction within the quotation.
		heading := Unquoted(textOfLines(s.lines[at:min(top+1, len(s.lines))]))
		introduced := intro.lines > 0 || s.attribution(strings.TrimSpace(heading)) != unlikely
		framed := min(s.nextOpener[top], s.nextCloser[top]) < end
		if end == top || framed || introduced && s.authorIn(heading) != someoneElse {
			break
		}
		for ; at < end; at++ {
			s.takeIntoPress(at)
		}
	}
	s.searched[openPress] = at
}

// openPress stands in splitter.searched for all the press that has no END.
const openPress = ""

func (s *splitter) takeIntoPress(at int) {
	l := &s.lines[at]
	s.clipped = s.clipped || l.clipped
	if l.quoted() && s.citing {
		s.cited = append(s.cited, l.shown())
	}
	l.text = strings.TrimSpace(l.shown())
	l.markup = asPress
}
