package table

import (
	"fmt"
	"testing"
)

func TestRolls(t *testing.T) {
	for _, c := range []struct {
		order string
		faces []int
		// want is the dice as understood, the faces left, the total, any result, and the purpose.
		want string
	}{
		{"ROLL 2d6+1 attack on Tobruk", []int{4, 3}, "2d6+1|[4 3]|8||attack on Tobruk"},
		{"roll D20", []int{17}, "1d20|[17]|17||"},
		{"Roll a d%: morale", []int{100}, "1d100|[100]|100||morale"},
		{"ROLL 2d6 + 2 -1, for terrain", []int{1, 1}, "2d6+1|[1 1]|3||for terrain"},
		{"ROLL d6-3+1", []int{1}, "1d6-2|[1]|-1||"},
		{"ROLL d6 3:1 on Bardia: with air", []int{2}, "1d6|[2]|2||3:1 on Bardia: with air"},
		{"ROLL d6 - 3-1 on Bardia", []int{2}, "1d6|[2]|2||3-1 on Bardia"},
		{"ROLL d6 D4 fires", []int{2}, "1d6|[2]|2||D4 fires"},
		{"ROLL d6 count of prisoners", []int{2}, "1d6|[2]|2||count of prisoners"},
		{"ROLL 2d6 COUNT 5+ hits on Tobruk", []int{4, 5}, "2d6 COUNT 5+|[4 5]|1||hits on Tobruk"},
		{"ROLL 3d6 BEST 2 best of luck", []int{1, 4, 5}, "3d6 BEST 2|[1 4 5]|9||best of luck"},
		{"ROLL 2d6 WORST 1 lowest wins", []int{4, 5}, "2d6 WORST 1|[4 5]|4||lowest wins"},
		{"ROLL d6 EXPLODE 6 exploding shell", []int{6, 1}, "1d6 EXPLODE 6|[7]|7||exploding shell"},
		{"ROLL 3d6 in order", []int{6, 1, 4}, "3d6 IN ORDER|[6 1 4]|11||"},
		{"ROLL d66", []int{3, 5}, "d66|[3 5]|35||"},
		{"ROLL d66+1", []int{1, 6}, "d66+1|[1 6]|21||"},
		{"ROLL d66-3", []int{1, 2}, "d66-3|[1 2]|11||"},
		{"ROLL 3d10 COUNT 5+", []int{4, 5, 10}, "3d10 COUNT 5+|[4 5 10]|2||"},
		{"ROLL 3d10 counting 5s and over", []int{4, 5, 10}, "3d10 COUNT 5+|[4 5 10]|2||"},
		{"ROLL 3d10+1>=5", []int{3, 4, 10}, "3d10+1 COUNT 5+|[3 4 10]|2||"},
		{"ROLL 3d6 < 3", []int{2, 3, 1}, "3d6 COUNT 2-|[2 3 1]|2||"},
		{"ROLL 2d10 HITS ON 8-10", []int{7, 8}, "2d10 COUNT 8-10|[7 8]|1||"},
		{"ROLL d6+2 REROLL 6", []int{6, 6, 3}, "1d6+2 REROLL 6|[3]|5||"},
		{"ROLL 3d6 re-roll 1-2 once", []int{1, 5, 2, 2, 6}, "3d6 REROLL 1-2 ONCE|[2 5 6]|13||"},
		{"ROLL 2d6 EXPLODE 6", []int{6, 2, 6, 1}, "2d6 EXPLODE 6|[13 2]|15||"},
		{"ROLL 4d6 BEST 3", []int{2, 6, 1, 5}, "4d6 BEST 3|[2 6 1 5]|13||"},
		{"ROLL 2d20 WORST 1", []int{12, 7}, "2d20 WORST 1|[12 7]|7||"},
		{"ROLL ON combat COLUMN 2-1 +1 the ridge", []int{4}, "1d6+1 ON combat COLUMN 2-1|[4]|5|driven back|the ridge"},
		{"roll combat at 3:1 -4", []int{1}, "1d6-4 ON combat COLUMN 3-1|[1]|-3|stand-off|"},
		{"ROLL 2d6 on the combat table 2-1", []int{6, 6}, "2d6 ON combat COLUMN 2-1|[6 6]|12|routed|"},
	} {
		r := sampler(t).do("south", c.order, c.faces...).News[0].Roll
		if got := fmt.Sprintf("%s|%v|%d|%s|%s", r.Dice, r.Faces, r.Total, r.Cell, r.Purpose); got != c.want || r.Secret {
			t.Errorf("%s gives %s", c.order, got)
		}
	}
}

func TestEveryWayToAskForASecretRollGetsOne(t *testing.T) {
	for _, order := range []string{"ROLL SECRET d6", "secret roll d6", "roll secretly 1d6 arrival", "ROLL d6 SECRET", "ROLL d6+2 in secret: arrival", "ROLL HIDDEN d6"} {
		if r := sampler(t).do("north", order, 3).View("south").(*View).News[0]; !r.Roll.Secret || r.Roll.Faces != nil || r.Glimpses != nil {
			t.Errorf("%s shows %+v", order, r.Roll)
		}
	}
}

func TestAnEarlierRollCanBeRolledAgainOnce(t *testing.T) {
	s := sampler(t).do("north", "ROLL 3d6+1", 1, 6, 2).do("south", "ROLL d6", 4).do("north", "REROLL 1 DICE 1 and 3", 5, 5)
	if r := s.News[0].Roll; r.Number != 3 || r.Repeats != 1 || r.Total != 17 {
		t.Errorf("the roll is %+v", r)
	}
	if r := s.do("north", "REROLL 3", 1, 1, 1).News[0].Roll; r.Total != 4 || len(s.Seats[0].Recent) != 1 {
		t.Errorf("the roll is %+v", r)
	}
}
