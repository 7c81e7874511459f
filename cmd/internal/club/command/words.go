package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/mailer/message"
)

// mostWords is room for a challenge to a full table, with every name in three words.
const mostWords = 200

// Words are what is left to read of a command. To look ahead, read from a copy.
type Words struct {
	Verb Verb
	// Rest are the words that have not been taken.
	Rest []string
	// Text is the message, in a command that carries one.
	Text []string

	commas commas
	// typedVerb is the verb as its writer spelt it, if that is known.
	typedVerb string
}

// Words returns all that follows the command's verb.
func (c Command) Words() *Words {
	return &Words{Verb: c.Verb, Rest: c.args, Text: c.text, commas: commasIn(c.Typed), typedVerb: c.verbAsTyped()}
}

// WordsOf returns some words that follow no verb.
func WordsOf(rest ...string) *Words { return &Words{Rest: rest} }

// CheckLength refuses more words than any command needs, since some are slow to read.
func (w *Words) CheckLength() error {
	if len(w.Rest) > mostWords {
		return Wrong("This has more than %d words, which is more than any command needs. HELP %s says what can be written.", mostWords, w.Verb)
	}
	return nil
}

// name is what to call the command in a refusal.
func (w *Words) name() string { return cmp.Or(w.typedVerb, w.Verb.String()) }

// Empty reports whether all have been taken.
func (w *Words) Empty() bool { return len(w.Rest) == 0 }

// Peek is the next word, or nothing.
func (w *Words) Peek() string {
	if w.Empty() {
		return ""
	}
	return w.Rest[0]
}

// Next takes the next word, if there is one.
func (w *Words) Next() string {
	word := w.Peek()
	w.Rest = w.Rest[min(1, len(w.Rest)):]
	return word
}

// Take passes over the next word if it is one of some keywords, in capitals or not.
func (w *Words) Take(keywords ...string) bool {
	found := !w.Empty() && slices.Contains(keywords, strings.ToUpper(w.Peek()))
	if found {
		w.Next()
	}
	return found
}

// All takes the rest as one text.
func (w *Words) All() string {
	text := strings.Join(w.Rest, " ")
	w.Rest = nil
	return text
}

// End refuses any word that is left.
func (w *Words) End() error {
	if w.Empty() {
		return nil
	}
	return Wrong("%q is not understood here. HELP %s says what can be written.", w.Peek(), w.name())
}

// Lacks returns the Mistake of leaving something out.
func (w *Words) Lacks(what string) error {
	return Wrong("%s needs %s. HELP %s gives examples.", w.name(), what, w.name())
}

// Number takes a whole number, if one is next.
func (w *Words) Number() (int, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(w.Peek(), "#"), 10, 30)
	if err == nil {
		w.Next()
	}
	return int(n), err == nil
}

// IsNumbered reports whether a word starts with a whole number, as "3" and "#3," do.
func IsNumbered(word string) bool { return numbered.MatchString(word) }

// Address takes a mail address, which must not be the moderator's.
func (w *Words) Address(moderator string) (string, error) {
	// Mail programs turn an address into a link, and write that after it.
	typed, _, _ := strings.Cut(strings.TrimLeft(w.Next(), "<["), "<mailto:")
	for strings.Contains(w.Peek(), "mailto:") {
		w.Next()
	}
	address, err := message.ParseAddress(strings.TrimPrefix(strings.TrimRight(typed, ">]"), "mailto:"))
	if err != nil {
		return "", w.Lacks("a mail address, such as anne@example.org")
	}
	if strings.EqualFold(address, moderator) {
		return "", Wrong("That is the moderator's own address.")
	}
	return address, nil
}

// LadderAction finds what a LADDER command is to do, and takes that word out. It is empty if that is only to show the ladder.
func (w *Words) LadderAction() string {
	for i, word := range w.Rest {
		action := strings.ToUpper(word)
		if action == "JOIN" || action == "LEAVE" || action == "CHALLENGE" {
			w.Rest = slices.Concat(w.Rest[:i], w.Rest[i+1:])
			return action
		}
	}
	return ""
}

// pageAtEnd matches the last words of a question that asks for one page.
var pageAtEnd = regexp.MustCompile(`(?i)(?:^| )page ?(\d+)$`)

// CutPage takes PAGE and its number off the end of some words. Without them the page is 1, and it is 0 if no list could have it.
func CutPage(fields []string) (rest []string, page int, found bool) {
	text := strings.Join(fields, " ")
	match := pageAtEnd.FindStringSubmatch(text)
	if match == nil {
		return fields, 1, false
	}
	number, err := strconv.ParseUint(match[1], 10, 20)
	if err != nil {
		number = 0
	}
	return strings.Fields(strings.TrimSuffix(text, match[0])), int(number), true
}
