package archive

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine"
)

func publicSample(t testing.TB, name string) string {
	text, err := os.ReadFile("../../../../shared/variants/samples/" + name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the public samples of old games are not in ../shared")
	}
	must(t, err)
	return string(text)
}

// oldDiplomacy reads some texts about one game.
func (c *club) oldDiplomacy(name string, texts ...string) oldrecord.Record {
	rules, err := c.Rules.Find("diplomacy")
	must(c.t, err)
	var whole engine.History
	for _, text := range texts {
		parts, err := rules.About().Historian.Find(text, nil)
		must(c.t, err)
		for _, part := range parts {
			if whole == nil {
				whole = part.History
			}
			whole, _ = whole.Join(part.History)
		}
	}
	outline, err := whole.Outline()
	must(c.t, err)
	r := oldrecord.Record{Club: c.Club, Name: name, Rules: "diplomacy", Title: "Diplomacy", Source: outline.Source, Status: outline.Status}
	r.Players = []oldrecord.Player{{Role: "france", Name: "Anne", From: "Fall 1902", Former: []oldrecord.Player{{Name: "Bob"}}}, {Role: "germany"}}
	r.History, err = whole.Save()
	must(c.t, err)
	return r
}

// oldFiles builds a site of one old game, and returns the files in its folder.
func (c *club) oldFiles(r oldrecord.Record) map[string]string {
	c.OldRecord = func(string) (oldrecord.Record, error) { return r, nil }
	_, err := c.Build(c.t.Context(), []record.GameVersion{{Name: r.Name, Version: string(r.Bytes()), Old: true, Campaign: r.Campaign}}, c.tables)
	must(c.t, err)
	files := c.folderOf(r.Name)
	if files[r.Name+".jsonl"] != string(r.Bytes()) || files["dice.html"] != "" {
		c.t.Error("it lacks its record, or has a page of dice")
	}
	for name, text := range files {
		if strings.HasSuffix(name, ".html") {
			expect(c.t, text, "It was imported from <bdi>", "only recorded", "!verif", "!the bot", "! 0001", "!proof", "!Were the dice", "!In play")
		}
	}
	return files
}

func judgeResults(code, heading string, lines ...string) string {
	return "Subject: USXX:tiny - " + code + " Results\n\n" + heading + " (tiny.009)\n\n" + strings.Join(lines, "\n") + "\n\nThe deadline for orders will be Friday.\n"
}

func TestAnOldGameShowsItsGapsAndWhereTheRecordStands(t *testing.T) {
	c := newClub(t)
	r := c.oldDiplomacy("tiny",
		judgeResults("S1903M", "Movement results for Spring of 1903.", "France: Army Paris -> Burgundy.", "Germany: Army Kiel -> Ruhr. (*bounce*)"),
		judgeResults("F1905B", "Adjustment results for Winter of 1905.", "France: Builds an army in Paris."),
	)
	r.ContinuedAs = "Tiny-2"
	c.comment("tiny", record.Comment{Step: 1, Lines: []string{"A slip of the Judge's."}})
	steps := strings.Split(c.oldFiles(r)["index.html"], `<section class="step"`)
	expect(t, steps[0], "Unfinished", `href="../../games/tiny-2/index.html">It was taken up as Tiny-2`, `href="../../`+playerPage("", "Bob"))
	expect(t, steps[1], "step 0", "The record lacks the orders from Spring 1901 moves")
	expect(t, steps[2], "step 1", "the recorded result stands", "The record has it fail", "A slip of", "who owned the centres", "!0 centres", "!Neutral centres")
	expect(t, steps[3], "so there is no map", "France: Build A Par", "!<img")
	if l := c.listingOf(record.GameVersion{Name: "tiny", Old: true}); l.Status.Over() || l.Players[1].Page != "" || l.Players[0].Former[0].Role != "france" {
		t.Errorf("it is listed as %+v", l)
	}
}

func TestTheJudgesGamesAreReplayed(t *testing.T) {
	c := newClub(t)
	text := replayText(c.oldFiles(c.oldDiplomacy("alpha", publicSample(t, "njudge/alpha.history.txt"))))
	expect(t, text, "Results of Spring 1901 moves", "Results of Fall 1907 moves", "Russia won with 18 centres", "18 Russia", "!would have judged")
	if l := c.listingOf(record.GameVersion{Name: "alpha", Old: true}); l.Openings["france"] != "A Mar - Spa, A Par - Pic, F Bre - Eng" || l.Source == "" {
		t.Errorf("it is listed from %q with the openings %v", l.Source, l.Openings)
	}
	text = replayText(c.oldFiles(c.oldDiplomacy("alpha", publicSample(t, "njudge/alpha.summary.txt"))))
	expect(t, text, "The end of 1903", "does not say where the units stood", "18 Russia", "!0 units")
}

func TestAnOldResultHasASmallPage(t *testing.T) {
	c := newClub(t)
	c.Zone = time.FixedZone("west", -5*3600)
	c.comment("anzio", record.Comment{Statement: true, Author: "Anne", Lines: []string{"It rained."}})
	r := oldrecord.Record{
		Club: c.Club, Name: "anzio", Title: "Anzio", Event: "<i>Open", Source: "a spreadsheet", Last: time.Date(1998, 1, 1, 0, 0, 0, 0, time.UTC), YearOnly: true,
		Players: []oldrecord.Player{{Name: "Anne", Won: true}, {Name: "Bob"}}, Status: engine.Status{Result: &engine.Result{Summary: "Anne won."}},
	}
	files := c.oldFiles(r)
	expect(t, files["index.html"], "Anne won.", "1998", "!1997", "!1 Jan", "&lt;i&gt;Open", "It rained.", "!<form")
	if len(files) != 2 {
		t.Errorf("it has %d files", len(files))
	}
}

func TestAnOldCampaignHasItsTurnsAndTheirCommentary(t *testing.T) {
	c := newClub(t)
	c.OldTurn = func(to io.Writer, _ string, turn int) error {
		w := filetree.NewWriter(to)
		must(t, w.Add("3/report.3", []byte(strings.Repeat("Rain. ", turn))))
		return w.Close()
	}
	c.comment("isles", record.Comment{Step: 2, Lines: []string{"A wet month."}}, record.Comment{Step: 9, Lines: []string{"Lost."}})
	r := oldrecord.Record{
		Club: c.Club, Name: "isles", Title: "Atlantis", Source: "a folder of turns", Campaign: true, Turns: []int{1, 2},
		Players: slices.Repeat([]oldrecord.Player{{}}, 3), Status: engine.Status{Result: &engine.Result{Summary: "It ended."}},
	}
	files := c.oldFiles(r)
	expect(t, files["index.html"], "3 seats", "It ended.", `href="turn-2.html"`, "On turn 9", "Lost.", "!A wet month.")
	expect(t, files["turn-1.html"], "Rain.", "!A wet month.")
	expect(t, files["turn-2.html"], "Rain. Rain.", "A wet month.", "!Lost.")
}
