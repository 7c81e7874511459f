package moderator_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var newFormat = flag.String("new-format", "", "make the fixtures of a new format, with this number")

// A folder of testdata/formats is what one format stored. Once released, it is never changed.
func TestEveryFormatStillOpens(t *testing.T) {
	if *newFormat != "" {
		makeFixtures(t, filepath.Join("testdata", "formats", *newFormat))
		makeOtherGames(t, filepath.Join("testdata", "formats", *newFormat))
	}
	folders, _ := filepath.Glob(filepath.Join("testdata", "formats", "*"))
	current := 0
	for _, folder := range folders {
		c, file := openFixture(t, folder, "induna.db.gz")
		if upgraded, _ := filepath.Glob(file + ".format-*"); upgraded == nil {
			current++
		}
		checkFixture(c, folder)
		c, _ = openFixture(t, folder, "others.db.gz")
		checkOtherGames(c, folder)
	}
	if current != 1 {
		t.Errorf("%d of %v have the present format; make its fixtures with -new-format", current, folders)
	}
}

func (c *clubhouse) read(path ...string) []byte {
	c.t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	c.must(err)
	return data
}

func openFixture(t *testing.T, folder, name string) (*clubhouse, string) {
	c, file := &clubhouse{t: t}, filepath.Join(t.TempDir(), "db")
	packed, err := gzip.NewReader(bytes.NewReader(c.read(folder, name)))
	c.must(err)
	data, err := io.ReadAll(packed)
	c.must(err)
	c.must(os.WriteFile(file, data, 0o600))
	c = clubIn(t, file, 2)
	c.now = c.now.AddDate(1, 0, 0)
	return c, file
}

// checkRecords compares each game with the record that it gave when the fixture was made.
func checkRecords(c *clubhouse, folder string, count int) {
	c.must(c.Store.Check())
	games, err := c.List()
	c.must(err)
	if len(games) != count {
		c.t.Fatalf("%s has %d games", folder, len(games))
	}
	for _, g := range games {
		c.must(c.CheckGame(g.Name))
		file, err := c.Export(store.SeatRef{Game: g.Name})
		c.must(err)
		old, now := c.verify(c.read(folder, g.Name+".jsonl")), c.verify(file)
		// Format 1 listed a running game's files.
		if old.View == record.Public {
			old.Entries = slices.DeleteFunc(old.Entries, func(e record.Entry) bool { return e.Press != nil && e.Press.Files != nil })
		}
		if !bytes.Equal(old.Bytes(), now.Bytes()) {
			c.t.Errorf("%s: %s no longer gives its record", folder, g.Name)
		}
	}
}

func checkFixture(c *clubhouse, folder string) {
	checkRecords(c, folder, 4)
	tables, err := c.Tables()
	c.must(errors.Join(err, c.CheckRatings()))
	if tables.Standings[0].Players[0].Value != 1720 || c.rungs() != "Anne" || len(tables.Tournaments[0].Table) != 1 || len(c.member(anne).Vacations) != 1 {
		c.t.Errorf("%s has lost some of its club: %+v", folder, tables)
	}
	other := newClub(c.t, 3)
	for _, name := range []string{"finished.jsonl", "g.private.jsonl"} {
		_, err := other.Import(recordFile{File: c.read(folder, name)})
		c.must(err)
	}
	other.collect()
	other.says(other.deliver(string(c.read(folder, "reply.eml")))[anne], "Glyn marched")
	report := message.Unpack(message.Arrival{Raw: c.read(folder, "report.eml")}, c.Limits)
	if got, err := compare([]message.Contents{report}, nil); err != nil || got.Dice == 0 {
		c.t.Errorf("%s: its report gives %+v, %v", folder, got, err)
	}

	// The letters that it had yet to send, its bot's turn, and a reply that its logbook has.
	c.says(c.collect()[anne], "It is your move", "DRAW")
	if len(c.received(anne).Enclosures) == 0 {
		c.t.Errorf("%s: a queued letter has lost its map", folder)
	}
	var lines []store.LogLine
	_, err = logbook.Of(folder, c.Store).Read(time.Time{}, func(page []store.LogLine) { lines = append(lines, page...) })
	c.must(err)
	r, err := restore.Begin(c.Moderator, c.now.Add(-time.Hour), lines, c.Store.Stage())
	c.must(err)
	_, err = r.Finish(true)
	if err != nil || c.game().Ledger.Proof.Orders != other.game().Ledger.Proof.Orders {
		c.t.Errorf("%s: its logbook does not bring the game up to date: %v", folder, err)
	}
	c.says(c.collect()[eve], "It is your move")
	c.playOut(func(string, []string, post) {})
	c.must(c.CheckGame("g"))
	c.says(c.order(zola, "g", "JOIN 1 BID 3 FOR british")[anne], "starts with 7 victory points", "JST")
	c.says(c.wait(0).last(zola), "spring has been called off")
}

func makeFixtures(t *testing.T, folder string) {
	c := newClub(t, 1)
	c.must(os.MkdirAll(filepath.Dir(folder), 0o755))
	c.must(os.Mkdir(folder, 0o755))
	save := func(name string, data []byte) { c.must(os.WriteFile(filepath.Join(folder, name), data, 0o600)) }
	adopt := func(name string, file []byte) {
		_, err := c.Import(recordFile{File: file, Name: name})
		c.must(err)
	}

	finished := newClub(t, 6)
	finished.Club = "Another Club"
	finished.start("g", "zuluwar", "zulu=Zola <"+zola+">", "british="+anne)
	finished.reply(anne, "SET PROBE FIGHT\nPRESS all: Good luck!\nPRESS zulu: a private word")
	finished.playOut(func(_ string, _ []string, sent post) {
		if strings.Contains(sent[anne].Text, "THE DICE AT") {
			raw, err := finished.RenderRich(finished.queued[anne]).Compose(message.From{Address: c.Address})
			c.must(err)
			save("report.eml", raw)
		}
	})
	adopt("finished", finished.export(engine.Public))

	_, resumed, _ := shortOfALetter(t)
	_, err := resumed.Resume("g")
	c.must(err)
	resumed.collect()
	resumed.reply(anne, "RESIGN")
	adopt("resumed", resumed.private())

	c.Entropy = newClub(t, 7).Entropy
	c.start("bot", "zuluwar", "zulu=bot", "british="+eve)
	c.start("g", "zuluwar", "zulu="+zola, "british=Anne <"+anne+">")
	c.reply(anne, "SET TARGET NONE\nPRESS zulu: between ourselves")
	c.reply(anne, "ZONE Tokyo\nLADDER JOIN\nPOST BID 7 FOR british\nVACATION 2 days FROM 2027-06-01")
	_, err = c.ImportRoster(admin.Roster{File: []byte("email,rating\n" + anne + ",1720\n")})
	c.must(err)
	_, err = c.Command(admin.MasterCommand{Lines: []string{"TOURNAMENT spring SWISS"}})
	c.must(err)
	c.collect()
	c.order(zola, "g", "ENTER spring")
	_, err = c.Receive(c.arrival(c.answer(c.newest[zola], zola, "DRAW\nSPLIT Somopho FROM Godide\nMOVE Somopho 32")))
	c.must(err)
	lines := c.logbook()
	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Logbook().DeleteThrough(lines[len(lines)-1]) }))
	save("g.private.jsonl", c.private())
	c.saveFixture(folder, "induna.db.gz")

	c.collect()
	reply := c.answer(c.newest[anne], anne, "MOVE Glyn 23")
	save("reply.eml", []byte(reply))
	c.deliver(reply)
	c.must(logbook.Of(folder, c.Store).Append(c.logbook(), c.now))
}

// saveFixture writes a copy of the database, and the record of each game.
func (c *clubhouse) saveFixture(folder, name string) {
	games, err := c.List()
	c.must(err)
	for _, g := range games {
		file, err := c.Export(store.SeatRef{Game: g.Name})
		c.must(errors.Join(err, os.WriteFile(filepath.Join(folder, g.Name+".jsonl"), file, 0o600)))
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(c.read(c.backup().file))
	c.must(errors.Join(err, w.Close()))
	c.must(os.WriteFile(filepath.Join(folder, name), packed.Bytes(), 0o600))
}

const storedFrenchLetter = "A Par - Bur\nA Mar - Spa\nF Bre - Mao\nPRESS england: The Channel stays empty."

// makeOtherGames stores a game that ended here, Diplomacy in mid-phase, a table with secrets and a file, and a held letter.
func makeOtherGames(t *testing.T, folder string) {
	c := newClub(t, 8)
	c.start("ended", "zuluwar", "zulu="+zola, "british="+anne)
	c.order(zola, "ended", "MOVE Godide 26")
	c.order(anne, "ended", "RESIGN")

	c.startDiplomacy(admin.NewGame{Name: "europe"})
	c.order(france, "europe", storedFrenchLetter)

	c.start("board", "table", "north="+zola, "south="+anne)
	c.order(zola, "board", "DECK weather: 3 x Storm\nSEAL plan: Round the left flank\nHIDE Kaga AT B4 AS a carrier")
	c.deliver(c.enclosing(c.about[zola+" board"], "DRAW 1 weather", attachment("move.vlog", "the first move")))

	c.KeyedPerHour = 1
	c.says(c.order(zola, "board", "REVEAL plan\nPLAY Storm")[zola], "waiting their turn")
	c.saveFixture(folder, "others.db.gz")
}

func checkOtherGames(c *clubhouse, folder string) {
	checkRecords(c, folder, 3)
	_, err := c.ReleaseHeld()
	c.must(err)
	c.says(c.collect()[anne], "Round the left flank", "Storm")
	c.says(c.order(anne, "board", "SEARCH B4")[anne], "a carrier")
	c.order(anne, "board", "HISTORY 1")
	c.wasSent(anne, attachment("move.vlog", "the first move"))

	for _, from := range diplomats {
		c.afresh(from, "[europe]", "STATUS")
	}
	// The stored digest of a seat's last letter must still be that of the same letter.
	again := c.order(france, "europe", storedFrenchLetter)
	if len(again) != 1 {
		c.t.Errorf("%s: a letter that was sent again was not known, and made %d letters", folder, len(again))
	}
	for _, from := range diplomats {
		if from != france {
			c.order(from, "europe", "PASS")
		}
	}
	c.says(c.newest[germany], "Fall 1901", "A Par - Bur")
	c.must(errors.Join(c.CheckGame("europe"), c.CheckGame("board")))
}
