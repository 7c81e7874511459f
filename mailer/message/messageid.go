package message

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"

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
	if _, err := body.WriteTo(&changed); err != nil {
		return nil, fmt.Errorf("copying the letter's body: %w", err)
	}
	return changed.Bytes(), nil
}

// Postmark is the part of our Message-ID that nobody could guess, so a bounce
// that quotes one has seen the letter. Postmarks sort by day.
type Postmark string

var postmarkPattern = regexp.MustCompile(`(?i)\d{8}\.[0-9a-f]{16}`)

func newPostmark(now time.Time) Postmark {
	var unique [8]byte
	rand.Read(unique[:])
	return Postmark(fmt.Sprintf("%s.%x", FirstPostmark(now), unique))
}

// FirstPostmark sorts before all of a day's postmarks, and after all earlier ones.
func FirstPostmark(day time.Time) Postmark { return Postmark(day.UTC().Format("20060102")) }

// Postmark returns the one that Stamp gave the letter.
func (o Outgoing) Postmark() Postmark { return Postmark(postmarkPattern.FindString(o.MessageID)) }

func findPostmarks(text string) []Postmark {
	var marks []Postmark
	for _, found := range postmarkPattern.FindAllString(text, maxKeys) {
		marks = append(marks, Postmark(strings.ToLower(found)))
	}
	return marks
}
