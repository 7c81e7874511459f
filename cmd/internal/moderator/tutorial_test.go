package moderator_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var saidWord = regexp.MustCompile(`\S*\pL\S*`)

// learn answers the newest letter to someone, and checks the subject of what comes back.
func (c *clubhouse) learn(from, typed, subject string, phrases ...string) message.Outgoing {
	c.t.Helper()
	letter := c.reply(from, typed)[from]
	if !strings.Contains(letter.Subject, subject) {
		c.t.Fatalf("%q is answered by %q, and not by %q:\n%s", typed, letter.Subject, subject, letter.Text)
	}
	c.says(letter, phrases...)
	if words := len(saidWord.FindAllString(letter.Text, -1)); words >= 450 {
		c.t.Errorf("%s has %d words", letter.Subject, words)
	}
	rich := c.RenderRich(c.queued[from])
	maps := strings.Count(rich.HTML, `src="cid:`)
	if rich.HTML == "" || maps != len(rich.Enclosures) || (maps == 0) != strings.Contains(letter.Subject, "[table ") && !strings.Contains(subject, "tutorial]") {
		c.t.Errorf("%s shows %d maps, and has %d", letter.Subject, maps, len(rich.Enclosures))
	}
	return letter
}

func TestEveryLessonIsPlayedWronglyAndThenRightly(t *testing.T) {
	for _, rules := range []string{"zuluwar", "diplomacy", "table"} {
		t.Run(rules, func(t *testing.T) {
			c := society(t, "Anne")
			c.must(moderator.TutorOf(c.Moderator).Check())
			course := c.Pages.Course(rules)
			if len(course) < 6 || len(course) > 10 {
				t.Fatalf("it has %d lessons", len(course))
			}
			c.learn(anne, "TUTORIAL "+rules, "["+rules+" lesson 1] "+course[0].Title, "LESSON 1 OF", "no deadline")
			for i, l := range course {
				if l.Mistakes == nil {
					t.Errorf("%s explains no mistake", l.Name)
				}
				for _, m := range l.Mistakes {
					c.learn(anne, m.Example, fmt.Sprintf("lesson %d] Not yet: %s", i+1, l.Title), m.Say, l.Task[:20], "!LESSON")
				}
				next := "tutorial] Right, and that was the last"
				if i+1 < len(course) {
					next = fmt.Sprintf("lesson %d] Right. Next: %s", i+2, course[i+1].Title)
				}
				c.learn(anne, "Hello,\n\n"+l.Answers[len(l.Answers)-1]+"\n\nAnne", next, l.Right)
			}
			c.says(c.reply(anne, "Yes please")[anne], "practice-1")
			c.sound()
		})
	}
}

func TestACourseIsSteeredAndPickedUp(t *testing.T) {
	c := society(t, "Anne", "Bob")
	first := c.learn(anne, "tutorial", "[zuluwar lesson 1] Moving")
	c.learn(anne, "Thanks!", "Not yet", "No answer was found")
	c.learn(anne, "MOVE Glyn 12", "Not yet", "Nothing was played", "| MOVE Glyn 12")
	c.learn(anne, "hint", "A hint", "MOVE Wood 6", "!LESSON")
	c.learn(anne, "RESIGN", "Not yet", "A lesson is not a game")
	c.learn(anne, "Skip", "lesson 2] Hidden", "LESSON 2 OF")
	c.learn(anne, "skip please", "lesson 3] Probes")
	c.learn(anne, "REPEAT", "lesson 3] Probes", "LESSON 3 OF")
	c.learn(anne, "HELP CHECK", "lesson 3]", "HELP ON CHECK", "TRY AGAIN")
	c.says(c.reply(anne, "NAME Anna")[anne], "Anna")

	// The club's answer had no lesson in its subject, and a reply to it is still known for one.
	c.learn(anne, "MOVE Wood 8", "lesson 4] Right")
	c.learn(anne, "TUTORIAL diplomacy 3", "[diplomacy lesson 3] Support")
	c.wait(400 * 24 * time.Hour)
	c.restart()
	c.learn(anne, "TUTORIAL Zulu War", "[zuluwar lesson 4] Redoubts")
	c.says(c.deliver(c.answer(first, anne, "MOVE Glyn 7; MOVE Wood 6"))[anne], "LESSON 2 OF")
	c.learn(anne, "TUTORIAL", "[zuluwar lesson 4] Redoubts")
	c.cannot(anne, "TUTORIAL zuluwar 99", "lessons 1 to 8")
	c.cannot(anne, "TUTORIAL chess", "zuluwar, diplomacy or table")

	// Asked for in a game, a lesson comes in a letter of its own.
	game := c.match(anne, bob, "")
	_, err := c.Receive(c.arrival(c.answer(c.about[bob+" "+game], bob, "TUTORIAL table")))
	c.must(err)
	c.must(c.Store.View(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		if len(queue) != 2 {
			t.Errorf("%d letters wait", len(queue))
		}
		return err
	}))
}

func TestALearnersOwnWordsAreAnswered(t *testing.T) {
	c := society(t, "Anne")
	for _, try := range []struct{ lesson, typed, subject, says string }{
		{"diplomacy 3", "A Pic - Bel\nburgundy helps picardy", "Not yet", "| burgundy helps picardy"},
		{"diplomacy 6", "retreat to belgium", "Not yet", "A Bur - Gas"},
		{"diplomacy 7", "build f lon", "Not yet", "!Austria"},
		{"diplomacy 7", "build f lon\nbuild a edi\nbuild a lvp", "Not yet", "!Did you mean"},
		{"zuluwar 1", "what are the points for?", "Not yet", "cannot answer questions"},
		{"zuluwar 1", "can you repeat that?", "] Moving", "LESSON 1 OF"},
		{"zuluwar 1", "HELP", "] Moving", "SKIP goes on"},
		{"zuluwar 1", "move glyn to 7 and wood to 6", "Not yet", "a line of its own"},
		{"zuluwar 3", "probe 7", "Not yet", "!Did you mean"},
		{"zuluwar 4", "dig in glyn", "Not yet", "Did you mean: REDOUBT glyn"},
		{"zuluwar 4", "glyn dig in", "Not yet", "!REDOUBT glyn in"},
		{"zuluwar 5", "godide attack glyn", "Not yet", "!Did you mean"},
		{"zuluwar 5", "attack glyn\nSET HORNS FOR uVe LEFT", "Not yet", "Nothing was played"},
		{"table 2", "move infantry to the bridge\ndone", "Not yet", "Nothing was played"},
		{"table 3", "BOX", "] Charts", "!Not yet"},
		{"table 4", "play storm", "Not yet", "not in your hand"},
		{"table 8", "RESULT north WINS", "tutorial] Right", "practice game"},
	} {
		c.learn(anne, "TUTORIAL "+try.lesson, "lesson")
		c.learn(anne, try.typed, try.subject, try.says)
	}
	c.learn(anne, "TUTORIAL", "tutorial] That was the last", "finished the course")
	c.learn(anne, "TUTORIAL table", "lesson 1]")
	c.learn(anne, "TUTORIAL table 8", "lesson 8]")
	c.learn(anne, "SKIP", "tutorial]")
	c.says(c.reply(anne, "ok sure")[anne], "practice-1")
	c.says(c.reply(anne, "RESIGN")[anne], "For another game, reply with PRACTICE table")
	c.says(c.reply(anne, "statement practice-1: My first go.")[anne], "statement", "!nothing in your letter")
}

func TestAStrangerJoinsByAskingForALesson(t *testing.T) {
	c := society(t, "Anne")
	c.says(c.afresh(eve, "", "TUTORIAL diplomacy")[eve], "CONFIRM")
	c.learn(eve, "ok", "[diplomacy lesson 1]", "You are now a member")
	c.Admission = policy.Closed
	c.says(c.afresh(dave, "", "TUTORIAL")[dave], "is for members")
}
