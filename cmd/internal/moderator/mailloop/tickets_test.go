package mailloop

import (
	"strings"
	"testing"
)

func TestOnlyTheSendersOwnNumbersAreTickets(t *testing.T) {
	for subject, want := range map[string]string{
		"Re[2]: [g] Spring 1901 (ref 1a2b3c4d) (key-0123456789abcdfg)": "",
		"Re: [g] Spring 1901": "",
		"[#7] Re: [g] Spring 1901 (key-0123456789abcdfg) INC0042": "7 inc0042",
	} {
		if got := strings.Join(ticketsIn(subject, "g"), " "); got != want {
			t.Errorf("%q has %q", subject, got)
		}
	}
}
