package oldfiles

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

var (
	headerField = regexp.MustCompile(`^[!-9;-~]+:`)
	mimeField   = regexp.MustCompile(`(?im)^(mime-version|content-type|content-transfer-encoding):`)
	blankLine   = regexp.MustCompile(`\n\r?\n`)
)

// isMail reports whether a file starts as a mailbox does, or as a letter that may be encoded. Any other letter is read as plain text.
func isMail(start []byte) bool {
	header := blankLine.Split(string(start), 2)[0]
	return strings.HasPrefix(header, "From ") || headerField.MatchString(header) && mimeField.MatchString(header)
}

// addMail reads a letter or a mailbox. A mailbox may hold any other mail too, and one bad letter does not spoil the rest.
func (r *Reader) addMail(from Source, file io.Reader) error {
	verdict := ErrUnknown
	count := 0
	err := message.ReadMbox(file, message.DefaultLimits().LetterBytes, func(raw []byte, only bool) error {
		if only {
			verdict = r.addLetter(from, raw, 0)
			return nil
		}
		count++
		from.Part = fmt.Sprint("letter ", count)
		err := r.addLetter(from, raw, 0)
		if errors.Is(err, ErrUnknown) {
			return nil
		}
		verdict = nil
		if err != nil {
			r.Faults = append(r.Faults, fmt.Errorf("%s: %w", from, err))
		}
		return nil
	})
	return cmp.Or(err, verdict)
}

// deepest is how many times a letter may have been forwarded as an attachment.
const deepest = 3

// addLetter reads one's text and its attached files.
func (r *Reader) addLetter(from Source, raw []byte, depth int) error {
	contents := message.Unpack(message.Arrival{Raw: raw}, message.DefaultLimits())
	if errors.Is(contents.Fault, message.ErrTooLarge) {
		return contents.Fault
	}
	// A letter with no subject is taken for results, so the subject is never left empty.
	header := fmt.Sprintf("Date: %s\nSubject: %s\n\n", message.Field(raw, "Date"), cmp.Or(message.ReadHeader(raw).Subject, "none"))
	verdict := r.addText(from, header+strings.ReplaceAll(contents.Text, "\r\n", "\n"))
	if mistake, is := errors.AsType[*engine.LineError](verdict); is {
		return fmt.Errorf("line %d of its text: %w", mistake.Line-strings.Count(header, "\n"), mistake.Cause)
	}
	for _, file := range contents.Enclosures {
		var err error
		attached := Source{Path: from.Path, Root: from.Root, Part: strings.TrimPrefix(from.Part+", "+file.Name, ", ")}
		if file.MediaType == "message/rfc822" && depth < deepest {
			err = r.addLetter(attached, file.Data, depth+1)
		} else if text, legible := message.Legible(file.Data); legible {
			err = r.addText(attached, strings.ReplaceAll(text, "\r\n", "\n"))
		} else {
			continue
		}
		if err != nil && !errors.Is(err, ErrUnknown) {
			r.Faults = append(r.Faults, fmt.Errorf("%s: %w", attached, err))
		}
		if errors.Is(verdict, ErrUnknown) && !errors.Is(err, ErrUnknown) {
			verdict = nil
		}
	}
	return verdict
}
