package zuluwar

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestMovementCosts(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 25, 7)
	f.impi("Godide", 34, 10)
	f.expect(British, map[string]string{
		"MOVE Glyn 26 27":    "MOVE Glyn 26 27",
		"MOVE Glyn 33":       "MOVE Glyn 33",
		"MOVE Glyn 25 26":    "MOVE Glyn 26",
		"MOVE Glyn 27":       "MOVE Glyn 26 27",
		"MOVE Glyn 26 27 28": "!used 2 of its 2",
		"MOVE Glyn 33 26":    "!used 2 of its 2",
		"MOVE Glyn 26 32":    "!the step to 32 costs 2",
		"MOVE Glyn 28":       "!cannot reach square 28",
		"MOVE Glyn 24 26":    "!26 does not touch square 24",
		"MOVE Glyn 25":       "!already in square 25",
		"MOVE Glyn 50":       "!no square 50",
		"MOVE Glyn 0":        "!no square 0",

		"MOVE Glyn 99999999999999999999": "!no square 9999",
		"MOVE Glyn 26/MOVE Glyn 27":      "!already has a move",
	})
	f.expect(Zulu, map[string]string{
		"MOVE Godide 33 32 31":    "MOVE Godide 33 32 31",
		"MOVE Godide 26 27":       "MOVE Godide 26 27",
		"MOVE Godide 26 32":       "!used 2 of its 3",
		"MOVE Godide 35 36":       "!36 does not touch square 35",
		"MOVE Godide 33 32 31 24": "!used 3 of its 3",

		"MOVE Godide 33/MOVE Godide 32 31":       "MOVE Godide 32 31",
		"MOVE Godide 33 32 31/MOVE Godide 24":    "!used 3 of its 3",
		"MOVE Godide 33 32 31/MOVE Godide Eshow": "!no farther",
	})
	same(t, "reach", f.view(Zulu).Reach("Godide"), []Square{25, 26, 27, 28, 31, 32, 33, 35, 39, 40, 41, 42, 48, 49})
}

func TestRivers(t *testing.T) {
	f := empty(t)
	f.impi("Ntshingwayo", 12, 10)
	f.impi("Godide", 19, 10)
	f.impi("Siwendu", 24, 10)
	f.impi("Somopho", 10, 10)
	f.expect(Zulu, map[string]string{
		"MOVE Ntshingwayo 19":    "MOVE Ntshingwayo 19",
		"MOVE Ntshingwayo 18":    "MOVE Ntshingwayo 18",
		"MOVE Ntshingwayo 19 26": "!used 3 of its 3",
		"MOVE Ntshingwayo 11 18": "!river with no drift",
		"MOVE Ntshingwayo 11 17": "MOVE Ntshingwayo 11 17",
		"MOVE Godide 20 21 28":   "MOVE Godide 20 21 28",
		"MOVE Godide 26 25 18":   "MOVE Godide 26 25 18",
		"MOVE Siwendu 23 22 29":  "MOVE Siwendu 23 22 29",
		"MOVE Siwendu 23 22 15":  "!river with no drift",
		"MOVE Somopho 9 8":       "!river with no drift",
	})
	// A drift is a square of its river, so a column that starts on one may follow the bank.
	start(t).expect(British, map[string]string{"MOVE Glyn 15 8": "MOVE Glyn 15 8", "MOVE Wood 8 15": "!river with no drift"})
}

func TestImpisStopForBritishInTheOpenOnly(t *testing.T) {
	f := empty(t)
	f.impi("Godide", 33, 10)
	f.impi("Somopho", 33)
	f.british("Glyn", 32, 7)
	f.british("Wood", 34, 8).Redoubt = 3
	f.british("Pearson", 40, 8).Redoubt = 1
	f.british("Durnford", 40, 2)
	f.expect(Zulu, map[string]string{
		"MOVE Godide 32 31":  "!must stop in square 32",
		"MOVE Somopho 32 31": "!must stop in square 32",
		"MOVE Godide 40 41":  "!must stop in square 40",
		"MOVE Godide 34 35":  "MOVE Godide 34 35",
		"MOVE Godide 24":     "MOVE Godide 25 24",

		"MOVE Godide 32/SPLIT Siwendu FROM Godide WITH abaQulusi/MOVE Siwendu 31": "!must stop in square 32",
	})
}

func TestUnitsMayLeaveASharedSquare(t *testing.T) {
	f := empty(t)
	f.impi("Godide", 33, 10)
	f.british("Wood", 33, 8).Redoubt = 1
	f.expect(Zulu, map[string]string{"MOVE Godide 34 35": "MOVE Godide 34 35"})
	f.play(British, "MOVE Wood 32 31")
	same(t, "Wood", *f.column("Wood"), Column{Name: "Wood", Square: 31, Strength: 8, Full: 8})
}

func TestLoneDestinationGoesRoundTheEnemyWhenThatIsFree(t *testing.T) {
	f := empty(t)
	f.impi("Godide", 26, 10)
	f.expect(Zulu, map[string]string{"MOVE Godide 41": "MOVE Godide 33 41"})
	f.british("Wood", 33, 8).Redoubt = 1
	f.expect(Zulu, map[string]string{"MOVE Godide 41": "MOVE Godide 34 41", "MOVE Godide 40": "MOVE Godide 33 40"})
}

func TestMarkers(t *testing.T) {
	const split = "SPLIT Somopho FROM Ntshingwayo"
	const all = split + "/SPLIT Dab FROM Godide/SPLIT Mav FROM Godide"
	start(t).expect(Zulu, map[string]string{
		split + " WITH uVe, umCijo":                          split + " WITH uVe, umCijo",
		split + " WITH unXapho":                              "!unXapho is with Godide",
		split + " WITH uVe, uVe":                             "!named twice",
		split + " uVe":                                       "!=> " + split + " WITH uVe$",
		"SPLIT Godide FROM Ntshingwayo":                      "!=> SPLIT Dabulamanzi FROM Ntshingwayo$",
		"SPLIT Somopho FROM Dab":                             "!Dabulamanzi is a spare marker",
		"SPLIT Somopho":                                      "!needs the impi to split from",
		all + "/SPLIT Somopho FROM Godide":                   "!All 6 markers are on the map",
		all + "/REMOVE Somopho/SPLIT Somopho FROM Siwendu":   "SPLIT Somopho FROM Siwendu",
		"REMOVE Godide":                                      "!still holds ibuthos",
		"TRANSFER uVe TO Godide":                             "!must share a square",
		"TRANSFER uVe TO Ntshingwayo":                        "!already with",
		"TRANSFER uVe":                                       "!needs the impi to join",
		"MERGE Godide INTO Siwendu":                          "!must share a square",
		"MERGE Godide INTO Godide":                           "!into itself",
		split + "/TRANSFER uVe and umCijo TO Somopho":        "TRANSFER uVe, umCijo TO Somopho",
		"MOVE Nt 11 4/" + split + "/MOVE Somopho 5":          "MOVE Somopho 5",
		"MOVE Nt 11 4/" + split + "/MOVE Somopho 5 6":        "!used 3 of its 3",
		"MOVE Nt 11 4 3/TRANSFER uVe TO Siw/MOVE Siwendu 2":  "!used 3 of its 3",
		"MOVE Nt 11 4 3/TRANSFER abaQ TO Nt/MOVE Siwendu 2":  "MOVE Siwendu 2",
		"MOVE Nt 11 4 3/MERGE Siw INTO Nt/MOVE Nt 2":         "!used 3 of its 3",
		"MOVE Siw 4 5 12/MERGE Siw INTO Nt/MOVE Siwendu 13":  "!spare marker",
		"MOVE Siw 4 5 12/MERGE Siw INTO Nt/MOVE Nt 13":       "!used 3 of its 3",
		"MOVE Siw 4 5 12/TRANSFER uVe TO Siw/MOVE Nt 13 14 ": "MOVE Ntshingwayo 13 14",
	})
}

func TestZuluOrdersRunTopToBottom(t *testing.T) {
	f := start(t)
	f.play(Zulu, "SPLIT Somopho FROM Ntshingwayo WITH uVe, umCijo/MOVE Ntshingwayo 11 17/SPLIT Dab FROM Somopho/MOVE Dab 13")
	impis := f.view(Zulu).Impis()
	same(t, "Somopho", impis[5], Impi{"Somopho", 12, 60, []Ibutho{{"uVe", 35}, {"umCijo", 25}}, false})
	same(t, "the dummy", impis[3], Impi{Name: "Dabulamanzi", Square: 13})
	same(t, "what is left", impis[0].Strength, 290)
	same(t, "the British see", f.view(British).Markers, []Square{3, 12, 13, 17, 33})
	same(t, "the British impis", f.view(British).Impis(), nil)
}

func TestDummyAmongTheBritishIsRemovedUnseen(t *testing.T) {
	f := start(t)
	last := f.play(Zulu, "SPLIT Somopho FROM Godide/MOVE Somopho 39")
	same(t, "the marker", f.marker("Somopho"), offMap)
	same(t, "what the British saw", *last, Chronicle{Turn: 1, Side: Zulu, Before: []Square{3, 12, 33}})
}

func TestReinforcements(t *testing.T) {
	f := start(t)
	f.expect(British, map[string]string{"MOVE Rowlands 2": "!until turn 3", "REDOUBT Chelmsford": "!until turn 7"})
	f.Turn = 3
	same(t, "Rowlands", f.play(British, "MOVE Rowlands 2").Marches, []March{{Column: "Rowlands", Arrived: true, From: 1, Path: []Square{2}}})
	f.Turn = 7
	same(t, "Chelmsford", f.play(British, "PASS").Marches, []March{{Column: "Chelmsford", Arrived: true, From: 44}})
	same(t, "its square", f.column("Chelmsford").Square, 44)
}

func TestArrivingOnAMarkerIsAProbe(t *testing.T) {
	f := start(t)
	f.Turn = 7
	f.Zulus.Markers[1] = 44
	f.Zulus.Markers[5] = 44
	last := f.play(British, "MOVE Chelmsford 45")
	same(t, "march", last.Marches, []March{{Column: "Chelmsford", Arrived: true, From: 44, Dummies: []Square{44}, Halted: true}})
	same(t, "probe", last.Probes, []Probe{{Square: 44, Reports: []int{2}, Response: "redoubt"}})
}

func TestProbes(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 23, 7)
	f.british("Wood", 31, 8)
	f.british("Pearson", 33, 11)
	f.impi("Somopho", 24)
	f.impi("Ntshingwayo", 32, 10, 10, 10)
	f.impi("Godide", 32, 10)
	f.impi("Siwendu", 32)
	last := f.play(British, "MOVE Glyn 24 25/MOVE Wood 32 33/MOVE Pearson 32")
	same(t, "the turn", *last, Chronicle{
		Turn: 1, Side: British,
		Marches: []March{
			{Column: "Glyn", From: 23, Path: []Square{24, 25}, Dummies: []Square{24}},
			{Column: "Wood", From: 31, Path: []Square{32}, Dummies: []Square{32}, Halted: true},
			{Column: "Pearson", From: 33, Path: []Square{32}, Halted: true},
		},
		Probes:   []Probe{{Square: 32, Reports: []int{1, 3}, Response: "redoubt"}},
		Redoubts: []string{"Pearson", "Wood"},
	})
	same(t, "markers", f.view(British).Markers, []Square{32, 32})
}

func TestBluffs(t *testing.T) {
	for bluff, want := range map[string]int{"0": 3, "+3": 6, "-1": 2, "-3": 1} {
		f := empty(t)
		f.british("Glyn", 23, 7)
		f.impi("Ntshingwayo", 24, 10, 10, 10)
		f.set(Zulu, "SET BLUFF +1/SET BLUFF FOR Godide +2/SET BLUFF FOR Ntshingwayo "+bluff)
		same(t, "report", f.play(British, "MOVE Glyn 24").Probes[0].Reports, []int{want})
	}
}

func TestWithdrawingFromAProbe(t *testing.T) {
	for want, blocked := range map[Square][]Square{24: nil, 32: {24}, 31: {24, 32}, 25: {24, 32, 31}} {
		f := empty(t)
		f.set(British, "SET PROBE WITHDRAW")
		f.british("Glyn", 26, 7)
		f.impi("Ntshingwayo", 25, 10)
		copy(f.Zulus.Markers[1:], blocked)
		f.play(British, "MOVE Glyn 25")
		same(t, "square", f.column("Glyn").Square, want)
		same(t, "dug in", f.column("Glyn").Redoubt == 3, want == 25)
	}
}

func TestFightingAfterAProbeRollsNoSurprise(t *testing.T) {
	f := empty(t)
	f.set(British, "SET PROBE FIGHT")
	f.british("Glyn", 23, 3)
	f.impi("Godide", 24, 4)
	battle := f.play(British, "MOVE Glyn 24", "6666").Battles[0]
	same(t, "surprise", battle.Surprise, nil)
	same(t, "end", battle.End, endZulusDestroyed)
	same(t, "the emptied marker", f.marker("Godide"), offMap)
}

func TestRedoubtsCountDown(t *testing.T) {
	f := start(t)
	f.play(British, "MOVE Glyn 23/REDOUBT Glyn")
	for _, want := range [][2]int{{3, 2}, {2, 1}, {1, 1}, {1, 1}} {
		same(t, "redoubts", [2]int{f.column("Glyn").Redoubt, f.column("Garrison").Redoubt}, want)
		same(t, "Glyn frozen", f.verdict(British, "MOVE Glyn 24")[0] == '!', f.Turn < 4)
		same(t, "Garrison frozen", f.verdict(British, "MOVE Garrison 23")[0] == '!', f.Turn < 3)
		f.play(British, "PASS")
	}
	f.expect(British, map[string]string{"REDOUBT Glyn": "!already in a redoubt", "MOVE Glyn 24/REDOUBT Glyn": "REDOUBT Glyn"})
	start(t).expect(British, map[string]string{"MOVE Garrison 23": "!until turn 3"})
}

func TestEveryRouteFoundCanBeOrdered(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 7)
	for sq := range Square(49) {
		f.Zulus.Markers[0] = sq + 1
		p := f.view(Zulu).planZulu()
		reach := destinations(p.routes(0))
		for goal := Square(1); goal <= 49; goal++ {
			verdict := f.verdict(Zulu, "MOVE Nt "+goal.String())
			if accepted := verdict[0] != '!'; accepted != slices.Contains(reach, goal) {
				t.Fatalf("%d to %d: %s, with reach %v", sq+1, goal, verdict, reach)
			} else if accepted && f.verdict(Zulu, verdict) != verdict {
				t.Fatalf("%s is not understood as itself", verdict)
			}
		}
	}
}
