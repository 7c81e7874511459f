package plaintext

import (
	"strings"
	"testing"
)

func TestWrap(t *testing.T) {
	words := strings.Repeat("impi ", 13)
	for text, want := range map[string]string{
		"\n\na  \n\n\n\nb\n\n":    "a\n\nb\n",
		words + "at Ulundi (12)":  words + "at\nUlundi (12)\n",
		words + "Ford (12)":       strings.TrimSpace(words) + "\nFord (12)\n",
		"- " + words + "horn":     "- " + strings.TrimSpace(words) + "\n  horn\n",
		"12. " + words + "horn":   "12. " + strings.TrimSpace(words) + "\n    horn\n",
		"  | " + words + "RESIGN": "  | " + strings.TrimSpace(words) + "\n  | RESIGN\n",
		Verbatim + words + words:  words + strings.TrimSpace(words) + "\n",
	} {
		if got := Wrap(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
