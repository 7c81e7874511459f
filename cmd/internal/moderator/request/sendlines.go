package request

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// sendLine is one SEND line.
type sendLine struct {
	typed string
	// file is as the line names it, or empty for all those that no other line names.
	file string
	to   []engine.Role
	// all is true if it is for every seat, and may be published.
	all bool
	// bare is true if it is so only because it names nobody.
	bare bool
}

var (
	sendPattern = regexp.MustCompile(`(?i)^send(?:(?: (.*))? to (.+)|(?: (.*))?)$`)
	anyFile     = regexp.MustCompile(`(?i)^(?:(?:the|this|these|my|attached) )*(?:files?|attachments?|it|this|them|these|attached)?$`)
	// A file's name has an extension. Other words after SEND in small letters are a sentence.
	fileName = regexp.MustCompile(`\S\.\pL\w{0,7}["']?$`)
)

// readSend reports whether a piece says who is to get the letter's files, or asks for a sealed one again.
func (r *parser) readSend(i int) bool {
	text := r.pieces[i].Text
	parts := sendPattern.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	file := parts[1] + parts[3]
	readers := parts[2]
	if label := engine.LabelPattern.FindString(file); label != "" && readers == "" {
		r.accept(i)
		r.Status = true
		r.Asked = append(r.Asked, label)
		return true
	}
	if anyFile.MatchString(file) {
		file = ""
	} else if !inCapitals(text[:len("SEND")]) && !fileName.MatchString(file) {
		return false
	}
	r.accept(i)
	s := sendLine{typed: r.pieces[i].Typed, file: strings.Trim(file, `"'`), to: r.seat.others, all: true, bare: readers == ""}
	if readers != "" {
		s.to, s.all = r.readReaders(i, "to "+readers)
	}
	switch {
	case s.to == nil:
	case len(s.to) < len(r.seat.others) && (r.seat.publicPress || r.seat.press == store.NoPress):
		r.refuseAlone(i, "", "This game has no private press, so a file can go only to all, or under a seal.")
	default:
		r.sends = append(r.sends, s)
	}
	return true
}

// sendsOf returns the lines that name a file or, if there are none, those that name no file.
func (r *ForGame) sendsOf(a message.Attachment) (sends []sendLine) {
	for _, name := range []string{a.Name, ""} {
		for _, s := range r.sends {
			if strings.EqualFold(spelling.Plain(name), s.file) {
				sends = append(sends, s)
			}
		}
		if sends != nil {
			return sends
		}
	}
	return nil
}

// addressFiles works out who is to get each file. Any doubt is a mistake, so nothing is sent.
func (r fileReader) addressFiles() {
	for _, s := range r.sends {
		named := slices.ContainsFunc(r.Files, func(a message.Attachment) bool { return strings.EqualFold(spelling.Plain(a.Name), s.file) })
		if len(r.Files) == 0 {
			r.addFileMistake(s.typed, "No file is attached. A picture that is pasted into the text does not count. For a file that is waiting, send this line with no other orders.")
		} else if s.file != "" && !named {
			r.addFileMistake(s.typed, "No file called %q is attached. Write SEND, a file's whole name if there are several, and then TO and the seats that are to get it.", s.file)
		}
	}
	if len(r.Wrong) > 0 {
		return // The wrong line may be the one that says.
	}
	var pieces []Press
	for _, a := range r.Files {
		sends := r.sendsOf(a)
		switch {
		case r.Seals(a) && (sends == nil || sends[0].file == ""):
			r.sealed = append(r.sealed, a)
		case r.Seals(a) || len(sends) > 1:
			r.addFileMistake(a.Name, "The letter says twice who is to get this file. Say it once.")
		case sends != nil && (!sends[0].bare || !r.hintsAtReaders(sends[0].typed)):
			pieces = pack(pieces, a, sends[0])
		case sends == nil && r.plainlyAMove(a):
			pieces = pack(pieces, a, sendLine{to: r.seat.others, all: !slices.ContainsFunc(r.Press, unpublished)})
		default:
			r.Unaddressed = append(r.Unaddressed, a)
			r.addFileMistake(a.Name, "The letter does not say who is to get this file. Add SEND for every seat, or SEND TO and some seats, or name the file in a seal.")
		}
	}
	r.Press = append(r.Press, pieces...)
}

// unpublished press may be what a file beside it goes with, even if every seat reads it.
func unpublished(p Press) bool { return !p.Open }

// pack adds a file to the press that goes to the same readers.
func pack(pieces []Press, a message.Attachment, s sendLine) []Press {
	withheld := s.all && !Examine(a).Publishable
	piece := Press{To: s.to, Open: s.all && !withheld, Withheld: withheld, Lines: []string{}}
	i := slices.IndexFunc(pieces, func(p Press) bool {
		return slices.Equal(p.To, piece.To) && p.Open == piece.Open && p.Withheld == piece.Withheld
	})
	if i < 0 {
		i = len(pieces)
		pieces = append(pieces, piece)
	}
	pieces[i].Files = append(pieces[i].Files, FileOf(a))
	return pieces
}

// moveFiles are Vassal's logs and saved games, and CyberBoard's moves and games.
var moveFiles = []string{".vlog", ".vsav", ".gmv", ".gam"}

var (
	confidence = regexp.MustCompile(`(?i)\b(eyes only|private(ly)?|secrets?|secretly|hidden|confiden(ce|tial)|password|(only|just) for|for \w+( \w+)? (only|alone)|between (us|ourselves)|(do not|don't) (show|share|send|pass|tell))\b`)
	password   = regexp.MustCompile(`(?i)\bpass(word|wd|phrase)\b`)
)

var forSomeone = regexp.MustCompile(`(?i)(?:^\W*|[#/(] ?)(?:only |just |not )?(?:to|for) (\S+)`)

// hintsAtReaders reports whether a SEND line's comment, or a line that was not read, seems to say that a file is not for all.
func (r fileReader) hintsAtReaders(send string) bool {
	return slices.ContainsFunc(append([]string{send}, r.Ignored...), func(line string) bool {
		if found := forSomeone.FindStringSubmatch(line); found != nil && len(r.seat.others) > 1 {
			if slices.Contains(r.seat.others, engine.Role(strings.ToLower(strings.Trim(found[1], ".,!)")))) {
				return true
			}
		}
		return confidence.MatchString(line)
	})
}

// plainlyAMove reports whether a file can go to every seat though no line says so.
func (r fileReader) plainlyAMove(a message.Attachment) bool {
	private := slices.ContainsFunc(r.Press, func(p Press) bool { return len(p.To) < len(r.seat.others) })
	if private || r.Orders.Lodges || r.hintsAtReaders("") || confidence.MatchString(strings.Join(spelling.Words(a.Name), " ")) {
		return false
	}
	if slices.Contains(moveFiles, strings.ToLower(path.Ext(a.Name))) {
		return true
	}
	return r.Orders.Moves && !r.Orders.Secret && !slices.ContainsFunc(a.Lines, password.MatchString)
}

// Seals reports whether the text of one of the letter's seals names a file.
func (r *ForGame) Seals(a message.Attachment) bool {
	return slices.ContainsFunc(r.Orders.Lines, func(line engine.Line) bool { return sealedMention(line, a) >= 0 })
}

// sealedMention returns where the first mention of a file in a seal's text ends, or -1.
func sealedMention(line engine.Line, a message.Attachment) int {
	text := line.Sealed
	name := spelling.Plain(a.Name)
	if name == "" || !strings.Contains(strings.ToLower(text), strings.ToLower(name)) {
		return -1
	}
	whole := regexp.MustCompile(`(?i)(?:^|[^\pL\pN_.-])(` + regexp.QuoteMeta(name) + `)(?:$|[^\pL\pN_.-]|\.(?:$|\s))`)
	found := whole.FindStringSubmatchIndex(text)
	if found == nil {
		return -1
	}
	return len(line.Text) - len(text) + found[3]
}

// NamesReaders reports whether the letter has a SEND line, or a seal that names one of some files.
func (r *ForGame) NamesReaders(files []message.Attachment) bool {
	return r.sends != nil || slices.ContainsFunc(files, r.Seals)
}

// DoubtfulLines lists the lines that may have left it in doubt who is to get the letter's files.
func (r *ForGame) DoubtfulLines() []string {
	doubtful := slices.Clone(r.Ignored)
	for _, s := range r.sends {
		if s.bare {
			doubtful = append(doubtful, s.typed)
		}
	}
	return doubtful
}

// OnlyNamesReaders reports whether a letter has no press, and no order but seals.
func (r ForGame) OnlyNamesReaders() bool {
	// The lines that open and close a long seal are no part of its text.
	unsealed := func(line engine.Line) bool {
		return line.Verdict == engine.Accepted && line.Sealed == "" && !spelling.Mentions(line.Text, "SEAL")
	}
	return r.Press == nil && !slices.ContainsFunc(r.Orders.Lines, unsealed)
}
