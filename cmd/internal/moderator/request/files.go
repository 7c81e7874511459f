package request

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// attachments are a letter's files, and what it says of who is to get them.
type attachments struct {
	Files []message.Attachment
	// Unaddressed are those whose readers are in doubt.
	Unaddressed []message.Attachment
	// Labelled is what the orders have only labels for.
	Labelled []engine.Press
	// Asked are the labels of sealed files that the letter asks for again.
	Asked []string

	sends []sendLine
	// sealed are the files that a seal names.
	sealed []message.Attachment
	// These are for Gist: who could get the files, how many wrong lines are about them, and the orders without labels.
	otherSeats []engine.Role
	fileFaults int
	unlabelled []string
}

// MostFiles is how many one letter can pass on.
const MostFiles = 20

// FileRoom is the bytes allowed for one letter's files. Encoded, and with a report or
// in a page of the logbook, they must still fit in a letter.
func FileRoom(limits message.Limits) int64 {
	return min(limits.LetterBytes, message.DefaultLimits().LetterBytes) * 2 / 5
}

// GameRoom is the bytes allowed for all of one game's files.
func GameRoom(limits message.Limits) int64 { return 20 * FileRoom(limits) }

// sortedFiles are a letter's, divided into orders and the rest.
type sortedFiles struct {
	// letter has the lines of any that hold orders, after those that were typed.
	letter   message.Letter
	toPassOn []message.Attachment
	// tooLong names one that holds orders, and has more lines than a letter may.
	tooLong string
}

// fileReader works out what a letter's files are for, once its lines have been read.
type fileReader struct {
	*ForGame
	seat Seat
}

// sortFiles takes a text file that holds orders for a part of the letter, unless the typed lines say who is to get it.
func (r fileReader) sortFiles(l message.Letter) sortedFiles {
	sorted := sortedFiles{letter: l}
	for _, a := range l.Files {
		// Once the letter is sure to be refused, no more need be read.
		refused := len(sorted.toPassOn) > MostFiles || sorted.tooLong != ""
		switch {
		case r.hasOtherUseFor(a, l):
		case refused || !r.takesAsOrders(a):
			sorted.toPassOn = append(sorted.toPassOn, a)
		case a.Partial || len(sorted.letter.Lines) > r.seat.limits.TextLines:
			sorted.tooLong = a.Name
		default:
			sorted.letter.Lines = slices.Concat(sorted.letter.Lines, []string{""}, a.Lines)
			sorted.letter.Omitted = slices.Concat(sorted.letter.Omitted, a.Omitted)
		}
	}
	return sorted
}

// hasOtherUseFor is true of the seat's own record, which may come back with a reply, and of a box that came with its command.
func (r fileReader) hasOtherUseFor(a message.Attachment, l message.Letter) bool {
	if strings.EqualFold(a.Name, r.seat.game+record.Extension) {
		return true
	}
	isBox := slices.ContainsFunc(l.Boxes, func(box message.Attachment) bool { return box.Name == a.Name })
	return isBox && slices.ContainsFunc(r.Commands, command.Command.TakesBox)
}

var ordersName = regexp.MustCompile(`(?i)^order(s|\.)|\.ord(ers)?$`)

// takesAsOrders is false of a written move, some of whose lines may start like orders, unless one of those would be a secret.
func (r fileReader) takesAsOrders(a message.Attachment) bool {
	if a.Lines == nil || r.sendsOf(a) != nil || r.Seals(a) {
		return false
	}
	// One that is here already may be another seat's, and must never speak for this one.
	if r.seat.hasFile(Examine(a).SHA256) {
		return false
	}
	opensPress := func(line string) bool { return isPress(spelling.Words(line)) && strings.Contains(line, ":") }
	return ordersName.MatchString(a.Name) || slices.ContainsFunc(a.Lines, opensPress) ||
		readLines(message.Letter{Lines: a.Lines}, r.seat).Orders.Secret
}

// admitFiles reports whether the letter's files can be kept, and otherwise says why not.
func (r fileReader) admitFiles() bool {
	var size int64
	for _, a := range r.Files {
		size += int64(len(a.Data))
		switch {
		case len(a.Data) == 0:
			r.addFileMistake(a.Name, "This file is empty.")
		case len(r.Files) > MostFiles || size > FileRoom(r.seat.limits):
			r.addFileMistake(a.Name, "A letter can pass on %d files, of %s in all.", MostFiles, spelling.Size(int(FileRoom(r.seat.limits))))
		case r.seat.fileBytes+size > GameRoom(r.seat.limits):
			r.addFileMistake(a.Name, "A game can keep %s of files, and this would be more.", spelling.Size(int(GameRoom(r.seat.limits))))
		case Examine(a).HoldsKey:
			r.addFileMistake(a.Name, "This file holds a reply key, so it cannot be passed on.")
		default:
			continue
		}
		return false
	}
	return true
}

// addFileMistake adds one that was found after the letter's lines had been read.
func (r *ForGame) addFileMistake(text, format string, args ...any) {
	r.fileFaults++
	r.addMistake(text, fmt.Sprintf(format, args...))
}

// A file keeps its media type only if it is opaque. Any other would be rewritten on the way, or taken for a part of our letter.
var (
	opaqueType = regexp.MustCompile(`^(application|image|audio|video)/[a-z0-9.+-]{1,80}$`)
	mailType   = regexp.MustCompile(`pkcs|pgp|tnef`)
)

// FileOf returns an attachment as a game keeps it.
func FileOf(a message.Attachment) engine.File {
	if !opaqueType.MatchString(a.MediaType) || mailType.MatchString(a.MediaType) {
		a.MediaType = "application/octet-stream"
	}
	return engine.File{Name: a.Name, MediaType: a.MediaType, Size: len(a.Data), SHA256: Examine(a).SHA256, Data: a.Data}
}

// Examine goes through a file's bytes, unless it carries the findings from an earlier time.
func Examine(a message.Attachment) *message.Findings {
	if a.Findings != nil {
		return a.Findings
	}
	return &message.Findings{
		Size: len(a.Data), SHA256: sha256.Sum256(a.Data),
		HoldsKey: a.HoldsKey(), Publishable: record.Publishable(a.Name, a.Data),
	}
}
