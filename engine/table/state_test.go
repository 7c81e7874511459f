package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func TestCardsGoWhereTheyAreSent(t *testing.T) {
	// Unshuffled, the deck is Ambush, Forced March, Storm, Truce and four of Calm.
	for letter, want := range map[string]string{
		"PLAY ambush":                             "hands [Forced March] [] pile 6 Storm..Calm up [] out [Ambush]",
		"LAY Ambush\nRESHUFFLE events":            "hands [Forced March] [] pile 6 Storm..Calm up [Ambush] out []",
		"LAY Ambush\nRESHUFFLE events ALL":        "hands [] [] pile 8 Storm..Forced March up [] out []",
		"DISCARD HAND\nSHUFFLE events":            "hands [] [] pile 6 Storm..Calm up [] out [Ambush Forced March]",
		"DISCARD Ambush\nREFILL events":           "hands [Forced March] [] pile 7 Storm..Ambush up [] out []",
		"RETURN forced-march TO TOP":              "hands [Ambush] [] pile 7 Forced March..Calm up [] out []",
		"put back Ambush to the bottom":           "hands [Forced March] [] pile 7 Storm..Ambush up [] out []",
		"GIVE Ambush, Forced March TO south":      "hands [] [Ambush Forced March] pile 6 Storm..Calm up [] out []",
		"SHOW HAND TO ALL\nLOOK AT top 2 events":  "hands [Ambush Forced March] [] pile 6 Storm..Calm up [] out []",
		"draw 2 cards from the events face up":    "hands [Ambush Forced March] [] pile 4 Calm..Calm up [Storm Truce] out []",
		"DEAL 1 events TO south\nTAKE FROM south": "hands [Ambush Forced March Storm] [] pile 5 Truce..Calm up [] out []",
	} {
		s := sampler(t).do("north", "DRAW 2 events").do("north", letter)
		d := s.Decks[0]
		if got := fmt.Sprintf("hands %v %v pile %d %s..%s up %v out %v", namesOf(s.Seats[0].Hand, Card.name), namesOf(s.Seats[1].Hand, Card.name),
			len(d.Pile), d.Pile[0], d.Pile[len(d.Pile)-1], namesOf(d.FaceUp, Card.name), namesOf(d.Discards, Card.name)); got != want {
			t.Errorf("%q leaves %s", letter, got)
		}
	}
}

func TestOnlyAWholeHandIsAnnouncedAsOne(t *testing.T) {
	for order, want := range map[string]Manner{"SHOW HAND GRENADE TO south": "", "SHOW HAND TO south": whole} {
		s := sampler(t).do("north", "DECK kit: HAND GRENADE, Rope\nDRAW 2 kit").do("north", order)
		if got := s.News[0].How; got != want {
			t.Errorf("%s is told as %q", order, got)
		}
	}
}

func TestEveryOrderOfACupIsAsLikely(t *testing.T) {
	m := newMatch(t, 1)
	counts := map[string]int{}
	tryLetter(t, m, "north", []string{"CUP abc: a, b, c"})
	for range 30 {
		tryLetter(t, m, "north", strings.Split(strings.Repeat("DRAW 3 abc\nREFILL abc\n", 100), "\n"))
		for _, act := range m.State.(*state).News {
			counts[strings.Join(act.Cards, "")]++
		}
	}
	chi := 0.0
	delete(counts, "")
	for _, n := range counts {
		chi += float64((n-500)*(n-500)) / 500
	}
	// Fair draws pass 20.5 one time in a thousand.
	if len(counts) != 6 || chi > 20.5 {
		t.Errorf("chi-square is %.1f for %v", chi, counts)
	}
}

func TestWhatTheTableWaitsFor(t *testing.T) {
	s := sampler(t)
	call := 1
	want := func(status string, called bool) {
		t.Helper()
		now := s.Status()
		if got := fmt.Sprint(now.Turn, " ", s.Waiting().For, " ", now.WaitingFor, now.Begun); got != status || (now.Call > call) != called {
			t.Errorf("the table is at %s, call %d after %d, and not at %s", got, now.Call, call, status)
		}
		call = now.Call
	}
	s.do("south", "ROLL d6\nFAKE 1 AND 2 allied FOR 4I", 1)
	want("1 turn [north] []", false)
	s.do("north", "ROLL d6", 1)
	want("1 turn [north] [north]", false)
	s.do("north", "BID sides: 3")
	want("1 seals [south east] []", true)
	s.do("east", "BID sides: 4")
	want("1 seals [south] []", false)
	s.do("east", "CONTACT 1a", 2, 3)
	want("1 choice [east] []", true)
	s.expire(2)
	if len(s.Seats[1].Stacks[0].Fakes) != 3 {
		t.Errorf("a 2 of 4 left %+v", s.Seats[1].Stacks)
	}
	want("1 seals [south] []", true)
	s.expire()
	if fmt.Sprint(s.News[0].Lodged) != "[{east [{0 4}] 1} {north [{0 3}] 2} {south [] 0}]" {
		t.Errorf("the bids are %v", s.News[0].Lodged)
	}
	want("1 turn [north] [north]", true)
	s.expire()
	want("1 turn [south] []", true)
	s.do("south", "DONE TO north")
	want("2 turn [north] []", true)
	s.do("north", "DONE\nSEAL plot WITH south: x").do("east", "CONTACT 1b", 6)
	want("2 choice [south] []", true)
	s.Resign("south")
	want("2 seals [] []", true)
	s.expire()
	want("2 turn [east] []", true)
}

func TestAResultNeedsEverySeat(t *testing.T) {
	for between, over := range map[string]bool{"ROLL d6": true, "RESULT NONE": false, "DONE": false, "RESULT north WINS": false} {
		s := sampler(t).do("south", "RESULT east, south WIN").do("east", "result me and south win")
		var dice []int
		if strings.HasPrefix(between, "ROLL") {
			dice = []int{1}
		}
		s.do("north", between, dice...).do("north", "RESULT south east WIN")
		if got := s.Status().Result; (got != nil) != over || over && got.Summary != "The players agreed on a win for south and east." {
			t.Errorf("after %s the result is %+v", between, got)
		}
	}
	s := sampler(t).do("north", "OFFER DRAW").do("south", "ACCEPT DRAW")
	if wrong := s.check("east", "RESULT DRAW\nROLL d6").With(engine.Wrong); len(wrong) != 1 {
		t.Errorf("an order after the end gives %v", wrong)
	}
	s.HandOver("south")
	if s.do("east", "RESULT DRAW").Status().Over() {
		t.Error("a new player was held to the last one's word")
	}
}

// cycle is a busy table's letters, which leave nothing unfinished.
func cycle(n int) []string {
	return [][]string{
		{"ROLL 2d6+1 attack", "ROLL SECRET d6"}, {"DRAW events", "SEAL plan: left", "HIDE Hornet AT A1"}, {"SEARCH A1", "MOVE: forward"},
		{"PLAY HAND", "REVEAL plan", "RESHUFFLE events"}, {"ROLL ON combat 2-1"},
	}[n%5]
}

func TestTheStateDoesNotGrow(t *testing.T) {
	m := newMatch(t, 1)
	sizes := map[int]int{}
	for n := 1; n <= 2000; n++ {
		if !tryLetter(t, m, "north", cycle(n)) {
			t.Fatalf("act %d was refused", n)
		}
		if n%1000 == 0 {
			saved, _ := m.State.Save()
			sizes[n] = len(saved)
		}
	}
	if sizes[2000] > sizes[1000]*101/100 {
		t.Errorf("the state's sizes are %v", sizes)
	}
}
