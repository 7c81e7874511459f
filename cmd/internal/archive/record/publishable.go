package record

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// Publishable reports whether a file that went to every seat can go to the public too.
func Publishable(name string, data []byte) bool {
	return !engine.HoldsAddress(name) && !isVassal(data) && !isTextWithAddress(data)
}

func isTextWithAddress(data []byte) bool {
	return utf8.Valid(data) && bytes.ContainsRune(data, '@') && engine.HoldsAddress(string(data))
}

// isVassal knows a log or a saved game. Vassal tells its players apart by their passwords, and keeps those in both.
func isVassal(data []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	return err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "savedGame" })
}

// WithoutUnfitFiles returns the record without the open press that has a file which is not Publishable. Format 1 took
// every file for open.
func (r Record) WithoutUnfitFiles(files Source) (Record, error) {
	r.Entries = slices.Clone(r.Entries)
	for i, e := range r.Entries {
		if e.Press == nil || !e.Press.Open {
			continue
		}
		for _, file := range e.Press.Files {
			data, err := files(file)
			if err != nil {
				return r, fmt.Errorf("reading the file %q: %w", file.Name, err)
			}
			if !Publishable(file.Name, data) {
				r.Entries[i].Press = nil
				break
			}
		}
	}
	return r, nil
}
