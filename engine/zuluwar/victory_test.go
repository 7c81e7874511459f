package zuluwar

import (
	"testing"

	"github.com/induna/induna/engine"
)

func holders(v *View) (roles []engine.Role) {
	for _, o := range v.Objectives {
		roles = append(roles, o.Holder)
	}
	return roles
}

func TestControlStartsFromTheSetUp(t *testing.T) {
	same(t, "holders", holders(start(t).view(British)), []engine.Role{Zulu, British, British})
}

func TestControlTakenUnseenStaysHiddenUntilTheEnd(t *testing.T) {
	f := start(t)
	f.play(British, "MOVE Durnford 45")
	f.Zulus.Markers[1] = 31
	f.play(Zulu, "SPLIT Somopho FROM Godide/MOVE Somopho 38 37")
	same(t, "after a dummy", holders(f.view(Zulu))[2], British)
	f.play(Zulu, "MOVE Godide 38 31")
	same(t, "the Zulus know", holders(f.view(Zulu))[2], Zulu)
	same(t, "their score", f.view(Zulu).ZuluScore.Total().String(), "30")
	for _, role := range []engine.Role{British, engine.Public} {
		same(t, "others believe", holders(f.view(role))[2], British)
		same(t, "the score they see", f.view(role).ZuluScore.Total().String(), "25")
	}
	f.Turn = 15
	f.play(British, "PASS")
	same(t, "at the end", holders(f.view(British))[2], Zulu)
	same(t, "result", *f.Result, engine.Result{
		Winners: []engine.Role{Zulu}, Summary: "Turn 15 was the last. The Zulus win a marginal victory, by 30 points to 5.",
	})
}

func TestSharedSquareKeepsItsOwner(t *testing.T) {
	f := empty(t)
	f.british("Garrison", 22, 1).Redoubt = 1
	f.impi("Godide", 23, 10)
	f.play(Zulu, "MOVE Godide 22 29 22", "1")
	same(t, "besieged", holders(f.view(Zulu))[1], British)
	f.play(British, "MOVE Garrison 29")
	same(t, "abandoned", holders(f.view(British))[1], Zulu)
	f.play(British, "MOVE Garrison 22")
	same(t, "probed", holders(f.view(British))[1], Zulu)
	f.play(Zulu, "MOVE Godide 23")
	same(t, "left to the British", holders(f.view(British))[1], British)
}

func TestBritishTakeWhatTheyPassThrough(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 11, 7)
	f.impi("Somopho", 12)
	f.play(British, "MOVE Glyn 12 13")
	same(t, "Ulundi", holders(f.view(British))[0], British)
}

func TestRetreatTakesASquareInPlainSight(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 29, 3)
	f.impi("Godide", 29, 10)
	f.play(Zulu, "PASS", "6666 6")
	same(t, "Rorke's Drift", holders(f.view(British))[1], Zulu)
}

func TestHoldingUlundiTwiceInARowEndsTheGame(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 12, 7)
	f.play(Zulu, "PASS")
	f.play(British, "MOVE Glyn 11")
	f.play(Zulu, "PASS")
	f.impi("Godide", 12, 10)
	f.settleControl()
	f.play(British, "MOVE Glyn 12")
	// The Zulus stay, but are beaten off the walls a hundred times without loss.
	f.play(Zulu, "PASS", "1*")
	same(t, "after one turn", f.Result, nil)
	same(t, "Ulundi so far", holders(f.view(Zulu))[0], Zulu)
	f.play(British, "PASS")
	f.play(Zulu, "PASS", "1*")
	same(t, "result", f.Result.Summary, "The British held Ulundi for two turns. The British win a marginal victory, by 35 points to 0.")
}

func TestBritishLossLimit(t *testing.T) {
	for strength, over := range map[int]bool{31: false, 32: true} {
		f := empty(t)
		f.british("Chelmsford", 24, strength).Artillery = 2
		f.british("Wood", 33, 1).Redoubt = 1
		f.impi("Godide", 24, 999)
		f.impi("Siwendu", 33, 1)
		last := f.play(Zulu, "PASS", "1*")
		same(t, "over", f.Status().Over(), over)
		same(t, "the later battle is rolled for", len(last.Battles) == 2, !over)
	}
}

func TestZuluLossLimitEndsTheGameAfterTheSegment(t *testing.T) {
	for before, over := range map[int]bool{217: false, 218: true, 219: true} {
		f := empty(t)
		f.LostInZululand = before
		f.british("Glyn", 24, 3)
		f.impi("Godide", 24, 9)
		battle := f.play(Zulu, "PASS", "6", "6111 1", "61111 4").Battles[0]
		same(t, "over", f.Status().Over(), over)
		same(t, "end", battle.End == endLossLimit, over)
		same(t, "lost", battle.ZuluLost, 2)
	}
}

func TestPoints(t *testing.T) {
	f := start(t)
	f.column("Glyn").Strength -= 3
	f.column("Pearson").Strength = 0
	f.LostInNatal = 7
	f.LostInZululand = 9
	v := f.view(Zulu)
	same(t, "Zulu kills", v.ZuluScore.Kills.String(), "58") // 2 x 3, and 4 x (11 + 2 guns)
	same(t, "British kills", v.BritishScore.Kills.String(), "11.5")
	same(t, "British total", v.BritishScore.Total().String(), "21.5")
}

func TestLossesScoreByTheBattlesSquare(t *testing.T) {
	for sq, want := range map[Square]string{29: "3", 24: "1.5"} {
		f := empty(t)
		f.british("Glyn", sq, 3)
		f.impi("Godide", sq, 3)
		f.play(Zulu, "PASS", "6*")
		same(t, "points", f.view(British).BritishScore.Kills.String(), want)
	}
}

func TestVictoryLevels(t *testing.T) {
	for margin, want := range map[float64]string{
		0: "", 14.5: "", 15: "marginal", 40.5: "marginal", 41: "substantial", 65: "substantial", 65.5: "decisive",
	} {
		same(t, Points(2*margin).String(), victoryLevel(Points(2*margin)), want)
	}
}

func TestFifteenTurnsOfTwoPlayerTurns(t *testing.T) {
	f := start(t)
	f.LostInNatal = 1
	for step := range 30 {
		same(t, "status", f.Status(), engine.Status{Turn: step/2 + 1, WaitingFor: []engine.Role{[]engine.Role{Zulu, British}[step%2]}})
		if _, err := f.Play(opponent(f.ToMove), []string{"PASS"}, dice(t)); err == nil {
			t.Fatal("a side played out of turn")
		}
		if _, err := f.Expire(dice(t)); err != nil {
			t.Fatal(err)
		}
	}
	same(t, "status", f.Status(), engine.Status{Turn: 15, WaitingFor: []engine.Role{}, Result: &engine.Result{
		Summary: "Turn 15 was the last. The game is a draw: Zulus 25 points, British 11.",
	}})
}
