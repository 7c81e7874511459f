// Package lesson reads the lessons that teach a game, and plays answers to them by the game's own rules.
//
// A lesson is a file, which docs/host/lessons.md specifies. It has a small position and one thing to try. An answer is
// played out, the game lists what then holds as short sentences called facts, and the lesson's patterns say which of
// those make a good answer. So any orders that get there are right. Nothing is stored: a lesson always has the same dice.
package lesson

import (
	"regexp"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/tomlfile"
)

// Lesson is one, as its file has it.
type Lesson struct {
	// Name is the file's, by which a course is put in order.
	Name string `toml:"-"`

	Title string `toml:"title"`
	Idea  string `toml:"idea"`
	Task  string `toml:"task"`

	// Role is the learner's. Roles lists them all, in a game whose players name their own.
	Role  engine.Role   `toml:"role"`
	Roles []engine.Role `toml:"roles"`
	// Scenario names one that is built in, or a file that lessons share. Position is added to the end of it.
	Scenario string `toml:"scenario"`
	Position string `toml:"position"`
	// Before is played to reach the position, and Replies are the others' answers to the learner.
	Before  []Move `toml:"before"`
	Replies []Move `toml:"replies"`

	// Question is true if the answer is some words, and not orders.
	Question bool     `toml:"question"`
	Goal     []string `toml:"goal"`
	// Right explains a good answer, and Wrong any other that none of the Mistakes fits.
	Right    string    `toml:"right"`
	Wrong    string    `toml:"wrong"`
	Mistakes []Mistake `toml:"mistakes"`
	// Answers are some good ones, each a whole letter. The first is the hint.
	Answers []string `toml:"answers"`

	// shared is the text of the file that Scenario names, if it names one.
	shared []byte
}

// Move is one role's orders. With no Role, it takes a sealed step.
type Move struct {
	Role   engine.Role `toml:"role"`
	Orders string      `toml:"orders"`
	// When, if set, is a pattern that some fact must fit for a reply to be made. In the Orders, $1 is its first group.
	When string `toml:"when"`
}

// Mistake explains one kind of wrong answer, and gives an Example of it.
type Mistake struct {
	When    []string `toml:"when"`
	Say     string   `toml:"say"`
	Example string   `toml:"example"`
}

// MostWords is how long a lesson's idea and task can be together.
const MostWords = 350

var keys = strings.Fields("title idea task role roles scenario position before replies question goal right wrong mistakes answers orders when say example")

// Read reads a lesson's file, and names each mistake by its line. It is given the scenarios that lessons share, by name.
func Read(name string, text []byte, shared map[string][]byte) (Lesson, error) {
	var l Lesson
	file, err := tomlfile.Read(text, &l, keys)
	if err != nil {
		return Lesson{}, err
	}
	l.Name = name
	l.shared = shared[l.Scenario]
	for _, key := range []string{"title", "idea", "task", "role", "right", "wrong"} {
		file.Require(key)
	}
	if len(l.Goal) == 0 || len(l.Answers) == 0 {
		file.Fault(nil, "a lesson needs a goal, and at least one good answer under answers")
	}
	if words := len(strings.Fields(l.Idea + " " + l.Task)); words > MostWords {
		file.Fault(tomlfile.Path{"idea"}, "the idea and the task have %d words, and the most is %d", words, MostWords)
	}
	checkPatterns(file, tomlfile.Path{"goal"}, l.Goal...)
	for i, m := range l.Mistakes {
		at := tomlfile.Path{"mistakes"}.Item(i)
		checkPatterns(file, at, m.When...)
		if m.When == nil || m.Say == "" || m.Example == "" {
			file.Fault(at, "a mistake needs when, say and example")
		}
	}
	for i, reply := range l.Replies {
		checkPatterns(file, tomlfile.Path{"replies"}.Item(i), reply.When)
	}
	return l, file.Err()
}

func checkPatterns(file *tomlfile.File, at tomlfile.Path, patterns ...string) {
	for _, pattern := range patterns {
		if _, err := regexp.Compile(strings.TrimPrefix(pattern, negation)); err != nil {
			file.Fault(at, "%q is not a pattern: %v", pattern, err)
		}
	}
}

// Samples are the orders that its idea shows, each on an indented line.
func (l Lesson) Samples() (orders []string) {
	for line := range strings.Lines(l.Idea) {
		if strings.HasPrefix(line, "  ") {
			orders = append(orders, strings.TrimSpace(line))
		}
	}
	return orders
}

// Lines divides a letter, or some orders, as a lesson's file has it.
func Lines(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }
