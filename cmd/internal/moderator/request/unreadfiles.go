package request

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

var (
	document       = regexp.MustCompile(`(?i)\.(docx?|docm|dotx?|odt|rtf|rtfd|pdf|pages|wps|wpd|xlsx?|ods|csv|numbers|html?|eml|msg)$|^winmail\.dat$`)
	ordersInName   = regexp.MustCompile(`(?i)order|move|turn|spring|fall|autumn|winter|build|retreat|[sfw]\d{2,4}`)
	ordersAttached = regexp.MustCompile(`(?i)\b(orders?|moves?|rest)\b.*\b(attach|enclos|file)|\b(attach|enclos).*\b(orders?|moves?|rest)\b`)
)

const unreadLabel = " (attached, and not read)"

// mayHoldOrders is true of a document that comes with nothing else, or is said to hold orders.
// A map or a picture beside typed orders is only named.
func (r *parser) mayHoldOrders(name string) bool {
	if !document.MatchString(name) {
		return false
	}
	namedAsOrders := ordersInName.MatchString(strings.TrimSuffix(name, path.Ext(name)))
	return r.Empty() || namedAsOrders || slices.ContainsFunc(r.Ignored, ordersAttached.MatchString)
}

func unreadFile(name string) engine.Line {
	note := "This attached file was not read, so no orders in it count. " +
		"Type them in the letter, or attach them as plain text, such as orders.txt."
	if name == "winmail.dat" {
		note = "Outlook packed your attachments in this file, which the moderator cannot open, so no orders in it count. " +
			"Choose Format Text, and then HTML or Plain Text in place of Rich Text, and send the letter again."
	}
	return engine.Line{Text: name, Verdict: engine.Wrong, Note: note}
}
