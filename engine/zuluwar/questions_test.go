package zuluwar

import (
	"testing"

	"github.com/induna/induna/engine"
)

func TestSetUpStep(t *testing.T) {
	f := start(t)
	f.state = game{f.sc, true}.Start().(*state)
	same(t, "status", f.Status(), engine.Status{Turn: 1, WaitingFor: []engine.Role{British}})
	same(t, "an early Zulu move", f.view(Zulu).Check([]string{"MOVE Godide 39"}).OutOfTurn, true)
	f.expect(British, map[string]string{"MOVE Glyn 23": "!Nothing moves in the set-up", "REDOUBT Wood": "!Nothing moves"})
	f.set(British, "SET WITHDRAW ALWAYS")
	same(t, "still waiting", f.ToMove, British)

	f.play(British, "SET RETREAT SOUTH/PASS")
	same(t, "status", f.Status(), engine.Status{Turn: 1, WaitingFor: []engine.Role{Zulu}})
	same(t, "the garrison's redoubt", f.column("Garrison").Redoubt, 3)
	same(t, "the orders stand", f.choose(British, topicRetreat, 39).Word, keySouth)
}

// probing has Glyn and Wood meet impis under ASK, and Pearson one under FIGHT.
func probing(t *testing.T) testGame {
	f := empty(t)
	f.british("Glyn", 23, 7)
	f.british("Wood", 2, 8)
	f.british("Pearson", 32, 11)
	f.british("Durnford", 38, 2)
	f.british("Pulleine", 22, 5)
	f.impi("Godide", 24, 1, 1)
	f.impi("Siwendu", 3, 1)
	f.impi("Somopho", 33, 1)
	f.play(British, "SET PROBE ASK/SET PROBE FOR Pearson FIGHT/MOVE Glyn 24/MOVE Wood 3/MOVE Pearson 33/REDOUBT Durnford")
	return f
}

func TestAskingOnAProbeStopsTheTurn(t *testing.T) {
	f := probing(t)
	same(t, "question", f.view(Zulu).Question, &Question{askProbe, []Square{24, 3}})
	same(t, "status", f.Status(), engine.Status{Turn: 1, WaitingFor: []engine.Role{British}})
	same(t, "redoubts wait", f.Last.Redoubts, nil)
	f.expect(British, map[string]string{
		"FIGHT 24/withdraw from Hlobane to 10": "WITHDRAW 3 SOUTH",
		"REDOUBT Wood/WITHDRAW Glyn west":      "WITHDRAW 24 WEST",
		"FIGHT 24":                             "!still needed for 3",
		"FIGHT":                                "!Say which square",
		"Fihgt 24":                             "!=> FIGHT 24$",
		"RETREAT 3":                            "!=> WITHDRAW 3$",
		"FIGHT 24, WITHDRAW 3":                 "!=> $",
		"SET PROBE 1-3 FIGHT/WITHDRAW 3/FIGHT 24": "FIGHT 24",
		"FIGHT 33":                  "!Nothing has been asked there",
		"FIGHT 24/REDOUBT Glyn":     "!already has the answer FIGHT",
		"FIGHT 3/WITHDRAW 24 TO 25": "!only to 23 or 31",
		"MOVE Pulleine 23":          "!have been made",
		"FIGHT 24/FIGHT 3/PASS":     "!one or the other",
	})
	decision := f.Decision(British)
	last := f.play(British, "FIGHT 24/WITHDRAW 3 SOUTH/REDOUBT Pulleine", "6*")
	same(t, "probes", last.Probes, []Probe{{24, []int{2}, "fight", 0}, {3, []int{1}, "withdraw", 10}, {33, []int{1}, "fight", 0}})
	same(t, "redoubts", last.Redoubts, []string{"Pulleine", "Durnford"})
	same(t, "battles", len(last.Battles), 2)
	same(t, "the first half", f.view(British).Earlier[0].Probes[0].Response, "")
	same(t, "status", f.Status(), engine.Status{Turn: 2, WaitingFor: []engine.Role{Zulu}})
	same(t, "a new decision", f.Decision(British), decision+1)
}

func TestAnUnansweredProbeFormsARedoubt(t *testing.T) {
	f := probing(t)
	if _, err := f.Expire(dice(t, "6*")); err != nil {
		t.Fatal(err)
	}
	same(t, "redoubts", f.Last.Redoubts, []string{"Wood", "Glyn", "Durnford"})
}

func TestAskingBeforeStormingKeepsSurpriseAndLaterBattles(t *testing.T) {
	for answer, want := range map[string]BattleEnd{
		"STORM": endZulusDestroyed, "hold 12": endDeclined, "PASS": endZulusDestroyed,
		"SET STORM NEVER/PASS": endDeclined, "HOLD Glyn": endDeclined,
	} {
		f := empty(t)
		f.british("Glyn", 12, 3).Redoubt = 2
		f.column("Glyn").Artillery = 1
		f.british("Wood", 24, 3)
		f.impi("Godide", 12, 1)
		f.impi("Siwendu", 24, 1)
		asked := f.play(Zulu, "SET STORM ASK/PASS", "1", "3")
		same(t, "the first step", asked.Battles, []Battle{{Square: 12, Surprise: &Attempt{1, 4}, Option: &Attempt{3, 3}, Surprised: true, End: endAsked}})
		same(t, "occupied", f.Occupied, 0)
		same(t, "the British must wait", f.view(British).Check([]string{"PASS"}).OutOfTurn, true)

		battles := f.play(Zulu, answer, "6*").Battles
		same(t, answer, battles[0].End, want)
		same(t, "no second roll", battles[0].Surprise == nil && battles[0].Option == nil, true)
		if want != endDeclined {
			same(t, "the first line", battles[0].Segments[0].Advance[0].Line, "rifle")
		}
		same(t, "the later battle", battles[1].Square, 24)
		same(t, "occupied once", f.Occupied, 1)
		same(t, "to move", f.ToMove, British)
	}
}

func TestNothingIsAskedWhenTheZulusMustAttack(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 37, 3).Redoubt = 2
	f.impi("Godide", 37, 1)
	same(t, "end", f.play(Zulu, "SET STORM ASK/PASS", "4", "6*").Battles[0].End, endZulusDestroyed)
}

func TestIntelligence(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 23, 3)
	f.british("Wood", 2, 8)
	f.impi("Godide", 24, 7, 7)
	f.impi("Siwendu", 3)
	f.impi("Somopho", 49, 30)
	f.play(Zulu, "SET BLUFF +2/PASS")
	f.play(British, "SET PROBE FIGHT/MOVE Glyn 24/MOVE Wood 3", "6611 6111", "55")
	same(t, "intelligence", f.view(British).Intelligence(), []Sighting{
		{Turn: 1, Side: British, Kind: sawBattle, Square: 24, Ibuthos: []Ibutho{{"abaQulusi", 5}, {"unXapho", 6}}, To: 17},
		{Turn: 1, Side: British, Kind: sawDummy, Square: 3},
		{Turn: 1, Side: British, Kind: sawProbe, Square: 24, Reports: []int{4}},
	})
	same(t, "unseen", f.view(British).Unseen()[0], Ibutho{"uDhlambedhlu", 30})
}

func TestOneAnswerForAll(t *testing.T) {
	probing(t).expect(British, map[string]string{
		"FIGHT ALL":               "FIGHT ALL",
		"redoubt in both squares": "REDOUBT ALL",
		"withdraw all west":       "WITHDRAW ALL WEST",
		"WITHDRAW ALL TO 23":      "!From 3 the force can withdraw only",
		"WITHDRAW 3/FIGHT ALL":    "!already has the answer WITHDRAW",
		"FIGHT ALL BUT 3":         "!complete before",
	})
	all := probing(t)
	each := probing(t)
	same(t, "the turn", all.play(British, "FIGHT ALL", "6*"), each.play(British, "FIGHT 24/FIGHT 3", "6*"))
	start(t).expect(British, map[string]string{"fight all": "!none has been asked"})
}
