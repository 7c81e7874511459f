package store

import (
	"strings"
	"time"
	"unicode"

	"github.com/induna/induna/engine"
)

// A phrase is the first words of a line of erased press, or a file's name. Only a
// keyed digest of its letters and digits is kept, by which a letter that quotes it
// is known however it was wrapped. The lengths are in bytes.
const (
	// A phrase ends with the word that makes it this long, or with its line.
	fullPhrase = 24
	// Shorter ones would be found in letters that quote nothing.
	shortestOpening = 6
	shortestLine    = 16
	// phraseLifetime allows for replies that quote the press after it was erased.
	phraseLifetime = 30 * 24 * time.Hour
)

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func (e ErasedPress) phraseKey(game, phrase string) []byte {
	digest := e.tx.Sign("phrase " + phrase)
	return append(gameKey(game), digest[:12]...)
}

// ErasedPress recognises quotations of press that has lately been erased, without keeping its words.
type ErasedPress struct{ tx *Tx }

// ErasedPress gives access to the phrases of erased press.
func (tx *Tx) ErasedPress() ErasedPress { return ErasedPress{tx} }

// Add lets QuotedIn recognise some press for a time.
func (e ErasedPress) Add(game string, press engine.Press, now time.Time) error {
	shortest := map[string]int{}
	for _, line := range press.Lines {
		shortest[line] = shortestLine
	}
	shortest[strings.Join(press.Lines, "\n")] = shortestOpening
	for _, file := range press.Files {
		shortest[file.Name] = shortestOpening
	}
	for text, least := range shortest {
		phrase := ""
		for _, word := range wordsOf(text) {
			if len(phrase) < fullPhrase {
				phrase += word
			}
		}
		if len(phrase) < least {
			continue
		}
		if err := put(e.tx, phrasesBucket, e.phraseKey(game, phrase), now.Add(phraseLifetime).UTC()); err != nil {
			return err
		}
	}
	return nil
}

// HasAny reports whether a game has erased press that can still be recognised.
func (e ErasedPress) HasAny(game string) bool {
	return e.tx.bucket(phrasesBucket).hasPrefix(gameKey(game))
}

// QuotedIn reports whether a text has a phrase of a game's erased press.
func (e ErasedPress) QuotedIn(game, text string) bool {
	if !e.HasAny(game) {
		return false
	}
	phrases := e.tx.bucket(phrasesBucket)
	words := wordsOf(text)
	for start := range words {
		phrase := ""
		for end := start; end < len(words) && len(phrase) < fullPhrase; end++ {
			phrase += words[end]
			if len(phrase) >= shortestOpening && phrases.has(e.phraseKey(game, phrase)) {
				return true
			}
		}
	}
	return false
}

// DeleteExpired deletes the phrases that have been kept long enough.
func (e ErasedPress) DeleteExpired(now time.Time) error {
	return deleteWhere(e.tx, phrasesBucket, nil, func(_ []byte, until time.Time) bool { return until.Before(now) })
}
