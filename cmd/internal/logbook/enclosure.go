package logbook

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/message"
)

// Enclose seals a value, and returns it as text with which to end a letter.
func (k Key) Enclose(value any) (string, error) {
	sealed, err := k.sealValue(value, nil)
	if err != nil {
		return "", err
	}
	return pageText("", sealed), nil
}

// pageText puts a page after some text, in rows of 72 characters.
func pageText(before string, sealed []byte) string {
	const (
		rowBytes = 54
		width    = 72
	)
	var text strings.Builder
	text.Grow(len(before) + len(pageMark) + (len(sealed)/rowBytes+1)*(width+1))
	text.WriteString(before)
	text.WriteString(pageMark)
	var row []byte
	for part := range slices.Chunk(sealed, rowBytes) {
		row = base64.StdEncoding.AppendEncode(row[:0], part)
		text.Write(row)
		text.WriteByte('\n')
	}
	return text.String()
}

// Enclosed reads what Enclose put in a letter. It reports false if the letter has nothing that this key sealed.
func (k Key) Enclosed(letter message.Arrival, value any) bool {
	_, ok := k.unseal(pageIn(letter), value)
	return ok
}

func pageIn(letter message.Arrival) []byte {
	text := message.Unpack(letter, message.DefaultLimits()).Text
	start := strings.LastIndex(text, pageMark)
	if start < 0 {
		return nil
	}
	rows, _, _ := strings.Cut(text[start+len(pageMark):], "\n\n")
	page := make([]byte, 0, len(rows))
	for row := range strings.FieldsSeq(rows) {
		page = append(page, row...)
	}
	return page
}
