// Package tutor reads a reply to a lesson, judges it, and makes the letter that answers it. It has no database.
//
// A lesson's letter names it in its subject, so a reply needs nothing that is stored. Every position is made afresh from
// the lesson's file, both when a letter is worded and when its pictures are drawn.
package tutor

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Tutor teaches a club's games. It is safe for concurrent use.
type Tutor struct {
	Rules engine.Library
	Pages *templates.Set
}

// Place is a lesson, by its game and its number from 1. The one after the last is the end of the course.
type Place struct {
	Rules  string
	Number int
}

var lessonTag = regexp.MustCompile(`(?i)\[([\w.-]+) lesson (\d{1,3})\]`)

// PlaceIn finds the lesson that a letter of ours with some subject set.
func (t Tutor) PlaceIn(subject string) (Place, bool) {
	found := lessonTag.FindStringSubmatch(subject)
	if found == nil {
		return Place{}, false
	}
	number, _ := strconv.Atoi(found[2]) // It is all digits.
	place := Place{Rules: strings.ToLower(found[1]), Number: number}
	return place, number >= 1 && number <= len(t.Pages.Course(place.Rules))
}

// PlaceOf is the lesson that a member is in the middle of.
func (t Tutor) PlaceOf(member store.Member) (Place, bool) {
	course := t.Pages.Course(member.Course)
	name := member.Lessons[member.Course]
	place := Place{Rules: member.Course, Number: course.Place(name) + 1}
	return place, name != "" && place.Number <= len(course)
}

// sitting is a lesson's position, with the rules that it is played by.
type sitting struct {
	*lesson.Sitting
	about engine.About
}

func (t Tutor) sit(at Place) (sitting, error) {
	rules, err := t.Rules.Find(at.Rules)
	if err != nil {
		return sitting{}, err
	}
	course := t.Pages.Course(at.Rules)
	if at.Number < 1 || at.Number > len(course) {
		return sitting{}, fmt.Errorf("%s has no lesson %d", at.Rules, at.Number)
	}
	l := course[at.Number-1]
	s, err := l.Sit(rules)
	if err != nil {
		return sitting{}, fmt.Errorf("setting up the lesson %s of %s: %w", l.Name, at.Rules, err)
	}
	return sitting{Sitting: s, about: rules.About()}, nil
}

// known is the game as the learner now knows it. It shares nothing with the position, which may be played on.
func (s sitting) known() (templates.Game, error) {
	saved, err := s.Match.State.Save()
	if err != nil {
		return templates.Game{}, err
	}
	state, err := s.Game.Restore(saved)
	if err != nil {
		return templates.Game{}, err
	}
	return templates.Game{
		Rules: s.about.Name, Title: s.about.Title, Role: s.Role, Others: s.others(),
		Status: state.Status().KnownTo(s.Role), View: state.View(s.Role), Audit: s.Match.Audit(s.Role),
	}, nil
}

func (s sitting) others() []engine.Role {
	return slices.DeleteFunc(slices.Clone(s.Match.Roles), func(role engine.Role) bool { return role == s.Role })
}

// play carries out a try's orders, and gives it the steps that they lead to.
func (s sitting) play(tried *templates.TriedLesson) (lesson.Facts, error) {
	var orders []string
	for _, line := range tried.Orders {
		orders = append(orders, line.Text)
	}
	tried.Steps = nil
	if orders == nil {
		return nil, nil
	}
	return s.Play(orders, func() error {
		game, err := s.known()
		game.Bygone = true
		tried.Steps = append(tried.Steps, templates.Past{Game: game, News: true})
		return err
	})
}

// Set puts a lesson in a letter, or the end of the course if that is the place.
func (t Tutor) Set(letter *templates.Letter, at Place) error {
	if letter.Lesson == nil {
		letter.Lesson = &templates.LessonLetter{}
	}
	course := t.Pages.Course(at.Rules)
	letter.Lesson.Lessons = len(course)
	if at.Number <= len(course) {
		l := course[at.Number-1]
		letter.Lesson.Next = &templates.ShownLesson{
			Number: at.Number, Title: l.Title, Idea: strings.TrimSpace(l.Idea), Task: strings.TrimSpace(l.Task), Question: l.Question,
		}
	}
	s, err := t.sit(Place{Rules: at.Rules, Number: min(at.Number, len(course))})
	if err != nil {
		return err
	}
	letter.Lesson.Course = s.about.Title
	letter.Game, err = s.known()
	return err
}

// Restore gives a letter that has been stored its positions again.
func (t Tutor) Restore(letter *templates.Letter) error {
	at := Place{Rules: letter.Game.Rules, Number: letter.Lesson.Lessons}
	if next := letter.Lesson.Next; next != nil {
		at.Number = next.Number
	}
	s, err := t.sit(at)
	if err != nil {
		return err
	}
	letter.Game, err = s.known()
	tried := letter.Lesson.Tried
	if err != nil || tried == nil {
		return err
	}
	s, err = t.sit(Place{Rules: at.Rules, Number: tried.Number})
	if err != nil {
		return err
	}
	_, err = s.play(tried)
	return err
}
