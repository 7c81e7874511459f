package moderator_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// readers returns the initials of the powers that got some words.
func readers(sent post, words string) (initials string) {
	for i, address := range diplomats {
		if address != austria && strings.Contains(sent[address].Text, words) {
			initials += string(powers[i][0])
		}
	}
	return initials
}

func TestNoSignInAListOfReadersIsPassedOver(t *testing.T) {
	c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Mixed}})
	for heading, want := range map[string]string{
		"PRESS -R": "efgit", "press to -r": "efgit", "PRESS TO -RT": "efgi", "PRESS -R -T": "efgi", "PRESS ALL -R": "efgit", "PRESS −Russia": "efgit",
		"BROADCAST -R": "efgit", "PRESS TO -R +GREY": "efgit", "PRESS TO ALL BUT R": "efgit", "PRESS TO everyone except russia": "efgit",
		"PRESS TO E+F": "ef", "PRESS TO E & F": "ef", "PRESS TO fr": "fr", "PRESS TO R -WHITE": "r", "PRESS TO F (grey)": "f",

		"PRESS F -R": "", "PRESS TO -R T": "", "PRESS - R": "", "PRESS TO ALL - R": "", "PRESS TO !R": "", "PRESS TO ~R": "", "PRESS TO ^R": "",
		"PRESS TO E-G": "", "PRESS NOT R": "", "PRESS TO F, not R": "", "PRESS EXCEPT R": "", "PRESS TO ALL BUT -R": "", "PRESS TO F (R)": "",
		"PRESS TO R?": "", "PRESS TO ALL BUT R TO F": "", "PRESS TO R-": "", "PRESS TO F GREY WHITE": "", "PRESS TO ALL\nBUT RUSSIA": "", "PRESS TO ALL\n-R": "",
		"BROADCAST\nGREY": "", "PRESS TO Italy: (grey)": "", "PRESS TO I\nhi\nTO ENGLAND: hello": "", "PRESS italy: hi. PRESS germany: hello": "",
	} {
		words := fmt.Sprint("the stab is on, take ", len(c.filed))
		sent := c.order(austria, "g", heading+"\n"+words+"\nENDPRESS")
		if got := readers(sent, words); got != want {
			t.Errorf("%q went to %q, want %q:\n%s", heading, got, want, sent[austria].Text)
		}
		if want == "" {
			c.says(sent[austria], "Not done")
		}
	}
	sent := c.order(austria, "g", "PRESS -russia: we all stab Russia")
	c.says(sent[england], "we all stab Russia")
	if _, told := sent[russia]; told || strings.Contains(string(c.export(engine.Public)), "stab") {
		t.Error("Russia can read it")
	}
	c.alone(austria, "PRESS all: except Russia: we stab", "Not done")
	c.says(c.order(austria, "g", "PRESS all: But Russia is lying, I tell you.")[russia], "is lying")
}

func TestAWordOfDenialIsNotTheStartOfASeatsName(t *testing.T) {
	c := atTable(t, "", "east", "north", "south-west")
	c.refuses(anne, "PRESS no south-west: the plan", "in doubt")
	sent := c.order(anne, "g", "PRESS -south-west: the plan")
	if got := slices.Sorted(maps.Keys(sent)); !slices.Equal(got, []string{anne, bob}) {
		t.Errorf("it went to %v", got)
	}
	c.says(c.order(anne, "g", "PRESS south-west: another")[carol], "| another")
}
