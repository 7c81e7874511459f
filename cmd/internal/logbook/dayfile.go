package logbook

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// A day's file may be hundreds of megabytes, so it is read a page at a time.

// eachPage hands over a day's pages in order, each with its newline if it has one. A page is good only until visit returns.
func (f Folder) eachPage(name string, visit func(page []byte) error) error {
	file, err := os.Open(filepath.Join(f.Path, name))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	in := bufio.NewReaderSize(file, 64<<10)
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		line = append(line, part...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(bytes.TrimSpace(line)) > 0 {
			if err := visit(line); err != nil {
				return err
			}
		}
		if err != nil {
			return nil
		}
		line = line[:0]
	}
}

// eachPageBackward hands over a day's pages from the last, until visit reports that it has found what it sought.
func (f Folder) eachPageBackward(name string, visit func(page []byte) (found bool)) error {
	file, err := os.Open(filepath.Join(f.Path, name))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	for end > 0 {
		start, err := lineStart(file, end)
		if err != nil {
			return err
		}
		line := make([]byte, end-start)
		if _, err := file.ReadAt(line, start); err != nil {
			return err
		}
		if page := bytes.TrimSpace(line); len(page) > 0 && visit(page) {
			return nil
		}
		end = start - 1
	}
	return nil
}

// lineStart returns the offset after the last newline that comes before another offset, or 0.
func lineStart(file io.ReaderAt, end int64) (int64, error) {
	block := make([]byte, 16<<10)
	for end > 0 {
		start := max(0, end-int64(len(block)))
		if _, err := file.ReadAt(block[:end-start], start); err != nil {
			return 0, err
		}
		if i := bytes.LastIndexByte(block[:end-start], '\n'); i >= 0 {
			return start + int64(i) + 1, nil
		}
		end = start
	}
	return 0, nil
}

// writePage writes a page as one line of base64. It begins with a newline, which ends any page that a crash cut
// short.
func writePage(to io.Writer, sealed []byte) error {
	out := bufio.NewWriterSize(to, 64<<10)
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	// Flush reports any failure of these.
	_ = out.WriteByte('\n')
	_, _ = encoder.Write(sealed)
	_ = encoder.Close()
	_ = out.WriteByte('\n')
	return out.Flush()
}
