package mailer

import (
	"encoding/base32"
	"regexp"
	"strings"
)

// Key is the word that shows a letter to be a reply to one of ours. It holds 80 bits.
type Key string

var (
	// One case, so that a key survives any mail program, and few vowels, so that it spells nothing.
	keyEncoding = base32.NewEncoding("0123456789abcdfghjklmnpqrstvwxyz").WithPadding(base32.NoPadding)
	keyPattern  = regexp.MustCompile(`(?i)key-[0-9a-z]{16}`)
)

// NewKey writes secret bits as a key.
func NewKey(bits [10]byte) Key { return Key("key-" + keyEncoding.EncodeToString(bits[:])) }

// StripKeys blanks everything in a text that could be read as a key.
func StripKeys(text string) string { return keyPattern.ReplaceAllString(text, "[key removed]") }

// maxKeys bounds the look-ups that one letter can cause.
const maxKeys = 50

func findKeys(text string) []Key {
	var keys []Key
	for _, found := range keyPattern.FindAllString(text, maxKeys) {
		keys = append(keys, Key(strings.ToLower(found)))
	}
	return keys
}
