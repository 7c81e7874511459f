package message

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"

	"github.com/induna/induna/mailer/internal/prose"
)

func recipientsOf(h mail.Header) []string {
	return addressesIn(strings.Join(append(h.Values("To"), h.Values("Cc")...), ","), maxKeys)
}

var (
	// displayText is a quoted string or a comment, either of which may hold an address that is no recipient's.
	// A quoted string before an @ is part of an address, and is matched with it. RFC 5322 §3.4.
	displayText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"@?|\((?:[^()\\]|\\.|\([^()]*\))*\)`)
	bracketed   = regexp.MustCompile(`<[^<>]*>`)
)

// addressesIn lists the different addresses in a field such as To, up to a number, in lower case.
// It reads a malformed field too, since a key that went to a second reader must be noticed.
func addressesIn(field string, most int) (all []string) {
	field = displayText.ReplaceAllStringFunc(field, func(text string) string {
		if strings.HasSuffix(text, "@") {
			return strings.ReplaceAll(strings.Trim(text, `"@`), " ", ".") + "@"
		}
		return " "
	})
	for mailbox := range strings.FieldsFuncSeq(field, func(r rune) bool { return r == ',' || r == ';' }) {
		if inBrackets := bracketed.FindAllString(mailbox, most); inBrackets != nil {
			mailbox = strings.Join(inBrackets, " ")
		}
		for _, address := range prose.AddressPattern.FindAllString(mailbox, most) {
			address = strings.ToLower(strings.TrimLeft(address, "'"))
			if len(all) < most && !slices.Contains(all, address) {
				all = append(all, address)
			}
		}
	}
	return all
}

// ParseAddress returns the bare address in text, if a player could use it.
func ParseAddress(text string) (string, error) {
	parsed, err := mail.ParseAddress(text)
	switch {
	case err != nil:
		return "", fmt.Errorf("%q is not a mail address", text)
	case !plainAddress(parsed.Address):
		return "", fmt.Errorf("%q has characters that not every mail server can carry", text)
	case machineAddress.MatchString(parsed.Address):
		return "", fmt.Errorf("%q is an address for automatic mail, which is never answered", text)
	}
	return parsed.Address, nil
}

// plainAddress reports whether an address is safe as it stands in a header or an SMTP command.
func plainAddress(address string) bool {
	return strings.Count(address, "@") == 1 && plainToken(address)
}

func plainToken(s string) bool {
	return s != "" && len(s) <= 254 && !strings.ContainsFunc(s, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`<>()\",;`, r)
	})
}

// HasAddress reports whether a text holds anything like a mail address.
func HasAddress(text string) bool { return prose.HasAddress(text) }

// anyAddress leaves out the quotation marks that may stand round an address.
var anyAddress = regexp.MustCompile("[\\pL\\pN_][\\pL\\pN_.+=&%'#$*!?^~`{}|-]*@[\\pL\\pN_-]+(?:\\.[\\pL\\pN_-]+)*")

// Addresses finds those in a text.
func Addresses(text string) (found []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "@") {
			found = append(found, anyAddress.FindAllString(word, -1)...)
		}
	}
	return found
}

// ReplaceAddresses returns a text with each address in it changed.
func ReplaceAddresses(text string, change func(address string) string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return anyAddress.ReplaceAllStringFunc(text, change)
}
