package store

import (
	"bytes"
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
	shortestOpening, shortestLine = 6, 16
	// phraseLife allows for replies that quote the press after it was erased.
	phraseLife = 30 * 24 * time.Hour
)

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func (tx *Tx) phraseKey(game, phrase string) []byte {
	digest := tx.Sign("phrase " + phrase)
	return append(gameKey(game), digest[:12]...)
}

// Add lets QuotesErased know some press for a time.
func (self ErasedPress) Add(game string, press engine.Press, now time.Time) error {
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
		if err := put(self.tx, phrasesBucket, self.tx.phraseKey(game, phrase), now.Add(phraseLife).UTC()); err != nil {
			return err
		}
	}
	return nil
}

// HasAny reports whether QuotesErased knows any in a game.
func (self ErasedPress) HasAny(game string) bool {
	k, _ := self.tx.bucket(phrasesBucket).Cursor().Seek(gameKey(game))
	return bytes.HasPrefix(k, gameKey(game))
}

// QuotedIn reports whether a text has a phrase of a game's erased press.
func (self ErasedPress) QuotedIn(game, text string) bool {
	if !self.tx.ErasedPress().HasAny(game) {
		return false
	}
	phrases := self.tx.bucket(phrasesBucket)
	words := wordsOf(text)
	for start := range words {
		phrase := ""
		for end := start; end < len(words) && len(phrase) < fullPhrase; end++ {
			phrase += words[end]
			if len(phrase) >= shortestOpening && phrases.Get(self.tx.phraseKey(game, phrase)) != nil {
				return true
			}
		}
	}
	return false
}

// DeleteExpired drops those that have been kept long enough.
func (self ErasedPress) DeleteExpired(now time.Time) error {
	return dropWhere(self.tx, phrasesBucket, nil, func(_ []byte, until time.Time) bool { return until.Before(now) })
}
