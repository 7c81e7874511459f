package moderator

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// sending is a letter's files, and what it says of who is to get them.
type sending struct {
	files []mailer.Attachment
	sends []send
	// sealed are the files that a seal names, and unaddressed those whose readers are in doubt.
	sealed, unaddressed []mailer.Attachment
	// otherSeats are those who could get them, and fileFaults counts the wrong lines that are about them.
	otherSeats []engine.Role
	fileFaults int
	// labelled is what the orders have only labels for, and unlabelled the orders as they were typed.
	labelled   []engine.Press
	unlabelled []string
	// asked are the labels of sealed files that it asks for again.
	asked []string
}

// send is one SEND line.
type send struct {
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
	sendLine = regexp.MustCompile(`(?i)^send(?:(?: (.*))? to (.+)|(?: (.*))?)$`)
	anyFile  = regexp.MustCompile(`(?i)^(?:(?:the|this|these|my|attached) )*(?:files?|attachments?|it|this|them|these|attached)?$`)
	// A file's name has an extension. Other words after SEND in small letters are a sentence.
	fileName = regexp.MustCompile(`\S\.\pL\w{0,7}["']?$`)
)

// readSend reports whether a piece says who is to get the letter's files, or asks for a sealed one again.
func (r *reader) readSend(i int) bool {
	text := r.pieces[i].Text
	parts := sendLine.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	file := parts[1] + parts[3]
	readers := parts[2]
	if label := engine.LabelPattern.FindString(file); label != "" && readers == "" {
		r.accept(i)
		r.status = true
		r.asked = append(r.asked, label)
		return true
	}
	if anyFile.MatchString(file) {
		file = ""
	} else if !isShouted(text[:len("SEND")]) && !fileName.MatchString(file) {
		return false
	}
	r.accept(i)
	s := send{typed: r.pieces[i].Typed, file: strings.Trim(file, `"'`), to: r.others, all: true, bare: readers == ""}
	if readers != "" {
		s.to, s.all = r.readReaders(i, "to "+readers)
	}
	switch {
	case s.to == nil:
	case len(s.to) < len(r.others) && (r.PublicPress || r.Press == store.NoPress):
		r.setAside(i, "", "This game has no private press, so a file can go only to all, or under a seal.")
	default:
		r.sends = append(r.sends, s)
	}
	return true
}

// sendsOf returns the lines that name a file or, if there are none, those that name no file.
func (r *request) sendsOf(a mailer.Attachment) (sends []send) {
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

// address works out who is to get each file. Any doubt is a mistake, so nothing is sent.
func (r *request) address(c company) {
	for _, s := range r.sends {
		named := slices.ContainsFunc(r.files, func(a mailer.Attachment) bool { return strings.EqualFold(spelling.Plain(a.Name), s.file) })
		if len(r.files) == 0 {
			r.fault(s.typed, "No file is attached. A picture that is pasted into the text does not count. For a file that is waiting, send this line with no other orders.")
		} else if s.file != "" && !named {
			r.fault(s.typed, "No file called %q is attached. Write SEND, a file's whole name if there are several, and then TO and the seats that are to get it.", s.file)
		}
	}
	if len(r.wrong) > 0 {
		return // The wrong line may be the one that says.
	}
	var parcels []press
	for _, a := range r.files {
		sends := r.sendsOf(a)
		switch {
		case r.seals(a) && (sends == nil || sends[0].file == ""):
			r.sealed = append(r.sealed, a)
		case r.seals(a) || len(sends) > 1:
			r.fault(a.Name, "The letter says twice who is to get this file. Say it once.")
		case sends != nil && (!sends[0].bare || !r.hintsAtReaders(sends[0].typed, c)):
			parcels = pack(parcels, a, sends[0])
		case sends == nil && r.plainlyAMove(a, c):
			parcels = pack(parcels, a, send{to: c.others, all: !slices.ContainsFunc(r.press, unpublished)})
		default:
			r.unaddressed = append(r.unaddressed, a)
			r.fault(a.Name, "The letter does not say who is to get this file. Add SEND for every seat, or SEND TO and some seats, or name the file in a seal.")
		}
	}
	r.press = append(r.press, parcels...)
}

// unpublished press may be what a file beside it goes with, even if every seat reads it.
func unpublished(p press) bool { return !p.open }

// pack adds a file to the press that goes to the same readers.
func pack(parcels []press, a mailer.Attachment, s send) []press {
	withheld := s.all && !findingsOf(a).Publishable
	parcel := press{to: s.to, open: s.all && !withheld, withheld: withheld, lines: []string{}}
	i := slices.IndexFunc(parcels, func(p press) bool {
		return slices.Equal(p.to, parcel.to) && p.open == parcel.open && p.withheld == parcel.withheld
	})
	if i < 0 {
		i = len(parcels)
		parcels = append(parcels, parcel)
	}
	parcels[i].files = append(parcels[i].files, keep(a))
	return parcels
}

// moveFiles are Vassal's logs and saved games, and CyberBoard's moves and games.
var moveFiles = []string{".vlog", ".vsav", ".gmv", ".gam"}

var (
	confidence = regexp.MustCompile(`(?i)\b(eyes only|private(ly)?|secrets?|secretly|hidden|confiden(ce|tial)|password|(only|just) for|for \w+( \w+)? (only|alone)|between (us|ourselves)|(do not|don't) (show|share|send|pass|tell))\b`)
	password   = regexp.MustCompile(`(?i)\bpass(word|wd|phrase)\b`)
)

var forSomeone = regexp.MustCompile(`(?i)(?:^\W*|[#/(] ?)(?:only |just |not )?(?:to|for) (\S+)`)

// hintsAtReaders reports whether a SEND line's comment, or a line that was not read, seems to say that a file is not for all.
func (r *request) hintsAtReaders(send string, c company) bool {
	return slices.ContainsFunc(append([]string{send}, r.ignored...), func(line string) bool {
		if found := forSomeone.FindStringSubmatch(line); found != nil && len(c.others) > 1 {
			if slices.Contains(c.others, engine.Role(strings.ToLower(strings.Trim(found[1], ".,!)")))) {
				return true
			}
		}
		return confidence.MatchString(line)
	})
}

// plainlyAMove reports whether a file can go to every seat though no line says so.
func (r *request) plainlyAMove(a mailer.Attachment, c company) bool {
	private := slices.ContainsFunc(r.press, func(p press) bool { return len(p.to) < len(c.others) })
	if private || r.orders.Lodges || r.hintsAtReaders("", c) || confidence.MatchString(strings.Join(spelling.Words(a.Name), " ")) {
		return false
	}
	if slices.Contains(moveFiles, strings.ToLower(path.Ext(a.Name))) {
		return true
	}
	return r.orders.Moves && !r.orders.Secret && !slices.ContainsFunc(a.Lines, password.MatchString)
}

// seals reports whether a seal's text names a file.
func (r *request) seals(a mailer.Attachment) bool {
	return slices.ContainsFunc(r.orders.Lines, func(line engine.Line) bool { return sealedMention(line, a) >= 0 })
}

// sealedMention returns where the first mention of a file in a seal's text ends, or -1.
func sealedMention(line engine.Line, a mailer.Attachment) int {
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
