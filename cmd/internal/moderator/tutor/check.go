package tutor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/mailer/message"
)

// Check plays every lesson with each of its good answers and the example of each of its mistakes.
// It reports any that is judged otherwise than its file says, with the facts that it was judged by.
func (t Tutor) Check() error {
	var faults []error
	for _, rules := range t.Rules {
		name := rules.About().Name
		for i, l := range t.Pages.Course(name) {
			if err := panics.Catch(func() error { return t.checkLesson(Place{Rules: name, Number: i + 1}, l) }); err != nil {
				faults = append(faults, fmt.Errorf("%s/%s/%s.toml: %w", name, lesson.Folder, l.Name, err))
			}
		}
	}
	return errors.Join(faults...)
}

func (t Tutor) checkLesson(at Place, l lesson.Lesson) error {
	for _, answer := range l.Answers {
		if err := t.checkAnswer(at, answer, l.Right, "is not accepted"); err != nil {
			return err
		}
	}
	for _, m := range l.Mistakes {
		if err := t.checkAnswer(at, m.Example, m.Say, "is not explained by its own mistake"); err != nil {
			return err
		}
	}
	return nil
}

func (t Tutor) checkAnswer(at Place, answer, why, failure string) error {
	reply, err := t.Read(at, message.Letter{Lines: lesson.Lines(answer)})
	switch {
	case err != nil:
		return err
	case reply == nil || reply.Letter.Lesson.Tried == nil:
		return fmt.Errorf("%q is not read as an answer", answer)
	}
	tried := reply.Letter.Lesson.Tried
	if tried.Wrong != nil {
		return fmt.Errorf("%q cannot be played: %s", answer, tried.Wrong[0].Note)
	}
	if tried.Why != strings.TrimSpace(why) {
		return fmt.Errorf("%q %s; its facts are %q", answer, failure, reply.Facts)
	}
	if _, err := t.Pages.Write(reply.Letter); err != nil {
		return fmt.Errorf("writing the answer to %q: %w", answer, err)
	}
	return nil
}
