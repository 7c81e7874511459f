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
	// Addresses and Names are those to which the reply is sent.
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
		return introduction{lines: n, sure: true}
	}
	if first.markup == asHeading || p.titleAt(lines) {
		return introduction{lines: 1, sure: true}
	}
	if len(lines) > 1 && p.lotusNotes(first.text, lines[1].text) {
		return introduction{lines: 2, sure: true}
	}
	return p.attributionAt(lines)
}

// titleAt reports whether the lines start with one such as "-----Original Message-----".
func (p Parties) titleAt(lines []textLine) bool {
	first := lines[0].text
	title := strings.ToLower(prose.RuleTitle(first))
	// Right above a block of headers, a title needs no rule.
	fewWords := strings.Count(first, " ") < 3
	if title == "" && fewWords && !prose.Labelled(first) && p.headerBlock(lines[1:]) > 0 {
		title = strings.ToLower(first)
	}
	if title == "" || len(title) >= 100 {
		return false
	}
	namesEarlierLetter := prose.ContainsAny(title, letterWords) && prose.ContainsAny(title, earlierWords)
	saysWhoWrote := prose.ContainsAny(title, writingVerbs) && !prose.ContainsAny(" "+title, personalWords)
	return namesEarlierLetter || saysWhoWrote
}

// lotusNotes reports whether two lines give the sender and the time a line each, as that program does.
func (p Parties) lotusNotes(who, when string) bool {
	if len(who) >= 100 || len(when) >= 40 || !prose.ContainsAny(strings.ToLower(who), p.Addresses) {
		return false
	}
	typed := prose.StartsAsOrder(who) || prose.Labelled(who)
	return !typed && !prose.EndsInColon(when) && prose.HasTime(when) && prose.HasDate(when)
}

// attributionAt finds "On a date, someone wrote:", wrapped over up to three lines.
func (p Parties) attributionAt(lines []textLine) introduction {
	top := lines[0].text
	if len(top) > maxIntroductionBytes || prose.Labelled(top) && !prose.EndsInColon(top) {
		return introduction{}
	}
	var best introduction
	if found := p.attribution(top); found != unlikely {
		best = introduction{lines: 1, sure: found == certain}
		if prose.EndsInColon(top) {
			return best
		}
	}
	if !mayBeginAttribution(top) {
		return best
	}
	rest := ""
	for n := 1; n < min(3, len(lines)); n++ {
		next := lines[n]
		inQuotation := next.quoted() && !strings.HasPrefix(next.text, "> wrote")
		if next.text == "" || len(next.text) > maxIntroductionBytes || inQuotation {
			break
		}
		rest = strings.TrimSpace(rest + " " + next.text)
		if !mayEndAttribution(top, rest) {
			break
		}
		found := p.attribution(top + " " + rest)
		if found != unlikely && (prose.EndsInColon(rest) || best.lines == 0) {
			return introduction{lines: n + 1, sure: found == certain}
		}
	}
	return best
}

// mayBeginAttribution reports whether a line could be the first of an attribution that was wrapped.
func mayBeginAttribution(top string) bool {
	width := prose.Columns(top)
	wraps := width >= 25 && width <= 100 || strings.HasSuffix(top, "<")
	if !wraps || prose.StartsAsOrder(top) {
		return false
	}
	// A typed line may well hold a time or a year, but seldom both, or an address in brackets.
	bracket := strings.Contains(top, "<")
	if prose.HasDate(top) {
		return bracket || prose.HasTime(top) || !prose.StartsLower(top)
	}
	return bracket && prose.HasAddress(top)
}

// mayEndAttribution is false if what follows such a line is typed, or is an attribution by itself.
func mayEndAttribution(top, rest string) bool {
	typed := prose.StartsAsOrder(rest) && !prose.HasAddress(rest) || prose.Labelled(rest)
	another := prose.HasDate(rest) && (prose.HasDate(top) || prose.HasAddress(rest))
	return !typed && !another
}

var personalWords = prose.Vocabulary(" i | you | my | we ")

// likelihood is how sure it is that a mail program or a gateway wrote a line.
type likelihood int

const (
	unlikely likelihood = iota
	// A line that is only possible could also have been typed.
	possible
	certain
)

// attribution weighs the signs that a text says who wrote something.
func (p Parties) attribution(text string) likelihood {
	text = strings.Trim(text, "-=_* ")
	colon := prose.EndsInColon(text)
	hinted := colon || strings.Contains(text, "@") || strings.Contains(text, "wrote")
	if !hinted && !prose.HasDate(text) {
		return unlikely
	}
	s := p.signsIn(text)
	likePress := prose.Labelled(text) && (!colon || !s.bracketed)
	likeOrder := prose.StartsAsOrder(text) && (!colon || !s.named)
	switch {
	case likePress || likeOrder:
		return unlikely
	case colon:
		return s.beforeColon()
	}
	return s.withoutColon(text)
}

// attributionSigns are what a text has in common with "On a date, someone wrote:".
type attributionSigns struct {
	// It is addressed if it has any address, and named if that is bracketed or if it names the one answered.
	addressed, bracketed, named bool
	verb, timed, dated          bool
	// personal is true if it has a word such as "I", which a program would not write.
	personal bool
}

func (p Parties) signsIn(text string) attributionSigns {
	lower := " " + strings.ToLower(text) + " "
	s := attributionSigns{
		addressed: prose.HasAddress(text),
		verb:      prose.ContainsAny(lower, writingVerbs),
		timed:     prose.HasTime(text),
		dated:     prose.HasDate(text),
		personal:  prose.ContainsAny(lower, personalWords),
	}
	s.bracketed = s.addressed && strings.ContainsAny(text, "<(")
	s.named = s.bracketed || p.namedIn(lower)
	return s
}

func (s attributionSigns) beforeColon() likelihood {
	who := s.named || s.addressed
	when := s.timed || s.dated
	exactlyWhen := s.timed && s.dated
	switch {
	case s.bracketed && (s.verb || when),
		s.addressed && exactlyWhen,
		!s.personal && s.verb && (who || when),
		!s.personal && s.named && exactlyWhen:
		return certain
	case s.verb || who || exactlyWhen:
		return possible
	}
	return unlikely
}

func (s attributionSigns) withoutColon(text string) likelihood {
	when := s.timed || s.dated
	exactlyWhen := s.timed && s.dated
	// Gmail once wrote only "2012/4/2 Anne <anne@example.org>".
	dateThenAddress := s.dated && prose.HasDigit(text[:1]) && strings.HasSuffix(text, ">")
	switch {
	case s.verb && when && s.named && !s.personal:
		return certain
	case s.bracketed && (s.verb || exactlyWhen || dateThenAddress),
		s.verb && exactlyWhen,
		strings.HasSuffix(text, " wrote"):
		return possible
	}
	return unlikely
}
