package moderator

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const mostFiles = 20

// fileRoom is for one letter's files. Encoded, and with a report or in a page of the logbook, they must still fit in a letter.
func (m *Moderator) fileRoom() int64 {
	return min(m.Limits.LetterBytes, mailer.DefaultLimits().LetterBytes) * 2 / 5
}

// gameRoom is for all of one game's.
func (m *Moderator) gameRoom() int64 { return 20 * m.fileRoom() }

// readFiles reads a letter again, if its game passes files on. Other games never pay for decoding them.
func (s *sitting) readFiles(in *incoming) {
	if !s.about.Relays || in.released || in.Raw == nil {
		return
	}
	if in.apart == nil {
		in.apart = new(s.readApart(in))
	}
	thread := in.Thread
	in.Letter = *in.apart
	in.Thread = thread
}

// readFor reads a seat's letter. A text file that holds orders is read as them, unless the letter says who is to get it.
func (s *sitting) readFor(l mailer.Letter, role engine.Role) request {
	view := s.match.State.View(role)
	c := companyOf(s.game, role)
	c.relays = s.about.Relays
	r := readRequest(l, view, c)
	// The seat's own record may come back with a reply, and a box is for the command that it came with.
	files := slices.DeleteFunc(slices.Clone(l.Files), func(a mailer.Attachment) bool {
		return strings.EqualFold(a.Name, s.game.Name+record.Extension) ||
			slices.ContainsFunc(r.commands, club.Command.TakesBox) && slices.ContainsFunc(l.Boxes, func(box mailer.Attachment) bool { return box.Name == a.Name })
	})
	typed := len(l.Lines)
	passed := 0
	unread := ""
	files = slices.DeleteFunc(files, func(a mailer.Attachment) bool {
		if passed > mostFiles || unread != "" {
			return false // The letter will be refused, so no more need be read.
		}
		// One that is here already may be another seat's, and must never speak for this one.
		if a.Lines == nil || r.sendsOf(a) != nil || r.seals(a) || s.tx.HasFile(s.game.Name, findingsOf(a).SHA256) || !holdsOrders(a, view, c) {
			passed++
			return false
		}
		if a.Partial || len(l.Lines) > s.Limits.TextLines {
			unread = a.Name
		} else {
			l.Lines = slices.Concat(l.Lines, []string{""}, a.Lines)
			l.Omitted = slices.Concat(l.Omitted, a.Omitted)
		}
		return true
	})
	if len(l.Lines) > typed {
		r = readRequest(l, view, c)
	}
	r.files = files
	r.otherSeats = c.others
	if unread != "" {
		r.fault(unread, "This file may hold secrets, and the letter is too long to read as orders. Shorten it or, if the file is for every seat, add SEND on a line of its own.")
	} else if s.admitFiles(&r) {
		r.address(c)
	}
	s.label(&r, view, role)
	return r
}

var ordersName = regexp.MustCompile(`(?i)^order(s|\.)|\.ord(ers)?$`)

// holdsOrders is false of a written move, some of whose lines may start like orders, unless one of those would be a secret.
func holdsOrders(a mailer.Attachment, view engine.View, c company) bool {
	return ordersName.MatchString(a.Name) ||
		slices.ContainsFunc(a.Lines, func(line string) bool { return isPress(spelling.Words(line)) && strings.Contains(line, ":") }) ||
		readRequest(mailer.Letter{Lines: a.Lines}, view, c).orders.Secret
}

// admitFiles reports whether a letter's files can be kept, and otherwise says why not.
func (s *sitting) admitFiles(r *request) bool {
	size := int64(0)
	for _, a := range r.files {
		size += int64(len(a.Data))
		switch {
		case len(a.Data) == 0:
			r.fault(a.Name, "This file is empty.")
		case len(r.files) > mostFiles || size > s.fileRoom():
			r.fault(a.Name, "A letter can pass on %d files, of %s in all.", mostFiles, spelling.Size(int(s.fileRoom())))
		case s.game.FileBytes+size > s.gameRoom():
			r.fault(a.Name, "A game can keep %s of files, and this would be more.", spelling.Size(int(s.gameRoom())))
		case findingsOf(a).HoldsKey:
			r.fault(a.Name, "This file holds a reply key, so it cannot be passed on.")
		default:
			continue
		}
		return false
	}
	return true
}

// fault adds a mistake that was found after the letter's lines had been read.
func (r *request) fault(text, format string, args ...any) {
	r.fileFaults++
	r.wrong = append(r.wrong, engine.Line{Text: text, Verdict: engine.Wrong, Note: fmt.Sprintf(format, args...)})
}

// These would be rewritten on the way, or taken for a part of our letter.
var (
	opaqueType = regexp.MustCompile(`^(application|image|audio|video)/[a-z0-9.+-]{1,80}$`)
	mailType   = regexp.MustCompile(`pkcs|pgp|tnef`)
)

func keep(a mailer.Attachment) engine.File {
	if !opaqueType.MatchString(a.MediaType) || mailType.MatchString(a.MediaType) {
		a.MediaType = "application/octet-stream"
	}
	return engine.File{Name: a.Name, MediaType: a.MediaType, Size: len(a.Data), SHA256: findingsOf(a).SHA256, Data: a.Data}
}

func sizeOf(files []engine.File) (size int64) {
	for _, file := range files {
		size += int64(file.Size)
	}
	return size
}

func filesIn(press []templates.Press) (files []engine.File) {
	for _, p := range press {
		files = append(files, p.Files...)
	}
	return files
}

func enclose(files []engine.File) (enclosures []mailer.Enclosure) {
	for _, file := range files {
		if file.Data != nil {
			enclosures = append(enclosures, mailer.Enclosure{Name: file.Name, MediaType: file.MediaType, Data: file.Data})
		}
	}
	return enclosures
}

// passedOn returns the files that a letter brings: those just sent and then, as far as they fit, those of
// any seal that its text opens and, for one turn's history, those on its page.
func (m *Moderator) passedOn(letter templates.Letter, text string) (enclosures []mailer.Enclosure, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		further, err := sealedFilesIn(tx, letter, text)
		if err != nil {
			return err
		}
		if h := letter.History; h != nil && h.Turn > 0 {
			// A page may have files and no step.
			for _, past := range slices.Backward(append(slices.Clone(h.Steps), templates.Past{After: h.Asides})) {
				newestFirst := past.Files()
				slices.Reverse(newestFirst)
				further = append(further, newestFirst...)
			}
		}
		files := filesIn(letter.AllPress())
		for _, file := range further {
			if len(files) < mostFiles && sizeOf(files)+int64(file.Size) <= m.fileRoom() {
				files = append(files, file)
			}
		}
		files, err = tx.Files(letter.Game.Name, files)
		enclosures = enclose(files)
		return err
	})
	return enclosures, err
}
