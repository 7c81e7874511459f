package zuluwar

import (
	"fmt"
	"strings"
	"testing"
)

func TestFiringTable(t *testing.T) {
	// Dice a factor on each line, as printed; then under surprise.
	printed := map[string]Weapons{
		"artillery": {2, 0, 0}, "Gatling": {2, 4, 0}, "rifle": {2, 6, 4}, "melee": {4, 6, 5},
	}
	for _, surprised := range []bool{false, true} {
		f := empty(t)
		c := f.british("Glyn", 24, 3)
		c.Artillery = 20
		c.Gatlings = 400
		f.impi("Godide", 24, 10)
		b, _ := f.charge("1*")
		var names []string
		for _, line := range b.lines(surprised) {
			want := printed[line.name]
			if surprised && line.name == "rifle" {
				want = Weapons{1, 3, 4}
			}
			// One rifle, 20 guns and 400 Gatlings face the horn, so the total tells each cell.
			same(t, line.name, len(b.fire(line).Volleys[0].Dice), want.Rifles+20*want.Artillery+400*want.Gatlings)
			names = append(names, line.name)
		}
		want := "artillery Gatling rifle melee"
		if surprised {
			want = "rifle melee"
		}
		same(t, "lines", strings.Join(names, " "), want)
	}
}

func TestLinesAreSkippedWithoutTheirGuns(t *testing.T) {
	for want, w := range map[string]Weapons{
		"rifle melee": {}, "artillery rifle melee": {Artillery: 1}, "Gatling rifle melee": {Gatlings: 1},
	} {
		f := empty(t)
		c := f.british("Glyn", 24, 3)
		c.Artillery = w.Artillery
		c.Gatlings = w.Gatlings
		f.impi("Godide", 24, 10)
		b, _ := f.charge()
		var names []string
		for _, line := range b.lines(false) {
			names = append(names, line.name)
		}
		same(t, "lines", strings.Join(names, " "), want)
	}
}

func TestPrintedExampleThreeRiflesRollTwelveDice(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 3)
	f.impi("Godide", 24, 10, 10, 10)
	b, script := f.charge(misses(12))
	same(t, "volleys", len(b.fire(b.lines(false)[0]).Volleys), 3)
	script.finish()
}

func TestPrintedExamplesOfHornsAndRifles(t *testing.T) {
	f := empty(t)
	c := f.british("Glyn", 24, 13)
	c.Artillery = 2
	c.Gatlings = 1
	f.impi("Godide", 24, 10, 20, 30, 40, 50, 60, 11, 12)
	b, _ := f.charge()
	same(t, "horns", b.deploy(), []Horn{
		{"Chest", []string{"uVe", "uDhlambedhlu", "umBonambi"}, Weapons{1, 1, 5}},
		{"Left horn", []string{"umQakamatye", "unXapho", "abaQulusi"}, Weapons{1, 0, 4}},
		{"Right horn", []string{"inGobamakhosi", "umCijo"}, Weapons{0, 0, 4}},
	})
}

func TestRiflesFacingAnEmptyHornAreWasted(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 8).Artillery = 2
	f.impi("Godide", 24, 10)
	b, script := f.charge(misses(2*2 + 3*4))
	same(t, "horns", b.deploy(), []Horn{
		{"Chest", []string{"abaQulusi"}, Weapons{2, 0, 3}}, {"Left horn", nil, Weapons{Rifles: 3}}, {"Right horn", nil, Weapons{Rifles: 2}},
	})
	b.fire(b.lines(false)[1])
	script.finish()
}

func TestHits(t *testing.T) {
	for faces, want := range map[string]int{"1234": 0, "6111": 1, "5111": 1, "5511": 1, "5551": 2, "6551": 2, "6555": 3, "6666": 3} {
		f := empty(t)
		f.british("Glyn", 24, 3)
		f.impi("Godide", 24, 3)
		b, _ := f.charge(faces)
		shown, scored := b.shoot(len(faces))
		same(t, faces, Volley{Dice: shown, Loss: b.wound(&b.charging[0], scored)}, Volley{Dice: faces, Loss: Loss{"abaQulusi", want, 3 - want}})
		same(t, "points lost", f.zuluLost(), want)
	}
}

func TestFireIsSpreadInWholeShots(t *testing.T) {
	rifleLine := Weapons{2, 6, 4}
	same(t, "mixed", aim(Weapons{1, 1, 3}, rifleLine, 3), []int{6, 8, 6})
	same(t, "few shots", aim(Weapons{0, 0, 2}, rifleLine, 3), []int{4, 4, 0})
}

func TestMoraleTable(t *testing.T) {
	for i, failsOn := range []int{6, 6, 5, 4} {
		for roll := 1; roll <= 6; roll++ {
			f := empty(t)
			c := f.british("Glyn", 24, 1)
			c.Artillery = 1
			c.Gatlings = 1
			f.impi("Godide", 24, 40, 10)
			b, script := f.charge(strings.Repeat("6", []int{2, 6, 12, 15}[i]), fmt.Sprint(roll))
			fire := b.fire(b.lines(false)[i])
			script.finish()
			// One check however many the hits, and none for the ibutho that was not shot at.
			same(t, fire.Line, fire.Checks, Checks{failsOn, []Check{{"abaQulusi", roll, roll >= failsOn}}})
			same(t, "still charging", len(b.charging) == 2, roll < failsOn)
		}
	}
}

const printedMeleeTable = `
	4/0 4/1 3/1 2/2 DE
	3/0 3/1 2/1 2/3 DE
	3/1 3/2 2/2 1/3 DE
	2/1 2/2 2/3 2/4 DE
	1/1 2/3 2/4 DE  DE
	2/2 2/4 DE  DE  DE`

func TestMeleeTable(t *testing.T) {
	cells := strings.Fields(printedMeleeTable)
	// The least and greatest strengths against 9 points that read each column.
	open := [][]int{{5, 9, 26}, {27, 53}, {54, 98}, {99, 188}, {189, 400}}
	for redoubt, columns := range [][][]int{open, open[2:]} {
		for column, strengths := range columns {
			for _, strength := range strengths {
				for roll := 1; roll <= 6; roll++ {
					f := empty(t)
					f.british("Glyn", 24, 9).Redoubt = redoubt
					f.impi("Godide", 24, strength)
					b, _ := f.charge(fmt.Sprint(roll), "1*")
					want := cells[(roll-1)*5+column]
					name := fmt.Sprintf("%d points, roll %d, redoubt %d", strength, roll, redoubt)
					same(t, name, b.melee().Result, want)
					if want == "DE" {
						want = "4/9"
					}
					same(t, name, fmt.Sprintf("%d/%d", f.zuluLost(), f.Columns.lost()), want)
				}
			}
		}
	}
}

func TestPrintedExampleOfMelee(t *testing.T) {
	f := empty(t)
	f.british("Pearson", 24, 11)
	f.impi("Godide", 24, 87)
	b, script := f.charge("4", "5")
	same(t, "round", b.melee(), Round{
		Zulu: 87, British: 11, Odds: 7, Roll: 4, Column: "6-1 to 10-1", Result: "2/3", Multiplier: 2,
		ZuluLosses: []Loss{{"abaQulusi", 4, 83}}, BritishLosses: []Loss{{"Pearson", 6, 5}},
		Checks: Checks{6, []Check{{"abaQulusi", 5, false}}},
	})
	script.finish()
}

func TestLossMultiplier(t *testing.T) {
	for british, want := range map[int]int{1: 1, 10: 1, 11: 2, 20: 2, 21: 3, 31: 4} {
		f := empty(t)
		f.british("Glyn", 24, british)
		f.impi("Godide", 24, 2*british)
		b, _ := f.charge("5", "1*")
		b.melee()
		same(t, fmt.Sprint(british), [2]int{f.zuluLost(), f.Columns.lost()}, [2]int{want, want})
	}
	f := empty(t)
	f.british("Glyn", 24, 21)
	f.impi("Godide", 24, 441)
	b, _ := f.charge("1")
	b.melee()
	same(t, "DE is not multiplied", f.zuluLost(), 10)
}

func TestPrintedExampleOfSpreadingLosses(t *testing.T) {
	f := empty(t)
	f.british("Chelmsford", 24, 27)
	f.british("Pearson", 24, 6)
	f.british("Pulleine", 24, 1)
	f.impi("Godide", 24, 10)
	b, _ := f.charge()
	same(t, "two losses", b.hitBritish(2), []Loss{{"Chelmsford", 1, 26}, {"Pearson", 1, 5}})
	same(t, "four losses", b.hitBritish(4), []Loss{{"Chelmsford", 2, 24}, {"Pearson", 1, 4}, {"Pulleine", 1, 0}})
	same(t, "more than they have", b.hitBritish(40), []Loss{{"Chelmsford", 24, 0}, {"Pearson", 4, 0}})
}

func TestOnlyIbuthosInTheMeleeFightAndFall(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 3)
	f.impi("Godide", 24, 30, 9, 8)
	// The strongest breaks on the rifle line; the others then break in the melee.
	b, script := f.charge("6111", misses(8), "5", misses(10), "2", "66")
	segment := b.segment(false)
	script.finish()
	same(t, "targets on the melee line", len(segment.Advance[1].Volleys), 2)
	same(t, "points in the melee", segment.Melee[0].Zulu, 17)
	same(t, "losses", segment.Melee[0].ZuluLosses, []Loss{{"unXapho", 2, 7}, {"uDhlambedhlu", 1, 7}})
	same(t, "back for the next segment", b.deploy()[0].Ibuthos, []string{"abaQulusi"})
}

func TestLowOddsCannotEnterARedoubt(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 9).Redoubt = 1
	f.impi("Godide", 24, 53)
	b, _ := f.charge()
	same(t, "round", b.melee(), Round{Zulu: 53, British: 9, Odds: 5, Redoubt: true})
	same(t, "still charging", len(b.charging), 0)
}

func TestRedoubtFire(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 4).Redoubt = 2
	f.column("Glyn").Gatlings = 1
	*f.british("Wood", 24, 1) = Column{Name: "Wood", Square: 24, Strength: 1, Full: 1, Artillery: 1, Redoubt: 2}
	f.impi("Godide", 24, 40)
	// 2/2 destroys Wood and its gun. Three rifles are left, one of them facing the chest.
	b, script := f.charge("6", "5", "6", misses(6+5-1), "4")
	round := b.melee()
	script.finish()
	same(t, "fire", *round.RedoubtFire, Fire{
		"melee", []Volley{{Dice: "6" + misses(10), Loss: Loss{"abaQulusi", 1, 37}}}, Checks{4, []Check{{"abaQulusi", 4, true}}},
	})
}

func TestMixedStackHasNoRedoubt(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 4).Redoubt = 2
	f.british("Wood", 24, 4)
	f.impi("Godide", 24, 48)
	b, _ := f.charge("11")
	round := b.melee()
	same(t, "column", round.Column, "6-1 to 10-1")
	same(t, "fire", round.RedoubtFire, nil)
}

func TestSurpriseTrack(t *testing.T) {
	for turn, atMost := range []int{4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1} {
		for roll, firstLine := range map[int]string{atMost: "rifle", atMost + 1: "artillery"} {
			f := empty(t)
			f.Turn = turn + 1
			f.british("Glyn", 24, 1).Artillery = 1
			f.impi("Godide", 24, 200)
			battle := f.play(Zulu, "PASS", fmt.Sprint(roll), "6*").Battles[0]
			same(t, "first segment", battle.Segments[0].Advance[0].Line, firstLine)
			same(t, "second segment", battle.Segments[1].Advance[0].Line, "artillery")
		}
	}
}

func TestNoSurpriseInNatal(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 29, 1)
	f.impi("Godide", 29, 21)
	battle := f.play(Zulu, "PASS", misses(4+5), "1").Battles[0]
	same(t, "surprise", battle.Surprise, nil)
	same(t, "end", battle.End, endBritishDestroyed)
	same(t, "the victors", f.marker("Godide"), 29)
}

func TestRedoubtOption(t *testing.T) {
	for roll := 1; roll <= 6; roll++ {
		for sq, attacks := range map[Square]bool{24: roll > 3, 12: true} {
			f := empty(t)
			f.british("Glyn", sq, 3).Redoubt = 1
			f.impi("Godide", sq, 1)
			battle := f.play(Zulu, "PASS", "6", fmt.Sprint(roll), "6*").Battles[0]
			same(t, "rolls", []Attempt{*battle.Surprise, *battle.Option}, []Attempt{{6, 4}, {roll, 3}})
			same(t, "attacked", battle.End != endDeclined, attacks)
			same(t, "forces shown", battle.Zulu != nil, attacks)
		}
	}
}

func TestRedoubtsAreNotAttackedInTheBritishTurn(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 3).Redoubt = 1
	f.impi("Godide", 24, 100)
	same(t, "battles", f.play(British, "PASS").Battles, nil)
}

func TestBreakingPoints(t *testing.T) {
	for c, want := range map[[3]int]bool{
		{100, 20, 20}: false, {100, 21, 21}: true, {100, 20, 50}: false, {100, 1, 51}: true,
		{14, 2, 7}: false, {14, 3, 3}: true, {15, 3, 7}: false, {15, 1, 8}: true,
	} {
		same(t, fmt.Sprint(c), zulusBreak(c[0], c[1], c[2]), want)
	}
}

func TestZulusWithdraw(t *testing.T) {
	for want, blocked := range map[Square][]Square{18: nil, 26: {18}, 19: {18, 26}} {
		f := empty(t)
		f.set(British, "SET WITHDRAW ALWAYS")
		f.british("Glyn", 25, 3)
		for i, sq := range blocked {
			f.british([]string{"Wood", "Pearson"}[i], sq, 1)
		}
		f.impi("Godide", 25, 7)
		f.impi("Siwendu", 25, 7)
		// Three lost of fourteen. The British get no roll of their own.
		battle := f.play(Zulu, "PASS", "6", "6611 6111", "55").Battles[0]
		same(t, "end", battle.End, endZulusWithdrew)
		same(t, "markers", f.Zulus.faceDown(), []Square{want, want})
	}
}

func TestZulusWithdrawOnHalfLostOverSegments(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 25, 3)
	f.impi("Godide", 25, 10)
	battle := f.play(Zulu, "PASS", "6", strings.Repeat("6611 5", 3)).Battles[0]
	same(t, "end", battle.End, endZulusWithdrew)
	same(t, "lost", battle.ZuluLost, 6)
}

func TestZulusInTheCornerFightOn(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 7, 3)
	f.impi("Godide", 7, 8)
	battle := f.play(Zulu, "PASS", "6*").Battles[0]
	same(t, "trapped", battle.Segments[0].Trapped, true)
	same(t, "end", battle.End, endZulusDestroyed)
}

func TestWithdrawalTrack(t *testing.T) {
	const repulse = "6111 5"
	for turn, atMost := range []int{1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4} {
		f := empty(t)
		f.Turn = turn + 1
		f.set(British, "SET WITHDRAW ALWAYS")
		f.british("Glyn", 25, 3)
		f.impi("Godide", 25, 50)
		battle := f.play(Zulu, "PASS", "6", repulse, fmt.Sprint(atMost+1), repulse, fmt.Sprint(atMost)).Battles[0]
		same(t, "end", battle.End, endBritishWithdrew)
		same(t, "square", f.column("Glyn").Square, 24)
	}
}

func TestRedoubtStaysWhenTheRestWithdraw(t *testing.T) {
	f := empty(t)
	f.set(British, "SET WITHDRAW ALWAYS")
	f.british("Glyn", 37, 2)
	f.british("Wood", 37, 1).Redoubt = 1
	f.impi("Godide", 37, 5)
	// Glyn gets away; Wood then turns a charge at its walls and rolls nothing to leave.
	battle := f.play(Zulu, "PASS", "6111 5", "1", misses(9), "6666").Battles[0]
	same(t, "squares", []Square{f.column("Glyn").Square, f.column("Wood").Square}, []Square{36, 37})
	same(t, "the second charge", battle.Segments[1].Melee, []Round{{Zulu: 4, British: 1, Odds: 4, Redoubt: true}})
}

func TestBattleStopsAtOneHundredSegments(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 24, 3).Redoubt = 1
	f.impi("Godide", 24, 10)
	battle := f.play(Zulu, "PASS", "66", "1*").Battles[0]
	same(t, "segments", len(battle.Segments), 100)
	same(t, "end", battle.End, endExhausted)
	same(t, "squares", []Square{f.column("Glyn").Square, f.marker("Godide")}, []Square{24, 24})
}

func TestBattlesGoFromTheLowestSquare(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 33, 3)
	f.british("Wood", 24, 3)
	f.impi("Ntshingwayo", 33, 1)
	f.impi("Godide", 24, 1)
	battles := f.play(Zulu, "PASS", "6*").Battles
	same(t, "order", []Square{battles[0].Square, battles[1].Square}, []Square{24, 33})
}
