package message

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// PageMark starts the Message-ID of each letter that the post office's page sends.
// Anyone could write it, so it means something only where every sender has logged in.
const PageMark = "post-office-page."

// MessageID returns the letter's own, without its angle brackets. It is empty if there is none.
func (l Letter) MessageID() string {
	if len(l.Thread) == 0 {
		return ""
	}
	return l.Thread[len(l.Thread)-1]
}

// AnsweredID returns the Message-ID that we gave the letter which this one answers, if that had a key.
// It stands last before the letter's own, or last but one if our provider gave it another.
func (l Letter) AnsweredID() string {
	own := len(l.Thread) - 1
	for at := own - 1; at >= max(0, own-2); at-- {
		if findKeys(l.Thread[at]) != nil {
			return l.Thread[at]
		}
	}
	return ""
}

// FromPage reports whether the letter bears the PageMark.
func (l Letter) FromPage() bool { return strings.HasPrefix(l.MessageID(), PageMark) }

// Tagged reports whether Stamp put any tags in a letter's Message-ID.
func (l Letter) Tagged() bool {
	id := l.MessageID()
	postmark := postmarkPattern.FindStringIndex(id)
	if postmark == nil {
		return false
	}
	// The key, if there is one, and each tag end in a dot.
	before := id[:postmark[0]]
	return strings.Count(before, ".") > len(findKeys(before))
}

// WithMessageID returns a copy of a letter under another Message-ID.
func WithMessageID(raw []byte, id string) ([]byte, error) {
	if !plainToken(id) {
		return nil, fmt.Errorf("%q cannot be a Message-ID", id)
	}
	body := bufio.NewReader(bytes.NewReader(raw))
	header, err := textproto.ReadHeader(body)
	if err != nil {
		return nil, fmt.Errorf("reading the letter's header: %w", err)
	}
	header.Set("Message-Id", "<"+id+">")
	var changed bytes.Buffer
	if err := textproto.WriteHeader(&changed, header); err != nil {
		return nil, fmt.Errorf("writing the letter's header: %w", err)
	}
	_, err = body.WriteTo(&changed)
	return changed.Bytes(), err
}
