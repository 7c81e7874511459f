package config

import (
	"slices"
	"testing"
	"time"
)

func TestEarlierSettingsAreCarriedIntoANewFile(t *testing.T) {
	earlier, err := flatSettings(`
limits = { text_lines = 77 }
[club]
name = "Old"
master = "anne@example.org"
turn_time = "5d"
late = "never"
colour = "red"
[health]
host = "0.0.0.0"
port = 9000
[backup]
logbook_in_mailbox = false
[mail]
address = "old@example.org"
provider = "fastmail"
username = "old"
per_day = 120
poll = "5m"
`)

	if err != nil {
		t.Fatal(err)
	}
	for provider, want := range map[string]struct {
		perDay  int
		leftOut []string
	}{
		"fastmail": {120, []string{"mail.username", "club.colour", "club.late"}},
		"gmail":    {450, []string{"mail.per_day", "mail.username", "club.colour", "club.late"}},
	} {
		text, err := Draft{Name: "New", TimeZone: "UTC", Mail: &Mail{Address: "new@example.org", Provider: provider, PasswordEnv: "P"}}.Text()
		if err != nil {
			t.Fatal(err)
		}
		text, leftOut, err := earlier.CarryInto(text, []string{"club.name"})
		if err != nil || !slices.Equal(leftOut, want.leftOut) {
			t.Errorf("%s: left out %q, %v", provider, leftOut, err)
		}
		c, err := parse(text, "")
		if err != nil {
			t.Fatal(err)
		}
		if c.Club != "New" || c.Address != "new@example.org" || c.PerDay != want.perDay || c.Poll != 5*time.Minute {
			t.Errorf("%s: the new answers and the account are wrong in\n%s", provider, text)
		}
		if c.Master != "anne@example.org" || c.Pace != 120*time.Hour || c.Limits.TextLines != 77 || c.LogbookInMailbox || c.Endpoints.String() != "0.0.0.0:9000" {
			t.Errorf("%s: a setting was lost from\n%s", provider, text)
		}
	}
}
