// Package courses keeps each member's place in the lessons that teach a game. Package tutor, in the moderator, judges their answers.
package courses

import (
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Tutorial carries out TUTORIAL, which starts a course or picks one up. It makes a member of a stranger, if REGISTER would.
func Tutorial(tx *clubtx.Tx, w *command.Words) error {
	about, named := tx.Catalog.TakeRules(w)
	if last := tx.Sender.Course; !named && last != "" {
		about = tx.Catalog.About(last)
	}
	course := tx.Courses(about.Name)
	if course == nil {
		return command.Wrong("The club has no lessons in %s. RULES %s sends its rules.", about.Title, about.Name)
	}
	number := Reached(tx, tx.Sender.Member, about.Name)
	if number > len(course) && !named && w.Empty() {
		return Set(tx, about.Name, number)
	}
	if number > len(course) {
		number = 1
	}
	w.Take("LESSON")
	if asked, given := w.Number(); given {
		number = asked
	} else if !w.Empty() {
		return command.Wrong("TUTORIAL takes the name of a game, which is %s, and perhaps a lesson's number.", spelling.List(taught(tx), "or"))
	}
	if number < 1 || number > len(course) {
		return command.Wrong("%s has lessons 1 to %d.", about.Title, len(course))
	}
	if err := w.End(); err != nil {
		return err
	}
	if tx.Sender.Membership != store.Active {
		return join(tx, about.Name, number)
	}
	return Set(tx, about.Name, number)
}

// Reached is the number of the lesson that a member is at. It is one past the last if they have finished the course.
func Reached(tx *clubtx.Tx, member store.Member, rules string) int {
	course := tx.Courses(rules)
	name, begun := member.Lessons[rules]
	switch {
	case !begun:
		return 1
	case name == "":
		return len(course) + 1
	}
	return course.Place(name) + 1
}

func taught(tx *clubtx.Tx) []string {
	return slices.DeleteFunc(tx.Catalog.Names(), func(rules string) bool { return tx.Courses(rules) == nil })
}

// join registers someone who has asked for a lesson. That stands in for their welcome, which would bury it.
func join(tx *clubtx.Tx, rules string, number int) error {
	if tx.Policy.Admission != policy.Open && !tx.Sender.Invited {
		return command.Suggest("REGISTER", "TUTORIAL is for members, and this address is not a member's.")
	}
	if err := members.Register(tx, command.WordsOf()); err != nil {
		return err
	}
	tx.Notes.Answer = slices.DeleteFunc(tx.Notes.Answer, func(n templates.Note) bool { return n.Kind == templates.NoteWelcome })
	tx.Answer(templates.Note{Kind: templates.NoteLearner})
	return Set(tx, rules, number)
}

// Set has the sender sent a lesson, and keeps their place.
func Set(tx *clubtx.Tx, rules string, number int) error {
	tx.Notes.Lesson = &clubtx.Lesson{Rules: rules, Number: number}
	return KeepPlace(tx, tx.Sender.Member, rules, number)
}

// KeepPlace notes the lesson that a member has reached. After the last, it has no name.
func KeepPlace(tx *clubtx.Tx, member store.Member, rules string, number int) error {
	var name string
	if course := tx.Courses(rules); number <= len(course) {
		name = course[number-1].Name
	}
	if kept, begun := member.Lessons[rules]; begun && kept == name && member.Course == rules {
		return nil
	}
	member.Course = rules
	member.Lessons = maps.Clone(member.Lessons)
	if member.Lessons == nil {
		member.Lessons = map[string]string{}
	}
	member.Lessons[rules] = name
	return tx.SaveMember(member)
}
