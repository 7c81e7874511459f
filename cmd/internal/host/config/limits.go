package config

import (
	"fmt"

	"github.com/induna/induna/mailer/message"
)

// limitsTable is [limits].
type limitsTable struct {
	LetterBytes       int64 `toml:"letter_bytes"`
	MIMEDepth         int   `toml:"mime_depth"`
	MIMEParts         int   `toml:"mime_parts"`
	TextBytes         int   `toml:"text_bytes"`
	TextLines         int   `toml:"text_lines"`
	KeylessPerAddress int   `toml:"keyless_answers_per_address"`
	KeylessInAll      int   `toml:"keyless_answers_in_all"`
	KeyedPerHour      int   `toml:"keyed_letters_per_hour"`
}

func defaultLimits() limitsTable {
	letter := message.DefaultLimits()
	return limitsTable{
		LetterBytes: letter.LetterBytes, MIMEDepth: letter.Depth, MIMEParts: letter.Parts,
		TextBytes: letter.TextBytes, TextLines: letter.TextLines,
		KeylessPerAddress: 5, KeylessInAll: 50, KeyedPerHour: 120,
	}
}

// apply checks the limits, and puts them in a club's settings.
func (t limitsTable) apply(c *Config) error {
	limits := []struct {
		key   string
		value int64
	}{
		{"letter_bytes", t.LetterBytes},
		{"mime_depth", int64(t.MIMEDepth)},
		{"mime_parts", int64(t.MIMEParts)},
		{"text_bytes", int64(t.TextBytes)},
		{"text_lines", int64(t.TextLines)},
		{"keyless_answers_per_address", int64(t.KeylessPerAddress)},
		{"keyless_answers_in_all", int64(t.KeylessInAll)},
		{"keyed_letters_per_hour", int64(t.KeyedPerHour)},
	}
	for _, limit := range limits {
		if limit.value < 1 {
			return fmt.Errorf("limits.%s must be 1 or more", limit.key)
		}
	}
	c.Limits = message.Limits{
		LetterBytes: t.LetterBytes, Depth: t.MIMEDepth, Parts: t.MIMEParts, TextBytes: t.TextBytes, TextLines: t.TextLines,
	}
	c.KeylessPerAddress = t.KeylessPerAddress
	c.KeylessInAll = t.KeylessInAll
	c.KeyedPerHour = t.KeyedPerHour
	return nil
}
