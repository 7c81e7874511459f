package moderator_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

var update = flag.Bool("update", false, "rewrite the golden playthrough")

// A change to the rules or the wording is reviewed as a change to these letters.
func TestGoldenPlaythrough(t *testing.T) {
	c := newClub(t, 1)
	boxes := map[string]*strings.Builder{zola: {}, anne: {}}
	file := func(from string, orders []string, sent post) {
		if orders != nil {
			fmt.Fprintf(boxes[from], "======== From %s\n\n%s\n\n", from, strings.Join(orders, "\n"))
		}
		for to, letter := range sent {
			fmt.Fprintf(boxes[to], "======== To %s: %s\n\n%s\n", to, letter.Subject, letter.Text)
		}
	}
	send := func(from, typed string) { file(from, strings.Split(typed, "\n"), c.reply(from, typed)) }
	file("", nil, c.start("g", "zuluwar", "zulu="+zola, "british="+anne))
	send(anne, "HELP")
	send(anne, "MOVE Glyn 23")
	send(zola, "SPLIT Somopho FROM Godid\nMOEV Somopho 32\nMOVE Ntshingwayo 11 18")
	send(zola, "CHECK\nSPLIT Somopho FROM Godid\nMOVE Somopho 32")
	send(zola, "Hello,\nSPLIT Somopho FROM Godid\nMOVE Somopho 32\nMOVE Ntshingwayo 17\nPRESS british: Turn back at the river.")
	send(anne, "MOVE Pearson 32 33\nMOVE Glyn 23\nREDOUBT Durnford\nDRAW")
	c.playOut(file)

	for name, box := range map[string]string{"zulu": zola, "british": anne} {
		path := "testdata/playthrough-" + name + ".txt"
		if *update {
			c.must(os.WriteFile(path, []byte(boxes[box].String()), 0o600))
		}
		want, err := os.ReadFile(path)
		c.must(err)
		if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(boxes[box].String(), "\n")); diff != "" {
			t.Errorf("%s has changed; if that is meant, run with -update (-want +got):\n%s", path, diff)
		}
	}
}

var shownDice = regexp.MustCompile(`\[([1-6][1-6\s]*)\]`)

func shownDigest(t testing.TB, text, label string) (d engine.Digest) {
	t.Helper()
	_, after, _ := strings.Cut(text, label+":\n")
	if err := d.UnmarshalText([]byte(strings.TrimSpace(after)[:64])); err != nil {
		t.Fatalf("%s: %v", label, err)
	}
	return d
}

// checkDice rolls a report's dice again from what it shows, and counts them.
func (c *clubhouse) checkDice(report string, promised engine.Digest) (count int) {
	c.t.Helper()
	key := shownDigest(c.t, report, "Key used")
	stream := engine.NewStream(key, shownDigest(c.t, report, "Digest of the orders"))
	for _, group := range shownDice.FindAllStringSubmatch(report, -1) {
		for _, face := range strings.Fields(group[1]) {
			count++
			if face != fmt.Sprint(stream.Roll(6)) {
				c.t.Fatalf("die %d does not check in\n%s", count, report)
			}
		}
	}
	if key.Commitment() != promised || count != c.game().Ledger.Proof.Rolled {
		c.t.Fatalf("the key was not promised, or not all dice are shown, in\n%s", report)
	}
	return count
}

func TestWholeGamesFromTheLettersAlone(t *testing.T) {
	for seed := range byte(6) {
		c := newClub(t, seed)
		first := c.start("g", "zuluwar", "zulu="+zola, "british="+anne)[anne].Text
		promised, rolled := shownDigest(t, first, "SHA-256 of the next key"), 0
		var keys []engine.Digest
		secrets := []string{"Ntshingwayo", "Godide", "Siwendu", "Dabulamanzi", "Mavumengwana", "Somopho", "Ntshin"}
		c.playOut(func(_ string, _ []string, sent post) {
			for _, letter := range sent {
				rolled += c.checkDice(letter.Text, promised)
			}
			secrets = append(secrets, string(sent[zola].Key))
			keys = append(keys, shownDigest(t, sent[anne].Text, "Key used"))
			if !c.game().Status.Over() {
				promised = shownDigest(t, sent[anne].Text, "SHA-256 of the next key")
				c.says(sent[anne], "!"+c.game().Ledger.Seed.String())
			}
			for _, secret := range secrets {
				c.says(sent[anne], "!"+secret)
			}
		})
		opened := shownDigest(t, c.newest[anne].Text, "The seed, now opened")
		if rolled == 0 || opened.Commitment() != shownDigest(t, first, "SHA-256 of the seed") {
			t.Errorf("seed %d: %d dice, and the seed opened as %s", seed, rolled, opened)
		}
		for i, key := range keys {
			if key != opened.Sign(fmt.Sprint("key ", i+1)) {
				t.Errorf("seed %d: key %d is not from the seed", seed, i+1)
			}
		}
		c.replays(opened)
		if log := c.log.String(); log != message.StripKeys(log) || strings.Contains(log, "MOVE") || strings.Contains(log, opened.String()[:16]) {
			t.Errorf("the log holds a secret:\n%s", log)
		}
	}
}

func (c *clubhouse) replays(seed engine.Digest) {
	c.t.Helper()
	about := c.Rules[0].About()
	setup := engine.Setup{Rules: about.Name, Version: about.Version, Roles: about.Roles, Scenario: about.Scenario}
	game, err := c.Rules[0].Open(setup)
	c.must(err)
	match, err := engine.Replay(game, setup, []engine.Digest{seed}, c.journal(), nil)
	c.must(err)
	if state, _ := match.State.Save(); string(state) != string(c.game().State) {
		c.t.Error("the stored journal replays to another state")
	}
}

// In one game the army goes to 13 and a dummy to 5; in the other, the reverse,
// by other paths and under other names, after letters that the British never see.
func TestTheBritishCannotTellTwoGamesApart(t *testing.T) {
	varying := regexp.MustCompile(`[0-9a-f]{64}|key-\w+|@[0-9a-f]{24}`)
	var seen [2][]string
	for i, letters := range [][]string{
		{"SPLIT Somopho FROM Nt\nMOVE Nt 13\nMOVE Somopho 5\nMOVE Godide 34"},
		{
			"MOVE Nt 99", "CHECK\nPASS", "HELP", "SET STORM ASK\nSET BLUFF FOR Dab +3", "ODDS Glyn AGAINST Nt",
			"SPLIT Dab FROM Nt\nMOVE Nt 11 4 5\nMOVE Dab 6 13\nMOVE Godide 41 34",
		},
	} {
		c := newClub(t, byte(i))
		c.start("g", "zuluwar", "zulu="+zola, "british="+anne)
		for _, typed := range letters {
			c.reply(zola, typed)
		}
		look := func() {
			letter := c.received(anne)
			seen[i] = append(seen[i], c.newest[anne].Subject, varying.ReplaceAllString(letter.Text, ""), varying.ReplaceAllString(letter.HTML, ""))
			for _, file := range letter.Enclosures {
				if file.ContentID != "" {
					seen[i] = append(seen[i], fmt.Sprintf("picture %x", sha256.Sum256(file.Data)))
				} else if !c.game().Status.Over() {
					seen[i] = append(seen[i], varying.ReplaceAllString(string(file.Data), ""))
				}
			}
			for _, role := range []engine.Role{engine.Public, "british"} {
				if !c.game().Status.Over() {
					seen[i] = append(seen[i], varying.ReplaceAllString(string(c.export(role)), ""))
				}
			}
		}
		for _, typed := range []string{
			"STATUS", "MOVE Ntshingwayo 5", "ODDS Glyn AGAINST Nt", "CHECK\nMOVE Pearson 33", "RULES", "MOVE Pearson 33",
			"HISTORY", "HISTORY 1", "RESIGN",
		} {
			look()
			c.reply(anne, typed)
		}
		look()
	}
	if diff := cmp.Diff(seen[0], seen[1]); diff != "" || strings.Count(strings.Join(seen[0], "\n"), "\npicture ") != 7 {
		t.Errorf("the letters differ, or lack their maps:\n%s", diff)
	}
}
