package message

import (
	"encoding/base32"
	"regexp"
	"slices"
	"strings"
	"unicode"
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

func findKeys(text string) []Key { return addKeys(nil, text) }

// addKeys adds those in a text that are not yet listed. It finds what
// keyPattern would, but fast enough for a text the size of a letter.
func addKeys(keys []Key, text string) []Key {
	const prefix, length = len("key"), len("key-") + 16
	for at := prefix; at < len(text) && len(keys) < maxKeys; at++ {
		next := strings.IndexByte(text[at:], '-')
		at += next
		if next < 0 || at-prefix+length > len(text) {
			break
		}
		word := text[at-prefix:][:length]
		// Most dashes follow no y, in either case, and that is the cheapest test.
		prefixed := word[prefix-1]|0x20 == 'y' && strings.EqualFold(word[:prefix], "key")
		if !prefixed || strings.ContainsFunc(word[prefix+1:], notInKey) {
			continue
		}
		if key := Key(strings.ToLower(word)); !slices.Contains(keys, key) {
			keys = append(keys, Key(strings.Clone(string(key))))
		}
	}
	return keys
}

func notInKey(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
