package campaignmail

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// clubVerbs can go in a reply about a campaign. Others, such as NAME and ADDRESS, are orders in some games, and those could have strayed.
var clubVerbs = []string{"VACATION", "NEWKEYS", "APPEAL", "ZONE", "FORMAT", "WANTED", "GAMES", "JOIN"}

// leavingVerbs must not be passed over in silence.
var leavingVerbs = []string{"STOP", "FORGETME"}

// ReadHostLines reads what the host typed at the command line, as the master's.
func ReadHostLines(lines []string, seat Seat) Request {
	r := &reader{seat: seat}
	for _, line := range lines {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		r.readLines([]string{strings.ToUpper(first) + " " + rest})
	}
	for _, c := range r.Club {
		r.Ignored = append(r.Ignored, c.Typed)
	}
	for _, line := range r.Ignored {
		r.addMistake(line, "%q is not a command for a campaign's master. HELP lists them.", line)
	}
	return r.Request
}

func (r *reader) readLines(lines []string) {
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(message.StripKeys(lines[i]))
		c, known := r.recognise(line)
		switch {
		case line == "":
		case strings.EqualFold(line, "CHECK"):
			r.Trial = true
		case known:
			r.Commands = append(r.Commands, c)
			r.refuseIfWrapped(c, lines[i+1:])
		default:
			i += r.readOther(line, lines[i:])
		}
	}
}

// refuseIfWrapped sees that the end of a long line is not lost because a mail program has broken it.
func (r *reader) refuseIfWrapped(c Command, below []string) {
	const shortestWrapped = 55
	if len(c.Typed) < shortestWrapped || len(below) == 0 || below[0] == "" {
		return
	}
	if _, known := r.recognise(strings.TrimSpace(below[0])); known {
		return
	}
	advice := "Leave an empty line after it if the next line is no part of it."
	if c.verb.long {
		advice += " For a long text, put nothing after the colon, and close it with END " + c.verb.name + "."
	}
	r.addMistake(c.Typed, "Your mail program may have broken this line in two. %s", advice)
}

func splitVerb(line string) (keyword, rest string) {
	end := strings.IndexAny(line+" ", " \t:")
	return strings.ToUpper(line[:end]), line[end:]
}

// recognise reads a line as one of the seat's commands. In small letters, it must have the look of one.
func (r *reader) recognise(line string) (Command, bool) {
	line = strings.Trim(line, "* ")
	v, rest := findVerb(line, r.seat.IsMaster())
	if v == nil {
		return Command{}, false
	}
	c := Command{Typed: line, verb: v}
	hasText := false
	if v.text {
		var text string
		rest, text, hasText = strings.Cut(rest, ":")
		text = strings.TrimSpace(text)
		if text != "" {
			c.Text = []string{text}
		}
	}
	c.Words = strings.Fields(strings.TrimRight(strings.TrimLeft(rest, ":"), ".!"))
	first, _ := splitVerb(line)
	if strings.HasPrefix(line, first) {
		return c, true
	}
	numbered := len(c.Words) > 0 && strings.ContainsAny(c.Words[0], "0123456789") && (len(c.Words) <= 2 || v.name == "ROLL")
	return c, len(c.Words) == 0 || hasText && len(c.Words) <= 4 || numbered
}

// readOther reads a line that is no command of the campaign's, and returns how many of those below it go with it.
func (r *reader) readOther(line string, lines []string) (more int) {
	pieces := command.Cut([]string{line})
	first, rest := splitVerb(line)
	if first == "APPEAL" {
		// Its text runs to the end of the paragraph.
		more = slices.Index(append(slices.Clone(lines), ""), "") - 1
		pieces = command.Cut(lines[:more+1])
	}
	if len(pieces) > 0 {
		c, taken := command.Recognise(pieces)
		meant := taken > 0 && command.Meant(c, pieces[0].Text)
		switch {
		case meant && slices.Contains(clubVerbs, c.Verb.Name):
			r.Club = append(r.Club, c)
			return more
		case meant && c.Bare() && slices.Contains(leavingVerbs, c.Verb.Name):
			r.addMistake(line, "To leave this campaign, reply RESIGN. To leave the club, send this in a new letter.")
			return 0
		}
	}
	near, isTypo := spelling.Nearest(first, verbNames(r.seat))
	shouted := strings.HasPrefix(line, first) && len(first) > 3
	switch {
	case strayEnd.MatchString(line):
		r.addMistake(line, "Nothing above this line opens what it closes. The line that does must stand alone, and not in a quotation.")
	case shouted && isTypo:
		r.addMistake(line, "%q is not a command.", first)
		r.Wrong[len(r.Wrong)-1].Suggestion = near + rest
	case line != "[key removed]":
		r.Ignored = append(r.Ignored, line)
	}
	return 0
}

var strayEnd = regexp.MustCompile(`(?i)^end ?(orders?|press|report|notice|return|template)\W*$`)
