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

// remark is a sentence or paragraph, over as many lines as it was wrapped to.
type remark struct {
	text string
	// start is the place of its first line, and end the place after its last.
	start, end int
	boxed      bool
	// inMessage is true within press or the like.
	inMessage bool
}

// remarksOf joins the lines of a passage that look wrapped. A short line is joined
// only if it finishes a sentence, so that an order under a notice stays apart.
func remarksOf(passage []textLine) []remark {
	const narrowest, widest = 50, 100
	var all []remark
	for i, l := range passage {
		if l.text == "" {
			continue
		}
		if n := len(all) - 1; n >= 0 && all[n].end == i && len(all[n].text) < 2000 {
			above := passage[i-1].text
			wrapped := prose.Columns(above) >= narrowest && prose.Columns(above) <= widest && !prose.IsRule(above) && !prose.IsRule(l.text)
			goesOn := prose.Columns(l.text) >= narrowest || !prose.EndsSentence(above) && prose.EndsSentence(l.text)
			order := prose.Labelled(l.text) || prose.StartsAsOrder(l.text) && l.text != strings.ToUpper(l.text) || prose.EndsSentence(above) && prose.StartsLower(l.text)
			if wrapped && goesOn && !order && l.markup != asMessage {
				all[n].text = all[n].text + " " + l.text
				all[n].end = i + 1
				continue
			}
		}
		all = append(all, remark{l.text, i, i + 1, l.markup == asBoxed, l.markup == asMessage})
	}
	return all
}

func (r remark) link() bool {
	return prose.StartsWithAny(strings.TrimLeft(r.text, "<["), []string{"http", "www."})
}

// personal reports whether a remark has the shape of an order, press or chat, whatever its topics.
func (r remark) personal() bool {
	word, _ := topicsOf(prose.FirstWord(r.text))
	lower := " " + strings.ToLower(prose.UpTo(r.text, 2000))
	switch {
	case r.link():
		return false
	case prose.StartsLower(strings.TrimLeft(r.text, "-*•0123456789.) ")) || prose.ContainsAny(lower, firstPerson),
		// An order's comment may be about anything.
		strings.Contains(lower, " # ") || strings.Contains(lower, " // ") || prose.HasDigit(prose.UpTo(r.text, 20)):
		return true
	case prose.Labelled(r.text):
		label, _, _ := prose.CutLabel(r.text)
		_, main := topicsOf(label)
		return word == 0 && main == 0 && !prose.StartsWithAny(strings.TrimPrefix(lower[1:], "please "), warningWords)
	}
	return word == 0 && prose.StartsAsOrder(r.text) && (r.text != strings.ToUpper(r.text) || !prose.StartsWithAny(r.text, []string{"THIS ", "THE "}))
}

// weigh says whether a remark is a notice, or at least could be a part of one.
func (r remark) weigh() (notice, part bool) {
	if r.inMessage {
		return false, false
	}
	if prose.IsRule(r.text) {
		return false, true
	}
	if r.personal() {
		return false, false
	}
	all, main := topicsOf(r.text)
	// A tag such as "[EXTERNAL]" says little, but is set off from the text.
	tag := !prose.HasDigit(r.text) && prose.Columns(r.text) < 40 && (strings.ContainsRune("[*", rune(r.text[0])) || r.text == strings.ToUpper(r.text) && prose.HasLetter(r.text))
	tag = tag || all >= 2 && strings.Count(r.text, " ") < 3 && !prose.HasDigit(r.text) && !prose.EndsSentence(r.text)
	long := prose.Columns(r.text) >= 40 || len(r.text) >= 60
	return all >= 5 || main > 0 && (all >= 3 && len(r.text) >= 25 || tag), all > 0 && (long || main > 0 || all > 1 || tag || r.link())
}

// withoutBanner drops the notices at the top of a letter.
func withoutBanner(passage []textLine) []textLine {
	remarks := remarksOf(passage)
	end := 0
	for i, r := range remarks {
		notice, part := r.weigh()
		// In a language that is not known, a banner is still a coloured box of prose above the rest.
		boxed := r.boxed && !prose.HasDigit(r.text) && len(r.text) >= 60 && prose.EndsSentence(r.text) && i+1 < len(remarks) &&
			!remarks[len(remarks)-1].boxed && r.announces()
		if !notice && !boxed && !part {
			break
		}
		// What goes on from a banner touches it, or shares its box.
		topics, _ := topicsOf(r.text)
		if notice || boxed || end > 0 && (prose.IsRule(r.text) || r.boxed || r.start == end && topics > 1 || topics > 2) {
			end = r.end
		}
	}
	return passage[end:]
}

// announces reports whether a remark has at most one word before any colon, as press has more.
func (r remark) announces() bool {
	label, _, ok := prose.CutLabel(r.text)
	return !prose.StartsLower(r.text) && (ok && !strings.Contains(label, " ") || !ok && !prose.StartsAsOrder(r.text))
}

// withoutFooter drops the notices at the end of a passage.
func withoutFooter(passage []textLine) []textLine {
	const longProse = 200
	remarks := remarksOf(passage)
	end := len(passage)
	for i, r := range slices.Backward(remarks) {
		notice, part := r.weigh()
		// In a language that is not known, a footer is still long prose under a rule.
		ruledOff := i > 1 && prose.IsRule(remarks[i-1].text) && len(remarks[i-1].text) >= 10 && len(r.text) >= longProse && !r.personal() && !r.inMessage
		if !notice && !ruledOff && !part {
			break
		}
		_, main := topicsOf(r.text)
		heading := prose.Columns(r.text) < 40 && (main > 0 || r.text == strings.ToUpper(r.text))
		if notice || ruledOff || end < len(passage) && (prose.IsRule(r.text) || heading || main > 0) {
			end = r.start
		}
	}
	return passage[:end]
}
