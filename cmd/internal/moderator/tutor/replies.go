package tutor

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/templates"
)

// Reply is what is made of a letter about a lesson.
type Reply struct {
	// Letter answers it, and Next is where the learner then is.
	Letter templates.Letter
	Next   Place
	// Request is the letter as its game read it.
	Request request.ForGame
	// Facts are those of an answer that was played out.
	Facts lesson.Facts
	// Steered is true if it only said where to go in the course, or asked for a hint.
	Steered bool
}

// steps says how far each word that steers a course goes in it.
var steps = map[string]int{"skip": 1, "next": 1, "repeat": 0, "again": 0, "status": 0, "back": -1, "hint": 0}

// Read judges a reply to a lesson. It returns nil for a letter that has only commands for the club.
func (t Tutor) Read(at Place, l message.Letter) (*Reply, error) {
	s, err := t.sit(at)
	if err != nil {
		return nil, err
	}
	// A lesson's title may have a word that means something in a subject.
	l.Subject = ""
	r := request.ReadForGame(l, request.SeatInLesson(s.Role, s.others(), s.Match.State.View(s.Role), s.about))
	reply := &Reply{Next: at, Request: r, Letter: templates.Letter{Help: r.Help, Topics: r.Topics, Rules: r.Rules, Lesson: &templates.LessonLetter{Again: true}}}
	if r.Help && len(r.Topics) == 0 {
		// The whole help would bury the lesson.
		reply.Letter.Topics = []string{"TUTORIAL"}
	}
	acts := r.Orders.With(engine.Accepted) != nil || len(r.Press) > 0
	switch word := steeringWord(r.Typed); {
	case word != "" && !acts:
		reply.steer(word, s.Lesson)
	case r.Commands != nil && !acts:
		return nil, nil
	case r.Impersonal():
	default:
		if err := reply.judge(s); err != nil {
			return nil, fmt.Errorf("playing an answer to the lesson %s: %w", s.Name, err)
		}
	}
	return reply, t.Set(&reply.Letter, reply.Next)
}

// plea is a few words that ask for one of the words that steer, and could mean nothing else.
var plea = regexp.MustCompile(`(?i)^(?:[\pL']+ ){0,5}(hint|skip|repeat)(?: [\pL']+){0,3}$`)

// steeringWord finds one that stands alone on a line, or in a plea.
func steeringWord(typed []string) string {
	for _, line := range typed {
		word := strings.TrimSuffix(strings.TrimPrefix(spelling.Fold(line), "please"), "please")
		if _, steers := steps[word]; steers {
			return word
		}
		if found := plea.FindStringSubmatch(strings.Join(spelling.Words(line), " ")); found != nil {
			return strings.ToLower(found[1])
		}
	}
	return ""
}

func (reply *Reply) steer(word string, l lesson.Lesson) {
	reply.Steered = true
	reply.Next.Number = max(1, reply.Next.Number+steps[word])
	reply.Letter.Lesson.Again = word == "hint"
	if word == "hint" {
		reply.Letter.Lesson.Hint = lesson.Lines(l.Answers[0])
	}
}

func (reply *Reply) judge(s sitting) error {
	r := reply.Request
	tried := &templates.TriedLesson{Number: reply.Next.Number}
	reply.Letter.Lesson.Tried = tried
	if s.Question {
		reply.Facts = saidIn(r.Typed)
	} else {
		tried.Wrong = mistakesIn(r)
		reply.Facts = askedIn(r)
	}
	if tried.Wrong != nil {
		tried.Samples = s.Samples()
		return nil
	}
	if !s.Question {
		tried.Orders = r.Orders.With(engine.Accepted)
	}
	if queries := r.Orders.With(engine.Query); queries != nil {
		reply.Letter.Receipt = &templates.Receipt{Queries: queries}
	}
	played, err := s.play(tried)
	if err != nil {
		return err
	}
	reply.Facts = append(reply.Facts, played...)
	tried.Empty = reply.Facts == nil
	if !tried.Empty {
		tried.Right, tried.Why = s.Judge(reply.Facts)
	}
	switch {
	case tried.Right:
		reply.Next.Number++
		reply.Letter.Lesson.Again = false
	case reply.Letter.Receipt != nil && tried.Orders == nil && tried.Why == s.Wrong:
		// It only asked the game something, which is no try.
		reply.Letter.Lesson.Tried = nil
	case !s.Question:
		tried.Unread = s.unread(r.Ignored)
		if tried.Unread != nil {
			tried.Samples = s.Samples()
		}
	}
	tried.Why = strings.TrimSpace(tried.Why)
	return nil
}

// unread picks from the lines that a game ignored those that may have been meant as orders, and says why each was none.
// In a game, a line in small letters that makes no sense is taken for a remark. A learner more likely meant it.
func (s sitting) unread(ignored []string) (lines []engine.Line) {
	for _, text := range ignored {
		first, rest, several := strings.Cut(text, " ")
		if !several && !strings.HasSuffix(text, "?") || greeting.MatchString(text) {
			continue
		}
		line := engine.Line{Text: text, Note: "This was not read as an order."}
		insisted := s.Match.State.View(s.Role).Check([]string{strings.ToUpper(first) + " " + rest}).With(engine.Wrong)
		switch {
		case strings.HasSuffix(text, "?"):
			line.Note = "The tutor cannot answer questions, but HELP and a word explains that word, and HINT shows an answer."
		case insisted != nil:
			line.Note = insisted[0].Note
		}
		lines = append(lines, line)
	}
	return lines
}

// mistakesIn adds to a letter's wrong lines those that mean nothing in a lesson.
func mistakesIn(r request.ForGame) []engine.Line {
	wrong := r.Wrong
	for _, c := range r.Commands {
		wrong = append(wrong, engine.Line{Text: c.Typed, Note: "This is for the club, so send it in a letter with no orders."})
	}
	if r.Said != "" {
		wrong = append(wrong, engine.Line{Text: strings.ToUpper(string(r.Said)), Note: "A lesson is not a game. To leave it, just stop replying."})
	}
	return wrong
}

// saidIn takes the first line of an answer in words, since any others are likelier to be a signature.
func saidIn(typed []string) lesson.Facts {
	for _, line := range typed {
		if words := spelling.Words(line); len(words) > 0 && !greeting.MatchString(line) {
			return lesson.Facts{"said " + strings.Join(words, " ")}
		}
	}
	return nil
}

var greeting = regexp.MustCompile(`(?i)^\W*(hello|hi|hey|dear|thanks?|cheers|regards|best|yours)\b\D*$`)

// askedIn gives the facts about a letter that do not depend on playing it.
func askedIn(r request.ForGame) (facts lesson.Facts) {
	for _, line := range r.Orders.With(engine.Accepted) {
		facts = append(facts, "ordered "+line.Note)
	}
	for _, line := range r.Orders.With(engine.Query) {
		facts = append(facts, "asked "+line.Note)
	}
	for _, press := range r.Press {
		for _, role := range press.To {
			facts = append(facts, fmt.Sprintf("press to %s: %s", role, strings.Join(press.Lines, " ")))
		}
	}
	return facts
}
