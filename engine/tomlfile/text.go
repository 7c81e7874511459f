package tomlfile

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotText = errors.New("line 1: this is not plain text in UTF-8, or in UTF-16 with a byte order mark; save it as plain text in UTF-8")

// decodeText returns a file as the UTF-8 that TOML demands.
func decodeText(file []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errNotText
	}
	return text, nil
}

var (
	invisibles = strings.NewReplacer(
		"\r\r\n", "\n", "\r\n", "\n", "\r", "\n",
		"\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "",
	)
	curlyDoubles = regexp.MustCompile(`[“”„]`)
	curlySingles = regexp.MustCompile(`(?m)(^|[\s=\[{,])‘([^‘\n"]*)’([^\pL]|$)`)
)

// plainTypography undoes what a word processor does to a text. Running games have pinned
// scenarios that are TOML only after this, so it must not change. Good TOML is left as it is,
// and every line keeps its number.
func plainTypography(text []byte) []byte {
	if isTOML(text) {
		return text
	}
	text = []byte(invisibles.Replace(string(text)))
	if isTOML(text) {
		return text
	}
	// Curly quotes may be part of a name, so they are straightened only as a last resort.
	text = curlyDoubles.ReplaceAll(text, []byte(`"`))
	return curlySingles.ReplaceAll(text, []byte(`$1"$2"$3`))
}

func isTOML(text []byte) bool { return toml.Unmarshal(text, new(map[string]any)) == nil }
