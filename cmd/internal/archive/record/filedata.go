package record

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/induna/induna/engine"
)

// A line may hold megabytes of files, and to encode, decode or canonicalise JSON copies all of it several times. So
// that work is done on the line with a short placeholder for each file's data, and the data is spliced in as it is
// written or summed.

// placeholder takes the place of a file's data in a line. It is random, so that nothing else in the line can be taken
// for it.
type placeholder []byte

func newPlaceholder() placeholder { return []byte(rand.Text()[:24]) }

func (s placeholder) base64() []byte { return base64.StdEncoding.AppendEncode(nil, s) }

// splice writes some text, and calls fill in place of each placeholder.
func (s placeholder) splice(w io.Writer, text []byte, fill func(n int) error) error {
	for n, part := range bytes.Split(text, s.base64()) {
		if n > 0 {
			if err := fill(n - 1); err != nil {
				return err
			}
		}
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

var dataPointer = regexp.MustCompile(`^/press/files/\d+/data$`)

// extract returns a line with placeholders, and the base64 that each stands for, which is still a part of the line given.
func (s placeholder) extract(line []byte) (light []byte, encoded [][]byte, err error) {
	if !bytes.Contains(line, []byte(`"files"`)) && !bytes.Contains(line, []byte(`\u`)) {
		return line, nil, nil
	}
	// Given a bytes.Buffer, the decoder copies nothing.
	in := jsontext.NewDecoder(bytes.NewBuffer(line))
	copied := 0
	for started := false; !started || in.StackDepth() > 0; started = true {
		if !atFileData(in) {
			if _, err := in.ReadToken(); err != nil {
				return nil, nil, err
			}
			continue
		}
		quoted, err := in.ReadValue()
		if err != nil {
			return nil, nil, err
		}
		text, err := unquote(quoted)
		if err != nil {
			return nil, nil, err
		}
		end := int(in.InputOffset())
		light = append(light, line[copied:end-len(quoted)]...)
		light, _ = jsontext.AppendQuote(light, s.base64()) // Base64 is always valid UTF-8.
		copied = end
		encoded = append(encoded, text)
	}
	return append(light, line[copied:]...), encoded, nil
}

// atFileData reports whether the next value is a string that holds a file.
func atFileData(in *jsontext.Decoder) bool {
	const depth = 4
	if in.StackDepth() != depth {
		return false
	}
	_, tokens := in.StackIndex(depth)
	afterName := tokens%2 == 1
	return afterName && in.PeekKind() == '"' && dataPointer.MatchString(string(in.StackPointer()))
}

func unquote(quoted []byte) ([]byte, error) {
	if !bytes.ContainsRune(quoted, '\\') {
		return quoted[1 : len(quoted)-1], nil
	}
	return jsontext.AppendUnquote(nil, quoted)
}

var errAlteredFile = errors.New("one of its files does not match its digest")

// decodeFile appends a file's bytes to a buffer, and checks them.
func decodeFile(buffer, encoded []byte, file engine.File) ([]byte, error) {
	data, err := base64.StdEncoding.Strict().AppendDecode(buffer, encoded)
	// The decoder skips line breaks, which the writer never makes.
	if err != nil || len(data) == 0 || len(encoded) != base64.StdEncoding.EncodedLen(len(data)) {
		return nil, errors.New("one of its files is not in base64")
	}
	if len(data) != file.Size || sha256.Sum256(data) != file.SHA256 {
		return nil, errAlteredFile
	}
	return data, nil
}

func writeBase64(w io.Writer, data []byte) error {
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	if _, err := encoder.Write(data); err != nil {
		return err
	}
	return encoder.Close()
}
