package tomlfile

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// asUTF8 turns a file, however an editor saved it, into the UTF-8 that TOML
// demands. Good TOML is never changed, and every line keeps its number.
func asUTF8(file []byte) ([]byte, error) {
	if toml.Unmarshal(file, new(map[string]any)) == nil {
		return file, nil
	}
	text, err := encodingOf(file).NewDecoder().Bytes(file)
	if err != nil || bytes.IndexByte(text, 0) >= 0 || bytes.HasPrefix(text, []byte(`{\rtf`)) {
		return nil, errors.New("line 1: this is not plain text in UTF-8, UTF-16 or Windows-1252; save it as plain text in UTF-8")
	}
	text = []byte(invisibles.Replace(string(text)))
	if toml.Unmarshal(text, new(map[string]any)) == nil {
		return text, nil
	}
	// Curly quotes may be part of a name, so they are straightened only as a last resort.
	return curlySingles.ReplaceAll(curlyDoubles.ReplaceAll(text, []byte(`"`)), []byte(`$1"$2"$3`)), nil
}

var (
	invisibles   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "")
	curlyDoubles = regexp.MustCompile(`[“”„]`)
	curlySingles = regexp.MustCompile(`(?m)(^|[\s=\[{,])‘([^‘\n"]*)’([^\pL]|$)`)
)

func encodingOf(file []byte) encoding.Encoding {
	// With no byte order mark, UTF-16 shows by the zero beside its first character, which is ASCII.
	switch {
	case bytes.HasPrefix(file, []byte{0xfe, 0xff}), len(file) > 1 && file[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(file, []byte{0xff, 0xfe}), len(file) > 1 && file[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case utf8.Valid(file):
		return encoding.Nop
	}
	return charmap.Windows1252
}
