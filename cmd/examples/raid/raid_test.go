package raid

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/induna/induna/cmd/app/apptest"
	"github.com/induna/induna/engine"
)

func TestConformance(t *testing.T) { apptest.Conform(t, Game(), disguise) }

// disguise moves the cattle for all but the herder.
func disguise(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var s state
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, err
	}
	if role != herder {
		s.Kraal = 1 + rng.IntN(kraals)
	}
	return json.Marshal(s)
}

func TestOnlyTheHerderIsToldWhereTheCattleAre(t *testing.T) {
	match := apptest.Start(t, Game())
	match.Receive(herder).Says("Night 1: your move", "RULES says more", "The herd is in kraal 1", "reply: HIDE 2")
	before := match.Receive(raider)

	own := match.Reply(herder, "Dear moderator,\nhide 3").Says("as understood: HIDE 3", "The herd is in kraal 3")
	after := match.Receive(raider).Says("The herder has hidden the cattle", "reply: RAID 2").Omits("kraal 3")

	empty := before.Files["kraals.png"]
	if !bytes.Equal(after.Files["kraals.png"], empty) || bytes.Equal(own.Files["kraals.png"], empty) {
		t.Error("the herd must be in the herder's picture, and in no other")
	}
}

func TestMistakesCostNoTurn(t *testing.T) {
	match := apptest.Start(t, Game())
	match.Receive(herder)
	match.Receive(raider)
	match.Reply(herder, "HELP\nRULES").Says("HIDE 2 Choose kraal", "THE RULES OF CATTLE RAID")
	match.Reply(herder, "Hello").Says("An order is HIDE or RAID")
	match.Reply(herder, "HDIE 3").Says("misspelt", "HIDE 3")
	match.Reply(herder, "HIDE 4").Says("a kraal from 1 to 3")
	match.Reply(herder, "HIDE 1\nHIDE 2").Says("one order a night")
	match.Reply(raider, "RAID 1").Says("Not done")
	if status := match.Status(); status.Turn != 1 || !status.Awaits(herder) {
		t.Errorf("the game has moved on to %+v", status)
	}
}

func TestAWholeGameCanBeVerifiedFromItsLetters(t *testing.T) {
	match := apptest.Start(t, Game())
	match.Receive(herder).Says("needs 4 more")
	match.Receive(raider)
	night := func(hide, raid string) (toHerder, toRaider apptest.Letter) {
		match.Reply(herder, hide)
		match.Receive(raider)
		toRaider = match.Reply(raider, raid)
		return match.Receive(herder), toRaider
	}
	toHerder, toRaider := night("hide 3", "RAID 1")
	toHerder.Says("Night 2: your move", "kraal 1, and found it empty").Omits("THE DICE Cattle")
	rolls := 0
	for !match.Status().Over() {
		_, toRaider = night("HIDE 2", "RAID 2")
		toRaider.Says("kraal 2, and drove off", "Cattle taken: [").Omits("The herd is in")
		rolls++
	}
	toRaider.Says("Game over", ", and wins.")
	match.Reply(herder, "HISTORY").Says("your orders were: hide 3", "found it empty")
	if proved := match.Verify(raider); proved != rolls {
		t.Errorf("the reports prove %d dice of %d", proved, rolls)
	}
}

func TestTheRaidersChanceOnTheLastNight(t *testing.T) {
	// The raider must find the herd, and then roll 4 or more.
	if got := raidersChance(0, nights); math.Abs(got-1.0/6) > 1e-9 {
		t.Errorf("got %v", got)
	}
}
