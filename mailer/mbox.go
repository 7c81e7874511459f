package mailer

import (
	"bytes"
	"regexp"
	"time"
)

// The mboxrd form: a body line that could pass for a separator gets one more ">". RFC 4155.
var (
	fromLine    = regexp.MustCompile(`(?m)^(>*From )`)
	escapedFrom = regexp.MustCompile(`(?m)^>(>*From )`)
	separator   = regexp.MustCompile(`(?m)^From .*\n`)
)

// AppendMbox adds a letter to a mailbox file.
func AppendMbox(mbox []byte, from string, date time.Time, raw []byte) []byte {
	mbox = append(mbox, "From "+from+" "+date.UTC().Format(time.ANSIC)+"\n"...)
	text := fromLine.ReplaceAll(bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")), []byte(">$1"))
	return append(append(mbox, bytes.TrimSuffix(text, []byte("\n"))...), "\n\n"...)
}

// SplitMbox returns the letters in a mailbox file. Anything else is taken as one letter.
func SplitMbox(data []byte) (letters [][]byte) {
	if !bytes.HasPrefix(data, []byte("From ")) {
		return [][]byte{data}
	}
	for _, letter := range separator.Split(string(data), -1)[1:] {
		letters = append(letters, escapedFrom.ReplaceAll([]byte(letter), []byte("$1")))
	}
	return letters
}
