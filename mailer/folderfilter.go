package mailer

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"io"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Some servers list a folder under whatever name it has on disk, such as "R&D", which is not the
// modified UTF-7 that IMAP demands. The library hangs up at such a name, and could not open the
// folder in any case. So this file takes those responses out before the library sees them.

// folderFilter is a connection whose LIST responses all have names that can be decoded.
type folderFilter struct {
	net.Conn
	responses *bufio.Reader
	// ready is what has been checked and not yet read.
	ready []byte
	// literal counts the bytes left of a literal, such as a letter, which pass unseen.
	literal int64
	// continued is true while the next line is the rest of a response.
	continued bool
}

func withoutBadFolders(conn net.Conn, responses io.Reader) net.Conn {
	return &folderFilter{Conn: conn, responses: bufio.NewReader(responses)}
}

func (f *folderFilter) Read(p []byte) (int, error) {
	for len(f.ready) == 0 && f.literal == 0 {
		if err := f.nextLine(); err != nil {
			return 0, err
		}
	}
	if len(f.ready) > 0 {
		n := copy(p, f.ready)
		f.ready = f.ready[n:]
		return n, nil
	}
	n, err := f.responses.Read(p[:min(int64(len(p)), f.literal)])
	f.literal -= int64(n)
	return n, err
}

// listResponse matches one as far as the folder's name, which it captures with what follows. RFC 9051 §7.3.1.
var listResponse = regexp.MustCompile(`(?is)^\* LIST \([^)]*\) (?:NIL|"\\?.") (.*)`)

// maxFolderName is far more than any server allows.
const maxFolderName = 64 << 10

func (f *folderFilter) nextLine() error {
	line, err := f.responses.ReadBytes('\n')
	if len(line) == 0 {
		return err
	}
	// Any error will come again with the next line.
	var listed [][]byte
	if !f.continued {
		listed = listResponse.FindSubmatch(line)
	}
	f.ready = line
	f.literal, f.continued = literalAfter(line)
	switch {
	case listed == nil:
		return nil
	case bytes.HasPrefix(listed[1], []byte("{")) && f.continued && f.literal <= maxFolderName:
		return f.checkLiteralName()
	case !f.continued && !modifiedUTF7(nameAtStart(string(listed[1]))):
		f.ready = nil
	}
	return nil
}

// checkLiteralName reads the rest of a LIST response whose name is a literal.
func (f *folderFilter) checkLiteralName() error {
	name := make([]byte, f.literal)
	if _, err := io.ReadFull(f.responses, name); err != nil {
		return err
	}
	rest, err := f.responses.ReadBytes('\n')
	if err != nil {
		return err
	}
	f.ready = slices.Concat(f.ready, name, rest)
	f.literal, f.continued = literalAfter(rest)
	if !f.continued && !modifiedUTF7(string(name)) {
		f.ready = nil
	}
	return nil
}

// literalAfter returns the size of the literal that a line announces, if it does. RFC 9051 §4.3.
func literalAfter(line []byte) (size int64, announced bool) {
	line, closed := bytes.CutSuffix(bytes.TrimRight(line, "\r\n"), []byte("}"))
	if !closed {
		return 0, false
	}
	digits := line[bytes.LastIndexByte(line, '{')+1:]
	number, err := strconv.ParseUint(string(digits), 10, 63)
	if err != nil {
		return 0, false
	}
	return int64(number), true
}

// nameAtStart returns the atom or quoted string that a text starts with. Any escapes are left in.
func nameAtStart(text string) string {
	quoted, isQuoted := strings.CutPrefix(text, `"`)
	if !isQuoted {
		atom, _, _ := strings.Cut(strings.TrimRight(text, "\r\n"), " ")
		return atom
	}
	for i := 0; i < len(quoted); i++ {
		switch quoted[i] {
		case '\\':
			i++
		case '"':
			return quoted[:i]
		}
	}
	return quoted
}

// modifiedUTF7 reports whether a folder's name can be decoded. RFC 3501 §5.1.3. The library also takes UTF-8.
func modifiedUTF7(name string) bool {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == unicode.MaxASCII }) {
		return false
	}
	justShifted := false
	for {
		plain, rest, found := strings.Cut(name, "&")
		if !found {
			return true
		}
		encoded, after, closed := strings.Cut(rest, "-")
		shifted := encoded != ""
		adjacent := justShifted && plain == ""
		if !closed || shifted && (adjacent || !encodesText(encoded)) {
			return false
		}
		justShifted = shifted
		name = after
	}
}

// encodesText reports whether some modified base64 is whole UTF-16, with nothing that could stand for itself.
func encodesText(encoded string) bool {
	data, err := base64.RawStdEncoding.DecodeString(strings.ReplaceAll(encoded, ",", "/"))
	if err != nil || len(data)%2 != 0 || strings.Contains(encoded, "/") {
		return false
	}
	var units []uint16
	for pair := range slices.Chunk(data, 2) {
		units = append(units, binary.BigEndian.Uint16(pair))
	}
	text := utf16.Decode(units)
	printable := func(r rune) bool { return r >= ' ' && r <= '~' }
	return slices.Equal(utf16.Encode(text), units) && !slices.ContainsFunc(text, printable)
}
