package message

import (
	"encoding/base64"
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

func TestAPasswordIsFoundWhereverItStands(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte("Hello\r\nSIGNON Avienna secret\r\n"))
	mixed := "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nHello\n--b\n"
	for raw, want := range map[string]bool{
		"\nSIGNON Avienna secret\nA Vie H":                                                           true,
		"\nsign on Avienna secret":                                                                   true,
		"\nHello\nset password secret":                                                               true,
		"\nHello\nOBSERVE vienna secret":                                                             true,
		"\nA Vie H; signon Avienna secret":                                                           true,
		"\nA Vie H\n\nI wrote:\n> > signon Avienna secret":                                           true,
		"\nSIGNOFF\nSIGNON Bother secret":                                                            true,
		"Subject: Re: [vienna] signon Avienna secret\n\nHi":                                          true,
		"Subject: =?utf-8?q?SIGNON_Avienna_secret?=\n\nHi":                                           true,
		"Content-Transfer-Encoding: base64\n\n" + encoded:                                            true,
		"Content-Type: text/html\n\n<p>Hi<blockquote><b>sign</b>on&nbsp;Avienna secret</blockquote>": true,
		mixed + "Content-Type: message/rfc822\n\nContent-Transfer-Encoding: base64\n\n" + encoded:    true,
		mixed + "Content-Type: application/octet-stream; name=a.txt\n\nSIGNON Avienna secret":        true,
		"DKIM-Signature: v=1\n\nI must sign off now.\nThe design on the map is good.\nOBSERVE g":     false,
	} {
		if got := FullTextOf([]byte(raw)).HoldsPassword(); got != want {
			t.Errorf("%q: %v", raw, got)
		}
	}
	if got := WithoutPassword("Re: [g] signon Avienna secret (ref 12)"); got != "Re: [g] signon [removed] (ref 12)" {
		t.Errorf("the subject became %q", got)
	}
}

func TestOrdersOnTheLineOfAPasswordAreKept(t *testing.T) {
	lines, name := withoutSignOn([]string{"SIGNON Avienna pass;word; A Vie H; A Bud H", "F Tri H; SET PASSWORD other"})
	if got := strings.Join(lines, "|"); got != "A Vie H; A Bud H|F Tri H; SET PASSWORD" || name != "Avienna" {
		t.Errorf("read %q for %q", got, name)
	}
}
