package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/engine"
)

// byteOrderMark takes off any such mark, and by it undoes the UTF-16 that a Windows shell writes.
func byteOrderMark() transform.Transformer { return unicode.BOMOverride(encoding.Nop.NewDecoder()) }

// Resembles reports whether a file, or the start of one, starts as a record would, and not as a letter.
func Resembles(start []byte) bool {
	text, _, _ := transform.Bytes(byteOrderMark(), start) // What cannot be decoded is replaced.
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}

// longestLine is nearly three times that of a letter's largest files.
const longestLine = 40_000_000

// reader takes a file apart. It goes on past a bad line, since the seeds that
// check the entries before it are in the last.
type reader struct {
	Record
	// lines has the line of each entry.
	lines []int
	sum   checksum
	end   *endLine
	// fault is the first mistake that was found.
	fault           error
	checksumMatches bool
	// keep is handed each file, in a buffer that the next one reuses. A failure there ends the reading.
	keep    func(engine.File) error
	buffer  []byte
	keepErr error
}

// read takes a file apart. It returns an error only if the file cannot be read, or its files kept. Any mistake in the
// file is left in the reader's fault.
func read(file io.Reader, keep func(engine.File) error) (*reader, error) {
	r := &reader{sum: newChecksum(), keep: keep}
	in := bufio.NewReaderSize(transform.NewReader(file, byteOrderMark()), 64<<10)
	var text []byte
	for number := 1; ; number++ {
		var err error
		text, err = appendLine(text[:0], in)
		if errors.Is(err, errLongLine) {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if err != nil {
			return nil, fmt.Errorf("reading line %d: %w", number, err)
		}
		if len(text) == 0 {
			r.checkWhole()
			return r, nil
		}
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		if err := r.take(number, text); err != nil && r.fault == nil {
			r.fault = fmt.Errorf("line %d: %w", number, err)
		}
		if r.View == "" || r.keepErr != nil {
			return r, r.keepErr
		}
	}
}

var errLongLine = fmt.Errorf("it is over %d MB long, which no line of a game's record is", longestLine/1_000_000)

// appendLine appends nothing at the end of the file.
func appendLine(line []byte, in *bufio.Reader) ([]byte, error) {
	for {
		part, err := in.ReadSlice('\n')
		if len(line)+len(part) > longestLine {
			return nil, errLongLine
		}
		line = append(line, part...)
		switch {
		case errors.Is(err, io.EOF):
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return line, err
		}
	}
}

// checkWhole finds what only the end of the file can show.
func (r *reader) checkWhole() {
	switch {
	case r.fault != nil:
	case r.View == "":
		r.fault = errors.New("it is empty")
	case r.end == nil:
		r.fault = fmt.Errorf("it is cut short: entry %d, or the last line, is missing", len(r.Entries))
	case r.end.Entries > len(r.Entries):
		r.fault = fmt.Errorf("entry %d is missing: the last line counts %d", len(r.Entries), r.end.Entries)
	case r.end.Entries != len(r.Entries) || len(r.Entries) == 0:
		r.fault = fmt.Errorf("it has %d entries, and the last line counts %d", len(r.Entries), r.end.Entries)
	case (r.Custody != nil) != (r.View == Private) || (len(r.Seeds) > 0) != r.View.numbered():
		r.fault = fmt.Errorf("it does not hold what a %s record should", r.View)
	}
}

// take reads one line, of any type.
func (r *reader) take(number int, text []byte) error {
	var start struct {
		Type   lineType
		Format int
	}
	text, files, err := r.sum.placeholder.extract(text)
	if err == nil {
		err = json.Unmarshal(text, &start)
	}
	first := r.View == ""
	switch {
	case first && (err != nil || start.Type != gameType):
		return errors.New("this is not the start of a game's record")
	case first && start.Format > format:
		return fmt.Errorf("this record has format %d, from a newer Induna; this one reads up to format %d", start.Format, format)
	case first:
		err = r.takeGame(text)
	case err != nil:
		return fmt.Errorf("entry %d cannot be read: %w", len(r.Entries), err)
	case r.end != nil:
		return errors.New("there is more after the last line")
	case start.Type == endType:
		return r.takeEnd(text)
	case start.Type == custodyType && r.Custody == nil:
		var l custodyLine
		l, err = decode[custodyLine](text)
		r.Custody = &l.Custody
		r.Grey = l.Grey
	default:
		err = r.takeEntry(number, text, files)
	}
	r.sum.add(text, func(n int) error {
		_, err := r.sum.Write(files[n])
		return err
	})
	return err
}

// decode reads a line. It takes nothing that it would not write itself, so that no other program can read the line
// differently.
func decode[L line](text []byte) (l L, err error) {
	given, err := canonical(text)
	if err != nil {
		return l, err
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.DisallowUnknownFields()
	if err := in.Decode(&l); err != nil {
		return l, err
	}
	if again, _ := canonical(encode(l)); !bytes.Equal(given, again) {
		return l, errors.New("a field is missing, or not in its proper form")
	}
	return l, nil
}

// takeGame reads a record's first line.
func (r *reader) takeGame(text []byte) error {
	l, err := decode[gameLine](text)
	if err != nil {
		return err
	}
	setup := engine.Setup{Rules: l.Rules, Version: l.Version, SetUpStep: l.SetUpStep, Scenario: []byte(l.Scenario)}
	setup.Handicap = l.Handicap
	setup.Options = l.Options
	names := []string{l.Name, l.Rules}
	masked := l.Anonymous && !l.View.numbered()
	for _, p := range l.Players {
		if masked && p.named() {
			return fmt.Errorf("the game is anonymous, yet it says who plays the role %q", p.Role)
		}
		if !masked && (p.Bot || p.Nobody) != (p.Name == "") {
			return fmt.Errorf("the role %q needs a name or a bot, and not both", p.Role)
		}
		setup.Roles = append(setup.Roles, p.Role)
		names = append(names, string(p.Role))
	}
	for _, name := range names {
		if !PlainName.MatchString(name) {
			return fmt.Errorf("%q cannot name a game, its rules or a role", name)
		}
	}
	if l.Format < 1 {
		return fmt.Errorf("there is no format %d", l.Format)
	}
	knownView := slices.Contains([]View{Whole, Public, Seat, Private}, l.View)
	if !knownView || (l.View == Seat) != slices.Contains(setup.Roles, l.As) {
		return fmt.Errorf("%q is not a view of this game", string(l.View)+" "+string(l.As))
	}
	r.Record = Record{View: l.View, As: l.As, Club: l.Club, Name: l.Name, Setup: setup, Players: l.Players, Anonymous: l.Anonymous}
	return nil
}

func (r *reader) takeEntry(number int, text []byte, files [][]byte) error {
	l, err := decode[entryLine](text)
	switch {
	case err != nil:
	case l.Type != entryType:
		err = fmt.Errorf("a line of type %q does not belong here", l.Type)
	case (l.Seq != nil) != r.View.numbered():
		err = fmt.Errorf("it is not numbered as in a %s record", r.View)
	case l.Seq != nil:
		l.Entry.Seq = *l.Seq
	}
	if err != nil {
		return fmt.Errorf("entry %d cannot be read: %w", len(r.Entries), err)
	}
	// The entries after a fault cannot be placed.
	if r.fault == nil {
		err = r.addEntry(number, l.Entry, files)
	}
	return err
}

func (r *reader) addEntry(number int, e Entry, files [][]byte) error {
	if err := r.takeFiles(e.Press, files); err != nil {
		return fmt.Errorf("entry %d: %w", len(r.Entries), err)
	}
	r.Entries = append(r.Entries, e)
	r.lines = append(r.lines, number)
	return nil
}

// takeFiles checks the base64 that was taken out of some press, hands each file to keep, and leaves the press without
// their data.
func (r *reader) takeFiles(press *engine.Press, encoded [][]byte) (err error) {
	if press == nil {
		return nil
	}
	for i, file := range press.Files {
		if file.Data == nil {
			continue
		}
		press.Files[i].Data = nil
		r.buffer, err = decodeFile(r.buffer[:0], encoded[0], file)
		if err != nil {
			return err
		}
		encoded = encoded[1:]
		file.Data = r.buffer
		if r.keep != nil && r.keepErr == nil {
			r.keepErr = r.keep(file)
		}
	}
	return nil
}

func (r *reader) takeEnd(text []byte) error {
	l, err := decode[endLine](text)
	if err != nil {
		return fmt.Errorf("the last line cannot be read: %w", err)
	}
	r.end = &l
	r.Status = l.Status
	r.Seeds = l.Seeds
	r.checksumMatches = r.sum.close(l) == l.Checksum
	return nil
}
