package tutor

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/mailer/message"
)

func tutorWith(t *testing.T, own fstest.MapFS) (Tutor, error) {
	t.Helper()
	pages, err := games.Kits().Load(own)
	return Tutor{Rules: games.All(), Pages: pages}, err
}

func TestTheLessonOnDiceTellsOfItsOwnDie(t *testing.T) {
	tutor, err := tutorWith(t, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := tutor.sit(Place{Rules: "zuluwar", Number: 8})
	if err != nil {
		t.Fatal(err)
	}
	stream := engine.NewStream(s.Match.Proof.Key, s.Match.Proof.Orders)
	numbers := fmt.Sprintf("%d, %d, %d", stream.Roll(256)-1, stream.Roll(256)-1, stream.Roll(256)-1)
	rolled := s.Match.State.View(zuluwar.Zulu).(*zuluwar.View).Last.Battles[0].Surprise.Roll
	if !strings.Contains(s.Task, numbers) || s.Answers[0] != strconv.Itoa(rolled) {
		t.Errorf("the stream starts %s, and the die was %d", numbers, rolled)
	}
}

const ownLesson = `title = "Two steps"
role = "british"
idea = "Walk."
task = "Reach 7."
scenario = "valley"
position = """
british.Glyn = { square = 5, strength = 7 }
"""
goal = ["Glyn at 7"]
answers = ["MOVE Glyn 7"]
right = "Yes."
wrong = "No."
`

func TestAClubsOwnLessonsAreCheckedAndPutInOrder(t *testing.T) {
	good := strings.Replace(ownLesson, "british.Glyn = { square = 5, strength = 7 }",
		"[british]\nGlyn = { square = 5, strength = 7 }\n[zulu]\nuVe = { square = 4, strength = 9 }\n[impis]\nAba = { square = 4 }\nBob = {}\nCay = {}", 1) +
		`before = [{ role = "zulu", orders = "PASS" }]`
	for text, want := range map[string]string{
		good: "",
		strings.Replace(good, "Glyn at 7", "Glyn in 7", 1):  `15-own.toml: "MOVE Glyn 7" is not accepted; its facts are ["ordered MOVE Glyn 6 7" "Glyn at 7"`,
		strings.Replace(good, "Glyn at 7", "Glyn at (7", 1): "zuluwar/lessons/15-own.toml: line 16: ",
		strings.Replace(good, "task", "tusk", 1):            "task",
		strings.Replace(good, "valley", "hill", 1):          "no scenario is called hill",
		strings.Replace(good, "PASS", "MOVE Aba 99", 1):     "before it",
		ownLesson: "its position cannot be set up",
	} {
		tutor, err := tutorWith(t, fstest.MapFS{"zuluwar/lessons/15-own.toml": {Data: []byte(text)}, "zuluwar/lessons/20-dummies.toml": {}})
		if err == nil {
			err = tutor.Check()
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if want != "" || err != nil {
			continue
		}
		if course := tutor.Pages.Course("zuluwar"); course[1].Title != "Two steps" || course[2].Title != "Probes" {
			t.Errorf("the course goes on with %s and %s", course[1].Title, course[2].Title)
		}
	}
}

// Whatever is legal in a lesson's position is played out and explained.
func TestAnyLegalAnswerIsJudged(t *testing.T) {
	tutor, err := tutorWith(t, nil)
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rules := range tutor.Rules {
		name := rules.About().Name
		for i := range tutor.Pages.Course(name) {
			at := Place{Rules: name, Number: i + 1}
			s, err := tutor.sit(at)
			if err != nil {
				t.Fatal(err)
			}
			for range 10 {
				orders := s.Match.State.View(s.Role).Random(rng)
				reply, err := tutor.Read(at, message.Letter{Lines: orders})
				if err != nil || reply == nil {
					t.Fatalf("%v with %q: %v", at, orders, err)
				}
				if _, err := tutor.Pages.Write(reply.Letter); err != nil {
					t.Fatalf("%v with %q: %v", at, orders, err)
				}
			}
		}
	}
}

func TestTheManualsLessonWorks(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/host/lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile("(?s)```toml\n(.*?)```").FindSubmatch(page)[1]
	tutor, err := tutorWith(t, fstest.MapFS{"diplomacy/lessons/35-self-bounce.toml": {Data: text}})
	if err := errors.Join(err, tutor.Check()); err != nil || tutor.Pages.Course("diplomacy")[3].Role != "austria" {
		t.Error(err)
	}
}
