package quote

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Words that confirm what the shape of a line suggests. Most introductions are
// recognised without them, by a date, an address, or the name of the one quoted.
var (
	writingVerbs = prose.Vocabulary("wrote|writes|quoting|schrieb|zitat von|écrit|escribi|escriure|escreveu|scritto|scrisse|schreef|skrev|" +
		"skreiv|skrifaði|kirjoitti|kirjutas|napisa|pisze|napsal|napísal|írta|a scris|yazdı|rašė|rakstīja|написа|писал|пишет|пише|" +
		"έγραψε|כתב|كتب|نوشت|लिखा|เขียน|đã viết|menulis|写道|寫道|書きました|のメール|작성|forwarded message")
	fromLabels = prose.Vocabulary("from|von|de|da|van|från|fra|frá|od|от|от кого|від|lähettäjä|feladó|kimden|gönderen|de la|από|מאת|من|" +
		"از|จาก|từ|dari|प्रेषक|发件人|寄件者|寄件人|差出人|送信者|보낸 사람|보낸사람|expéditeur|absender|nadawca")
	letterWords = prose.Vocabulary("mail|e-post|messag|nachricht|mensa|missatge|courriel|correo|bericht|meddel|melding|viesti|wiadomo|zpráv|" +
		"správ|üzenet|levél|mesaj|ileti|сообщени|письм|повідомл|μήνυμα|הודעה|رسالة|邮件|郵件|メール|メッセージ|메일|메시지")
	earlierWords = prose.Vocabulary("origin|forward|reply|ursprüng|weitergeleit|transf|reenvia|encaminh|inoltrat|oorspronk|doorgestuurd|" +
		"ursprung|oprindelig|opprinnelig|alkuper|orygin|původ|eredeti|orijinal|özgün|исходн|пересыл|原始|原邮|转发|元の|転送|원본")
)

// maxIntroductionBytes is more than any line that a mail program adds.
const maxIntroductionBytes = 500

// Parties is what a reply's own header says of the letter that it quotes: who
// wrote that letter, and its subject. An introduction repeats these, whatever its
// language. All are in lower case.
type Parties struct {
	Addresses, Names []string
	Subject          string
	// Sender is the address of the reply's own writer, and their name if it has one.
	Sender []string
}

// author is who an introduction says wrote what it introduces.
type author int

const (
	someoneElse author = iota
	theClub
	theSender
)

// clubWords stand for us in an introduction, whatever the reply's header calls us.
var clubWords = prose.Vocabulary("induna|you wrote")

// authorIn goes by the line that has a label such as From, or else by the whole introduction.
func (p Parties) authorIn(introduction string) author {
	text := strings.ToLower(introduction)
	for line := range strings.Lines(text) {
		label, value, _ := prose.CutLabel(strings.TrimSpace(line))
		if value != "" && slices.Contains(fromLabels, label) {
			text = value
			break
		}
	}
	switch {
	case p.namedIn(text) || prose.ContainsAny(text, clubWords):
		return theClub
	case prose.ContainsAny(text, p.Sender):
		return theSender
	}
	return someoneElse
}

func (p Parties) namedIn(lower string) bool {
	return prose.ContainsAny(lower, p.Addresses) || prose.ContainsAny(lower, p.Names)
}

// introduction is the lines that a mail program puts above a quotation.
type introduction struct {
	lines int
	// sure is false if they could be typed, so that only a marked quotation below shows that they were not.
	sure bool
}

// introductionAt returns the introduction that starts the lines, if any.
func (p Parties) introductionAt(lines []textLine) introduction {
	first := lines[0]
	if first.text == "" || first.quoted() {
		return introduction{}
	}
	if n := p.headerBlock(lines); n > 0 {
		return introduction{n, true}
	}
	title := strings.ToLower(prose.RuleTitle(first.text))
	// Right above a block of headers, a title needs no rule.
	if title == "" && len(lines) > 1 && strings.Count(first.text, " ") < 3 && !prose.Labelled(first.text) && p.headerBlock(lines[1:]) > 0 {
		title = strings.ToLower(first.text)
	}
	if first.markup == asHeading || len(title) < 100 && (prose.ContainsAny(title, letterWords) && prose.ContainsAny(title, earlierWords) ||
		prose.ContainsAny(title, writingVerbs) && !prose.ContainsAny(" "+title, personalWords)) {
		return introduction{1, true}
	}
	// Lotus Notes gives the sender and the time a line each.
	if len(lines) > 1 && len(first.text) < 100 && len(lines[1].text) < 40 && prose.ContainsAny(strings.ToLower(first.text), p.Addresses) &&
		!prose.StartsAsOrder(first.text) && !prose.Labelled(first.text) && !prose.EndsInColon(lines[1].text) && prose.HasTime(lines[1].text) && prose.HasDate(lines[1].text) {
		return introduction{2, true}
	}
	return p.attributionAt(lines)
}

// attributionAt finds "On a date, someone wrote:", wrapped over up to three lines.
func (p Parties) attributionAt(lines []textLine) introduction {
	top := lines[0].text
	if len(top) > maxIntroductionBytes || prose.Labelled(top) && !prose.EndsInColon(top) {
		return introduction{}
	}
	best := introduction{}
	if is, sure := p.attribution(top); is {
		best = (introduction{1, sure})
		if prose.EndsInColon(top) {
			return best
		}
	}
	wraps := prose.Columns(top) >= 25 && prose.Columns(top) <= 100 || strings.HasSuffix(top, "<")
	// A typed line may well hold a time or a year, but seldom both, or an address in brackets.
	begun := strings.Contains(top, "<") && (prose.HasAddress(top) || prose.HasDate(top)) || prose.HasDate(top) && (prose.HasTime(top) || !prose.StartsLower(top))
	if !wraps || !begun || prose.StartsAsOrder(top) {
		return best
	}
	rest := ""
	for n := 1; n < min(3, len(lines)); n++ {
		next := lines[n]
		if next.text == "" || len(next.text) > maxIntroductionBytes || next.quoted() && !strings.HasPrefix(next.text, "> wrote") {
			break
		}
		rest = strings.TrimSpace(rest + " " + next.text)
		if prose.StartsAsOrder(rest) && !prose.HasAddress(rest) || prose.Labelled(rest) || prose.HasDate(rest) && (prose.HasDate(top) || prose.HasAddress(rest)) {
			break
		}
		if is, sure := p.attribution(top + " " + rest); is && (prose.EndsInColon(rest) || best.lines == 0) {
			return introduction{n + 1, sure}
		}
	}
	return best
}

var personalWords = prose.Vocabulary(" i | you | my | we ")

// attribution weighs the signs that a text says who wrote something.
func (p Parties) attribution(text string) (is, sure bool) {
	text = strings.Trim(text, "-=_* ")
	colon := prose.EndsInColon(text)
	if !colon && !strings.Contains(text, "@") && !strings.Contains(text, "wrote") && !prose.HasDate(text) {
		return false, false
	}
	lower := " " + strings.ToLower(text) + " "
	addressed := prose.HasAddress(text)
	bracketed := addressed && strings.ContainsAny(text, "<(")
	named := bracketed || p.namedIn(lower)
	if prose.Labelled(text) && (!colon || !bracketed) || prose.StartsAsOrder(text) && (!colon || !named) {
		return false, false
	}
	verb := prose.ContainsAny(lower, writingVerbs)
	timed := prose.HasTime(text)
	dated := prose.HasDate(text)
	if !colon {
		sure = verb && (timed || dated) && named && !prose.ContainsAny(lower, personalWords)
		return sure || bracketed && (verb || dated && (timed || prose.HasDigit(text[:1]) && strings.HasSuffix(text, ">"))) ||
			verb && timed && dated || strings.HasSuffix(text, " wrote"), sure
	}
	sure = bracketed && (verb || timed || dated) || addressed && timed && dated ||
		!prose.ContainsAny(lower, personalWords) && (verb && (named || addressed || timed || dated) || named && timed && dated)
	return sure || verb || addressed || named || timed && dated, sure
}

// headerSigns are what a run of labelled lines has in common with a letter's header.
type headerSigns struct {
	fields                         int
	from, us, party, time, subject bool
}

func (s headerSigns) enough() bool {
	return s.from && s.us && s.party ||
		s.fields >= 2 && (s.from && (s.us || s.time && s.party || s.subject) || s.us && (s.time || s.subject) || s.party && s.subject) ||
		s.fields >= 3 && (s.time && (s.from || s.party || s.subject) || s.party && s.from)
}

// note weighs one field, and reports whether it is of a kind that may start a block.
func (s *headerSigns) note(p Parties, label, value string) bool {
	value = strings.ToLower(prose.UpTo(value, maxIntroductionBytes))
	from := slices.Contains(fromLabels, strings.ToLower(label))
	words := len(strings.Fields(value))
	party := prose.HasAddress(value) && (words == 1 || strings.ContainsAny(value, "<[("))
	us := (party || words <= 4) && p.namedIn(value)
	time := words <= 12 && prose.HasTime(value) && prose.HasDate(value)
	subject := p.Subject != "" && strings.HasSuffix(strings.TrimSuffix(value, ";"), p.Subject)
	s.from = s.from || from
	s.us = s.us || us
	s.party = s.party || party
	s.time = s.time || time
	s.subject = s.subject || subject
	// Press is labelled too, and may stand just above the block.
	plain := !strings.Contains(label, " ") && !prose.StartsAsOrder(label)
	return from || us && party || slices.Contains(p.Names, value) && !prose.StartsAsOrder(label) || subject || plain && (party || time || us)
}

// headerBlock counts the lines of From, Sent, To and the like that start the lines, in any language.
func (p Parties) headerBlock(lines []textLine) int {
	const mostLines, mostFields = 24, 8
	var signs headerSigns
	var label string
	var labels []string
	end := 0
	gap := 0
	for i, l := range lines[:min(len(lines), mostLines)] {
		next, value, ok := prose.CutLabel(l.text)
		ok = ok && !l.quoted() && strings.Count(next, " ") < 3 && !slices.Contains(labels, next)
		switch {
		case i == 0 && (!ok || !signs.note(p, next, value) && (value != "" || !slices.Contains(fromLabels, strings.ToLower(next)))):
			return 0
		case ok:
			if i > 0 && signs.fields < mostFields && !signs.enough() {
				signs.note(p, next, value)
			}
			label = next
			labels = append(labels, next)
			end = i + 1
			gap = 0
			signs.fields++
			continue
		case l.text != "" && !l.quoted() && gap == 0 && signs.fields < mostFields:
			// A long value wraps, and a table puts the value under its label.
			signs.note(p, label, l.text)
		case l.text != "":
			gap = mostLines
		}
		gap++
		if gap > 2 {
			break
		}
	}
	if !signs.enough() {
		return 0
	}
	return end
}
