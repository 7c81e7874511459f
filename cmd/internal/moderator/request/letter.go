package request

import (
	"regexp"
	"strings"

	"github.com/induna/induna/mailer/message"
)

var keyLine = regexp.MustCompile(`(?i)^\W*(reply )?(key:? )?\W*key removed\W*$`)

// TypedLines returns a letter's lines with its keys taken out.
func TypedLines(lines []string) []string {
	var typed []string
	for _, line := range lines {
		line = message.StripKeys(line)
		if !keyLine.MatchString(line) {
			typed = append(typed, line)
		}
	}
	return typed
}

// Heeded returns the typed lines that are neither blank nor ignored.
func Heeded(typed, ignored []string) []string {
	isIgnored := map[string]bool{"": true}
	for _, line := range ignored {
		isIgnored[strings.TrimSpace(line)] = true
	}
	var lines []string
	for _, line := range typed {
		line = strings.TrimSpace(line)
		if !isIgnored[line] {
			lines = append(lines, line)
		}
	}
	return lines
}

var subjectTag = regexp.MustCompile(`\[([^\[\]]+)\]`)

// SubjectTags lists the words in square brackets. One may name a game or the club, and others are mail filters'.
func SubjectTags(subject string) []string {
	const mostTags = 10
	var tags []string
	for _, tag := range subjectTag.FindAllStringSubmatch(subject, mostTags) {
		tags = append(tags, strings.TrimSpace(tag[1]))
	}
	return tags
}

func withoutTags(subject string) string { return subjectTag.ReplaceAllString(subject, "") }

// PossibleGames lists the words of a letter that may name its game.
func PossibleGames(l message.Letter) []string {
	games := SubjectTags(l.Subject)
	// The Judge has a power's initial before the game's name.
	if l.SignOn != "" {
		games = append(games, l.SignOn[1:], l.SignOn)
	}
	return games
}
