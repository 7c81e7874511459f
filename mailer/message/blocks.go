package message

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// ReadWithBlocks is ReadApart for a letter in which the lines between some marks must be kept as they were written.
// Those are its Blocks, and are neither among its Lines nor counted against their limits.
func ReadWithBlocks(a Arrival, limits Limits, marks []quote.Marks) Letter {
	return readWith(a, bodyReader{limits: limits, apart: true, marks: marks})
}

// ErrNotText is returned for a file that holds something other than plain text.
var ErrNotText = errors.New("it is not plain text")

// Text returns a file's text, with LF at the ends of its lines. A byte order mark or a label for another
// character set has it turned into UTF-8. Otherwise its bytes stay as they are, even if they are not UTF-8.
func (a Attachment) Text() ([]byte, error) {
	decoder := unicode.BOMOverride(transform.Nop)
	if !slices.Contains([]string{"", "us-ascii", "utf-8", "unknown-8bit"}, strings.ToLower(a.Charset)) {
		var err error
		decoder, err = charsetDecoder(a.Charset)
		if err != nil {
			return nil, err
		}
	}
	decoded, _, err := transform.Bytes(decoder, a.Data)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return nil, ErrNotText
	}
	var text lineFeedWriter
	_, _ = text.Write(decoded) // It never fails.
	return []byte(text.out.String()), nil
}

// Legible returns a file's bytes as text that is fit to show, and reports false if they are not text.
// Any that are not UTF-8 are shown as question marks.
func Legible(data []byte) (string, bool) {
	decoded, err := Attachment{Data: data}.Text()
	if err != nil || bytes.HasPrefix(data, []byte("%PDF-")) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return "", false
	}
	return prose.Clean(strings.ToValidUTF8(string(decoded), "?")), true
}

// TidyLine takes off a line whatever cannot be seen, and the space round it.
func TidyLine(line string) string { return strings.TrimSpace(prose.Clean(line)) }

// TidyLines makes some lines fit to pass on as someone's words, with no empty line at either end. It is nil if nothing is left.
func TidyLines(lines []string) []string {
	text := strings.Trim(prose.Clean(strings.Join(lines, "\n")), "\n")
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return strings.Split(strings.TrimRight(text, " \t\n"), "\n")
}
