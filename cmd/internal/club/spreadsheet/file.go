// Package spreadsheet reads the files that a club keeps its lists in, and writes lists that a spreadsheet can open.
package spreadsheet

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// File is one as some program saved it.
type File struct {
	Data []byte
	// Encoding is empty for UTF-8, and for UTF-16 with a byte order mark.
	Encoding string
}

// IsWorkbook reports whether the file is packed as a spreadsheet packs its own, and so is not text.
func (f File) IsWorkbook() bool {
	return bytes.HasPrefix(f.Data, []byte("PK\x03\x04")) || bytes.HasPrefix(f.Data, []byte("\xd0\xcf\x11\xe0"))
}

// tidyText gives every line the same ending, and drops the mark with which DOS ends a file.
var tidyText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "")

// Text decodes the file, or names the first line that is not in its encoding.
func (f File) Text() (string, error) {
	named, err := findEncoding(f.Encoding)
	if err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), f.Data)
	if err != nil {
		return "", fmt.Errorf("decoding the file: %w", err)
	}
	text := tidyText.Replace(string(decoded))
	lineOf := func(at int) int { return 1 + strings.Count(text[:at], "\n") }
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("line %d: it has zero bytes, so it is not UTF-8 text; save the file as UTF-8 (for a spreadsheet, CSV UTF-8) or, "+
			"if it is UTF-16 with no byte order mark, give --encoding utf-16le or --encoding utf-16be", lineOf(at))
	}
	// A decoder puts this character in place of bytes that it cannot read, but good UTF-8 may hold it too.
	at := strings.IndexRune(text, utf8.RuneError)
	switch {
	case at < 0 || f.Encoding == "" && utf8.Valid(f.Data):
		return norm.NFC.String(text), nil
	case f.Encoding != "":
		return "", fmt.Errorf("line %d: it is not text in the encoding %s", lineOf(at), f.Encoding)
	}
	return "", fmt.Errorf("line %d: it is not UTF-8 or UTF-16 text; save the file as UTF-8 (for a spreadsheet, CSV UTF-8), or name its encoding, "+
		"such as --encoding windows-1252 (Western), windows-1250 (Central European), windows-1251 (Cyrillic) or macintosh", lineOf(at))
}

// findEncoding knows the names that browsers use, and IANA's, which include the code pages of DOS.
func findEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	if found, err := htmlindex.Get(name); err == nil {
		return found, nil
	}
	if found, err := ianaindex.IANA.Encoding(name); err == nil && found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("--encoding: %q is not the name of an encoding, such as windows-1252, iso-8859-2, koi8-r, macintosh or cp850", name)
}
