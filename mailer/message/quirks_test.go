package message

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestExchangesNumberedFilesAreBodyText(t *testing.T) {
	const log = "Content-Type: application/octet-stream; name=turn1.vlog\r\n\r\nlog"
	l := ReadApart(withParts(log,
		"Content-Type: text/html; name=\"ATT00001.htm\"\r\nContent-Disposition: attachment; filename=\"ATT00001.htm\"\r\n\r\n<div>SEAL plan: south</div>",
		log, "Content-Type: text/plain\r\nContent-Disposition: attachment; filename=ATT00002.txt\r\n\r\n",
		"Content-Type: application/octet-stream; name=att00003.html\r\n\r\n<p>ROLL d6<blockquote type=cite>PASS<br>"+string(key1)+"</blockquote>",
	), DefaultLimits())
	if got := typedLines(l); got != "DONE\nSEAL plan: south\nROLL d6" || len(l.Files) != 2 || len(l.Mentioned) != 1 {
		t.Errorf("got %q, %d files and the keys %v", got, len(l.Files), l.Mentioned)
	}
}

func TestFileNames(t *testing.T) {
	for parameters, want := range map[string]string{
		`filename*=iso-8859-1''R%FCckzug.vlog`:                            "Rückzug.vlog",
		`filename*=koi8-r'ru'%C8%CF%C4.vlog; filename=hod.vlog`:           "ход.vlog",
		`filename*1*=%BC.vlog; filename*0*=UTF-8''s%C3`:                   "sü.vlog",
		`filename*0*=windows-1250''%A3%F3d%9F; filename*1=" 100%25.vlog"`: "Łódź 100%25.vlog",
		`filename*0="=?utf-8?Q?s=C3=BC"; filename*1="d.vlog?="`:           "süd.vlog",
		`filename==?iso-8859-1?Q?R=FCckzug?= =?iso-8859-1?Q?_1.vlog?=`:    "Rückzug 1.vlog",
		`filename=turn 1 axis.vlog; size=12`:                              "turn 1 axis.vlog",
		`FileName = turn (1), final.vlog`:                                 "turn (1), final.vlog",
		`creation-date="Mon; filename=x"; filename="a;b \"c\".vlog"`:      "a;b 'c'.vlog",
		`filename="C:\games\turn.vlog"`:                                   "turn.vlog",
		"filename=R\xfcckzug 1.vlog":                                      "R\ufffdckzug 1.vlog",
		"filename=\"Rückzug.vlog\"":                                       "Rückzug.vlog",
	} {
		l := ReadApart(withParts("Content-Type: application/zip\r\nContent-Disposition: attachment; "+parameters+"\r\n\r\nx"), DefaultLimits())
		if len(l.Files) != 1 || l.Files[0].Name != want {
			t.Errorf("%s: got %v, want %q", parameters, l.Files, want)
		}
	}
	orders := withParts("Content-Type: application/octet-stream; name*=iso-8859-1''f%FCr%20Zug%201.txt\r\n\r\nROLL d6")
	if got := typedLines(Read(orders, DefaultLimits())); got != "DONE\nROLL d6" {
		t.Errorf("a text file with such a name gives %q", got)
	}
}

func TestAnAddressInANameIsNoRecipient(t *testing.T) {
	const (
		us  = "moderator@club.test"
		bob = "bob@club.test"
	)
	for to, want := range map[string][]string{
		`"'moderator@club.test'" <moderator@club.test>`:             {us},
		`'moderator@club.test'`:                                     {us},
		`old@club.test <moderator@club.test>`:                       {us},
		`"Club, old@club.test" <Moderator@club.test>`:               {us},
		`moderator@club.test (once old@club.test (or, a@b.test))`:   {us},
		`=?utf-8?Q?old@club.test?= <moderator@club.test>`:           {us},
		`Club: moderator@club.test;, undisclosed-recipients:;`:      {us},
		`Us: moderator@club.test, "a@b.test" <bob@club.test>;`:      {us, bob},
		`<moderator@club.test>; bob@club.test`:                      {us, bob},
		`"Club <moderator@club.test>, Bob :-( <bob@club.test>`:      {us, bob},
		`moderator@club.test, "bob"@club.test, moderator@club.test`: {us, bob},
	} {
		if got := read("To: " + to + "\n\nPASS").Recipients; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", to, got, want)
		}
	}
}

func TestOmittedLinesHoldNoSecret(t *testing.T) {
	l := read("\nPASS\nSIGNOFF\nSIGNON Avienna hunter2\nA Par H\n-- \nSET PASSWORD hunter2\n> SIGNON Avienna hunter2\n> " + string(key1))
	if omitted := fmt.Sprint(l.Omitted); !strings.Contains(omitted, "A Par H") || strings.Contains(omitted, "hunter2") || strings.Contains(omitted, string(key1)) {
		t.Errorf("got %s", omitted)
	}
}
