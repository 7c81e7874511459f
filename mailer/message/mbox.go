package message

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"time"
)

// The mboxrd form: a body line that could pass for a separator gets one more ">". RFC 4155.

const mboxSeparator = "From "

func resemblesSeparator(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line, ">"), []byte(mboxSeparator))
}

// AppendMbox adds a letter to a mailbox file.
func AppendMbox(mbox []byte, from string, date time.Time, raw []byte) []byte {
	mbox = append(mbox, mboxSeparator+from+" "+date.UTC().Format(time.ANSIC)+"\n"...)
	mbox = slices.Grow(mbox, len(raw))
	for line := range bytes.Lines(raw) {
		if resemblesSeparator(line) {
			mbox = append(mbox, '>')
		}
		line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\r\n")), []byte("\n"))
		mbox = append(append(mbox, line...), '\n')
	}
	return append(mbox, '\n')
}

// ReadMbox hands over the letters in a mailbox file one at a time, and says of each whether it is the only one.
// Anything else is taken as one letter. A letter is cut off soon after it passes a size.
func ReadMbox(file io.Reader, mostBytes int64, take func(raw []byte, only bool) error) error {
	in := bufio.NewReader(file)
	start, _ := in.Peek(len(mboxSeparator)) // An error here comes again below.
	if string(start) != mboxSeparator {
		raw, err := io.ReadAll(io.LimitReader(in, mostBytes+1))
		if err != nil {
			return err
		}
		return take(raw, true)
	}
	var letter []byte
	begun := 0
	for {
		line, err := in.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		switch {
		case len(line) == 0:
			return take(letter, begun == 1)
		case bytes.HasPrefix(line, []byte(mboxSeparator)):
			if begun > 0 {
				if err := take(letter, false); err != nil {
					return err
				}
			}
			begun++
			letter = nil
		case int64(len(letter)) > mostBytes:
		case resemblesSeparator(line):
			letter = append(letter, line[1:]...)
		default:
			letter = append(letter, line...)
		}
	}
}
