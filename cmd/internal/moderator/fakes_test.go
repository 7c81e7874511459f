package moderator_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func desertDeception(t *testing.T) {
	c := atTable(t, "desert-deception", "axis", "allies")
	plainForm(c)
	whoChooses(c)
	divisions(c)
	reconnaissance(c)
	for pair := 1; pair <= 6; pair++ {
		c.act(anne, fmt.Sprintf("FAKE %d german FOR unit %d", pair, pair))
	}
	c.refuses(anne, "FAKE 7 german FOR another", "pairs 1 to 6")
	c.refuses(anne, "FAKE 6 german FOR another", "pair 6 is in use")
	c.act(bob, "FAKE 6 allied FOR 4I")
	c.finish()
}

func plainForm(c *tableClub) {
	c.says(c.act(anne, "FAKE 1 AND 2 REAL 2a FOR 21/5, 21/104", "2a is real")[bob], "1a, 1b, 2a and 2b stand for 21/5, 21/104. The real one is written down.")
	c.refuses(bob, "CONTACT 1a\nCONTACT 1b", "one at a time")
	c.act(bob, "CONTACT 1a", "It is false, so remove Axis' 1a. That leaves 1b, 2a and 2b.", "Step 2 rolled no dice")
	c.act(anne, "RESOLVE 2b", "That leaves 1b and 2a.")
	c.neverTold(bob, "2a is real", `"real":"2a"`)
	c.act(bob, "CONTACT 1b", "Axis' 2a is real: 21/5, 21/104. Remove 1b.", "!stand for")
	c.act(anne, "FAKE 1 REAL 1b WITH Ariete FOR Ariete, Trento")
	c.act(bob, "CONTACT 1a", "Axis' 1b is real: Ariete. Axis' 1a is real: Trento.")
}

// chooser is who was told to choose.
func (c *tableClub) chooser(sent post) string {
	c.t.Helper()
	return map[string]string{"Axis": anne, "Allies": bob}[c.found(sent[anne], -1, `The choice is with (\w+)\.`)[0][0]]
}

// whoChooses rolls until it has seen every way that the choice can go.
func whoChooses(c *tableClub) {
	for _, stack := range []struct {
		owner, opponent, nation string
		loses                   int
	}{{anne, bob, "italian german", 1}, {anne, bob, "italians", 2}, {bob, anne, "allies", 2}} {
		seen := map[string]bool{}
		for left, tries := 0, 0; len(seen) < 5 || left > 0; tries++ {
			if left == 0 {
				c.act(stack.owner, "FAKE 1 AND 2 "+stack.nation+" FOR van, rear")
				left = 4
			}
			fake := []string{"1a", "1b", "2a", "2b"}[4-left]
			by, order := stack.owner, "RESOLVE "
			if tries%2 == 0 {
				by = stack.opponent
				order = "CONTACT "
			}
			sent := c.act(by, order+fake)
			dice := c.found(sent[anne], -1, `\[(\d)\]`)
			won, want := numberIn(dice[0][0]) <= stack.loses, stack.owner
			if won && (left == 2 || numberIn(dice[1][0])%2 == 1) {
				want = stack.opponent
			}
			if c.chooser(sent) != want || (len(dice) == 2) != (won && left > 2) || tries > 300 {
				c.t.Fatalf("with %d %s fakes left, the dice %v gave the choice to %s, at try %d", left, stack.nation, dice, c.chooser(sent), tries)
			}
			seen[fmt.Sprint(left > 2, won, want)] = true
			c.act(want, "CHOOSE "+fake+" FALSE")
			if left == 2 {
				c.says(c.newest[anne], "2b is real: van, rear. Remove 2a.")
				left = 1
			}
			left--
		}
	}
}

func divisions(c *tableClub) {
	c.act(anne, "FAKE 1 AND 2 german FOR van, main, rear\nFAKE 3 german UNDIVIDED FOR left, right")
	for _, fake := range []string{"1a", "1b"} {
		chooser := c.chooser(c.act(bob, "CONTACT "+fake))
		c.refuses(map[string]string{anne: bob, bob: anne}[chooser], "CHOOSE "+fake+" REAL", "has given you the choice")
		c.refuses(chooser, "CHOOSE "+fake+" WITH van", "never be divided among three or four")
		c.refuses(chooser, "CHOOSE 2a REAL", "only whether "+fake+" is real")
		c.act(chooser, "CHOOSE "+fake+" FALSE")
	}
	chooser := c.chooser(c.act(anne, "RESOLVE 2a"))
	c.refuses(chooser, "CHOOSE 2a WITH van, wing", "name some of the stack")
	c.act(chooser, "CHOOSE 2a WITH rear, van", "2a is real: van, rear. Axis' 2b is real: main.")
	chooser = c.chooser(c.act(anne, "RESOLVE 3a"))
	c.refuses(chooser, "CHOOSE 3a WITH left", "declared undivided")
	c.act(chooser, "CHOOSE 3b", "3b is real: left, right. Remove 3a.")
}

func reconnaissance(c *tableClub) {
	scout := func(order string) (through bool, dice [][]string) {
		c.act(bob, "FAKE 1 REAL 1b FOR 7th Armoured")
		sent := c.act(anne, "RECON 1a "+order)
		through = c.one(sent[bob], `The reconnaissance (\w+)\.`) == "succeeds"
		c.found(sent[bob], map[bool]int{true: 1}[through], `(1b is real: 7th)`)
		if !through {
			c.act(bob, "RESOLVE 1a")
		}
		return through, c.found(sent[bob], -1, `\[(\d)\]`)
	}
	for order, want := range map[string]bool{
		"BY 21/3": true, "BY a, b, c SCREENED BY 11H": true, "BY a SCREENED BY KDG": false, "BY a, b, c SCREENED BY 4SA, 6SA": false, "SCREENED BY Royals ODDS 4-1": true,
	} {
		if through, dice := scout(order); through != want || dice != nil {
			c.t.Errorf("%s: through is %t, with the dice %v", order, through, dice)
		}
	}
	for n, seen := 0, map[bool]bool{}; len(seen) < 2; n++ {
		through, dice := scout(fmt.Sprint("BY a, b SCREENED BY car ", n))
		seen[through] = true
		if len(dice) != 1 || through != (numberIn(dice[0][0])%2 == 1) {
			c.t.Fatalf("at 2-1, through is %t with the dice %v", through, dice)
		}
	}
	c.act(bob, "FAKE 2 REAL 2a FOR 4I")
	c.refuses(anne, "RECON 2a BY a, b, c SCREENED BY 11h", "screens once a turn")
	c.act(anne, "DONE")
	c.act(bob, "DONE")
	c.act(anne, "RECON 2a BY a, b, c SCREENED BY 11h", "2a is real")
}

var guideBlock = regexp.MustCompile("(?ms)^```(axis|allies|to-axis|to-allies)\n(.*?)^```")

// The guide's letters are sent in order, and each answer that it quotes must be what comes.
func TestTheGuideToAfrikaKorps(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/games/table/afrika-korps.md")
	c := newClub(t, guideSeed).openTable("desert-deception", "axis", "allies")
	c.must(err)
	blocks := guideBlock.FindAllStringSubmatch(string(guide), -1)
	for _, m := range blocks {
		side, quoted := strings.CutPrefix(m[1], "to-")
		if player := map[string]string{"axis": anne, "allies": bob}[side]; quoted {
			c.says(c.newest[player], strings.Join(strings.Fields(m[2]), " "))
		} else {
			c.act(player, m[2])
		}
	}
	if status := c.summary("g"); len(blocks) < 10 || status.Turn != 2 || strings.Contains(c.position("allies"), "choice") {
		t.Errorf("after %d blocks, the game is at %+v", len(blocks), status)
	}
	c.finish()
}

// guideSeed gives the dice that the guide shows.
const guideSeed = 4
