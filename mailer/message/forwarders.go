package message

import "strings"

// From lets Compose take a mailer.Account until its callers have moved on.
func (f From) From() From { return f }

// DecodeText reads UTF-8, or UTF-16 with a byte order mark. Callers should make that library call themselves.
func DecodeText(data []byte) string {
	return strings.ReplaceAll(part{data: data}.legibleText(), "\u00a0", " ")
}
