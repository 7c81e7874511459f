package table

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// underWay gives North Ambush and Forced March, a seal, a counter and a secret roll, and South a card and a fake.
func underWay(t *testing.T) testTable {
	return sampler(t).do("north", "DRAW 2 events\nSEAL plan: go left\nHIDE Hornet AT B4\nROLL SECRET d6", 3).do("south", "DRAW events\nFAKE 1 allied FOR 4I")
}

func TestMistakesAreNamed(t *testing.T) {
	s := underWay(t)
	for letter, want := range map[string]string{
		"ROLL 1000000d6": "from 1 to 1000 dice", "ROLL 99999999999999999999d6": "from 1 to 1000 dice", "ROLL 0d6": "from 1 to 1000 dice",
		"ROLL d1": "from 2 to", "ROLL d6+99999999999999999999": "A modifier", "ROLL 201 x d6": "200 rolls", "ROLL 6 x 1000d6": "5000 dice",
		"ROLL 0 x d6": "from 1 to 200", "ROLL d6 REROLL 1-6": "half", "ROLL d6 EXPLODE 7": "not on a die", "ROLL 2d6 BEST 3": "only 2 dice",
		"ROLL d6+d8": "one kind", "ROLL d6 + 1d8": "one kind", "ROLL 2d6, 1d10": "one kind", "ROLL 2d66": "ROLL 2 x d66", "ROLL": "like this",
		"roll 2 dice for morale": "ROLL 2d6 for morale", "ROLL SECERT d6": "ROLL SECRET d6", "ROLL d6 SECERT": "may be an option", "ROLL d6 arrival SECRET": "may be an option",
		"ROLL 3d10 COUNT": "a number is needed", "ROLL ON combat": "1-2, 1-1", "ROLL ON combat 9-1": "1-2, 1-1", "ROLL d6 on combta": "no table called",
		"REROLL 1": "not among", "PROVE 2": "still to be proved: 1", "ROL 2d6": "ROLL 2d6", "rlol 2d6 attack": "ROLL 2d6 attack", "2d6+1 attack": "ROLL 2d6+1 attack",

		"DRAW": "RESULT DRAW", "DRAW 1": "Say which", "DRAW 6 events": "has 5 left", "DRAW 3 events\nDRAW 3 events": "has 2 left", "DRAW 0 events": "1 or more",
		"draw evnets": "no deck or cup called", "DEAL 2 events": "this needs 6", "DEAL 99999999999 events": "has 5 left", "DEAL events TO west": "not a seat",
		"PLAY Storm": "not in your hand", "play ambsh": "PLAY Ambush", "PLAY Ambush, Ambush": "more than there are", "PLAY Ambush\nPLAY Ambush": "not in your hand",
		"DRAW events\nPLAY Truce": "its own draws", "DISCARD RANDOM\nPLAY Ambush": "its own draws", "DRAW events FACE UP\nTAKE Truce": "its own draws",
		"TAKE 2 FROM south": "has 1 card", "TAKE RANDOM FROM north": "not another seat", "GIVE Ambush": "like this", "FLIP events": "0 unseen cards",
		"DECK events: A": "already", "DECK all: A": "cannot name", "DECK big: 9999 x A": "no more than 2000", "DECK x: [3]": "cannot hold", "DECK x: A,": "ends in a comma",

		"SEAL plan: go right": "cannot be changed", "SEAL go right at dawn": "follow a colon", "SEAL: x": "like this", "SEAL b:\nROLL d6": "END SEAL", "SEAL b:\nEND SEAL": "no text",
		"SEAL b:\nx\nSEAL c:\ny\nEND SEAL": "Line 2", "SEAL b: x\ny\nEND SEAL": "Nothing is open", "sael b: x": "SEAL b: x", "SEAL Hornet: x": "another name",
		"REVEAL plna": "REVEAL plan", "REVEAL plan 2": "has 1 item", "BID sides: plenty": "plain number", "BID sides for Axis 12": "plain number", "BID sides: 1,000": "plain number",
		"MOVE:\nforward\nSEAL b: x\nEND MOVE": "Line 2", "MOVE:\nPRESS south: psst\nEND MOVE": "Line 1", "MOVE Hornet B5": "might give one away", "MOVE Hornet: B5": "might give one away",

		"HIDE Kaga AT Z9": "not a place", "HIDE Kagga AT A1": "Is it Kaga?", "HIDE Kaga AT A1 A2": "one place", "HIDE Kaga": "like this", "DUMMY Hornet AT A1": "real counter",
		"SEARCH B3..A1": "lowest corner", "SEARCH A1..Z99": "500 places", "REMOVE Kaga": "no hidden counter",

		"FAKE 1 FOR x": "say whose", "FAKE 1 german FOR x REAL 1a": "go before FOR", "FAKE 1 german FOR x RAEL 1a": "go before FOR", "FAKE 1 german FOR x: REAL 1a": "before FOR",
		"FAKE 1 REAL 2a FOR x": "1a or 1b", "FAKE 1 2 3 german FOR x": "like this", "FAKE 1 2 REAL 1a WITH x FOR x, y": "never be divided", "RESOLVE 1a": "CONTACT for another's",
		"CONTACT 1a\nCHOOSE 1a REAL": "has given you the choice", "RECON 1a SCREENED BY x": "like this",

		"FAKE 1 REAL 1a FOR x, y WITH x": "go before FOR", "seal setup": "after the colon", "DISCARD Ambush: face down": "leave out the colon", "discard Ambush\nface down": "same line",
		"Move: Hornet to B5": "Hornet is hidden", "roll d6 for the reserve (secret)": "may be an option", "roll d6 x3": "before the dice", "roll d6 - 2 units attack": "modifier or a dash",
		"search B4 with my Catalina": "more than a place", "take Queen from south": "at random", "done, over to you": "not understood", "PLAY Ambush on the ridge": "after a colon",

		"DONE\nDONE": "not yours to end", "DONE TO west": "not another seat", "RESULT west WINS": "not a seat", "RESULT ALL WIN": "RESULT DRAW", "NO DRAW": "No result",
		strings.Repeat("SHUFFLE events\n", 201): "200 orders",
	} {
		wrong := s.check("north", letter).With(engine.Wrong)
		if len(wrong) != 1 || !strings.Contains(wrong[0].Note+" "+wrong[0].Suggestion, want) {
			t.Errorf("%.60q: want %q in %+v", letter, want, wrong)
		}
	}
}

func TestChatIsIgnored(t *testing.T) {
	s := underWay(t)
	for _, line := range []string{
		"Take care,", "Roll on summer!", "Give my regards to Mary", "Show me what you have got", "Look out", "Play on", "Move along, nothing to see", "Search me",
		"Deal with that", "Hide and seek", "Seal of approval", "Open for business", "Don", "Dave", "Rolf", "GOOD LUCK", "Hand on heart", "Pass the salt", "Return soon", "Result was a 3 so you lose the hex", "",
	} {
		if got := s.check("north", line).Lines[0]; got.Verdict != engine.Ignored {
			t.Errorf("%q is read as %+v", line, got)
		}
	}
}

func TestOrdersCanBeWordedAsPeopleSpeak(t *testing.T) {
	s := underWay(t)
	for letter, want := range map[string]string{
		"play my Ambush and Forced March": "PLAY Ambush, Forced March", "draw a chit": "DRAW 1 chits FACE UP", "search harbour": "SEARCH Harbour",
		"move Hornet from B4 to c-5": "MOVE Hornet TO C5", "hide Kaga and Tone at A1 secretly": "HIDE Kaga, Tone AT A1", "roll 2d6 - 1 for terrain": "ROLL 2d6-1",
		"recon 1a by 11H and KDG screened by Bologna": "RECON south 1a at 2-1", "fake 4 italian for Trento and Brescia": "FAKE 4 FOR Trento, Brescia", "End of turn": "DONE TO south",
	} {
		if got := s.check("north", letter).Lines[0]; got.Verdict != engine.Accepted || got.Note != want {
			t.Errorf("%q is read as %+v", letter, got)
		}
	}
	if wrong := s.do("south", "BID sides: 1").check("north", "BID side: 2").With(engine.Wrong); len(wrong) != 1 {
		t.Error("a typo in a bid's name began another lot")
	}
}

func TestPlacesHaveOneKeyEach(t *testing.T) {
	seen := map[string]string{}
	for _, spellings := range [][]string{{"B4", "b-4", "B 04"}, {"B40"}, {"1,11", "1-11", "1.11"}, {"11,1"}, {"111"}, {"0111"}, {"-1,2"}, {"1,-2"}, {"1,2"}, {"Port Moresby", "PORT-MORESBY"}} {
		for _, place := range spellings {
			if first := seen[placeKey(place)]; placeKey(place) != placeKey(spellings[0]) || first != "" && first != spellings[0] {
				t.Errorf("%s has the key %s, as has %q", place, placeKey(place), first)
			}
			seen[placeKey(place)] = spellings[0]
		}
	}
}

// tryLetter holds a table to its promise: what passes its check is played, and what is done is what the receipt said.
func tryLetter(t *testing.T, m *engine.Match, role engine.Role, lines []string) (played bool) {
	t.Helper()
	reading := m.State.View(role).Check(lines)
	if len(reading.Lines) != len(lines) {
		t.Fatalf("%q has %d verdicts", lines, len(reading.Lines))
	}
	if reading.Orders() == nil || reading.With(engine.Wrong) != nil {
		return false
	}
	if _, err := m.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: reading.Orders()}); err != nil {
		t.Fatalf("%q passed its check, and then: %v", lines, err)
	}
	s := m.State.(*state)
	checkRestores(t, s)
	for _, d := range s.Decks {
		n := len(d.Pile) + len(d.FaceUp) + len(d.Discards)
		for _, seat := range s.Seats {
			for _, c := range seat.Hand {
				if c.Deck == d.Name {
					n++
				}
			}
		}
		if n != d.Size {
			t.Fatalf("after %q, %s has %d cards of %d", lines, d.Name, n, d.Size)
		}
	}
	return true
}

// checkRestores fails unless a state comes back from its saved form unchanged.
func checkRestores(t *testing.T, s *state) {
	t.Helper()
	saved, err := s.Save()
	if err != nil {
		t.Fatal(err)
	}
	restored, err := (&game{version: version, box: s.box}).Restore(saved)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := restored.Save(); err != nil || !bytes.Equal(again, saved) {
		t.Fatalf("%s was restored as %s, %v", saved, again, err)
	}
}

func TestALetterThatPassesItsCheckIsPlayed(t *testing.T) {
	deeds := map[Deed]bool{}
	for seed := range 4 {
		m := newMatch(t, byte(seed))
		rng := rand.New(rand.NewPCG(uint64(seed), 8))
		for n := 0; n < 70 && !m.State.Status().Over(); n++ {
			role := anyOf(rng, three)
			view := m.State.View(role).(*View)
			candidates := view.owedOrders(rng)
			for range 25 {
				// Cards are also named from the truth, as by a player who guesses well.
				candidates = append(candidates, view.randomOrder(rng), strings.ToLower(view.randomOrder(rng)), "PLAY "+anyOf(rng, m.State.(*state).Decks[0].Pile))
			}
			reading := view.Check(candidates)
			candidates = nil
			for _, line := range reading.Lines {
				if line.Verdict != engine.Wrong {
					candidates = append(candidates, line.Text)
				}
			}
			tryLetter(t, m, role, candidates)
			for _, act := range m.State.(*state).News {
				deeds[act.Deed] = true
			}
		}
	}
	if len(deeds) != 32 {
		t.Errorf("only %d kinds of deed were done: %v", len(deeds), deeds)
	}
}

func FuzzLetters(f *testing.F) {
	view := newMatch(f, 1).State.View("north").(*View)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		f.Add(fmt.Sprint(view.randomOrder(rng), "\n", view.randomOrder(rng), "\nSEAL x:\ny\nEND SEAL"))
	}
	f.Fuzz(func(t *testing.T, letter string) {
		// Every letter is UTF-8 by the time that a game reads it.
		letter = strings.ToValidUTF8(letter, "\ufffd")
		m := newMatch(t, 1)
		tryLetter(t, m, "north", []string{"DEAL events", "DRAW chits", "SEAL plan: x", "HIDE Hornet AT A1", "ROLL SECRET d6", "ROLL 2d6", "FAKE 1 german FOR van 1, rear 1"})
		for _, role := range []engine.Role{"north", "south"} {
			tryLetter(t, m, role, strings.Split(letter, "\n"))
		}
		if orders := m.State.View(engine.Public).Check(strings.Split(letter, "\n")).Orders(); orders != nil {
			t.Fatalf("an onlooker gave the orders %q", orders)
		}
	})
}
