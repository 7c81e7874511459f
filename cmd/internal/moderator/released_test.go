package moderator_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
)

// testdata/midplay is a club that format 1's program made, with the faults of its day in its games:
//
//   - "war" is Zulu War in the 1879 scenario, with the British to move.
//   - "europe" is Diplomacy with grey press. Turkey has resigned. France sent grey press with its orders,
//     and Germany an order in a spelling that was then wrong.
//   - "board" is a table. It rolled 1d6 (+1) without the modifier, and Bob gave his address in a move.
//   - Dave is rated as if he had won, and counted as having lost, against someone who left.
//
// Each .eml file is a reply to a letter that the old program sent. again.eml had been played already.
func TestAClubOfFormatOneCarriesOn(t *testing.T) {
	folder := filepath.Join("testdata", "midplay")
	c, _ := openFixture(t, folder, "induna.db.gz")
	c.Master = master
	c.now = time.Date(2027, 1, 12, 9, 0, 0, 0, time.UTC)
	reply := func(name string) post { return c.deliver(string(c.read(folder, name+".eml"))) }
	c.sound()
	lists, err := c.Standings(false)
	c.must(err)
	if dave := lists[0].Players[0]; dave.Name != "Dave" || dave.Won != 1 || dave.Lost != 0 {
		t.Errorf("the standings have %+v", dave)
	}

	c.says(reply("war")[anne], "Glyn marched")

	before := c.summary("board").Turn
	if sent := reply("again"); len(sent) != 1 || c.summary("board").Turn != before {
		t.Error("a second copy of a letter was played again")
	}
	c.says(reply("board")[anne], "1d6+1")
	c.says(c.order(bob, "board", "HISTORY")[bob], "1d6 ", "bob@home.example")

	sent := reply("europe")
	c.says(sent[germany], "A Mun S A Ber - Kie", "Nobody now plays Turkey")
	c.says(reply("eve")[eve], "The seat of Turkey")
	reply("master")
	for _, game := range []string{"board", "europe"} {
		c.does(master, "END "+game)
	}
	c.sound()

	site := c.site()
	for name, page := range site {
		if strings.Contains(page, "home.example") {
			t.Errorf("%s has an address", name)
		}
	}
	board, err := record.Verify([]byte(site["/games/board/board.jsonl"]), record.Open(c.Rules))
	c.must(err)
	if board.Dice != 2 || !strings.Contains(board.Skipped.Error(), "withheld") {
		t.Errorf("the table's record gives %d dice and %v", board.Dice, board.Skipped)
	}
	europe := c.verify([]byte(site["/games/europe/europe.jsonl"]))
	if slices.ContainsFunc(europe.Entries, func(e record.Entry) bool { return e.Kind == engine.ActPress && e.Press != nil }) {
		t.Error("the record has grey press beside its author's orders")
	}
}
