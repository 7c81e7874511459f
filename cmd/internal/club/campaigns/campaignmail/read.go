package campaignmail

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/club/campaigns/posting"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
)

// Request is everything that a letter to a campaign asks for.
type Request struct {
	// Orders is nil if it has none. Pasted is true if they stood in its text.
	Orders []byte
	Pasted bool
	// Commands are the campaign's, and Club are the club's.
	Commands []Command
	Club     []command.Command
	// Trial is true if it said CHECK, so that nothing is to be done.
	Trial bool

	// These are an umpire's reports.
	Sections []Section
	Files    []message.Attachment

	Wrong   []engine.Line
	Ignored []string
}

// Command is one of those in verbs.go, as it was typed.
type Command struct {
	Typed string
	// Words follow the verb, and Text any colon.
	Words []string
	Text  []string
	verb  *verb
}

// Section is a report that was typed in a letter.
type Section struct {
	For  string
	Text []byte
}

// Posts reports whether the letter brings reports.
func (r Request) Posts() bool { return len(r.Sections)+len(r.Files) > 0 }

// Acts reports whether it would change its campaign.
func (r Request) Acts() bool {
	changes := slices.ContainsFunc(r.Commands, func(c Command) bool { return !c.verb.asks })
	return !r.Trial && (r.Orders != nil || r.Posts() || changes)
}

// ForCampaign reports whether it has anything that could be meant only for a campaign.
func (r Request) ForCampaign() bool { return r.Orders != nil || r.Posts() || r.Commands != nil }

// Empty reports whether it asks for nothing, and has no mistake either.
func (r Request) Empty() bool { return !r.ForCampaign() && r.Club == nil && r.Wrong == nil }

// Gist is the same for two letters that ask for the same.
func (r Request) Gist() string {
	h := sha256.New()
	fmt.Fprintf(h, "%t %q\n", r.Orders != nil, r.Orders)
	for _, c := range r.Commands {
		fmt.Fprintf(h, "%q %q %q\n", c.verb.name, c.Words, c.Text)
	}
	for _, c := range r.Club {
		fmt.Fprintln(h, c.Gist())
	}
	for _, section := range r.Sections {
		fmt.Fprintf(h, "%q %q\n", section.For, section.Text)
	}
	for _, file := range r.Files {
		fmt.Fprintf(h, "%q %x\n", file.Name, sha256.Sum256(file.Data))
	}
	return hex.EncodeToString(h.Sum(nil))
}

// HandIn gives an umpire's reports to a sorter.
func (r Request) HandIn(sorter *posting.Sorter) error {
	for _, section := range r.Sections {
		if err := sorter.AddSection(section.For, section.Text); err != nil {
			return err
		}
	}
	for _, file := range r.Files {
		if err := sorter.Add(file.Name, bytes.NewReader(file.Data)); err != nil {
			return err
		}
	}
	return nil
}

func (r *Request) addMistake(text, format string, args ...any) {
	r.Wrong = append(r.Wrong, engine.Line{Text: text, Verdict: engine.Wrong, Note: fmt.Sprintf(format, args...)})
}

// reader fills in a Request.
type reader struct {
	Request
	seat Seat
}

// Read reads a letter that message.ReadWithBlocks has taken apart with the seat's Marks.
func Read(l message.Letter, seat Seat) Request {
	r := &reader{seat: seat}
	r.readLines(l.Lines)
	for _, block := range l.Blocks {
		r.readBlock(block)
	}
	switch {
	case seat.IsUmpire():
		r.Files = append(r.Files, l.Files...)
	case seat.IsMaster():
		for _, file := range l.Files {
			r.Ignored = append(r.Ignored, file.Name+" (attached)")
		}
	default:
		r.readOrderFiles(l.Files)
	}
	if r.Orders != nil {
		r.Orders = append([]byte{}, message.StripKeys(string(r.Orders))...)
	}
	return r.Request
}

func (r *reader) readBlock(block quote.Block) {
	heading := message.TidyLine(block.Lines[0])
	keyword, _ := splitVerb(strings.Trim(heading, "*"))
	ownMarks := r.seat.Engine != nil && !ordersOpen.MatchString(heading) && r.seat.Engine.Begins(heading)
	switch {
	case block.InSignature:
		r.addMistake(heading, "This stands in or under your signature, so it may not be meant. Put it at the top of your letter.")
		return
	case !block.Closed && ownMarks:
		r.addMistake(heading, "These orders have no last line, so they may have been cut short.")
		return
	case !block.Closed:
		r.addMistake(heading, "This is never closed. End it with END %s on a line of its own.", keyword)
		return
	case ownMarks:
		r.paste(block.Lines)
		return
	}
	var text []string
	for _, line := range block.Lines[1 : len(block.Lines)-1] {
		text = append(text, message.StripKeys(line))
	}
	switch keyword {
	case "ORDERS":
		r.paste(text)
	case "REPORT":
		for _, name := range reportReaders(heading) {
			r.Sections = append(r.Sections, Section{For: name, Text: textOf(text)})
		}
	case "TEMPLATE":
		r.Files = append(r.Files, message.Attachment{Name: "template.txt", Data: textOf(text)})
	default:
		c, _ := r.recognise(strings.TrimSuffix(heading, ":") + ":")
		c.Text = message.TidyLines(text)
		r.Commands = append(r.Commands, c)
	}
}

func textOf(lines []string) []byte {
	text := []byte{}
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return text
}

// paste adds to the orders, since some games have several sections between their marks.
func (r *reader) paste(lines []string) {
	r.Orders = append(append([]byte{}, r.Orders...), textOf(lines)...)
	r.Pasted = true
}

// readOrderFiles takes an attached text for the orders. A report that has only come back with the reply is passed over.
func (r *reader) readOrderFiles(files []message.Attachment) {
	var unread []string
	for _, file := range files {
		text, err := file.Text()
		_, legible := message.Legible(file.Data[:min(len(file.Data), 512)])
		switch {
		case r.isOurs(file, text):
			continue
		case err != nil || !legible || slices.Contains([]string{".html", ".htm", ".ics"}, strings.ToLower(path.Ext(file.Name))):
			unread = append(unread, file.Name)
			continue
		case len(bytes.TrimSpace(text)) == 0:
			r.addMistake(file.Name, "This file is empty. To give no orders, send ORDERS and END ORDERS with nothing between them.")
			continue
		}
		text = withinMarks(text)
		if r.Orders != nil && !bytes.Equal(bytes.TrimSpace(r.Orders), bytes.TrimSpace(text)) {
			r.addMistake(file.Name, "Your letter has other orders beside this file, and only one set can count. Send just the one that you mean.")
		}
		r.Orders = text
	}
	for _, name := range unread {
		if r.Orders == nil {
			r.addMistake(name, "This file is not plain text, so it cannot be orders. Save them as plain text, and do not zip them.")
		} else {
			r.Ignored = append(r.Ignored, name+" (attached, and not plain text)")
		}
	}
}

func (r *reader) isOurs(file message.Attachment, text []byte) bool {
	ownName := campaignrecord.IsOurEnclosure(file.Name, r.seat.Game)
	return ownName || slices.Contains(r.seat.Reports, sha256.Sum256(file.Data)) || slices.Contains(r.seat.Reports, sha256.Sum256(text))
}

// withinMarks takes ORDERS and END ORDERS off a file that starts and ends with them.
func withinMarks(text []byte) []byte {
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	last := len(lines) - 1
	if last == 0 || !ordersMarks.Opens(strings.TrimSpace(lines[0])) || !ordersMarks.Closes(strings.TrimSpace(lines[last])) {
		return text
	}
	return textOf(lines[1:last])
}
