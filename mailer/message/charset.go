package message

import (
	"bytes"
	"encoding/base64"
	"io"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	_ "github.com/emersion/go-message/charset" // Without it, names and file names must be in UTF-8.
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/induna/induna/mailer/internal/prose"
)

// maxPartBytes is the largest text that is converted from its charset, which can
// triple its size. A larger one is taken as UTF-8 or windows-1252.
const maxPartBytes = 4 << 20

// DecodeText reads text as editors save it: UTF-8 or UTF-16, with or without a
// byte order mark, or else windows-1252. Its lines end in LF, and the
// no-break spaces that come with text copied from a page are made plain.
func DecodeText(data []byte) string { return strings.ReplaceAll(decode(data), "\u00a0", " ") }

// decode keeps no-break spaces, which neither HTML nor flowed text treats as spaces.
func decode(data []byte) string { return mend(fromCharset(data, "")) }

var metaCharset = regexp.MustCompile(`(?i)<meta[^>]+charset=["']?([\w-]+)`)

// text is a section's data as UTF-8, but for any bytes that mend would replace.
func (s section) text() (string, error) {
	data, err := s.data()
	return s.textOf(data), err
}

func (s section) textOf(data []byte) string {
	label := s.params["charset"]
	if label == "" && s.kind == "text/html" {
		if m := metaCharset.FindSubmatch(prose.UpTo(data, 2048)); m != nil {
			label = string(m[1])
		}
	}
	return fromCharset(data, label)
}

// fromCharset believes the bytes before the label, which is often wrong.
func fromCharset(data []byte, label string) string {
	label = strings.ToLower(label)
	var from encoding.Encoding
	switch {
	case len(data) > maxPartBytes || len(data) < 2:
	case data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0:
		from = textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM)
	case data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0:
		from = textunicode.UTF16(textunicode.BigEndian, textunicode.UseBOM)
	case bytes.Contains(data, []byte("\x1b$B")):
		from = japanese.ISO2022JP
	case strings.HasSuffix(label, "utf-7"):
		return fromUTF7(string(data))
	// Other charsets hardly ever make valid UTF-8 by chance.
	case !utf8.Valid(data) && !strings.HasPrefix(label, "utf"):
		from, _ = htmlindex.Get(label)
		if from == nil || from == encoding.Replacement {
			from, _ = ianaindex.MIME.Encoding(label) // An unknown charset is read as the commonest.
		}
	}
	if from != nil {
		data, _ = from.NewDecoder().Bytes(data) // These replace what they cannot read, and do not fail.
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// fromUTF7 reads the charset of older Exchange servers. RFC 2152.
func fromUTF7(text string) string {
	var out strings.Builder
	utf16 := textunicode.UTF16(textunicode.BigEndian, textunicode.IgnoreBOM).NewDecoder()
	for text != "" {
		direct, rest, shifted := strings.Cut(text, "+")
		out.WriteString(direct)
		n := 0
		for n < len(rest) && isBase64(rest[n]) {
			n++
		}
		if shifted && n == 0 {
			out.WriteByte('+')
		} else if shifted {
			units, _ := base64.RawStdEncoding.DecodeString(rest[:n]) // As much as can be read.
			letters, _ := utf16.Bytes(units[:len(units)&^1])
			out.Write(letters)
		}
		text = strings.TrimPrefix(rest[n:], "-")
	}
	return strings.ReplaceAll(out.String(), "\r\n", "\n")
}

// mend reads as windows-1252 each byte that is not UTF-8. A gateway's footer
// need not share the charset of the letter that it was added to.
func mend(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			r = charmap.Windows1252.DecodeByte(text[i])
		}
		out.WriteRune(r)
	}
	return out.String()
}

var encodedWords = regexp.MustCompile(`(?:=\?[^?\s]+\?[bqBQ]\?[^?\n]*\?=\s*)*=\?[^?\s]+\?[bqBQ]\?[^?\n]*\?=`)

// decodeWords decodes each run of encoded words that it can. RFC 2047.
func decodeWords(text string) string {
	decoder := mime.WordDecoder{CharsetReader: func(label string, r io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(r)
		return strings.NewReader(fromCharset(data, label)), err
	}}
	return encodedWords.ReplaceAllStringFunc(text, func(words string) string {
		if decoded, err := decoder.DecodeHeader(words); err == nil {
			return decoded
		}
		return words
	})
}
