package mailer

import (
	"strings"
	"testing"
)

func TestNoPasswordIsAmongTheLines(t *testing.T) {
	for typed, want := range map[string]string{
		"SIGNON fgame secret\nA Par H\nSIGNOFF\nsecret":                        "A Par H @fgame",
		"  signon Fgame secret\n\nA Par H\n\n*Signoff*\nmore":                  "A Par H @Fgame",
		"Sign on fgame secret\nsign off":                                       " @fgame",
		"SIGNON secret\nHELP":                                                  "HELP @",
		"set password secret\nOBSERVE game secret":                             "set password|OBSERVE game @",
		"Sign on the dotted line\nObserve the fleet, please.":                  "Sign on the dotted line|Observe the fleet, please. @",
		"PRESS g:\nObserve his fleets\nSign on with me\nSignon is what we did": "PRESS g:|Observe his fleets|Sign on with me|Signon is what we did @",
		"I must sign off now\nA Par H":                                         "I must sign off now|A Par H @",
	} {
		lines, name := withoutSignOn(strings.Split(typed, "\n"))
		if got := strings.Join(lines, "|") + " @" + name; got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}

func TestShorthandOrdersOutlastTwoDashes(t *testing.T) {
	for typed, want := range map[string]int{"Hi\n--\nA Par - Bur\nF Bre-Mao": 3, "A Par H\n--\nA Mar S A Par": 2, "A Par H\n--\nJ Doe\nA Big Firm": 1} {
		if l := Read(Arrival{Raw: []byte("From: anne@club.test\n\n" + typed)}, DefaultLimits()); len(l.Lines) != want {
			t.Errorf("%q was read as %q", typed, l.Lines)
		}
	}
}
