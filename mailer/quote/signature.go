package quote

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/induna/induna/mailer/internal/prose"
)

var (
	linkPattern = regexp.MustCompile(`[<(\[]?https?://[^\s>)\]]*[>)\]]?`)
	// Products keep their names in every language.
	products = prose.Vocabulary("iPhone|iPad|iPod|Android|Galaxy|Samsung|Huawei|HUAWEI|Xperia|Xiaomi|Pixel|BlackBerry|Nokia|Outlook|Windows|" +
		"Yahoo|AOL|Gmail|GMX|WEB.DE|Proton|Tuta|Fastmail|Thunderbird|K-9|BlueMail|TypeApp|Aqua|Spark|Sparrow|Airmail|Superhuman|" +
		"Mail.ru|Mail.Ru|Яндекс|Libero|Orange|Zoho|Edison|Mailbird|eM Client|myMail|martphone|смартфон|华为|小米|网易|QQ")
	sendingWords = prose.Vocabulary("sent from|sent with|sent via|sent using|get outlook|get bluemail|gesendet|envoyé|enviado|enviat|inviato|" +
		"verzonden|verstuurd|skickat|sendt|lähetetty|wysłane|odesláno|gönderildi|küldve|trimis|dikirim|отправлено|надіслано|发自|送信|보냄")
	englishSendingWords = sendingWords[:4]
)

// deviceLine reports whether a line is a phone's or a program's own signature.
// Without a known word for "sent", it must stand apart at the end of a passage.
func deviceLine(text string, apart, last bool) bool {
	if len(text) > 200 || prose.StartsLower(text) && !prose.StartsWithAny(text, products) {
		return false
	}
	if strings.Contains(text, "://") {
		text = linkPattern.ReplaceAllString(text, "")
	}
	text = strings.TrimRight(text, " :")
	lower := strings.ToLower(text)
	words := len(strings.Fields(text))
	startsWithSent := prose.StartsWithAny(lower, sendingWords)
	saysSent := prose.ContainsAny(lower, sendingWords)
	likePress := prose.Labelled(text) && !startsWithSent
	likeOrder := prose.StartsAsOrder(text) && words > 1 || strings.ContainsAny(text, "#;")
	switch {
	case words > 16 || likePress || likeOrder:
		return false
	case !prose.ContainsAny(text, products):
		sentFromMy := prose.StartsWithAny(lower, englishSendingWords) && strings.Contains(lower, " my ")
		return last && words <= 10 && sentFromMy
	case startsWithSent, (apart || last) && saysSent && !strings.ContainsAny(text, "-,("):
		return true
	}
	chatty := strings.ContainsAny(text, ",?!(") || prose.ContainsAny(" "+lower+" ", personalWords)
	placed := apart && (last || saysSent)
	return placed && words <= 8 && !chatty && !numbered(text)
}

// numbered reports whether a line has a number that is no part of a product's name.
func numbered(text string) bool {
	words := strings.Fields(text)
	for i, word := range words {
		if unicode.IsDigit(rune(word[0])) && (i == 0 || !prose.ContainsAny(words[i-1], products)) {
			return true
		}
	}
	return false
}

// withoutDeviceLines drops "Sent from my phone" and its like from a passage.
func withoutDeviceLines(passage []textLine) []textLine {
	var kept []textLine
	last := true
	for i, l := range slices.Backward(passage) {
		apart := i == 0 || passage[i-1].text == ""
		if l.text == "" || l.markup == asPress || !deviceLine(l.text, apart, last) {
			kept = append(kept, l)
			last = last && l.text == ""
		}
	}
	slices.Reverse(kept)
	return kept
}

// withoutSignature cuts a passage at its signature. Only "-- " is sure to start
// one (RFC 3676 §4.3). People also type two dashes, and type inside the HTML meant
// for a signature, so those give way to a line that starts as an order above did.
func withoutSignature(passage []textLine, keepMarked bool) []textLine {
	if at := slices.IndexFunc(passage, func(l textLine) bool { return l.text == signatureLine }); at >= 0 {
		passage = passage[:at]
	}
	verbs := map[string]bool{}
	var kept, doubtful []textLine
	dashed := false
	for _, l := range passage {
		verb := strings.ToUpper(prose.FirstWord(l.text))
		dashed = dashed || l.text == "--" && l.markup != asPress
		switch {
		case l.markup == asPress && doubtful != nil:
			doubtful = append(doubtful, l)
		case !dashed && (l.markup != asSignature || keepMarked):
			kept = append(kept, l)
			doubtful = nil
			verbs[verb] = verbs[verb] || prose.StartsAsOrder(l.text) || prose.HasDigit(l.text)
		case resumesOrders(l.text, verbs[verb]):
			kept = append(append(kept, doubtful...), l)
			doubtful = nil
			dashed = false
			keepMarked = l.markup == asSignature
		case l.text != "--":
			doubtful = append(doubtful, l)
		}
	}
	return kept
}

// resumesOrders reports whether a line in a doubtful signature is an order. Less is asked of it if an order above had the same verb.
func resumesOrders(text string, verbSeen bool) bool {
	if prose.StartsAsOrder(text) {
		return verbSeen || prose.GoesOnAsOrder(text)
	}
	return verbSeen && prose.StartsLower(text)
}
