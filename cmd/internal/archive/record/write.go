package record

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/induna/induna/engine"
)

// Source returns the data of a file that a record lists, or nil if there is none to be had.
type Source func(engine.File) ([]byte, error)

// Bytes is Write for a record that is to have only the files' data that is in it.
func (r Record) Bytes() []byte {
	var text bytes.Buffer
	_ = r.Write(&text, func(file engine.File) ([]byte, error) { return file.Data, nil }) // Neither can fail.
	return text.Bytes()
}

// Write writes the record as JSON Lines, with one entry's files in memory at a time. The same record always gives the
// same bytes.
func (r Record) Write(to io.Writer, files Source) error {
	w := writer{out: bufio.NewWriterSize(to, 64<<10), sum: newChecksum(), files: files}
	game := gameLine{
		Type: gameType, Format: format, View: r.View, As: r.As, Club: r.Club, Name: r.Name,
		Rules: r.Setup.Rules, Version: r.Setup.Version, SetUpStep: r.Setup.SetUpStep, Handicap: r.Setup.Handicap, Options: r.Setup.Options,
		Players: r.Players, Anonymous: r.Anonymous, Scenario: string(r.Setup.Scenario),
	}
	if err := w.line(encode(game), nil); err != nil {
		return err
	}
	for _, e := range r.Entries {
		l := entryLine{Type: entryType, Entry: e}
		if r.View.numbered() {
			l.Seq = &e.Seq
		}
		if err := w.entry(l); err != nil {
			return err
		}
	}
	if r.Custody != nil {
		if err := w.line(encode(custodyLine{Type: custodyType, Custody: *r.Custody, Grey: r.Grey}), nil); err != nil {
			return err
		}
	}
	end := endLine{Type: endType, Entries: len(r.Entries), Status: asWritten(r.Status), Seeds: r.Seeds}
	end.Checksum = w.sum.close(end)
	if _, err := w.out.Write(encode(end)); err != nil {
		return err
	}
	return w.out.Flush()
}

type writer struct {
	out   *bufio.Writer
	sum   checksum
	files Source
}

func (w writer) entry(l entryLine) error {
	if l.Press == nil {
		return w.line(encode(l), nil)
	}
	files := l.Press.Files
	l.Press = new(l.Press.Light())
	var contents [][]byte
	for i, file := range files {
		data, err := w.files(file)
		if err != nil {
			return fmt.Errorf("reading the file %q: %w", file.Name, err)
		}
		if len(data) > 0 {
			l.Press.Files[i].Data = w.sum.placeholder
			contents = append(contents, data)
		}
	}
	return w.line(encode(l), contents)
}

// line writes one, with the contents of a file for each placeholder.
func (w writer) line(text []byte, contents [][]byte) error {
	w.sum.add(text, func(n int) error { return writeBase64(w.sum, contents[n]) })
	return w.sum.placeholder.splice(w.out, text, func(n int) error { return writeBase64(w.out, contents[n]) })
}
