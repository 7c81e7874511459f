package moderator_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// tableClub has the table "g" just begun, with Anne in the first seat, Bob in the second and Carol in any third.
type tableClub struct {
	*clubhouse
	// letters is every one that each player was sent.
	letters map[string][]message.Outgoing
}

func atTable(t *testing.T, box string, roles ...engine.Role) *tableClub {
	t.Helper()
	return newClub(t, 1).openTable(box, roles...)
}

// openTable takes the name of a built-in box, or the text of one.
func (c *clubhouse) openTable(box string, roles ...engine.Role) *tableClub {
	c.t.Helper()
	c.KeyedPerHour = 1e6
	request := admin.NewGame{Name: "g", Rules: "table", ScenarioName: "box", Scenario: []byte(box)}
	if text, ok := (table.Rules{}).About().Variants[box]; ok {
		request.Scenario = text
	}
	if roles == nil {
		roles = []engine.Role{"north", "south"}
	}
	for i, role := range roles {
		request.Players = append(request.Players, admin.Player{Role: role, Address: []string{anne, bob, carol}[i]})
	}
	_, err := c.Start(request)
	c.must(err)
	tc := &tableClub{c, map[string][]message.Outgoing{}}
	tc.file(c.collect())
	return tc
}

func (c *tableClub) file(sent post) post {
	for to := range sent {
		c.letters[to] = append(c.letters[to], c.RenderRich(c.queued[to]))
	}
	return sent
}

// act sends a letter that must be played, and so be reported to every seat.
func (c *tableClub) act(from, typed string, says ...string) post {
	c.t.Helper()
	sent := c.file(c.order(from, "g", typed))
	if len(sent) < len(c.game().Seats) {
		c.t.Fatalf("%q was not played:\n%s", typed, sent[from].Text)
	}
	c.says(sent[from], says...)
	return sent
}

func (c *tableClub) refuses(from, typed string, says ...string) {
	c.t.Helper()
	c.inert(c.answer(c.about[from+" g"], from, typed), from, append(says, "Not done")...)
}

// neverTold looks through all of a player's mail, HTML included, and at the record that they could have now.
func (c *tableClub) neverTold(address string, secrets ...string) {
	c.t.Helper()
	g := c.game()
	all := string(c.export(g.SeatOf(c.member(address).ID).Role))
	// The box is public, and so is the first report, which lists it.
	_, all, _ = strings.Cut(all, "\n")
	for _, letter := range c.letters[address][1:] {
		all += strings.Join(strings.Fields(letter.Subject+" "+letter.Text+" "+letter.HTML), " ")
	}
	for _, secret := range secrets {
		if strings.Contains(all, secret) {
			c.t.Errorf("%s was told %q", address, secret)
		}
	}
}

// proves checks every letter as a player would, against the record that the public has.
func (c *tableClub) proves() reportcheck.Comparison {
	c.t.Helper()
	var reports []reportcheck.Report
	for to, letters := range c.letters {
		for _, letter := range letters {
			more, err := reportcheck.Reports(to+": "+letter.Subject, message.Contents{Text: letter.Text, HTML: letter.HTML})
			c.must(err)
			reports = append(reports, more...)
		}
	}
	comparison, err := reportcheck.Compare(reports, map[string]record.Record{"g": c.verify(c.export(engine.Public)).Record})
	c.must(err)
	return comparison
}

// finish verifies the game as it runs, agrees a draw, and verifies it again by replay.
func (c *tableClub) finish() {
	c.t.Helper()
	c.proves()
	for _, p := range c.summary("g").Players {
		c.act(p.Address, "RESULT DRAW")
	}
	if v := c.verify(c.export(engine.Public)); v.Match == nil || !c.proves().Opened {
		c.t.Errorf("the game was not replayed: %v", v.Skipped)
	}
	c.sound()
	if strings.Contains(c.log.String(), "level=ERROR") {
		c.t.Errorf("the log has errors:\n%s", &c.log)
	}
}

// found returns the groups of each match in a letter, however it is wrapped. There must be so many, unless that is -1.
func (c *tableClub) found(letter message.Outgoing, want int, pattern string) (all [][]string) {
	c.t.Helper()
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(strings.Join(strings.Fields(letter.Text), " "), -1) {
		all = append(all, m[1:])
	}
	if want >= 0 && len(all) != want {
		c.t.Fatalf("%q matches %d times, not %d, in:\n%.3000s", pattern, len(all), want, letter.Text)
	}
	return all
}

func (c *tableClub) one(letter message.Outgoing, pattern string) string {
	c.t.Helper()
	return c.found(letter, 1, pattern)[0][0]
}

func numbersIn(text string) (all []int) {
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}

func numberIn(text string) int { return numbersIn(text)[0] }

// needs has a test for each row of the list of what board games need from an umpire.
var needs = map[string]func(*testing.T){
	`Afrika Korps, "Desert Deception"`:          desertDeception,
	"Battle for Moscow campaign":                winterAttrition,
	"Shogun, Karma variant":                     karma,
	"Platoon firefights":                        firefight,
	"Tank Leader":                               secretArrival,
	"Fire Team, Okinawa, D-Day tournament play": lodgedPlan,
	`Air Force, Third Reich, ASL "Avalanche!"`:  plotsOpenedTogether,
	"Third Reich":                               variantChits,
	"Fortress America":                          countingFives,
	"Arab-Israeli Wars":                         rowAndColumn,
	"Raid on St. Nazaire":                       unseenDraws,
	"Midway, blind Panzer Leader":               searches,
	"Russian Campaign":                          forcePool,
	"Kremlin; tournament bids for sides":        numbersAndBids,
}

func TestWhatBoardGamesNeed(t *testing.T) {
	for game, play := range needs {
		t.Run(game, func(t *testing.T) { t.Parallel(); play(t) })
	}
}

func winterAttrition(t *testing.T) {
	c := atTable(t, "moscow-campaign", "axis", "soviet")
	for from, side := range map[string]string{anne: "axis", bob: "soviet"} {
		faces, most := map[string]bool{}, map[string]int{"axis": 5, "soviet": 2}[side]
		for _, m := range c.found(c.act(from, "ROLL 60 x ON winter "+side+" the 4th Army")[anne], 60, `\| the 4th Army Result: \[(\d)\] = \d, which gives: ([a-z ]+)\.`) {
			faces[m[0]] = true
			if (numberIn(m[0]) <= most) != (m[1] == "frostbite") {
				t.Errorf("for the %s, a %s gives %s", side, m[0], m[1])
			}
		}
		if len(faces) != 6 {
			t.Errorf("the faces were %v", faces)
		}
	}
	c.finish()
}

func karma(t *testing.T) {
	c := atTable(t, "shogun-karma", "red", "green", "blue")
	deck := strings.Split(c.one(c.newest[anne], `The deck karma, of 15: ([^.]+)\.`), ", ")
	if strings.Join(deck, ", ") != "Tai-Fun, Kamikaze, Earthquake, Tsunami, Plentiful Rains, Emperor Betrayed, Ambush, Drought, Amida Butsu Captured, "+
		"Banzai, Barbarian Merchants, Forced March, Seppuku, Peasant Revolt, Plague" {
		t.Errorf("the deck is %q", deck)
	}
	held := map[string]string{}
	for to, letter := range c.act(anne, "DEAL karma", "karma has 12 of its 15 left") {
		held[to] = c.one(letter, `In hand, of karma: ([^.]+)\.`)
	}
	c.refuses(anne, "PLAY "+held[bob], "is not in your hand")
	c.says(c.act(bob, "PLAY "+strings.ToLower(held[bob])+": on Kyushu")[carol], "Green played "+held[bob]+". | on Kyushu")
	for _, m := range c.found(c.act(carol, "ROLL 100d12 IN ORDER")[bob], 1, `\[d12: ([\d ]+)\]`) {
		if faces := numbersIn(m[0]); slices.Min(faces) != 1 || slices.Max(faces) != 12 {
			t.Errorf("a d12 gave %v", faces)
		}
	}
	for to, own := range held {
		c.neverTold(to, slices.DeleteFunc(slices.Clone(deck), func(card string) bool { return card == own || card == held[bob] })...)
	}
	c.says(c.act(carol, "PROVE "+held[carol])[anne], "Blue showed "+held[carol]+" to all")
	if v := c.verify(c.export(engine.Public)); v.Openings != 1 {
		t.Errorf("the record proves %d cards", v.Openings)
	}
	c.finish()
}

func firefight(t *testing.T) {
	c := atTable(t, "platoon", "us", "nva")
	orders := map[string]bool{}
	for range 2 {
		var drawn []string
		for n := range 10 {
			drawn = append(drawn, c.one(c.act([]string{anne, bob}[n%2], "DRAW chits")[bob], `drew from chits, face up: ([\w ]+)\.`))
		}
		if all := strings.Join(drawn, ","); strings.Count(all, "American") != 6 || strings.Count(all, "North Vietnamese") != 4 || orders[all] {
			t.Errorf("a turn's chits were %s", all)
		} else {
			orders[all] = true
		}
		c.refuses(anne, "DRAW chits", "chits has 0 left")
		c.act(anne, "REFILL chits", "put 10 back", "chits has 10 of its 10 left")
	}
	for _, m := range c.found(c.act(bob, "ROLL 50 x ON sniper")[anne], 50, `\[d10: (\d+)\] = \d+, which gives: ([a-z ]+)\.`) {
		if (numberIn(m[0]) >= 8) != (m[1] == "the sniper shows") {
			t.Errorf("a %s gives %s", m[0], m[1])
		}
	}
	c.finish()
}

func secretArrival(t *testing.T) {
	c := atTable(t, "")
	sent := c.act(anne, "ROLL SECRET 30 x d6+2 REROLL 6 arrival turn")
	c.found(sent[bob], 30, `Secret roll (\d+), by North: 1d6\+2 REROLL 6 \| arrival turn The result is hidden`)
	again := ""
	for _, m := range c.found(sent[anne], 30, `Secret result: ((?:\(6\), then )*\(([1-5])\) \+2 = (\d))\. PROVE (\d+)`) {
		if numberIn(m[2]) != numberIn(m[1])+2 {
			t.Errorf("roll %s is %s", m[3], m[0])
		}
		if again == "" && strings.HasPrefix(m[0], "(6)") {
			again = m[0]
			c.neverTold(bob, "+2 = ", `"total":`+m[2])
			c.act(bob, "ROLL d6")
			c.refuses(bob, "PROVE "+m[3], "no secret roll")
			proof := c.act(anne, "PROVE "+m[3])[bob]
			c.says(proof, "North proved secret roll "+m[3]+", made at step 1", "Result: "+again)
			c.found(proof, 1, `(\+2 = )`)
			c.refuses(anne, "PROVE "+m[3], "still to be proved")
		}
	}
	if c.proves().Proved != 1 {
		t.Errorf("no roll was proved, after %q", again)
	}
	c.finish()
}

func lodgedPlan(t *testing.T) {
	c := atTable(t, "")
	digest := c.one(c.act(anne, "SEAL set-up:\n1st Squad in the church\n\n  MG behind the hill; facing (north) # always\nMines at K7\nEND SEAL\nSEAL plan: land at Omaha")[bob], `seal set-up\. Its digest is: (\w{64})`)
	c.refuses(anne, "SEAL plan: land at Utah", "cannot be changed")
	c.says(c.act(anne, "REVEAL set-up 2")[bob], "| 2. MG behind the hill; facing (north) # always", "with item 2 open")
	c.says(c.act(anne, "reveal set-up mines")[bob], "| 3. Mines at K7")
	c.neverTold(bob, "church", "Omaha", "3 items")
	c.says(c.act(anne, "REVEAL plan")[bob], "opened the seal plan: | land at Omaha")
	if v := c.verify(c.export("south")); v.Openings != 3 || v.Entries[1].Proof.Secrets[0].Digest.String() != digest {
		t.Errorf("the record has %d openings, and the secrets %v", v.Openings, v.Entries[1].Proof.Secrets)
	}
	c.says(c.act(anne, "REVEAL set-up")[bob], "| 1. 1st Squad in the church", "!has the seal")
	c.finish()
}

func plotsOpenedTogether(t *testing.T) {
	c := atTable(t, "", "raf", "usaaf", "luftwaffe")
	c.says(c.act(anne, "SEAL plot TOGETHER: climb and bank left")[bob], "your seal is due", "SEAL plot TOGETHER:")
	c.refuses(bob, "SEAL plot: dive", "start with SEAL plot TOGETHER:")
	c.refuses(bob, "SEAL plot WITH raf: dive", "in another way")
	c.refuses(anne, "REVEAL plot", "once all have lodged")
	c.act(bob, "SEAL plot TOGETHER:\nB-17 holds course\nP-51 slips right\nEND SEAL")
	c.says(c.act(anne, "SEAL plot TOGETHER: half loop")[carol], "Raf replaced the seal plot", "Still to come: Luftwaffe.")
	c.inertReply(carol, "CHECK\nSEAL plot TOGETHER: roll out", "would be accepted", "!half loop")
	c.neverTold(carol, "bank left", "half loop", "B-17")
	for _, letter := range c.act(carol, "SEAL plot TOGETHER: roll out") {
		c.says(letter, "From Raf: | half loop From Usaaf: | 1. B-17 holds course | 2. P-51 slips right From Luftwaffe: | roll out", "!bank left")
	}
	c.act(bob, "SEAL spending WITH luftwaffe: 40 BRP")
	c.says(c.act(carol, "SEAL spending WITH usaaf: 35 BRP")[anne], "40 BRP", "35 BRP")
	c.finish()
}

func variantChits(t *testing.T) {
	c := atTable(t, `cups.variants = ["Spain joins", "Turkey joins", "Iraq revolts", "Ireland resists", "Jets", "Z Plan"]`, "axis", "west", "east")
	chits := strings.Split(c.one(c.act(anne, "DRAW 2 variants TO HAND")[anne], `You see: ([^.]+)\.`), ", ")
	c.refuses(bob, "LOOK AT axis", "Ask axis to send SHOW RANDOM TO west")
	sent := c.act(anne, "SHOW RANDOM TO west", "In hand, of variants: "+strings.Join(chits, ", "))
	seen := c.one(sent[bob], `You see: ([^.]+)\.`)
	c.says(sent[carol], "Axis showed West 1 card of variants at random")
	c.neverTold(carol, chits...)
	if !slices.Contains(chits, seen) {
		t.Fatalf("%s was shown, of %q", seen, chits)
	}
	c.neverTold(bob, chits[1-slices.Index(chits, seen)])
	// To look at all that are left is to learn which were drawn.
	left := c.one(c.act(carol, "LOOK AT 4 variants", "variants has 4 of its 6 left")[carol], `You see: ([^.]+)\.`)
	if strings.Count(left, ",") != 3 || strings.Contains(left, chits[0]) || strings.Contains(left, chits[1]) {
		t.Errorf("the cup has %s, without %q", left, chits)
	}
	taken := c.one(c.act(bob, "TAKE A CARD AT RANDOM FROM axis")[bob], `In hand, of variants: ([^.]+)\.`)
	c.refuses(anne, "PLAY "+taken, "not in your hand")
	c.says(c.act(bob, "GIVE "+taken+" TO east")[carol], "In hand, of variants: "+taken)
	c.act(carol, "RETURN "+taken, "variants has 5 of its 6 left", "!In hand")
	c.finish()
}

func countingFives(t *testing.T) {
	c := atTable(t, "")
	for _, m := range c.found(c.act(bob, "ROLL 20 x 3d10 COUNT 5+ lasers\nroll 20 x 3d10>=5 lasers")[anne], 40, `\[d10: ([\d ]+)\] = (\d) success`) {
		if hits := slices.DeleteFunc(numbersIn(m[0]), func(face int) bool { return face < 5 }); len(hits) != numberIn(m[1]) || len(numbersIn(m[0])) != 3 {
			t.Errorf("%s counts %s", m[0], m[1])
		}
	}
	c.finish()
}

func rowAndColumn(t *testing.T) {
	c := atTable(t, "")
	for _, m := range c.found(c.act(anne, "ROLL 30 x d66 air strike")[bob], 30, `\[([1-6]) ([1-6])\] = (\d\d)\.`) {
		if m[0]+m[1] != m[2] {
			t.Errorf("%s and %s read %s", m[0], m[1], m[2])
		}
	}
	c.finish()
}

func unseenDraws(t *testing.T) {
	c := atTable(t, "")
	c.act(bob, "CUP damage: Fire, Flooding, Rudder, Engine")
	c.letters[anne] = c.letters[anne][1:]
	c.letters[bob] = c.letters[bob][1:]
	c.act(anne, "DRAW 2 damage UNSEEN", "2 cards, hidden even from you")
	c.inertReply(anne, "HAND", "hidden even from you", "!Fire", "!Flooding", "!Rudder", "!Engine")
	for _, letter := range c.letters[anne][1:] {
		c.says(letter, "!Fire", "!Flooding", "!Rudder", "!Engine")
	}
	for _, name := range []string{"Fire", "Flooding", "Rudder", "Engine"} {
		c.refuses(anne, "PLAY "+name, "is not in your hand")
	}
	first := c.one(c.act(anne, "FLIP damage")[bob], `drawn unseen from damage: (\w+)\.`)
	sent := c.act(anne, "FLIP TO HAND")
	second := c.one(sent[anne], `In hand, of damage: (\w+)\.`)
	c.says(sent[bob], "!"+second, "Drawn face up: "+first)

	faces := c.one(c.act(anne, "ROLL 3d6 IN ORDER gun, target, effect")[bob], `\| gun, target, effect Result: \[([\d ]+)\], in that order\.`)
	if journal := c.journal(); fmt.Sprint(journal[len(journal)-1].Dice[0].Faces) != "["+faces+"]" {
		t.Errorf("the dice are shown as %s, and fell as %v", faces, journal[len(journal)-1].Dice)
	}
	c.finish()
}

func searches(t *testing.T) {
	c := atTable(t, "", "us", "japan", "judge")
	c.act(anne, "HIDE Enterprise, Hornet AT B4 AS a carrier\nHIDE Yorktown AT G7\nDUMMY ghost AT C4 AS a carrier")
	c.act(anne, "MOVE Hornet TO b-05")
	c.refuses(anne, "MOVE Hornett TO B6", "Is it Hornet?")
	c.says(c.act(bob, "SEARCH A1", "Nothing was found")[anne], "Japan searched A1.", "!found to have")
	c.neverTold(bob, "B4", "B-05", "G7", "C4", "carrier")
	sent := c.act(bob, "SEARCH B4..C5", "At B4, Us is found to have a carrier", "At B5, Us is found to have a carrier", "At C4, Us is found to have a carrier", "!At C5")
	c.says(sent[anne], "At B4, you are found to have a carrier")
	c.act(bob, "SEARCH G7 FOR COUNT", "At G7, Us is found to have 1 counter")
	c.neverTold(bob, "Enterprise", "Hornet", "Yorktown", "ghost")
	c.neverTold(carol, "carrier", "found")

	// In the other style, all see where the counters are, but not what.
	c.says(c.act(bob, "HIDE Tiger AT 0304 FACE DOWN\nDUMMY d1 AT 0305 FACE DOWN")[anne], "counters face down at 0304, 0305")
	c.says(c.act(bob, "MOVE Tiger TO 0306")[anne], "moved a face-down counter from 0304 to 0306")
	c.act(anne, "SEARCH 0305", "At 0305, Japan is found to have a dummy")
	c.neverTold(anne, "Tiger")
	c.says(c.act(bob, "REVEAL Tiger\nREMOVE d1")[anne], "revealed Tiger at 0306", "removed a face-down counter from 0305", "!counters face down")
	c.finish()
}

func forcePool(t *testing.T) {
	c := atTable(t, "", "axis", "soviet")
	c.act(bob, "SEAL force pool:\n1st Guards, turn 4\n2nd Shock, turn 6\n5th Tank, turn 9\nEND SEAL")
	c.says(c.act(bob, "REVEAL force pool 2nd Shock")[anne], "| 2. 2nd Shock, turn 6")
	c.refuses(bob, "REVEAL force pool 3rd Shock", "has 3 items")
	c.neverTold(anne, "Guards", "5th Tank")
	// What was never brought into play can be checked at the end.
	c.finish()
	if !strings.Contains(string(c.export("axis")), "5th Tank, turn 9") {
		t.Error("the finished record lacks the pool")
	}
}

func numbersAndBids(t *testing.T) {
	c := atTable(t, "", "left", "centre", "right")
	c.act(anne, "SEAL influence:\nNestor 10\nLech 7\nAlexei 1\nEND SEAL")
	c.says(c.act(anne, "REVEAL influence Lech")[bob], "2. Lech 7", "!Nestor")
	c.act(anne, "BID sides: 9 for the Axis")
	c.act(bob, "bid sides 12.5 for the Allies")
	c.neverTold(carol, "Axis", "Allies", "Nestor")
	c.says(c.act(carol, "BID 9")[anne], "From Centre, in place 1: | 12.5 for the Allies From Left, in place 2, tied: | 9 for the Axis From Right, in place 2, tied: | 9")
	c.finish()
}

func (c *tableClub) position(role engine.Role) string {
	summary, err := c.Show(store.SeatRef{Game: "g", Role: role})
	c.must(err)
	return strings.Join(strings.Fields(summary.Position), " ")
}
