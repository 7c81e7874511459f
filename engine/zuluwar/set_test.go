package zuluwar

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// Any jumble of the game's own words is judged without a panic, and whatever is
// accepted means the same when typed again as it was understood.
func TestJumbledOrders(t *testing.T) {
	vocabulary := strings.Fields(`FOR ALL DEFAULT Glyn Wood Godide uVe umCijo Ulundi 0 1 3 22 33 99999999999999999999 1-3 9+ +2 -1 <4 >= % , to up or and
		AT IF ODDS LOST ELSE FIGHT REDOUBT WITHDRAW STORM HOLD ASK ALWAYS NEVER LEFT CHEST SPREAD NONE STRONGEST FIRST SOUTH EAST MASSED
		AGAINST RIFLES GATLINGS 4x25 SURPRISE`)
	rng := rand.New(rand.NewPCG(1, 7))
	accepted := 0
	views := []*View{start(t).view(Zulu), start(t).view(British), probing(t).view(British), start(t).view(engine.Public)}
	for range 30_000 {
		v := oneOf(rng, views...)
		line := oneOf(rng, "ODDS", "FIGHT", "WITHDRAW", "REDOUBT", "")
		if own := topics(v.Role); own != nil && rng.IntN(3) > 0 {
			line = "SET " + string(oneOf(rng, own...))
		}
		for range rng.IntN(6) {
			line += " " + oneOf(rng, vocabulary...)
		}
		got := v.Check([]string{line}).Lines[0]
		if got.Verdict != engine.Accepted && got.Verdict != engine.Query {
			continue
		}
		accepted++
		if again := v.Check([]string{got.Note}).Lines[0]; again.Note != got.Note {
			t.Fatalf("%q was understood as %q, and that as %q", line, got.Note, again.Note)
		}
	}
	if accepted < 200 {
		t.Errorf("only %d lines were accepted", accepted)
	}
}

func TestBritishStandingOrdersAsTyped(t *testing.T) {
	start(t).expect(British, map[string]string{
		"set probe fight": "SET PROBE FIGHT",
		"SET PROBE FOR Glyn 1-3 FIGHT, 4–8 REDOUBT, 9+ WITHDRAW":         "SET PROBE FOR Glyn 1-3 FIGHT, 4-8 REDOUBT, 9+ WITHDRAW",
		"SET PROBE gly, pull: fight up to 3, ask up to 6, else withdraw": "SET PROBE FOR Glyn, Pulleine 1-3 FIGHT, 4-6 ASK, ELSE WITHDRAW",
		"SET PROBE <4 FIGHT, >8 WITHDRAW":                                "SET PROBE 1-3 FIGHT, 9+ WITHDRAW",
		"SET PROBE 2 or fewer FIGHT, 5 ASK, 7 or more WITHDRAW":          "SET PROBE 1-2 FIGHT, 5 ASK, 7+ WITHDRAW",
		"- SET PROBE 1-3 FIGHT # be bold":                                "SET PROBE 1-3 FIGHT",
		"SET PROBE 1-3 FIGHT,/9+ WITHDRAW/SET RETREAT SOUTH":             "SET RETREAT SOUTH",
		"SET PROBE 3-1 FIGHT":                                            "!numbers for FIGHT",
		"SET PROBE 1+ FIGHT, 5 ASK":                                      "!numbers for ASK",
		"SET PROBE <1 FIGHT":                                             "!numbers for FIGHT",
		"SET PROBE FIGHT WITHDRAW":                                       "!complete before",
		"SET PROBE 1-3 FIHGT":                                            "!=> SET PROBE 1-3 FIGHT$",
		"SET PROBE":                                                      "!FIGHT, REDOUBT, WITHDRAW or ASK",
		"SET PROBE FOR Glin FIGHT":                                       "!=> SET PROBE FOR Glyn FIGHT$",
		"SET PROBE Glyn":                                                 "!FIGHT, REDOUBT",
		"SET GUNS FOR Chelmsford chest, left horn and strongest":         "SET GUNS FOR Chelmsford CHEST, LEFT, STRONGEST",
		"SET GUNS SPREAD":                                                "SET GUNS SPREAD",
		"SET GUNS LEFT, SPREAD":                                          "!SPREAD stands alone",
		"SET ARTILLERY LEFT":                                             "SET GUNS LEFT",
		"SET RIFLES WEAKEST":                                             "SET RIFLES WEAKEST",
		"SET TARGETS uVe and inGob":                                      "SET TARGET uVe, inGobamakhosi",
		"SET TARGET Wood NONE":                                           "SET TARGET FOR Wood NONE",
		"SET TARGET Ntshingwayo":                                         "!SPREAD, STRONGEST, WEAKEST or NONE",
		"SET WITHDRAW if odds 8:1 or lost >= 3":                          "SET WITHDRAW IF ODDS 8 OR IF LOST 3",
		"SET WITHDRAW AT Isandlwana, 24":                                 "SET WITHDRAW AT 23, 24",
		"SET WITHDRAW IF ODDS < 8":                                       "!that or more",
		"SET WITHDRAW IF ODDS 8 AND LOST 3":                              "!only OR joins",
		"SET WITHDRAW ASK":                                               "!NEVER, ALWAYS",
		"SET RETREAT NORTH":                                              "!WEST or SOUTH",
		"SET LOSSES Chelmsford, Rorke's Drift":                           "SET LOSSES Chelmsford, Garrison",
		"SET LOSSES Durnford LAST":                                       "SET LOSSES FOR Durnford LAST",
		"SET LOSSES Wood, Wood":                                          "!named twice",
		"SET BATTLES 23, Ulundi":                                         "SET BATTLES 23, 12",
		"SET BATTLES 99":                                                 "!no square 99",
		"SET BATTLES FOR Wood FIRST":                                     "SET BATTLES FOR Wood FIRST",
		"SET PROBE FOR ALL DEFAULT":                                      "SET PROBE FOR ALL DEFAULT",
		"SET BLUFF +2":                                                   "!for the Zulus",
		"SET PORBE FIGHT":                                                "!=> SET PROBE FIGHT$",
		"SET":                                                            "!SET is followed by",
		"SET PROBE 1-5 FIGHT, 3-8 WITHDRAW":                              "!numbers for WITHDRAW",
		"SET PROBE -3 FIGHT":                                             "!FIGHT, REDOUBT",
		"SET WITHDRAW IF LOST 50%":                                       "!count of points",
		"SET PROBE FIGHT FOR Glyn, Wo":                                   "SET PROBE FOR Glyn, Wood FIGHT",
		"SET GUNS centre":                                                "SET GUNS CHEST",
		"SET PROBE 1-3 FIGHT/SET PROBE 9+ WITHDRAW":                      "!would replace SET PROBE 1-3 FIGHT",
		"SET WITHDRAW IF LOST 3/SET WITHDRAW IF ODDS 8":                  "!would replace",
		"SET WITHDRAW NEVER/SET WITHDRAW IF ODDS 8":                      "SET WITHDRAW IF ODDS 8",
		"SET PROBE 1-3 FIGHT/4-8 AKS":                                    "!reads like a standing order",
		"SETPROBE ASK":                                                   "!reads like a standing order",
		"Please set probe ask":                                           "!reads like a standing order",
		"CLEAR PROBE":                                                    "!reads like a standing order",
		"Glyn fight":                                                     "!reads like a standing order",
		"Always fight":                                                   "!reads like a standing order",
		"What a fight that was":                                          "",
		"Good fight, 2 more to go":                                       "",
		// Without its SET an order is refused, so that the turn is not played without it.
		"PROBE 1-3 FIGHT":       "!=> SET PROBE 1-3 FIGHT$",
		"RETREAT Glyn SOUTH":    "!=> SET RETREAT FOR Glyn SOUTH$",
		"STE WITHDRAW ALWAYS":   "!=> SET WITHDRAW ALWAYS$",
		"UNSET PROBE FOR Glyn":  "!=> SET PROBE FOR Glyn DEFAULT$",
		"STE PORBE fight":       "!reads like a standing order",
		"PROBE 1-3 FIHGT":       "!reads like a standing order",
		"WITHDRAW Glyn 15":      "!=> MOVE Glyn 15$",
		"FIGHT 23":              "!none has been asked",
		"Guns blazing, I hope!": "",
		"Seth":                  "",
	})
}

func TestZuluStandingOrdersAsTyped(t *testing.T) {
	start(t).expect(Zulu, map[string]string{
		"SET BLUFF Godide +2":                 "SET BLUFF FOR Godide +2",
		"set bluff for nts -3.":               "SET BLUFF FOR Ntshingwayo -3",
		"SET BLUFF Godide−1 # shy":            "SET BLUFF FOR Godide -1",
		"SET BLUFF FOR Somopho down 1":        "SET BLUFF FOR Somopho -1",
		"SET BLUFF 0":                         "SET BLUFF 0",
		"SET BLUFF 2":                         "!with its sign",
		"SET BLUFF +4":                        "!from -3 to +3",
		"SET BLUFF FOR uVe +1":                "!no impi called",
		"SET STORM at Ulundi, 22 or odds 15+": "SET STORM AT 12, 22 OR IF ODDS 15",
		"SET STORM FOR Godide ASK":            "SET STORM FOR Godide ASK",
		"SET STORM IF LOST 3":                 "!STORM takes",
		"SET STORM AT":                        "!A square must follow",
		"SET HORNS MASSED":                    "SET HORNS MASSED",
		"SET HORNS uVe, umCijo left horn":     "SET HORNS FOR uVe, umCijo LEFT",
		"SET HORNS FOR Godide LEFT":           "!ALTERNATE, BALANCED or MASSED",
		"SET HORNS FOR Godide, uVe LEFT":      "!separate lines",
		"SET LOSSES weakest first":            "SET LOSSES WEAKEST",
		"SET RETREAT Siwendu EAST":            "SET RETREAT FOR Siwendu EAST",
		"BLUFF Godide +2":                     "!=> SET BLUFF FOR Godide +2$",
		"SET PROBE FIGHT":                     "!for the British",
	})
}

// A mail program may break a line anywhere. What is left is the order or a refusal.
func TestABrokenLineIsNeverHalfRead(t *testing.T) {
	for _, order := range []string{
		"SET PROBE FOR Glyn, Wood 1-3 FIGHT, 4-8 ASK, 9-12 REDOUBT, ELSE WITHDRAW", "SET TARGET uVe, umCijo", "SET GUNS LEFT, RIGHT",
		"SET WITHDRAW FOR Chelmsford AT 23, 24 OR IF ODDS 8 OR IF LOST 3", "ODDS 8 RIFLES AGAINST 50, 20, SURPRISE",
	} {
		v := start(t).view(British)
		all := strings.Fields(order)
		for n := 1; n < len(all); n++ {
			for _, first := range []string{strings.Join(all[:n], " "), strings.TrimSuffix(strings.Join(all[:n], " "), ",")} {
				lines := v.Check([]string{first, strings.Join(all[n:], " "), "Cheers"}).Lines
				same(t, first, lines[0].Note, order)
				same(t, "the sign-off", lines[2].Verdict, engine.Ignored)
			}
		}
	}
}
