package mailer

import (
	"slices"
	"strings"
)

// Words that confirm what the shape of a line suggests. Most introductions are
// recognised without them, by a date, an address, or the name of the one quoted.
var (
	writingVerbs = vocabulary("wrote|writes|quoting|schrieb|zitat von|écrit|escribi|escriure|escreveu|scritto|scrisse|schreef|skrev|" +
		"skreiv|skrifaði|kirjoitti|kirjutas|napisa|pisze|napsal|napísal|írta|a scris|yazdı|rašė|rakstīja|написа|писал|пишет|пише|" +
		"έγραψε|כתב|كتب|نوشت|लिखा|เขียน|đã viết|menulis|写道|寫道|書きました|のメール|작성|forwarded message")
	fromLabels = vocabulary("from|von|de|da|van|från|fra|frá|od|от|от кого|від|lähettäjä|feladó|kimden|gönderen|de la|από|מאת|من|" +
		"از|จาก|từ|dari|प्रेषक|发件人|寄件者|寄件人|差出人|送信者|보낸 사람|보낸사람|expéditeur|absender|nadawca")
	letterWords = vocabulary("mail|e-post|messag|nachricht|mensa|missatge|courriel|correo|bericht|meddel|melding|viesti|wiadomo|zpráv|" +
		"správ|üzenet|levél|mesaj|ileti|сообщени|письм|повідомл|μήνυμα|הודעה|رسالة|邮件|郵件|メール|メッセージ|메일|메시지")
	earlierWords = vocabulary("origin|forward|reply|ursprüng|weitergeleit|transf|reenvia|encaminh|inoltrat|oorspronk|doorgestuurd|" +
		"ursprung|oprindelig|opprinnelig|alkuper|orygin|původ|eredeti|orijinal|özgün|исходн|пересыл|原始|原邮|转发|元の|転送|원본")
)

// maxIntroductionBytes is more than any line that a mail program adds.
const maxIntroductionBytes = 500

// parties is what a reply's own header says of the letter that it quotes: who
// wrote that letter, and its subject. An introduction repeats these, whatever its
// language. All are in lower case.
type parties struct {
	addresses, names []string
	subject          string
	// sender is the address of the reply's own writer, and their name if it has one.
	sender []string
}

// author is who an introduction says wrote what it introduces.
type author int

const (
	someoneElse author = iota
	theClub
	theSender
)

// clubWords stand for us in an introduction, whatever the reply's header calls us.
var clubWords = vocabulary("induna|you wrote")

// authorIn goes by the line that has a label such as From, or else by the whole introduction.
func (p parties) authorIn(introduction string) author {
	text := strings.ToLower(introduction)
	for line := range strings.Lines(text) {
		label, value, _ := cutLabel(strings.TrimSpace(line))
		if value != "" && slices.Contains(fromLabels, label) {
			text = value
			break
		}
	}
	switch {
	case p.namedIn(text) || containsAny(text, clubWords):
		return theClub
	case containsAny(text, p.sender):
		return theSender
	}
	return someoneElse
}

func (p parties) namedIn(lower string) bool {
	return containsAny(lower, p.addresses) || containsAny(lower, p.names)
}

// introduction is the lines that a mail program puts above a quotation.
type introduction struct {
	lines int
	// sure is false if they could be typed, so that only a marked quotation below shows that they were not.
	sure bool
}

// introductionAt returns the introduction that starts the lines, if any.
func (p parties) introductionAt(lines []textLine) introduction {
	first := lines[0]
	if first.text == "" || first.quoted() {
		return introduction{}
	}
	if n := p.headerBlock(lines); n > 0 {
		return introduction{n, true}
	}
	title := strings.ToLower(ruleTitle(first.text))
	// Right above a block of headers, a title needs no rule.
	if title == "" && len(lines) > 1 && strings.Count(first.text, " ") < 3 && !labelled(first.text) && p.headerBlock(lines[1:]) > 0 {
		title = strings.ToLower(first.text)
	}
	if first.markup == asHeading || len(title) < 100 && (containsAny(title, letterWords) && containsAny(title, earlierWords) ||
		containsAny(title, writingVerbs) && !containsAny(" "+title, personalWords)) {
		return introduction{1, true}
	}
	// Lotus Notes gives the sender and the time a line each.
	if len(lines) > 1 && len(first.text) < 100 && len(lines[1].text) < 40 && containsAny(strings.ToLower(first.text), p.addresses) &&
		!commanding(first.text) && !labelled(first.text) && !endsInColon(lines[1].text) && hasTime(lines[1].text) && hasDate(lines[1].text) {
		return introduction{2, true}
	}
	return p.attributionAt(lines)
}

// attributionAt finds "On a date, someone wrote:", wrapped over up to three lines.
func (p parties) attributionAt(lines []textLine) introduction {
	top := lines[0].text
	if len(top) > maxIntroductionBytes || labelled(top) && !endsInColon(top) {
		return introduction{}
	}
	best := introduction{}
	if is, sure := p.attribution(top); is {
		best = (introduction{1, sure})
		if endsInColon(top) {
			return best
		}
	}
	wraps := columns(top) >= 25 && columns(top) <= 100 || strings.HasSuffix(top, "<")
	// A typed line may well hold a time or a year, but seldom both, or an address in brackets.
	begun := strings.Contains(top, "<") && (HasAddress(top) || hasDate(top)) || hasDate(top) && (hasTime(top) || !startsLower(top))
	if !wraps || !begun || commanding(top) {
		return best
	}
	rest := ""
	for n := 1; n < min(3, len(lines)); n++ {
		next := lines[n]
		if next.text == "" || len(next.text) > maxIntroductionBytes || next.quoted() && !strings.HasPrefix(next.text, "> wrote") {
			break
		}
		rest = strings.TrimSpace(rest + " " + next.text)
		if commanding(rest) && !HasAddress(rest) || labelled(rest) || hasDate(rest) && (hasDate(top) || HasAddress(rest)) {
			break
		}
		if is, sure := p.attribution(top + " " + rest); is && (endsInColon(rest) || best.lines == 0) {
			return introduction{n + 1, sure}
		}
	}
	return best
}

var personalWords = vocabulary(" i | you | my | we ")

// attribution weighs the signs that a text says who wrote something.
func (p parties) attribution(text string) (is, sure bool) {
	text = strings.Trim(text, "-=_* ")
	colon := endsInColon(text)
	if !colon && !strings.Contains(text, "@") && !strings.Contains(text, "wrote") && !hasDate(text) {
		return false, false
	}
	lower := " " + strings.ToLower(text) + " "
	addressed := HasAddress(text)
	bracketed := addressed && strings.ContainsAny(text, "<(")
	named := bracketed || p.namedIn(lower)
	if labelled(text) && (!colon || !bracketed) || commanding(text) && (!colon || !named) {
		return false, false
	}
	verb := containsAny(lower, writingVerbs)
	timed := hasTime(text)
	dated := hasDate(text)
	if !colon {
		sure = verb && (timed || dated) && named && !containsAny(lower, personalWords)
		return sure || bracketed && (verb || dated && (timed || hasDigit(text[:1]) && strings.HasSuffix(text, ">"))) ||
			verb && timed && dated || strings.HasSuffix(text, " wrote"), sure
	}
	sure = bracketed && (verb || timed || dated) || addressed && timed && dated ||
		!containsAny(lower, personalWords) && (verb && (named || addressed || timed || dated) || named && timed && dated)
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
func (s *headerSigns) note(p parties, label, value string) bool {
	value = strings.ToLower(upTo(value, maxIntroductionBytes))
	from := slices.Contains(fromLabels, strings.ToLower(label))
	words := len(strings.Fields(value))
	party := HasAddress(value) && (words == 1 || strings.ContainsAny(value, "<[("))
	us := (party || words <= 4) && p.namedIn(value)
	time := words <= 12 && hasTime(value) && hasDate(value)
	subject := p.subject != "" && strings.HasSuffix(strings.TrimSuffix(value, ";"), p.subject)
	s.from = s.from || from
	s.us = s.us || us
	s.party = s.party || party
	s.time = s.time || time
	s.subject = s.subject || subject
	// Press is labelled too, and may stand just above the block.
	plain := !strings.Contains(label, " ") && !commanding(label)
	return from || us && party || slices.Contains(p.names, value) && !commanding(label) || subject || plain && (party || time || us)
}

// headerBlock counts the lines of From, Sent, To and the like that start the lines, in any language.
func (p parties) headerBlock(lines []textLine) int {
	const mostLines, mostFields = 24, 8
	var signs headerSigns
	var label string
	var labels []string
	end := 0
	gap := 0
	for i, l := range lines[:min(len(lines), mostLines)] {
		next, value, ok := cutLabel(l.text)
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
