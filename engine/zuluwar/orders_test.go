package zuluwar

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func TestNames(t *testing.T) {
	f := start(t)
	f.Turn = 3
	f.column("Garrison").Redoubt = 1
	f.expect(British, map[string]string{
		"move GLYN 23 24":                "MOVE Glyn 23 24",
		"Move gl to Isandlwana.":         "MOVE Glyn 23",
		"MOVE Glyn's column 22 -> 23":    "MOVE Glyn 23",
		"1. MOVE Glyn to 24 via 23":      "MOVE Glyn 23 24",
		"MOVE pulliene 23":               "MOVE Pulleine 23",
		"MOVE Rowland 2":                 "MOVE Rowlands 2",
		"MOVE Rorke’s Drift 23":          "MOVE Garrison 23",
		"MOVE Pearson to Middle Drift":   "MOVE Pearson 38",
		"redoubt w":                      "REDOUBT Wood",
		"MOVE P 23":                      "!Pearson or Pulleine",
		"MOVE Gyln 23":                   "!=> MOVE Glyn 23$",
		"MOVE Custer 23":                 "!The names are Chelmsford, Pearson",
		"MOVE Ntshingwayo 11":            "!no column called",
		"MOVE 23":                        "!name of the column is missing",
		"MOVE Glyn":                      "!It can reach 8, 15",
		"MOVE Glyn e":                    "!not a square",
		"MOVE Glyn Isandlwanna":          "!=> MOVE Glyn Isandlwana$",
		"MOVE Glyn 23; MOVE Wood 2":      "!before a comment. => MOVE Glyn 23; MOVE Wood 2$",
		"REDOUBT Wood now":               "!=> REDOUBT Wood$",
		"REDOUBT Wood, Glyn":             "!Give Glyn a line",
		"MOVE Glyn and Pulleine 23":      "!Give Pulleine a line",
		"SPLIT Wood FROM Glyn":           "!Only the Zulus",
		"PASS my regards on":             "!stands alone",
		"MOVE Glyn 23/PASS":              "!one or the other",
		"REDOUBT Wood/pass":              "PASS",
		"MOVE Glyn 23 24 25":             "!=> MOVE Glyn 23 24$",
		"MOVE Glyn 23 # to Isandlwana 9": "MOVE Glyn 23",
	})
	f.expect(Zulu, map[string]string{
		"MOVE uVe 11":                       "!SPLIT a spare marker FROM Ntshingwayo WITH uVe",
		"MOVE Godide 3 2":                   "!=> MOVE Godide 32$",
		"Godide attacks Pearson":            "!reads like an order",
		"Then split off uVe as Somopho":     "!reads like an order",
		"I'd like Godide to go to 32.":      "!",
		"Godide should move to Lower Drift": "!reads like an order",
		"REDOUBT Godide":                    "!Only the British",
		"MOVE S 4":                          "!Siwendu or Somopho",
		"split som from nt with uv":         "SPLIT Somopho FROM Ntshingwayo WITH uVe",
	})
}

func TestDestroyedUnitsTakeNoOrders(t *testing.T) {
	f := start(t)
	f.column("Glyn").Strength = 0
	f.Zulus.Ibuthos[1].Strength = 0
	f.expect(British, map[string]string{"MOVE Glyn 23": "!has been destroyed"})
	f.expect(Zulu, map[string]string{"SPLIT Somopho FROM Godide WITH unXapho": "!has been destroyed"})
}

func TestTyposAreRefused(t *testing.T) {
	start(t).expect(British, map[string]string{
		"MOEV Glyn 23":             "!=> MOVE Glyn 23$",
		"mov Gyln 23":              "!=> MOVE Gyln 23$",
		"MOVEGlyn 23":              "!=> MOVE GLYN 23$",
		"March Glyn to 23":         "!=> MOVE Glyn to 23$",
		"Zoom Glyn 23":             "!=> MOVE Glyn 23$",
		"REDOUT Wood":              "!=> REDOUBT Wood$",
		"fortify Wood":             "!=> REDOUBT Wood$",
		"HOLD Wood":                "!stays where it is",
		"BURN Wood":                "!not an order",
		"Pearson to 32 please":     "!=> MOVE Pearson to 32$",
		"Wood redoubt":             "!=> REDOUBT Wood$",
		"Glyn 23 24":               "!=> MOVE Glyn 23 24$",
		"Gyln 23":                  "!=> MOVE Glyn 23$",
		"Glyn to Isandlwana":       "!=> MOVE Glyn to Isandlwana$",
		"Glyn goes to 23":          "!starts with what to do",
		"Please move Glyn to 23":   "!=> MOVE Glyn to 23$",
		"and then Pearson 32":      "!=> MOVE Pearson 32$",
		"Also redoubt Wood":        "!=> REDOUBT Wood$",
		"MOVE Glyn 23/24":          "!end of an order",
		"Durnford digs in":         "!reads like an order",
		"Form a redoubt with Wood": "!reads like an order",
		"Wood is digging in":       "!reads like an order",
		"dig in Wood":              "!=> REDOUBT Wood",
		"PAS":                      "!=> PASS$",
		"attack 23":                "!not an order",
		"MOVE Glyn 23/REDOBUT":     "!=> REDOUBT$",
		"MOVE Glyn 23/MOEV Bob 3":  "!=> MOVE Bob 3$",
	})
	start(t).expect(Zulu, map[string]string{
		"SPLT Somopho FROM Godide":                "!=> SPLIT Somopho FROM Godide$",
		"TRANSFRE uVe TO Godide":                  "!=> TRANSFER uVe TO Godide$",
		"SPLIT Somopho FROM Nt WITH uVe/umCijo":   "!end the first with a comma",
		"SPLIT Somopho FROM Nt WITH uVe/umCi uDl": "!end the first with a comma",
	})
}

func TestGreetingsAreIgnored(t *testing.T) {
	for _, side := range []engine.Role{Zulu, British} {
		for _, line := range []string{
			"Hi Bob,", "Dear Induna", "Love, Anne", "Love", "More soon.", "Good luck!", "Thanks, Glyn", "Chelmsford", "Cass",
			"Here are my orders for turn 3.", "See you on the 14th", "Wood is feeling lucky today", "Go easy on me",
			"Sorry for the delay, I was away for 2 weeks", "Turn 3", "A merry Christmas to you", "D", "...", "Tel 01234 567890",
			"+44 1234 567890", "12 High Street", "So it begins",
		} {
			same(t, line, start(t).check(side, "PASS/"+line).Lines[1], engine.Line{Text: line})
		}
	}
}

func TestWrappedListsAreJoined(t *testing.T) {
	for _, orders := range []string{
		"SPLIT Somopho FROM Ntshingwayo WITH uVe,/umCijo", "SPLIT Somopho FROM Ntshingwayo/WITH uVe, umCijo",
		"SPLIT Somopho FROM Ntshingwayo WITH/uVe, umCijo",
	} {
		reading := start(t).check(Zulu, orders)
		same(t, orders, reading.Lines[0].Note, "SPLIT Somopho FROM Ntshingwayo WITH uVe, umCijo")
		same(t, "lines for the journal", reading.Orders(), strings.Split(orders, "/"))
	}
}

func TestOutOfTurn(t *testing.T) {
	f := start(t)
	same(t, "British first", f.view(British).Check([]string{"PASS"}).OutOfTurn, true)
	same(t, "a greeting", f.view(British).Check([]string{"Hello"}).OutOfTurn, false)
	same(t, "an onlooker", f.view(engine.Public).Check([]string{"PASS"}).Orders(), nil)
}

func TestAnyJumbleOfWordsGetsAVerdict(t *testing.T) {
	vocabulary := strings.Fields(`MOVE SPLIT TRANSFER MERGE REMOVE REDOUBT PASS to from with and via into Glyn Rorke's Drift
		Godide Somopho uVe u 0 12 22 23 33 34 99 Ulundi , / / ' ’s ſplit MOVEİ é column`)
	f := start(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		line := ""
		for range rng.IntN(8) {
			line += vocabulary[rng.IntN(len(vocabulary))] + " "
		}
		for _, side := range []engine.Role{Zulu, British} {
			reading := f.check(side, line)
			if wrong := reading.With(engine.Wrong); wrong != nil && wrong[0].Note == "" {
				t.Fatalf("%q is refused with no reason", line)
			} else if wrong == nil && f.view(side).Check(reading.Orders()).With(engine.Wrong) != nil {
				t.Fatalf("%q passes, but not as the journal would keep it", line)
			}
		}
	}
}
