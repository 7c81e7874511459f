package templates

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// Comment is a master's on a Step, which in a campaign is a turn, or a player's Statement about the whole game.
type Comment struct {
	Step      int
	Statement bool
	// Author is empty if the host wrote it. A statement has the Role that its author played.
	Author string
	Role   engine.Role
	At     time.Time
	Lines  []string
}

// Paragraphs returns the lines of each. Those that a mail program seems to have broken are joined again.
func (c Comment) Paragraphs() (all [][]string) {
	const fullLine = 58
	before := ""
	for _, line := range c.Lines {
		line = strings.TrimSpace(line)
		last := len(all) - 1
		switch {
		case line == "":
		case before == "":
			all = append(all, []string{line})
		case utf8.RuneCountInString(before) >= fullLine && !strings.HasPrefix(line, "- "):
			all[last][len(all[last])-1] += " " + line
		default:
			all[last] = append(all[last], line)
		}
		before = line
	}
	return all
}

// Commentary is some comments and statements, oldest first.
type Commentary []Comment

// Comments leaves out the statements.
func (all Commentary) Comments() Commentary {
	return slices.DeleteFunc(slices.Clone(all), func(c Comment) bool { return c.Statement })
}

// ByStep groups them, in the order of their steps.
func (all Commentary) ByStep() map[int]Commentary {
	groups := map[int]Commentary{}
	for _, c := range all {
		groups[c.Step] = append(groups[c.Step], c)
	}
	return groups
}

// Statements leaves out the rest.
func (all Commentary) Statements() Commentary {
	return slices.DeleteFunc(slices.Clone(all), func(c Comment) bool { return !c.Statement })
}
