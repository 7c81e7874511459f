package command

import (
	"fmt"
	"strings"

	"github.com/induna/induna/store"
)

// Manners takes one term about press or names, if it is next.
func (w *Words) Manners(into *store.Manners) bool {
	rest := *w
	rest.Take("PRESS")
	word := strings.ToUpper(rest.Next())
	if word == "NO" {
		word += strings.ToUpper(rest.Next())
	}
	word = strings.ReplaceAll(strings.ReplaceAll(word, "GRAY", "GREY"), "-", "")
	switch {
	case word == "WHITE":
		into.Press = store.White
	case word == "GREY":
		into.Press = store.Grey
	case word == "MIXED", word == "WHITE/GREY":
		into.Press = store.Mixed
	case word == "NOPRESS", word == "NONE" && w.Take("PRESS"):
		into.Press = store.NoPress
	case word == "PARTIAL":
		into.PublicPress = false
	case word == "PUBLIC", word == "NOPARTIAL", word == "BROADCAST":
		into.PublicPress = true
	case word == "GUNBOAT", word == "ANONYMOUS":
		into.Anonymous = true
	default:
		return false
	}
	// The word may come after its kind, unless it starts another term.
	if after := rest; after.Take("PRESS") && !after.Take("NONE") {
		rest.Next()
	}
	*w = rest
	return true
}

// ReadPress reads kinds of press as a host types them, such as "grey,public".
func ReadPress(text string) (manners store.Manners, err error) {
	for kind := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		if !WordsOf("PRESS", kind).Manners(&manners) {
			return manners, fmt.Errorf("%q is not a kind of press; they are white, grey, mixed or none, and partial or public", kind)
		}
	}
	return manners, nil
}
