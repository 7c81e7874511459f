package campaign

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// sample reads a real engine's file, from the public test data.
func sample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../shared/campaigns/" + name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the campaigns' samples are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAnAtlantisSeatCommandsOnlyItsOwnFaction(t *testing.T) {
	template := sample(t, "atlantis/template.4")
	if password, err := CheckAtlantisOrders(template, "4"); err != nil || password != "s3cret" {
		t.Errorf("the template gave %q, %v", password, err)
	}
	if got := AtlantisOrders(template, Faction{Number: "4", Password: "s3cret"}); !bytes.Equal(got, template) {
		t.Errorf("the template was changed to\n%s", got)
	}
	for _, orders := range []string{
		string(sample(t, "atlantis/orders-with-a-second-faction.4")),
		"#atlantis 3\n#end",
		"#atlantis 4\nunit 1",
		"#atlantis 4\n#end\n @#ATLANTIS 3\n#end",
		"#atlantis 4\n#end\n\"#atlantis\" 3\n#end",
		"unit 1\n#end",
	} {
		if _, err := CheckAtlantisOrders([]byte(orders), "4"); err == nil {
			t.Errorf("faction 4 could send %q", orders)
		}
	}
	got := AtlantisOrders([]byte("#atlantis 4\n@Address me@example.org\n#end"), Faction{Number: "4", Password: "new"})
	if want := "#atlantis 4 \"new\"\n; ADDRESS is left out\n#end\n"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestAtlantisIsToldNoAddress(t *testing.T) {
	roster, err := ReadRoster(sample(t, "atlantis/players.out"))
	if err != nil || roster.Turn != 1 || roster.Fresh || roster.Faction("4").Password != "s3cret" || roster.Faction("3").Password != "" {
		t.Fatalf("got %+v, %v", roster, err)
	}
	roster.Faction("4").Seat = "blue"
	roster.Add("late", "sesame")
	again, err := ReadRoster(roster.Bytes())
	if err != nil || bytes.Contains(roster.Bytes(), []byte("@")) || again.Faction("4").Seat != "blue" || again.Faction("new").Seat != "late" {
		t.Errorf("got %v, with\n%s", err, roster.Bytes())
	}
}

func TestWhatAtlantisWritesIsUnderstood(t *testing.T) {
	findings := AtlantisFindings(strings.Split(string(sample(t, "atlantis/check-output.txt")), "\n"))
	if len(findings) != 3 || findings[0] != "moove n  <-  moove is not a valid order." {
		t.Errorf("the findings are %q", findings)
	}
	if !TellsOfElimination(sample(t, "atlantis/report-after-quit.5")) || TellsOfElimination(sample(t, "atlantis/report.4")) {
		t.Error("the wrong faction was found to be out")
	}
}

func TestFarHorizonsMarksFitItsTurnsheet(t *testing.T) {
	e := builtInEngine(t, "far-horizons")
	marks := ""
	for line := range strings.Lines(string(sample(t, "far-horizons/sp01.rpt.t1"))) {
		line = strings.TrimSpace(line)
		switch {
		case e.Begins(line):
			marks += "("
		case e.Ends(line):
			marks += ")"
		}
	}
	if marks != "()()()()()()" {
		t.Errorf("its sections are %s", marks)
	}
}
