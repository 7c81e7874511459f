package mailer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Attachment is a file that a sender chose to attach.
type Attachment struct {
	// Name is fit for a header and a sentence.
	Name, MediaType string
	Data            []byte
	// Lines are what is typed in a text file. They are Partial, and only its start, if it is too long to be orders.
	Lines   []string `json:",omitempty"`
	Partial bool     `json:",omitempty"`
}

// HoldsKey reports whether anything in the file could be read as a reply key.
func (a Attachment) HoldsKey() bool { return findKeys(string(a.Data)) != nil }

var tomlSetting = regexp.MustCompile(`(?m)^\w+ *= *(?:\[|"|“)`)

// box reports whether a file is TOML: by its name, to which Windows may have added, or by the start of its text.
func (s section) box() bool {
	name, _ := s.file()
	if extension(strings.TrimSuffix(strings.ToLower(name), ".txt")) == ".toml" {
		return true
	} else if extension(name) != ".txt" && extension(name) != ".rtf" {
		return false
	}
	s.body = upTo(s.body, maxFieldBytes)
	start, _ := s.text() // It may have been cut in the middle of its encoding.
	return tomlSetting.MatchString(start)
}

// trappings are added by mail programs, and not by people.
var trappings = []string{"signature", "vcard", "ms-tnef", "pgp-keys", "applefile", "x-tnef-body"}

// chosen lists the files, but for signatures, visiting cards, letters, and the pictures that the HTML shows.
func (s section) chosen() (files []section) {
	for i, child := range s.children {
		if _, attached := child.file(); s.kind != "multipart/related" || i == 0 || attached && !strings.HasPrefix(child.kind, "image/") {
			files = append(files, child.chosen()...)
		}
	}
	name, attached := s.file()
	disposition, _ := s.parameters("Content-Disposition")
	shown := disposition != "attachment" && s.field("Content-Id") != "" && strings.HasPrefix(s.kind, "image/")
	added := slices.ContainsFunc(trappings, func(kind string) bool { return strings.HasSuffix(s.kind, kind) }) || strings.EqualFold(name, "winmail.dat")
	if s.children != nil || s.multipart() || !attached || shown || added || s.enclosed() {
		return files
	}
	return []section{s}
}

// attach gives a letter its boxes and, if it is being read apart, its files. One that is cut short must not pass for whole.
func (r *bodyReader) attach(l *Letter, root section) error {
	const mostBoxes = 2
	text := newSheet(r.limits)
	for _, s := range root.chosen() {
		name, _ := s.file()
		box := s.box() && len(l.Boxes) < mostBoxes
		if !box && !r.apart {
			continue
		}
		data, err := s.data()
		if err != nil || s.cut {
			l.Lines, l.Boxes, l.Files = nil, nil, nil
			return ErrGarbled
		}
		a := Attachment{Name: fileName(name), MediaType: s.kind, Data: slices.Clone(data)}
		// A box that is too long is kept only far enough to show it.
		if box {
			l.Boxes = append(l.Boxes, Attachment{Name: a.Name, Data: upTo(a.Data, 4*r.limits.TextBytes)})
		}
		if r.apart && s.textFile() {
			a.Lines, a.Partial = r.linesOf(text, s, data)
		}
		if r.apart {
			l.Files = append(l.Files, a)
		}
	}
	return nil
}

// linesOf gives the start of a file that it cannot read whole, so that a secret there can still be noticed.
func (r *bodyReader) linesOf(text *sheet, s section, data []byte) (lines []string, partial bool) {
	if text.lines = nil; len(data) <= 4*r.limits.TextBytes {
		if typed, err := r.typed(text, []section{s}); err == nil && !text.full && r.limits.allow(typed.lines) {
			lines, _ = withoutSignOn(typed.lines)
			return lines, false
		}
	}
	lines = strings.FieldsFunc(mend(s.textOf(upTo(data, r.limits.TextBytes))), func(c rune) bool { return c == '\r' || c == '\n' })
	lines, _ = withoutSignOn(lines[:min(len(lines), r.limits.TextLines)])
	return lines, true
}

// fileName leaves out any folder, and shortens a long name before its extension.
func fileName(name string) string {
	name = StripKeys(singleLine(clean(decodeWords(name)), maxFieldBytes))
	name = strings.NewReplacer("[", "(", "]", ")", `"`, "'", "@", "-").Replace(name[strings.LastIndexAny(name, `/\`)+1:])
	if ext := path.Ext(name); utf8.RuneCountInString(name) > maxName && len(ext) < maxName/2 {
		name = string([]rune(name)[:maxName-len(ext)]) + ext
	}
	return cmp.Or(strings.Trim(headerText(name, maxName), ". "), "file")
}
