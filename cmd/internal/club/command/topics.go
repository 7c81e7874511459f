package command

import (
	"slices"

	"github.com/induna/induna/engine/spelling"
)

// otherTopics have help too: the commands of every game, and some subjects.
var otherTopics = []string{"CHECK", "STATUS", "HISTORY", "HINT", "PRESS", "DRAW", "RESIGN", "RULES", "HELP", "CONFIRM", "TERMS", "BOARDS", "FOG", "SCORING", "TIME", "MASTER", "PAGE"}

// Topics lists all that HELP can be asked about.
func Topics() []string {
	topics := slices.Clone(otherTopics)
	for _, v := range verbs {
		topics = append(topics, v.String())
	}
	return topics
}

// Topic returns the one that some words ask about, or seem to. It is empty if there is none.
func Topic(asked []string) string {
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
