// Package posting sorts what an umpire has written into files for seats, sides and everyone. It has no database.
//
// A file is for whoever its name starts with, as picton.txt or picton.map.png is for picton. A zip that is for nobody is
// opened, and a spreadsheet that is for nobody makes a report from each row, with a template. Whatever else is for nobody
// is left out and named. Anything that might send a report astray is refused, and nothing of the posting is then kept.
package posting

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// The most that one posting may hold, once its zips are open. One file must fit in a letter.
const (
	mostFiles     = 5000
	mostFileBytes = 15 << 20
	mostBytes     = 256 << 20
)

// File is one that has been sorted.
type File struct {
	// For is a seat, a side or campaign.Everyone.
	For  engine.Role
	Name string
	Data []byte
}

// Sorter takes one posting's files.
type Sorter struct {
	// Readers are the names of the campaign's seats and sides.
	Readers []engine.Role
	// Keep is given each file as it is sorted.
	Keep func(File) error

	names    map[string]bool
	served   map[engine.Role]bool
	size     int
	remarks  []string
	strays   []string
	sheets   []File
	template *File
}

// Add takes a file by its path, which has / between folders. A mistake in it is a command.Mistake.
func (s *Sorter) Add(name string, from io.Reader) error { return s.add(name, from, true) }

func (s *Sorter) add(name string, from io.Reader, opensZips bool) error {
	if isLitter(name) {
		return nil
	}
	base := path.Base(name)
	stem, _, _ := strings.Cut(strings.ToLower(base), ".")
	extension := strings.ToLower(path.Ext(base))
	reader, err := s.readerOf(name)
	if err != nil {
		return err
	}
	isZip := extension == ".zip" && opensZips
	isSheet := extension == ".csv" || extension == ".tsv"
	if reader == "" && !isZip && !isSheet && stem != "template" {
		s.strays = append(s.strays, base)
		return nil
	}
	limit := mostFileBytes
	if reader == "" && isZip {
		limit = mostBytes
	}
	data, err := s.read(base, from, limit)
	switch {
	case err != nil:
		return err
	case reader != "" && stem != string(reader):
		return s.keep(File{For: reader, Name: string(reader) + "." + base, Data: data})
	case reader != "":
		return s.keep(File{For: reader, Name: base, Data: data})
	case isZip:
		return s.openZip(base, data)
	case isSheet:
		s.sheets = append(s.sheets, File{Name: base, Data: data})
	case s.template != nil:
		return command.Wrong("There are two templates, %s and %s.", s.template.Name, base)
	default:
		s.template = &File{Name: base, Data: data}
	}
	return nil
}

// isLitter is true of what editors and file managers leave about.
func isLitter(name string) bool {
	base := strings.ToLower(path.Base(name))
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.Contains(name, "__MACOSX/")
	backup := strings.HasPrefix(base, "~$") || strings.HasSuffix(base, "~") || strings.HasSuffix(base, ".bak")
	return hidden || backup || base == "thumbs.db" || base == "desktop.ini"
}

// readerOf returns whom a file is for, by its name or its folder's, or nothing.
func (s *Sorter) readerOf(name string) (engine.Role, error) {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	byName := s.reader(stem)
	byFolder := s.reader(path.Base(path.Dir(name)))
	if byName != "" && byFolder != "" && byName != byFolder {
		return "", command.Wrong("By its name %s is for %s, but by its folder it is for %s.", name, byName, byFolder)
	}
	return cmp.Or(byName, byFolder), nil
}

func (s *Sorter) reader(word string) engine.Role {
	role := engine.Role(strings.ToLower(strings.TrimSpace(word)))
	if role == campaign.Everyone || slices.Contains(s.Readers, role) {
		return role
	}
	return ""
}

func (s *Sorter) read(name string, from io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, int64(limit)+1))
	s.size += len(data)
	switch {
	case err != nil:
		return nil, command.Wrong("%s cannot be read: %v.", name, err)
	case len(data) > limit:
		return nil, command.Wrong("%s is over %s, which is more than a letter can carry.", name, spelling.Size(limit))
	case s.size > mostBytes:
		return nil, command.Wrong("The reports come to more than %s.", spelling.Size(mostBytes))
	}
	return data, nil
}

func (s *Sorter) openZip(name string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return command.Wrong("%s cannot be opened as a zip file.", name)
	}
	if len(archive.File) > 2*mostFiles {
		return command.Wrong("%s has more than %d files.", name, mostFiles)
	}
	for _, file := range archive.File {
		const encrypted = 1
		if file.Flags&encrypted != 0 {
			return command.Wrong("%s has a password. Zip it again without one.", name)
		}
		if !file.Mode().IsRegular() {
			continue
		}
		contents, err := file.Open()
		if err != nil {
			return command.Wrong("%s cannot be read from %s: %v.", file.Name, name, err)
		}
		if err := s.add(path.Clean(strings.ReplaceAll(file.Name, `\`, "/")), contents, false); err != nil {
			return err
		}
	}
	return nil
}

// AddSection takes a report that was typed in a letter, for whoever a word names.
func (s *Sorter) AddSection(word string, text []byte) error {
	reader := s.reader(word)
	if reader == "" {
		return s.unknownReader(word)
	}
	return s.keep(File{For: reader, Name: string(reader) + ".txt", Data: text})
}

func (s *Sorter) unknownReader(word string) error {
	if near, found := spelling.Nearest(word, strings.Split(engine.JoinRoles(s.Readers), ", ")); found {
		return command.Wrong("There is no seat or side called %.40q. Is it %s?", word, near)
	}
	return command.Wrong("There is no seat or side called %.40q.", word)
}

func (s *Sorter) keep(file File) error {
	file.Name = message.SafeFileName(file.Name)
	name := strings.ToLower(file.Name)
	switch {
	case s.names[name]:
		return command.Wrong("There are two reports that would both be called %s.", file.Name)
	case len(s.names) >= mostFiles:
		return command.Wrong("There are more than %d reports.", mostFiles)
	case message.Attachment{Data: file.Data}.HoldsKey():
		return command.Wrong("%s holds a reply key, with which its reader could pass for someone else. Take that out.", file.Name)
	}
	s.remarkOn(file)
	if s.names == nil {
		s.names = map[string]bool{}
		s.served = map[engine.Role]bool{}
	}
	s.names[name] = true
	s.served[file.For] = true
	return s.Keep(file)
}

// remarkOn notes whatever about a file may not be as its writer means.
func (s *Sorter) remarkOn(file File) {
	_, err := textOf(file)
	switch extension := strings.ToLower(path.Ext(file.Name)); {
	case extension == ".csv" || extension == ".tsv":
		s.remarks = append(s.remarks, fmt.Sprintf("All of the spreadsheet %s goes to %s. One that is to fill in a template must not be named for a reader.", file.Name, file.For))
	case extension == ".txt" && err != nil:
		s.remarks = append(s.remarks, fmt.Sprintf("%s is not UTF-8, so its accents will be shown as question marks. It is attached as it is.", file.Name))
	}
}

// Finish merges any spreadsheet, and returns remarks on what was left out.
func (s *Sorter) Finish() (remarks []string, err error) {
	if err := s.mergeSheets(); err != nil {
		return nil, err
	}
	var unserved []string
	for _, reader := range s.Readers {
		if !s.served[reader] {
			unserved = append(unserved, string(reader))
		}
	}
	const mostNamed = 20
	named := s.strays[:min(len(s.strays), mostNamed)]
	for _, name := range named {
		stem, _, _ := strings.Cut(name, ".")
		if near, found := spelling.Nearest(stem, unserved); found {
			return nil, command.Wrong("%s is for no seat, and %s has no report. Is its name misspelt?", name, near)
		}
	}
	switch {
	case s.names == nil && s.sheets != nil:
		return nil, command.Wrong("%s needs a file template.txt beside it, which says how each row is to be worded.", s.sheets[0].Name)
	case s.names == nil && named != nil:
		return nil, command.Wrong("Nothing here is for a seat: %s. Name each report after its seat, a side or all, as in %s.txt.",
			strings.Join(named, ", "), cmp.Or(cmp.Or(s.Readers...), campaign.Everyone))
	case s.names == nil:
		return nil, command.Wrong("There are no reports here.")
	case len(named) > 0:
		s.remarks = append(s.remarks, "Left out, since no seat or side has such a name: "+strings.Join(named, ", ")+".")
	}
	return s.remarks, nil
}
