package mailer

import (
	"strings"
)

// shortestHidden is the shortest part of a secret that is worth hiding. Servers that
// quote a command often cut it short.
const shortestHidden = 12

// redacted is an error with the secrets taken out of its text.
type redacted struct {
	text  string
	cause error
}

func (r redacted) Error() string { return r.text }
func (r redacted) Unwrap() error { return r.cause }

// Redact returns an error whose text holds none of the secrets, whole or in part.
func Redact(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	hidden := make([]bool, len(text))
	for _, secret := range secrets {
		width := min(shortestHidden, len(secret))
		for i := 0; width > 0 && i+width <= len(text); i++ {
			if strings.Contains(secret, text[i:i+width]) {
				for j := range width {
					hidden[i+j] = true
				}
			}
		}
	}
	var clean strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			clean.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			clean.WriteString("[secret removed]")
		}
	}
	return redacted{text: clean.String(), cause: err}
}
