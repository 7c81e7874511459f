package table

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// byMail reads a letter as the moderator would, cutting it first.
func (s testTable) byMail(role engine.Role, letter string) engine.Reading {
	view := s.View(role).(*View)
	var lines []string
	for _, piece := range view.Notation().Cut(strings.Split(letter, "\n")) {
		switch piece.Kind {
		case spelling.Doubtful:
			return engine.Reading{Lines: []engine.Line{{Verdict: engine.Wrong, Note: piece.Doubt}}}
		case spelling.Comment:
		default:
			lines = append(lines, piece.Text)
		}
	}
	return view.Check(lines)
}

// rolls plays a letter with dice that all show 3, and returns its roll's dice and purpose.
func (s testTable) rolls(letter string) string {
	s.t.Helper()
	reading := s.byMail("north", letter)
	if wrong := reading.With(engine.Wrong); wrong != nil {
		return wrong[0].Note
	}
	if _, err := s.Play("north", reading.Orders(), &scripted{[]int{3, 3, 3, 3}}); err != nil {
		s.t.Fatal(err)
	}
	return fmt.Sprint(s.News[0].Roll.Dice, "|", s.News[0].Roll.Purpose)
}

func TestAModifierCountsHoweverItIsWritten(t *testing.T) {
	for want, ways := range map[string][]string{
		"1d20-5|to hit": {"1d20+-5 to hit", "1d20 + -5 to hit", "1d20−5 to hit", "1d20 –5 to hit", "1d20 (-5) to hit", "1d20 minus 5 to hit", "d20 [−5], to hit", "d20 -2 -3 to hit"},
		"1d6+1|attack":  {"1d6 (+1) attack", "1d6(+1) attack", "d6 + 1 attack", "d6 [+1] attack", "d6 ( +1 ) attack", "d6 plus 1 attack", "d6 DRM +1 attack", "d6, +1 DRM: attack", "d6 with a DRM of +1 attack", "d6 ＋１ attack"},
		"2d6+3|":        {"2d6+1+2", "2d6 +1+2", "2d6 +1 +2", "2d6 + 1 + 2", "2d6+1 (+2)", "2d6 (+4 -1)", "2d6(+1)(+2)", "2d6 mod=+3", "SECRET 2d6 (+3)", "2d6 secret plus 3"},
		"2d6-1|":        {"2d6 - 1", "2d6 – 1", "2d6 (DRM -1)", "2d6 drm-1"},

		"1d6+1 ON combat COLUMN 2-1|": {"ON combat COLUMN 2-1 (+1)", "ON combat 2-1 DRM +1", "d6 [+1] ON combat 2:1"},
		"3d10+1 COUNT 5+|":            {"3d10(+1)>=5", "3d10 COUNT 5+ (+1)"},
		"1d6 REROLL 2-|":              {"d6 REROLL < 3", "d6 reroll <= 2"},
		"1d6+1|+2 air, -1 river":      {"d6+1: +2 air, -1 river"},
	} {
		for _, typed := range ways {
			if got := sampler(t).rolls("ROLL " + typed); got != want {
				t.Errorf("ROLL %s gives %s, want %s", typed, got, want)
			}
		}
	}
}

func TestNothingIsRolledIfAWordWouldBePassedOver(t *testing.T) {
	s := sampler(t).do("north", "ROLL d6", 3)
	for _, typed := range []string{
		"2d6 attack +1", "2d6 attack (+1)", "2d6 attack, DRM -2", "2d6 attack DRM-2", "2d6 attack+1", "2d6 attack + 1", "2d6 attack - 1", "2d6 attack −1", "2d6 attack at 3-1 -1", "2d6 at 3-1+1", "2d6 at 3-1,-1",
		"2d6 (+1 for the river)", "2d6 +1 river -2 fort", "2d6 DRM 2", "2d6 DRM: +1", "2d6: +1", "2d6+1: river, -2", "2d6 plus one", "2d6 add 2", "2d6 attack minus 1", "2d6 —1", "2d6 -- 1", "2d6--1", "2d6++1",
		"2d6+(-1)", "2d6 ±1", "2d6+", "2d6+STR", "2d6+1.5", "2d6-1.5", "2d6+1/2", "2d6-1/2", "2d6+1x2", "2d6 - 21 Panzer attacks", "2d6 (+1", "2d6 with a bonus of 2", "SECRET d6 arrival +2", "ON combat 2-1 ridge +1",
		"1d6+1d4", "1d6-1d4", "1d6 - d4", "d6 plus d4", "d6 (1d4)", "d20 to hit, 2d6 damage", "2d6*2", "2d6 * 2", "2d6 *2", "2d6* 2", "2d6 x 2", "2d6 /2", "2d6 (x2)", "2d6 damage ×2", "2d6 halved", "2d6 attack twice",
		"4d6 drop lowest", "4d6 keep 3", "4d6 kh3", "d20 with advantage", "3d6 fire BEST 2", "3d6 fire count 5+", "3d6 fire >=5", "3d6 COUNT 5 +", "3d6 COUNT 5+ COUNT 6", "3d6 BEST 2 WORST 1",
		"d6 HIDDEN", "d6 private", "d6 arrival [secret]", "d6: hidden", "d6 ridge ON combat", "2d6\n+1 for the river", "2d6; +1", "2d6\nDRM -1",
	} {
		if s.byMail("north", "ROLL "+typed).With(engine.Wrong) == nil {
			t.Errorf("ROLL %q is rolled", typed)
		}
	}
	for _, typed := range []string{"REROLL 1 +1", "REROLL 1 (+1)", "REROLL 1: +1", "REROLL 1 DICE 1 -1"} {
		if s.byMail("north", typed).With(engine.Wrong) == nil {
			t.Errorf("%s is rolled", typed)
		}
	}
}

func TestAPurposeCanHoldNumbers(t *testing.T) {
	for _, purpose := range []string{
		"attack at 3-1 on B-4", "attack at 3 - 1", "21/5 and 21/104 attack 7/4 at Bir Hacheim, 3-1", "21/5 + 21/104 attack", "T-34 fires at 0304", "8+4 against 6", "(3-1) on 1203", "Bardia - 3-1", "Bardia - 2 units",
		"Tiger hits on 5+", "search of 1,-2", "attack on d4", "fire at X2", "attack by 2 x 4-4-6", "B4 -> 12", "defender doubled", "take the high ground", "turn 3 (1941)", "ask withheld-address-kqzmxwtb", "sealed-file-kqzmxwtb",
	} {
		if got := sampler(t).rolls("ROLL d6 " + purpose); got != "1d6|"+purpose {
			t.Errorf("ROLL d6 %s gives %s", purpose, got)
		}
	}
}

func TestASecretOrderIsNeverReadOut(t *testing.T) {
	s := underWay(t)
	for _, letter := range []string{
		"MOVE Hood TO C4", "move Hood to C4", "MOVE Hood C4", "MOVE Hood -> C4", "MOVE Hood: C4", "MOVE Hood TO C4: full speed", "MOVE Hood FROM B4 TO C4", "MOVE Hood AT Harbour",
		"MOVE:\nall forward\nMOVE Hood TO C4\nEND MOVE", "MOVE:\nMOVE Hood to C4\nEND MOVE", "MOVE: all forward; SEAL plan: go left", "MOVE: HIDE Hood AT C4", "ROLL d6 attack, HIDE Hood AT C4", "ROLL d6 attack SEAL plan: go left",
		"DRAW events: GIVE Ambush TO north", "MOVE:\nDISCARD Ambush FACE DOWN\nEND MOVE",
	} {
		if s.byMail("east", letter).With(engine.Wrong) == nil {
			t.Errorf("%q goes to all", letter)
		}
	}
	for _, letter := range []string{"MOVE:\nmove Hornet to C4\nEND MOVE", "MOVE: Tone to A1, Hornet to C4", "MOVE: Hornet from B4 to C4", "MOVE: Hornet -> C4"} {
		if s.byMail("north", letter).With(engine.Wrong) == nil {
			t.Errorf("%q gives Hornet away", letter)
		}
	}
	for _, letter := range []string{"MOVE: Hood to C4", "MOVE turn 3: Hood to C4", "MOVE:\nmove Hood to C4\nEND MOVE", "MOVE: see sealed-file-kqzmxwtb", "SEAL b: MOVE Hood TO C4"} {
		if reading := s.byMail("east", letter); reading.Lines[0].Verdict != engine.Accepted {
			t.Errorf("%q is read as %+v", letter, reading.Lines)
		}
	}
}

func TestRefusingATeamMatesMoveRevealsNothing(t *testing.T) {
	hidden := underWay(t).byMail("east", "MOVE Hornet TO C4")
	absent := sampler(t).byMail("east", "MOVE Hornet TO C4")
	if !reflect.DeepEqual(hidden, absent) || hidden.With(engine.Wrong) == nil || !hidden.Secret {
		t.Errorf("with the counter hidden by another: %+v\nwith no such counter: %+v", hidden, absent)
	}
}

func TestNoWordOfAnOrderIsPassedOver(t *testing.T) {
	s := underWay(t)
	for letter, want := range map[string]string{
		"MOVE Hornet FROM A1 TO C4": "is at B4", "MOVE Hornet FROM B4, Kaga TO C4": "is at B4", "HIDE Kaga AT A1: AS a cruiser": "takes no remark", "RETURN Ambush TO chits": "events and not chits",
		"REVEAL plan: item 1": "leave out the colon", "DRAW events: 2": "leave out the colon", "DRAW events: face up": "leave out the colon", "RETURN Ambush: to bottom": "leave out the colon",
		"DONE: to east": "leave out the colon", "DONE (to east)": "not another seat", "DRAW events\nFACE UP": "same line", "SEARCH B4-B6": "more than one place", "SEARCH B4,C4": "more than one place",
	} {
		if wrong := s.byMail("north", letter).With(engine.Wrong); len(wrong) != 1 || !strings.Contains(wrong[0].Note, want) {
			t.Errorf("%q: want %q in %+v", letter, want, wrong)
		}
	}
}

func TestVersion1EntriesAreReadAsTheyWere(t *testing.T) {
	for typed, want := range map[string]string{
		"1d20+-5 to hit": "1d20|+-5 to hit", "1d6 (+1) attack": "1d6|(+1) attack", "2d6 DRM +1": "2d6|DRM +1", "2d6: +1": "2d6|+1",
		"2d6 - 21 Panzer": "2d6-21|Panzer", "d6 REROLL < 2": "1d6 REROLL 2|", "3d6 BEST 2 WORST 1": "3d6 WORST 1|",
	} {
		s := sampler(t)
		s.PlayBy(1)
		if got := s.rolls("ROLL " + typed); got != want {
			t.Errorf("ROLL %s gives %s, want %s", typed, got, want)
		}
	}
	s := underWay(t)
	s.PlayBy(1)
	s.do("north", "MOVE Hornet FROM A1 TO C4\nHIDE Kaga AT A1: quietly\nRETURN Ambush TO chits\nDRAW events: 2")
	if moved := s.do("east", "MOVE Hood TO C4").News[0]; moved.Items[0].Text != "Hood TO C4" {
		t.Errorf("the move is %+v", moved)
	}
}

func TestAReadingSaysWhetherTheLetterIsAMove(t *testing.T) {
	s := underWay(t)
	for letter, want := range map[string]bool{
		"DONE": true, "pass": true, "END TURN": true, "MOVE: all forward": true, "MOVE:\nall forward\nEND MOVE": true,
		"MOVE Hornet TO C4": false, "ROLL d6": false, "DONE TO west": false,
	} {
		if got := s.byMail("north", letter).Moves; got != want {
			t.Errorf("%q: Moves is %v", letter, got)
		}
	}
}

func TestAQuotedLineInABlockIsOnlyText(t *testing.T) {
	items := sampler(t).do("north", "MOVE:\nYou wrote:\n> HIDE Hood AT C4\n> END MOVE\nEND MOVE").News[0].Items
	if len(items) != 3 || items[2].Text != "> END MOVE" {
		t.Errorf("the move is %+v", items)
	}
}

func TestAReadingSaysWhichWordsAreSealed(t *testing.T) {
	var sealed []string
	for _, line := range sampler(t).check("north", "SEAL a: map.png\nROLL d6: b.png\nSEAL b:\nc.png\nEND SEAL").Lines {
		sealed = append(sealed, line.Sealed)
	}
	if want := []string{" map.png", "", "", "c.png", ""}; !reflect.DeepEqual(sealed, want) {
		t.Errorf("the sealed words are %q, want %q", sealed, want)
	}
}
