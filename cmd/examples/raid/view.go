package raid

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// view is what one role knows. Its exported fields are for the templates.
type view struct {
	// Verb starts the role's order. An onlooker has none.
	Verb  string
	Taken int
	Last  *foray
	// Kraal is 0 for those who must not know it.
	Kraal  int
	myTurn bool
}

var verbs = map[engine.Role]string{herder: "HIDE", raider: "RAID"}

func (s *state) View(role engine.Role) engine.View { return s.view(role) }

func (s *state) view(role engine.Role) view {
	v := view{Verb: verbs[role], Taken: s.Taken, Last: s.Last, myTurn: s.Status().Awaits(role)}
	if role == herder || role == engine.Umpire {
		v.Kraal = s.Kraal
	}
	return v
}

func (v view) Check(lines []string) engine.Reading {
	_, reading := v.read(lines)
	return reading
}

// read also returns the kraal that the lines name, or 0.
func (v view) read(lines []string) (kraal int, reading engine.Reading) {
	for _, text := range lines {
		n, line := v.readLine(text)
		if n > 0 && kraal > 0 {
			line.Verdict = engine.Wrong
			line.Note = "Give one order a night."
		} else if n > 0 {
			kraal = n
		}
		reading.Lines = append(reading.Lines, line)
	}
	reading.Decides = reading.Orders() != nil
	reading.OutOfTurn = reading.Decides && !v.myTurn
	return kraal, reading
}

func (v view) readLine(text string) (kraal int, line engine.Line) {
	words := spelling.Words(text)
	if len(words) == 0 || v.Verb == "" {
		return 0, engine.Line{Text: text}
	}
	_, near := spelling.Nearest(words[0], []string{v.Verb})
	kraal, _ = strconv.Atoi(strings.Join(words[1:], " ")) // Anything but a number gives 0.
	order := fmt.Sprint(v.Verb, " ", kraal)
	switch {
	case !near:
		return 0, engine.Line{Text: text}
	case kraal < 1 || kraal > kraals:
		return 0, engine.Line{Text: text, Verdict: engine.Wrong, Note: fmt.Sprintf("Write %s and a kraal from 1 to %d.", v.Verb, kraals)}
	case !strings.EqualFold(words[0], v.Verb):
		return 0, engine.Line{Text: text, Verdict: engine.Wrong, Note: "This order is misspelt.", Suggestion: order}
	}
	return kraal, engine.Line{Text: text, Verdict: engine.Accepted, Note: order}
}

func (v view) Random(rng *rand.Rand) []string {
	if !v.myTurn {
		return nil
	}
	return []string{fmt.Sprint(v.Verb, " ", 1+rng.IntN(kraals))}
}

// Bot can do no better than chance in a game of guessing.
func (v view) Bot(rng *rand.Rand, _ engine.Skill) []string { return v.Random(rng) }
