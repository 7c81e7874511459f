package message

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// Attachment is a file that a sender chose to attach.
type Attachment struct {
	// Name is fit for a header and a sentence.
	Name, MediaType string
	Data            []byte
	// Lines are what is typed in a text file. They are Partial, and only its start, if it is too long to be orders.
	Lines   []string `json:",omitempty"`
	Partial bool     `json:",omitempty"`
	// Omitted is the text that is not in Lines, as for a letter.
	Omitted []quote.Omission `json:",omitempty"`
	// Findings are set by whoever examines the Data, so that it is done once.
	Findings *Findings `json:",omitempty"`
}

// Findings are what it takes a reading of a whole file to know.
type Findings struct {
	Size                  int
	SHA256                [32]byte
	HoldsKey, Publishable bool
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
	s.body = prose.UpTo(s.body, maxFieldBytes)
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
	text := r.newPage()
	for _, s := range root.chosen() {
		name, _ := s.file()
		box := s.box() && len(l.Boxes) < mostBoxes
		if !box && !r.apart {
			if !s.textFile() {
				l.Unread = append(l.Unread, fileName(name))
			}
			continue
		}
		data, err := s.data()
		if err != nil || s.cut {
			l.Boxes = nil
			l.Files = nil
			l.Unread = nil
			return ErrGarbled
		}
		a := Attachment{Name: fileName(name), MediaType: s.kind, Data: slices.Clone(data)}
		// A box that is too long is kept only far enough to show it.
		if box {
			l.Boxes = append(l.Boxes, Attachment{Name: a.Name, Data: prose.UpTo(a.Data, 4*r.limits.TextBytes)})
		}
		if r.apart && s.textFile() {
			r.readFile(&a, text, s)
		}
		if r.apart {
			l.Files = append(l.Files, a)
		}
	}
	l.Unread = append(l.Unread, forwardedLetters(root)...)
	return nil
}

// forwardedLetters names the attached letters, but for those of ours, which a player may send for their key.
func forwardedLetters(root section) (names []string) {
	for _, s := range root.leaves() {
		if !s.enclosed() {
			continue
		}
		if firstToken(newSection(s.decodedStart(), MaxHeaderBytes).field("Auto-Submitted")) == "" {
			name, _ := s.file()
			names = append(names, fileName(cmp.Or(name, "a forwarded letter")))
		}
	}
	return names
}

// decodedStart is enough of a section's data to hold a letter's header.
func (s section) decodedStart() []byte {
	s.body = prose.UpTo(s.body, 4*maxFieldBytes)
	data, _ := s.data() // It may have been cut in the middle of its encoding.
	return data
}

// readFile gives a text file its lines. Of one that it cannot read whole it gives the start, so that a secret there can still be noticed.
func (r *bodyReader) readFile(a *Attachment, text *quote.Page, s section) {
	text.Clear()
	if len(a.Data) <= 4*r.limits.TextBytes {
		if typed, err := r.typed(text, []section{s}); err == nil && !text.Full() && r.limits.text().Allow(typed.Lines) {
			a.Lines, _ = withoutSignOn(typed.Lines)
			a.Omitted = withoutSecrets(append(typed.Omitted, afterSignOff(typed.Lines)...))
			return
		}
	}
	lines := strings.FieldsFunc(mend(s.textOf(prose.UpTo(a.Data, r.limits.TextBytes))), func(c rune) bool { return c == '\r' || c == '\n' })
	a.Lines, _ = withoutSignOn(lines[:min(len(lines), r.limits.TextLines)])
	a.Partial = true
}

// fileName leaves out any folder, and shortens a long name before its extension.
func fileName(name string) string {
	name = StripKeys(prose.SingleLine(prose.Clean(name), maxFieldBytes))
	name = strings.NewReplacer("[", "(", "]", ")", `"`, "'", "@", "-").Replace(name[strings.LastIndexAny(name, `/\`)+1:])
	if ext := path.Ext(name); utf8.RuneCountInString(name) > maxName && len(ext) < maxName/2 {
		name = string([]rune(name)[:maxName-len(ext)]) + ext
	}
	return cmp.Or(strings.Trim(headerText(name, maxName), ". "), "file")
}
