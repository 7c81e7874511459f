package quote

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// A gateway's warning or legal footer is known by its place, at either end of the
// typed text, and by touching on several of these topics. Unless they are many, one
// must be a main topic.
var (
	mainTopics = [][]string{
		prose.Vocabulary("confiden|privileged|vertraulich|vertrouwelijk|riservat|konfiden|fortrolig|luottamuk|poufn|důvěrn|bizalmas|gizli|" +
			"конфиденц|конфіденц|εμπιστευτ|機密|保密|机密|秘密|기밀|disclaimer|intended solely|intended only"),
		prose.Vocabulary("extern|outside|außerhalb|ausserhalb|extérieur|fuera de|fora da|estern|buiten|utanför|utenfor|uden for|ulkopuol|" +
			"zewn|spoza|külső|dışından|внешн|извне|за пределами|外部|社外|외부|don't often get|don’t often get|nicht häufig|pas souvent"),
		prose.Vocabulary("virus|viren|malware|phishing|hameçonnage|вирус|ウイルス|病毒|mailscanner"),
		prose.Vocabulary("registered in|regulated by|amtsgericht|handelsregister|registergericht"),
		prose.Vocabulary("registered office|company n|geschäftsführ|siège social|sitz der"),
		prose.Vocabulary("gdpr|privacy|personal data|datenschutz|personenbezogen|données personnelles|datos personales|dados pessoais|" +
			"dati personali|persoonsgegeven|personuppgift|personopl|personoppl|henkilötie|danych osobowych"),
		prose.Vocabulary("classification|classified as|sensitivity|klassifizierung"),
		prose.Vocabulary("before printing|need to print|ausdrucken|imprim|stampare"),
	}
	otherTopics = [][]string{
		letterWords,
		prose.Vocabulary("recipient|addressee|addressed|destinat|adressat|empfänger|geadresseerde|mottag|mottak|vastaanott|adresat|получател|адресат|宛先|收件人|수신"),
		prose.Vocabulary("sender|absender|expéditeur|remitente|remetente|mittente|afzender|avsändar|avsender|lähettäj|nadawc|отправител|送信|发件人|발신"),
		prose.Vocabulary("in error|by mistake|irrtüm|erreur|por error|errore|engano|abusievelijk|misstag|omyłk|ошибк|誤|误"),
		prose.Vocabulary("delete|destroy|prohibited|unauthori|liabilit|lösch|vernicht|supprim|détrui|interdit|elimin|prohibid|cancell|verwijder|" +
			"radera|usun|удал|削除|删除|삭제"),
		prose.Vocabulary("attachment|anhäng|anlagen|pièces jointes|adjunt|anexo|allegat|bijlage|bilag|vedlegg|liitte|załączn|příloh|вложени|添付|附件|첨부"),
		prose.Vocabulary("link|lien|enlace|länk|lenke|odkaz|ссылк|リンク|链接|링크|http|www."),
		prose.Vocabulary("click|klick|cliqu|clic|klik|нажим|переход|クリック|点击|클릭|learn why|erfahren sie|découvrez"),
		prose.Vocabulary("organi|company|unternehmen|entreprise|empresa|azienda|организац|組織|组织| ltd| limited| gmbh| llp| plc|england"),
		prose.Vocabulary("scanned|checked|-free|geprüft|vérifi|analiza|environment|umwelt|ambiente|environnement| hrb| vat "),
		prose.Vocabulary("official|internal|restricted|unclassified|: public|: general"),
		warningWords,
	}
	warningWords = prose.Vocabulary("caution|warning|attention|notice|important|legal|note|alert|achtung|vorsicht|warnung|hinweis|wichtig|avis|" +
		"avertiss|atenci|precauci|advertencia|atenção|cuidado|attenzione|avviso|let op|waarschuw|varning|advarsel|varoitus|uwaga|" +
		"pozor|upozorn|figyelem|dikkat|внимание|осторожно|注意|警告|주의")
	allTopics   = slices.Concat(mainTopics, otherTopics)
	firstPerson = prose.Vocabulary(" i | i'| i’| my | ich | je | j'")
)

// topicsOf counts the topics that a text touches on, and the main ones among them.
func topicsOf(text string) (all, main int) {
	text = strings.ToLower(prose.UpTo(text, 2000))
	for i, words := range allTopics {
		if prose.ContainsAny(text, words) {
			all++
			if i < len(mainTopics) {
				main++
			}
		}
	}
	return all, main
}

// paragraph is a sentence or paragraph, over as many lines as it was wrapped to.
type paragraph struct {
	text string
	// start is the place of its first line, and end the place after its last.
	start, end int
	boxed      bool
	// inPress is true within press or the like.
	inPress bool
}

// paragraphsOf joins the lines of a passage that look wrapped. A short line is joined
// only if it finishes a sentence, so that an order under a notice stays apart.
func paragraphsOf(passage []textLine) []paragraph {
	const longest = 2000
	var all []paragraph
	for i, l := range passage {
		if l.text == "" {
			continue
		}
		last := len(all) - 1
		touches := last >= 0 && all[last].end == i && len(all[last].text) < longest
		if touches && l.markup != asPress && wrappedFrom(passage[i-1].text, l.text) {
			all[last].text += " " + l.text
			all[last].end = i + 1
			continue
		}
		all = append(all, paragraph{text: l.text, start: i, end: i + 1, boxed: l.markup == asBoxed, inPress: l.markup == asPress})
	}
	return all
}

// wrappedFrom reports whether a line looks like more of the one above it.
func wrappedFrom(above, text string) bool {
	const narrowest, widest = 50, 100
	width := prose.Columns(above)
	if width < narrowest || width > widest || prose.IsRule(above) || prose.IsRule(text) {
		return false
	}
	goesOn := prose.Columns(text) >= narrowest || !prose.EndsSentence(above) && prose.EndsSentence(text)
	orderInCapitals := prose.StartsAsOrder(text) && !allCapitals(text)
	orderInLowerCase := prose.EndsSentence(above) && prose.StartsLower(text)
	return goesOn && !prose.Labelled(text) && !orderInCapitals && !orderInLowerCase
}

func allCapitals(text string) bool { return text == strings.ToUpper(text) }

func (p paragraph) link() bool {
	return prose.StartsWithAny(strings.TrimLeft(p.text, "<["), []string{"http", "www."})
}

// personal reports whether a paragraph has the shape of an order, press or chat, whatever its topics.
func (p paragraph) personal() bool {
	if p.link() {
		return false
	}
	lower := " " + strings.ToLower(prose.UpTo(p.text, 2000))
	chatty := prose.StartsLower(strings.TrimLeft(p.text, "-*•0123456789.) ")) || prose.ContainsAny(lower, firstPerson)
	// An order's comment may be about anything.
	commented := strings.Contains(lower, " # ") || strings.Contains(lower, " // ")
	if chatty || commented || prose.HasDigit(prose.UpTo(p.text, 20)) {
		return true
	}
	if topics, _ := topicsOf(prose.FirstWord(p.text)); topics > 0 {
		return false
	}
	if prose.Labelled(p.text) {
		label, _, _ := prose.CutLabel(p.text)
		_, main := topicsOf(label)
		return main == 0 && !prose.StartsWithAny(strings.TrimPrefix(lower[1:], "please "), warningWords)
	}
	shoutedSentence := allCapitals(p.text) && prose.StartsWithAny(p.text, []string{"THIS ", "THE "})
	return prose.StartsAsOrder(p.text) && !shoutedSentence
}

// likelihood is certain for a paragraph that is a notice, and possible for one that could be a part of a notice.
func (p paragraph) likelihood() likelihood {
	switch {
	case p.inPress:
		return unlikely
	case prose.IsRule(p.text):
		return possible
	case p.personal():
		return unlikely
	}
	all, main := topicsOf(p.text)
	tag := p.tag(all)
	long := prose.Columns(p.text) >= 40 || len(p.text) >= 60
	switch {
	case all >= 5, main > 0 && tag, main > 0 && all >= 3 && len(p.text) >= 25:
		return certain
	case all > 1, main > 0, all == 1 && (long || tag || p.link()):
		return possible
	}
	return unlikely
}

// tag reports whether a paragraph on some topics is like "[EXTERNAL]", which says little but is set off from the text.
func (p paragraph) tag(topics int) bool {
	if prose.HasDigit(p.text) {
		return false
	}
	setOff := strings.ContainsRune("[*", rune(p.text[0])) || allCapitals(p.text) && prose.HasLetter(p.text)
	terse := topics >= 2 && strings.Count(p.text, " ") < 3 && !prose.EndsSentence(p.text)
	return setOff && prose.Columns(p.text) < 40 || terse
}

// withoutBanner drops the notices at the top of a letter.
func withoutBanner(passage []textLine) []textLine {
	paragraphs := paragraphsOf(passage)
	end := 0
	for i, p := range paragraphs {
		found := p.likelihood()
		// In a language that is not known, a banner is still a coloured box of prose above the rest.
		aboveTheRest := i+1 < len(paragraphs) && !paragraphs[len(paragraphs)-1].boxed
		if p.boxed && aboveTheRest && p.announces() {
			found = certain
		}
		if found == unlikely {
			break
		}
		// What goes on from a banner touches it, or shares its box.
		topics, _ := topicsOf(p.text)
		touches := p.start == end && topics > 1
		goesOn := prose.IsRule(p.text) || p.boxed || touches || topics > 2
		if found == certain || end > 0 && goesOn {
			end = p.end
		}
	}
	return passage[end:]
}

// announces reports whether a paragraph is a long sentence with at most one word before any colon, as press has more.
func (p paragraph) announces() bool {
	sentence := len(p.text) >= 60 && !prose.StartsLower(p.text) && prose.EndsSentence(p.text)
	if !sentence || prose.HasDigit(p.text) {
		return false
	}
	if label, _, labelled := prose.CutLabel(p.text); labelled {
		return !strings.Contains(label, " ")
	}
	return !prose.StartsAsOrder(p.text)
}

// withoutFooter drops the notices at the end of a passage.
func withoutFooter(passage []textLine) []textLine {
	const longProse = 200
	paragraphs := paragraphsOf(passage)
	end := len(passage)
	for i, p := range slices.Backward(paragraphs) {
		found := p.likelihood()
		// In a language that is not known, a footer is still long prose under a rule.
		underRule := i > 1 && prose.IsRule(paragraphs[i-1].text) && len(paragraphs[i-1].text) >= 10
		if underRule && len(p.text) >= longProse && !p.personal() && !p.inPress {
			found = certain
		}
		if found == unlikely {
			break
		}
		_, main := topicsOf(p.text)
		heading := prose.Columns(p.text) < 40 && allCapitals(p.text)
		leadsIn := prose.IsRule(p.text) || heading || main > 0
		if found == certain || end < len(passage) && leadsIn {
			end = p.start
		}
	}
	return passage[:end]
}
