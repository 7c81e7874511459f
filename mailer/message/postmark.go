package message

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"
)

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
