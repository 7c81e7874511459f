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

// Attachment is a file that a sender chose to attach. It is stored as JSON under these field names.
type Attachment struct {
	// Name is fit for a header and a sentence.
	Name, MediaType string
	Data            []byte
	// Charset is what its sender's program labelled it with, if anything.
	Charset string `json:",omitempty"`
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

var textExtensions = []string{".txt", ".text", ".md", ".ord", ".orders"}

// mayBeText reports, from its header alone, whether a part could be read as text or as an enclosed letter.
func (p part) mayBeText() bool {
	byKind := strings.HasPrefix(p.kind, "text/") || strings.Contains(p.kind, "json") || p.enclosed()
	byName := slices.Contains(textExtensions, p.extension()) || p.extension() == ".toml" || p.extension() == ".rtf"
	return byKind || byName
}

// textFile reports whether a part is an attached file that may hold orders.
func (p part) textFile() bool {
	plain := p.kind == "text/plain" && p.extension() == "" || slices.Contains(textExtensions, p.extension())
	return p.attached && plain && !p.box()
}

var tomlSetting = regexp.MustCompile(`(?m)^\w+ *= *(?:\[|"|“)`)

// box reports whether a file is TOML: by its name, to which Windows may have added, or by the start of its text.
// A board in JSON counts too.
func (p part) box() bool {
	if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(p.fileName), ".txt"), ".toml") {
		return true
	}
	if p.extension() == ".json" {
		return strings.Contains(p.start(maxFieldBytes).legibleText(), `"centres_to_win"`)
	}
	if p.extension() != ".txt" && p.extension() != ".rtf" {
		return false
	}
	return tomlSetting.MatchString(p.start(maxFieldBytes).legibleText())
}

// addedKinds end the media types of files that mail programs attach, and people do not.
var addedKinds = []string{"signature", "vcard", "pgp-keys", "applefile"}

// chosenFiles lists the files that the sender chose to attach. It leaves out
// signatures, address cards, letters, winmail.dat and the pictures that the HTML shows.
func (p part) chosenFiles() []part {
	if !p.multipart() {
		if p.chosen() {
			return []part{p}
		}
		return nil
	}
	var files []part
	for i, child := range p.children {
		// What follows the first of some related parts belongs to it, unless it is a file and no picture.
		belongsToPage := p.kind == "multipart/related" && i > 0 && (!child.attached || child.picture())
		if !belongsToPage {
			files = append(files, child.chosenFiles()...)
		}
	}
	return files
}

func (p part) chosen() bool {
	shown := p.picture() && p.field("Content-Id") != "" && firstToken(p.field("Content-Disposition")) != "attachment"
	added := p.winmail() || slices.ContainsFunc(addedKinds, func(kind string) bool { return strings.HasSuffix(p.kind, kind) })
	return p.attached && !shown && !added && !p.enclosed()
}

func (p part) picture() bool { return strings.HasPrefix(p.kind, "image/") }

// attachments are what a Letter has as Boxes, Files and Unread.
type attachments struct {
	boxes, files []Attachment
	unread       []string
}

// attachments finds a letter's boxes and, if it is being read apart, its files. One that is cut short must not pass for whole.
func (r *bodyReader) attachments(root part) (attachments, error) {
	const mostBoxes = 2
	var found attachments
	page := r.newPage()
	for _, p := range root.chosenFiles() {
		name := SafeFileName(p.fileName)
		box := p.box() && len(found.boxes) < mostBoxes
		switch {
		case !box && !r.apart:
			if !p.textFile() {
				found.unread = append(found.unread, name)
			}
			continue
		case p.cut:
			return attachments{}, ErrGarbled
		case p.damage != nil:
			return attachments{}, p.damage
		}
		// A box that is too long is kept only far enough to show it.
		if box {
			found.boxes = append(found.boxes, Attachment{Name: name, Data: slices.Clone(p.start(4 * r.limits.TextBytes).data)})
		}
		if r.apart {
			found.files = append(found.files, r.file(name, p, page))
		}
	}
	found.unread = append(found.unread, unopened(root)...)
	return found, nil
}

// unopened names any winmail.dat, and the attached letters but for those of ours, which a player may send for their key.
func unopened(root part) (names []string) {
	for _, p := range root.leaves() {
		switch {
		case p.winmail():
			names = append(names, winmailName)
		case p.enclosed() && firstToken(Field(p.start(4*maxFieldBytes).data, "Auto-Submitted")) == "":
			names = append(names, SafeFileName(cmp.Or(p.fileName, "a forwarded letter")))
		}
	}
	return names
}

// file gives a text file its lines. Of one that it cannot read whole it gives the start, so that a secret there can still be noticed.
func (r *bodyReader) file(name string, p part, page *quote.Page) Attachment {
	a := Attachment{Name: name, MediaType: p.kind, Data: p.data}
	if r.marks != nil {
		a.Charset = p.params["charset"]
		return a
	}
	if !p.textFile() {
		return a
	}
	if len(p.data) <= 4*r.limits.TextBytes {
		page.Clear()
		typed, err := r.typed(page, []part{p})
		if err == nil && r.limits.text().Allow(typed.Lines) {
			a.Lines, _ = withoutSignOn(typed.Lines)
			a.Omitted = withoutSecrets(append(typed.Omitted, afterSignOff(typed.Lines)...))
			return a
		}
	}
	start := prose.Clean(p.start(r.limits.TextBytes).legibleText())
	lines := strings.FieldsFunc(start, func(c rune) bool { return c == '\n' })
	a.Lines, _ = withoutSignOn(lines[:min(len(lines), r.limits.TextLines)])
	a.Partial = true
	return a
}

// SafeFileName leaves out any folder, and shortens a long name before its extension.
func SafeFileName(name string) string {
	name = StripKeys(prose.SingleLine(prose.Clean(name), maxFieldBytes))
	name = strings.NewReplacer("[", "(", "]", ")", `"`, "'", "@", "-").Replace(name[strings.LastIndexAny(name, `/\`)+1:])
	if ext := path.Ext(name); utf8.RuneCountInString(name) > maxName && len(ext) < maxName/2 {
		name = string([]rune(name)[:maxName-len(ext)]) + ext
	}
	return cmp.Or(strings.Trim(headerText(name, maxName), ". "), "file")
}
