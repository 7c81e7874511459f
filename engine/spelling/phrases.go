package spelling

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// List words things as a sentence would: "a, b and c".
func List[T any](things []T, conjunction string) string {
	parts := make([]string, len(things))
	for i, thing := range things {
		parts[i] = fmt.Sprint(thing)
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " " + conjunction + " " + parts[len(parts)-1]
}

// Count words a number of things: "1 build", "2 builds". A second noun is an irregular plural.
func Count(n int, noun ...string) string {
	switch {
	case n == 1:
		return "1 " + noun[0]
	case len(noun) > 1:
		return fmt.Sprint(n, " ", noun[1])
	}
	return fmt.Sprint(n, " ", noun[0], "s")
}

// Capitalise makes the first letter a capital.
func Capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Length words a length of time in its two largest units: "3 days", "1 day 12 hours".
func Length(d time.Duration) string {
	var parts []string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		if n := int(d / unit.size); n > 0 {
			parts = append(parts, Count(n, unit.name))
		}
		d %= unit.size
	}
	if parts == nil {
		return "no time"
	}
	return strings.Join(parts[:min(2, len(parts))], " ")
}

// Size words a number of bytes: "900 bytes", "12 KB", "1.5 MB".
func Size(bytes int) string {
	switch {
	case bytes < 1<<10:
		return Count(bytes, "byte")
	case bytes < 1<<20:
		return fmt.Sprint((bytes+1<<9)>>10, " KB")
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(bytes)/(1<<20)), ".0") + " MB"
}
