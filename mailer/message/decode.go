package message

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"strings"

	gomessage "github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // Without it, the names in addresses must be in UTF-8.
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file turns a part's bytes into text. Libraries do the work, by what the letter's labels say, and nothing is guessed.

// decodeTransfer undoes a transfer encoding. With an error, it returns what came before the damage.
func decodeTransfer(name string, body io.Reader) ([]byte, error) {
	// The library is told of no charset, since an attached file must keep its bytes.
	var header gomessage.Header
	header.Set("Content-Transfer-Encoding", name)
	entity, err := gomessage.New(header, body)
	if err != nil {
		return nil, fmt.Errorf("%w (%.40q is unknown)", ErrEncoding, name)
	}
	// A letter of one part, with nothing to undo, need not be copied.
	if whole, ok := entity.Body.(*bytes.Buffer); ok {
		return whole.Bytes(), nil
	}
	data, err := io.ReadAll(entity.Body)
	if err != nil {
		return data, fmt.Errorf("%w (its %s is damaged)", ErrEncoding, name)
	}
	return data, nil
}

// charsetDecoder reads text by its byte order mark or else its label, with U+FFFD for any bytes that do not fit.
// Labels mean what they do in a browser, but that ASCII and no label at all mean UTF-8, which includes ASCII.
// For an unknown label it returns an error, and a decoder of UTF-8 for callers that only search the text.
func charsetDecoder(label string) (transform.Transformer, error) {
	if label == "" || strings.EqualFold(label, "us-ascii") {
		label = "utf-8"
	}
	charset, err := htmlindex.Get(label)
	if err != nil || charset == encoding.Replacement {
		return unicode.UTF8.NewDecoder(), fmt.Errorf("%w (%.40q)", ErrUnknownCharset, label)
	}
	return unicode.BOMOverride(charset.NewDecoder()), nil
}

// maxConvertedBytes is the most text that is read from one part. Decoding can make a letter's text three times its size.
const maxConvertedBytes = 32 << 20

// text returns a part's data in UTF-8, with lines that end in LF. With an error, it returns what could be read.
func (p part) text() (string, error) {
	decoder, errCharset := charsetDecoder(p.params["charset"])
	var text lineFeedWriter
	text.out.Grow(len(p.data))
	decoded := io.LimitReader(transform.NewReader(bytes.NewReader(p.data), decoder), maxConvertedBytes)
	size, err := io.CopyBuffer(&text, decoded, make([]byte, 4<<10))
	switch {
	case p.cut:
		err = ErrGarbled
	case p.damage != nil:
		err = p.damage
	case errCharset != nil:
		err = errCharset
	case err != nil:
		err = ErrWrongCharset
	case size == maxConvertedBytes:
		err = ErrTooLong
	}
	return text.out.String(), err
}

// legibleText is as much of a part's text as can be read, for a search of it.
func (p part) legibleText() string {
	text, _ := p.text()
	return text
}

// lineFeedWriter gathers text, and turns each CRLF or lone CR into LF.
type lineFeedWriter struct {
	out     strings.Builder
	afterCR bool
}

func (w *lineFeedWriter) Write(text []byte) (int, error) {
	for rest := text; len(rest) > 0; {
		if w.afterCR {
			rest = bytes.TrimPrefix(rest, []byte("\n"))
		}
		var line []byte
		line, rest, w.afterCR = bytes.Cut(rest, []byte("\r"))
		w.out.Write(line)
		if w.afterCR {
			w.out.WriteByte('\n')
		}
	}
	return len(text), nil
}

// headerBytes decodes a few bytes of a header by their charset. A subject or a file's name is never worth refusing a letter for.
func headerBytes(charset string, data []byte) string {
	decoder, _ := charsetDecoder(charset)
	text, _, _ := transform.Bytes(decoder, data) // As much as can be read.
	return string(text)
}

var wordDecoder = mime.WordDecoder{CharsetReader: func(charset string, word io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(word)
	return strings.NewReader(headerBytes(charset, data)), err
}}

// decodeWords decodes the encoded words in a header field. RFC 2047.
func decodeWords(field string) string {
	decoded, err := wordDecoder.DecodeHeader(field)
	if err != nil {
		return field
	}
	return decoded
}
