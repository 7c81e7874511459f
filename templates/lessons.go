package templates

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/templates/internal/render"
)

// LessonLetter is a letter from the tutor: what came of an answer, and the lesson that is to be tried now.
// Its Letter's Game is the position of that lesson.
type LessonLetter struct {
	// Course is the game's title, and Lessons how many it has.
	Course  string
	Lessons int
	// Tried is set if the letter answers a try at a lesson.
	Tried *TriedLesson `json:",omitempty"`
	// Next is nil once the course is finished. Hint is a good answer to it, if one was asked for.
	Next *ShownLesson `json:",omitempty"`
	Hint []string     `json:",omitempty"`
	// Again is true if the reader has just had the lesson's idea, and needs only its task.
	Again bool `json:",omitempty"`
}

// ShownLesson is one that is set. Its texts are in paragraphs, as a template would write them.
type ShownLesson struct {
	Number            int
	Title, Idea, Task string
	// Question is true if it is answered in words, and not with orders.
	Question bool `json:",omitempty"`
}

// TriedLesson is what came of an answer.
type TriedLesson struct {
	Number int
	Right  bool
	// Why explains it. It is empty if the answer could not be played, as it was Empty or had Wrong lines.
	Why   string
	Empty bool          `json:",omitempty"`
	Wrong []engine.Line `json:",omitempty"`
	// Unread are the lines that may have been meant as orders and were not taken for any. Samples then show how to write one.
	Unread  []engine.Line `json:",omitempty"`
	Samples []string      `json:",omitempty"`
	// Orders are those that were played, and Steps the game after each step that they led to, as the learner knew it.
	Orders []engine.Line `json:",omitempty"`
	Steps  []Past        `json:"-"`
}

// Course returns a game's lessons, with any of the club's own among them. It is empty if there are none.
func (s *Set) Course(rules string) lesson.Course { return s.courses[rules] }

// readCourses reads the lessons among some folders' files. One in a later folder replaces any of its name.
func readCourses(folders ...Files) (map[string]lesson.Course, error) {
	byRules := map[string]Files{}
	for _, files := range folders {
		for file, text := range files {
			if !render.IsLesson(file) {
				continue
			}
			rules, name, inGame := strings.Cut(file, "/"+lesson.Folder+"/")
			if !inGame {
				return nil, fmt.Errorf("%s: lessons go in their game's folder, as RULES/%s/NAME.toml", file, lesson.Folder)
			}
			if byRules[rules] == nil {
				byRules[rules] = Files{}
			}
			byRules[rules][name] = text
		}
	}
	courses := map[string]lesson.Course{}
	var mistakes []error
	for _, rules := range slices.Sorted(maps.Keys(byRules)) {
		course, err := lesson.ReadCourse(byRules[rules])
		if err != nil {
			folder := path.Join(rules, lesson.Folder) + "/"
			mistakes = append(mistakes, errors.New(folder+strings.ReplaceAll(err.Error(), "\n", "\n"+folder)))
		}
		courses[rules] = course
	}
	return courses, errors.Join(mistakes...)
}

// courses reads the built-in lessons, and then the club's own.
func (k Kits) courses(overrides []fs.FS) (map[string]lesson.Course, error) {
	builtIn, err := k.Files()
	if err != nil {
		return nil, err
	}
	folders := []Files{builtIn}
	for _, tree := range overrides {
		own, err := render.ReadTree(tree)
		if err != nil {
			return nil, err
		}
		folders = append(folders, own)
	}
	return readCourses(folders...)
}

// Taught names the games that come with lessons.
func (k Kits) Taught() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(rules string) bool {
		if k[rules].Files == nil {
			return true
		}
		_, err := fs.Stat(k[rules].Files, lesson.Folder)
		return err != nil
	})
}
