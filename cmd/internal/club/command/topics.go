package command

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// otherTopics have help too: the commands of every game, and some subjects.
var otherTopics = []string{"CHECK", "STATUS", "HISTORY", "HINT", "PRESS", "DRAW", "RESIGN", "RULES", "HELP", "CONFIRM", "TERMS", "BOARDS", "FOG", "SCORING", "TIME", "MASTER", "PAGE"}

// IsTopic reports whether a word, in capitals, is one of the Topics.
func IsTopic(word string) bool { return slices.Contains(Topics(), word) }

// Topics lists what the club itself has help on. Its games have more.
func Topics() []string {
	topics := slices.Clone(otherTopics)
	for _, v := range verbs {
		topics = append(topics, v.String())
	}
	return topics
}

// nearestTopic returns the one that some words ask about, or seem to. It is empty if there is none.
func nearestTopic(asked []string) string {
	if len(asked) == 0 {
		return ""
	}
	if v, _, found := findVerb(asked); found {
		return v.String()
	}
	if near, ok := spelling.Nearest(asked[len(asked)-1], otherTopics); ok {
		return near
	}
	if v, found := nearestVerb(asked[0]); found {
		return v.String()
	}
	return ""
}

// mostTopicRunes is more than any word that HELP knows has.
const mostTopicRunes = 40

// HelpTopic reads a line that asks for help, and returns one of the club's topics or else the words asked about,
// in capitals. A sentence that only starts with the word asks for none.
func HelpTopic(words []string) (topic string, asked bool) {
	if len(words) == 0 || !strings.EqualFold(words[0], "HELP") {
		return "", false
	}
	rest := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool {
		return slices.Contains([]string{"ON", "WITH", "ABOUT", "PLEASE", "THE"}, strings.ToUpper(word))
	})
	if len(rest) > 0 && spelling.Mentions(rest[0], "ME", "US") {
		rest = rest[1:]
	}
	topic = nearestTopic(rest)
	sentence := words[0] == "Help" && topic == "" && len(rest) > 1
	if len(rest) > 2 || sentence {
		return "", false
	}
	if v, more, found := findVerb(rest); found && len(more) == 0 {
		return v.String(), true
	}
	if len(rest) == 2 && strings.EqualFold(rest[0], "SET") {
		rest = rest[1:]
	}
	typed := []rune(strings.ToUpper(strings.Join(rest, " ")))
	return string(typed[:min(len(typed), mostTopicRunes)]), true
}
