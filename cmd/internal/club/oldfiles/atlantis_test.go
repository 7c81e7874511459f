package oldfiles

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func report(faction int, month, more string) string {
	return fmt.Sprintf("Atlantis Report For:\r\nBlue (%d) (War 1)\r\n%s, Year 2\r\n\r\n%s\r\n", faction, month, more)
}

func TestAnOldCampaignLosesItsSecrets(t *testing.T) {
	r := newTestReader("")
	for _, file := range [][2]string{
		{"turn-14/report.4", report(4, "February", "Treasure in swordfish bay. Write to blue@example.org.\n#atlantis 4 \"swordfish\"")},
		{"turn-14/report.4.json", `{"date": {"month": "February", "year": 2}}`},
		{"turn-14/report.1", report(1, "February", "The whole world.")},
		{"turn-14/orders.4", "#atlantis 4 \"swordfish\"\nunit 9\nPASSWORD marlinspike\n#end\n"},
		{"turn-14/times.77", "A rumour about marlinspike, and about halibut9."},
		{"turn-14/players.out", "AtlantisPlayerStatus\nGameStatus: Finished\n\nFaction: 5\nPassword: halibut9\n"},
		{"saved/mine.txt", "From the master\n\n" + report(12, "January", "")},
		{"saved/again.txt", report(12, "January", "Another world.")},
		{"loose/orders.5", "#atlantis 5\n#end\n"},
	} {
		if err := r.Add(Source{Path: filepath.Join("Wyreth", file[0]), Root: "Wyreth"}, strings.NewReader(file[1])); err != nil {
			t.Fatalf("%s: %v", file[0], err)
		}
	}
	arrivals := slices.Collect(r.Arrivals())
	a := arrivals[0]
	var names []string
	for _, file := range a.Files {
		names = append(names, fmt.Sprint(file.Turn, " ", file.Name))
		text, err := file.Text()
		if err != nil || regexp.MustCompile(`swordfish|marlinspike|halibut9|example\.org|whole world`).Match(text) {
			t.Errorf("%s has %q, %v", file.Name, text, err)
		}
	}
	if got := strings.Join(names, ", "); got != "13 report-12.txt, 14 times-77.txt, 14 report-4.txt, 14 orders-4.txt" {
		t.Errorf("it has %s", got)
	}
	if len(arrivals) != 1 || a.Name != "wyreth" || !a.Status.Over() || len(a.Sides) != 2 {
		t.Errorf("it is %+v", a)
	}
	if faults := fmt.Sprint(r.Faults); len(r.Faults) != 2 || !strings.Contains(faults, "orders.5: its turn is not known") || !strings.Contains(faults, "same faction and turn 13") {
		t.Errorf("the faults are %s", faults)
	}
}
