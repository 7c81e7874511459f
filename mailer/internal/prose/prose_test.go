package prose

import "testing"

func TestShapes(t *testing.T) {
	for name, c := range map[string]struct {
		has     func(string) bool
		yes, no []string
	}{
		"time":            {HasTime, []string{"at 9:30", "09h30", "9時30分"}, []string{"MOVE Glyn 23", "123:456"}},
		"date":            {HasDate, []string{"10 March 2026", "3/10/26"}, []string{"in 1879", "Spring 1901"}},
		"rule":            {IsRule, []string{"---", "* * *"}, []string{"--", "-- Anne --"}},
		"label":           {Labelled, []string{"PRESS zulu: hello", "1. Sent: Monday"}, []string{"PRESS zulu:", "https://example.test"}},
		"start of order":  {StartsAsOrder, []string{"PASS", "2) MOVE Glyn 23", "A Par-Bur"}, []string{"Pass", "OK then", "A big firm"}},
		"rest of order":   {GoesOnAsOrder, []string{"MOVE Glyn 23", "PRESS zulu: hello"}, []string{"", "ACME Trading Ltd", "SUITE Number 100"}},
		"end of sentence": {EndsSentence, []string{"Done.", `"Why?"`}, []string{"", "Regards,"}},
	} {
		for _, line := range c.yes {
			if !c.has(line) {
				t.Errorf("no %s was found in %q", name, line)
			}
		}
		for _, line := range c.no {
			if c.has(line) {
				t.Errorf("a %s was found in %q", name, line)
			}
		}
	}
}

func TestSingleLineIsCleanAndShort(t *testing.T) {
	if got := SingleLine(" Turn\u00a03:\r\n\u200byour\x00 move, at last", 20); got != "Turn 3: your move..." {
		t.Errorf("got %q", got)
	}
}
