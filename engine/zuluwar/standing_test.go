package zuluwar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func TestStandingOrdersLastUntilChanged(t *testing.T) {
	f := start(t)
	usual := f.view(British).Standing()
	same(t, "the defaults", usual, []string{
		"SET PROBE REDOUBT", "SET GUNS SPREAD", "SET RIFLES STRONGEST", "SET TARGET SPREAD", "SET WITHDRAW NEVER",
		"SET RETREAT WEST", "SET LOSSES STRONGEST", "SET BATTLES LOWEST",
	})
	same(t, "the Zulu defaults", f.view(Zulu).Standing(), []string{
		"SET BLUFF 0", "SET STORM AT 12", "SET HORNS ALTERNATE", "SET RETREAT NORTH", "SET LOSSES STRONGEST", "SET BATTLES LOWEST",
	})
	reading := f.view(British).Check([]string{"SET PROBE FIGHT"})
	same(t, "while waiting", reading.Decides || reading.OutOfTurn, false)
	same(t, "with a move", f.view(British).Check([]string{"SET PROBE FIGHT", "MOVE Glyn 23"}).OutOfTurn, true)

	f.set(British, "SET PROBE FOR Glyn, Wood ASK/SET PROBE FIGHT/SET PROBE FOR Glyn WITHDRAW")
	f.play(Zulu, "PASS")
	f.play(British, "PASS")
	probes := func() []string {
		return slices.DeleteFunc(f.view(British).Standing(), func(o string) bool { return slices.Contains(usual, o) })
	}
	same(t, "a turn later", probes(), []string{"SET PROBE FIGHT", "SET PROBE FOR Wood ASK", "SET PROBE FOR Glyn WITHDRAW"})
	f.set(British, "SET PROBE FOR Wood DEFAULT/SET PROBE DEFAULT")
	same(t, "taken back", probes(), []string{"SET PROBE FOR Glyn WITHDRAW"})
	f.set(British, "SET PROBE FOR ALL ASK")
	same(t, "for all", probes(), []string{"SET PROBE ASK"})
	f.set(British, "SET DEFAULTS")
	same(t, "cleared", f.view(British).Standing(), usual)
}

func TestTheListedWordsSetTheSameOrders(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 3))
		side := oneOf(rand.New(rand.NewPCG(seed, 4)), Zulu, British)
		a, b := start(t), start(t)
		for range 12 {
			if order := (randomBot{view: a.view(side)}).standingOrder(rng).String(); a.view(side).Check([]string{order}).With(engine.Wrong) == nil {
				a.set(side, order)
			}
		}
		listed := a.view(side).Standing()
		b.set(side, strings.Join(listed, "/"))
		same(t, "listed again", b.view(side).Standing(), listed)
		for _, o := range a.Standing[side] {
			copied, _ := b.Standing[side].own(o.Topic, o.Unit)
			same(t, o.String(), copied, o.choice)
		}
	}
}

func TestProbeOrdersGoByTheNumberReported(t *testing.T) {
	for _, c := range []struct{ bluff, orders, want string }{
		{"0", "SET PROBE 1-3 FIGHT, 4-5 REDOUBT, 6+ WITHDRAW", "fight"},
		{"+1", "SET PROBE 1-3 FIGHT, 4-5 REDOUBT, 6+ WITHDRAW", "redoubt"},
		{"+3", "SET PROBE 1-3 FIGHT, 4-5 REDOUBT, 6+ WITHDRAW", "withdraw"},
		{"+3", "SET PROBE 1-3 FIGHT", "redoubt"},
		{"0", "SET PROBE WITHDRAW/SET PROBE FOR Pulleine FIGHT", "fight"},
		{"0", "SET PROBE FOR Glyn WITHDRAW/SET PROBE FOR Pulleine FIGHT", "withdraw"},
		{"0", "SET PROBE FOR Glyn 9+ FIGHT/SET PROBE FOR Pulleine 1-2 FIGHT/SET PROBE WITHDRAW", "withdraw"},
		{"0", "SET PROBE FOR Wood FIGHT", "redoubt"},
		{"0", "SET PROBE FIGHT/REDOUBT Glyn/REDOUBT Pulleine", "redoubt"},
	} {
		f := empty(t)
		f.british("Wood", 1, 8)
		f.british("Pulleine", 23, 5)
		f.british("Glyn", 23, 7)
		f.impi("Godide", 24, 1, 1, 1)
		f.set(Zulu, "SET BLUFF "+c.bluff)
		last := f.play(British, "MOVE Pulleine 24/MOVE Glyn 24/"+c.orders, "6*")
		same(t, c.orders, last.Probes[0].Response, c.want)
		same(t, "a battle", len(last.Battles) == 1, c.want == "fight")
	}
}

func TestStormOrders(t *testing.T) {
	for orders, want := range map[string]bool{
		"SET STORM ALWAYS": true, "SET STORM NEVER": false, "SET STORM AT 37": true, "SET STORM AT 36": false,
		"SET STORM IF ODDS 10": true, "SET STORM IF ODDS 11": false, "SET STORM AT 1 OR IF ODDS 10": true,
		"SET STORM FOR Godide ALWAYS": true, "SET STORM FOR Godide ALWAYS/SET STORM FOR Siwendu NEVER": false,
	} {
		f := empty(t)
		f.british("Glyn", 37, 3).Redoubt = 2
		f.impi("Godide", 37, 10)
		f.impi("Siwendu", 37, 22)
		same(t, orders, f.play(Zulu, orders+"/PASS", "3", "6*").Battles[0].End != endDeclined, want)
	}
}

// arrayed deploys seven ibuthos against two columns, and returns the horns.
func arrayed(t *testing.T, side engine.Role, orders string) []Horn {
	f := empty(t)
	c := f.british("Glyn", 24, 7)
	c.Artillery = 2
	c.Gatlings = 1
	f.british("Wood", 24, 4).Artillery = 1
	f.impi("Godide", 24, 60, 50, 40, 30, 20, 10, 5)
	f.set(side, orders)
	b, _ := f.charge()
	return b.deploy()
}

func TestHornOrders(t *testing.T) {
	// The ibuthos' initials, strongest first, are A X D G Q V B.
	initials := strings.NewReplacer("abaQulusi", "A", "unXapho", "X", "uDhlambedhlu", "D", "inGobamakhosi", "G",
		"umQakamatye", "Q", "uVe", "V", "umBonambi", "B")
	for orders, want := range map[string]string{
		"SET HORNS ALTERNATE":          "AGB XQ DV",
		"SET HORNS BALANCED":           "AVB XQ DG",
		"SET HORNS FOR Godide MASSED":  "AXD GQ VB",
		"SET HORNS FOR Siwendu MASSED": "AGB XQ DV",
		"SET HORNS FOR uVe, umBonambi, umQakamatye, inGobamakhosi RIGHT": "AD XB GQV",
	} {
		var got []string
		for _, horn := range arrayed(t, Zulu, orders) {
			got = append(got, initials.Replace(strings.Join(horn.Ibuthos, "")))
		}
		same(t, orders, strings.Join(got, " "), want)
	}
}

func TestGunAndRifleOrders(t *testing.T) {
	for orders, want := range map[string][3]Weapons{
		"SET GUNS SPREAD":                      {{1, 1, 4}, {1, 0, 4}, {1, 0, 3}},
		"SET GUNS WEAKEST":                     {{0, 0, 4}, {0, 0, 4}, {3, 1, 3}},
		"SET GUNS LEFT, RIGHT":                 {{0, 0, 4}, {2, 0, 4}, {1, 1, 3}},
		"SET GUNS FOR Glyn RIGHT, RIGHT, LEFT": {{1, 0, 4}, {0, 1, 4}, {2, 0, 3}},
		"SET RIFLES RIGHT":                     {{1, 1, 4}, {1, 0, 3}, {1, 0, 4}},
		"SET RIFLES FOR Wood RIGHT, LEFT":      {{1, 1, 3}, {1, 0, 4}, {1, 0, 4}},
	} {
		horns := arrayed(t, British, orders)
		same(t, orders, [3]Weapons{horns[0].Weapons, horns[1].Weapons, horns[2].Weapons}, want)
	}
}

func TestFireIsNeverOrderedAtAnEmptyHorn(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 4).Artillery = 1
	f.impi("Godide", 24, 10)
	f.set(British, "SET GUNS RIGHT/SET RIFLES RIGHT")
	f.set(Zulu, "SET HORNS FOR abaQulusi LEFT")
	b, _ := f.charge()
	same(t, "the left horn", b.deploy()[1], Horn{"Left horn", []string{"abaQulusi"}, Weapons{1, 0, 2}})
}

func TestTargetOrders(t *testing.T) {
	// The chest holds abaQulusi 9 and inGobamakhosi 2, and faces two rifles.
	for _, c := range []struct {
		british, zulu, dice string
		want                []Loss
	}{
		{"SPREAD", "STRONGEST", "6111 6111", []Loss{{"abaQulusi", 1, 8}, {"inGobamakhosi", 1, 1}}},
		{"STRONGEST", "STRONGEST", "6111 6111", []Loss{{"abaQulusi", 2, 7}}},
		{"WEAKEST", "STRONGEST", "6111 6661", []Loss{{"inGobamakhosi", 2, 0}}},
		{"inGobamakhosi, uVe", "STRONGEST", "6111 1111", []Loss{{"inGobamakhosi", 1, 1}}},
		{"uVe", "STRONGEST", "6111 6111", []Loss{{"abaQulusi", 1, 8}, {"inGobamakhosi", 1, 1}}},
		// With no target the horn's dice are pooled, so two lone fives make one hit.
		{"NONE", "STRONGEST", "5111 5111", []Loss{{"abaQulusi", 1, 8}}},
		{"NONE", "WEAKEST", "6611 6111", []Loss{{"inGobamakhosi", 2, 0}, {"abaQulusi", 1, 8}}},
	} {
		f := empty(t)
		f.british("Glyn", 24, 4)
		f.impi("Godide", 24, 9, 8, 7, 2)
		f.set(British, "SET TARGET "+c.british)
		f.set(Zulu, "SET LOSSES "+c.zulu)
		b, _ := f.charge(c.dice, "1*")
		var got []Loss
		for _, v := range b.fire(b.lines(false)[0]).Volleys {
			got = append(got, v.Shared...)
			if v.Shared == nil && v.Lost > 0 {
				got = append(got, v.Loss)
			}
		}
		same(t, c.british+" "+c.zulu, got, c.want)
	}
}

func TestLossOrders(t *testing.T) {
	for orders, want := range map[string][]Loss{
		"SET LOSSES STRONGEST":                      {{"Pearson", 2, 9}, {"Glyn", 2, 5}, {"Durnford", 1, 0}},
		"SET LOSSES WEAKEST":                        {{"Durnford", 1, 0}, {"Glyn", 2, 5}, {"Pearson", 2, 9}},
		"SET LOSSES Glyn":                           {{"Glyn", 2, 5}, {"Pearson", 2, 9}, {"Durnford", 1, 0}},
		"SET LOSSES FOR Pearson LAST":               {{"Glyn", 2, 5}, {"Durnford", 1, 0}, {"Pearson", 2, 9}},
		"SET LOSSES Glyn/SET LOSSES Durnford FIRST": {{"Durnford", 1, 0}, {"Glyn", 2, 5}, {"Pearson", 2, 9}},
	} {
		for hits, want := range map[int][]Loss{5: want, 1: {{want[0].Unit, 1, want[0].Left + want[0].Lost - 1}}} {
			f := empty(t)
			f.british("Pearson", 24, 11)
			f.british("Glyn", 24, 7)
			f.british("Durnford", 24, 1)
			f.impi("Godide", 24, 10)
			f.set(British, orders)
			b, _ := f.charge()
			same(t, orders, b.hitBritish(hits), want)
		}
	}
}

func TestWithdrawalOrders(t *testing.T) {
	// One charge of 50 against 6: fire misses, a melee round costs 2 and 1, and the ibutho breaks.
	for orders, want := range map[string]Square{
		"SET WITHDRAW NEVER": 0, "SET WITHDRAW ALWAYS": 36, "SET WITHDRAW ALWAYS/SET RETREAT FOR Glyn SOUTH": 44,
		"SET WITHDRAW IF LOST 1": 36, "SET WITHDRAW IF LOST 2": 0, "SET WITHDRAW IF ODDS 9": 36, "SET WITHDRAW IF ODDS 10": 0,
		"SET WITHDRAW AT 37": 36, "SET WITHDRAW ALWAYS/SET WITHDRAW FOR Glyn NEVER": 0,
	} {
		f := empty(t)
		f.british("Glyn", 37, 6)
		f.impi("Godide", 37, 50)
		f.set(British, orders)
		first := f.play(Zulu, "PASS", misses(2*9), "2", "6", "1", "6*").Battles[0].Segments[0]
		same(t, orders, first.To, want)
	}
	f := empty(t)
	f.british("Glyn", 25, 3)
	f.impi("Godide", 25, 7)
	same(t, "the Zulus' way", f.play(Zulu, "SET RETREAT EAST/PASS", "6", "6611", "5").Battles[0].To, 26)
}

func TestOrderOfBattles(t *testing.T) {
	for orders, want := range map[string][]Square{
		"SET BATTLES LOWEST": {29, 36, 43}, "SET BATTLES HIGHEST": {43, 36, 29}, "SET BATTLES 36": {36, 29, 43},
		"SET BATTLES FOR Godide LAST": {36, 43, 29}, "SET BATTLES 36/SET BATTLES FOR Somopho FIRST": {43, 36, 29},
	} {
		f := empty(t)
		for i, sq := range []Square{29, 36, 43} {
			f.british([]string{"Glyn", "Wood", "Pearson"}[i], sq, 3)
			f.impi([]string{"Godide", "Siwendu", "Somopho"}[i], sq, 1)
		}
		f.set(British, "SET BATTLES 43, 29")
		var got []Square
		for _, b := range f.play(Zulu, orders+"/PASS", "6*").Battles {
			got = append(got, b.Square)
		}
		same(t, orders, got, want)
	}
}
