package message

import (
	"encoding/base64"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMachineMailThatSetsNoField(t *testing.T) {
	const (
		anne = "From: anne@club.test\n"
		re   = "Subject: Re: [ulundi] Turn 3\n"
	)
	for raw, want := range map[string]bool{
		anne + "Subject: Automatic reply: [ulundi] Turn 3\n\nBack soon":                                                     true,
		anne + "Subject: Réponse automatique : [ulundi] Turn 3\n\nAbsente":                                                  true,
		anne + "Subject: 自动回复：[ulundi] Turn 3\n\n你好":                                                                        true,
		anne + "Subject: Read: [ulundi] Turn 3\n\nYour message was read.":                                                   true,
		anne + "Subject: Away until May 5\n\nI am travelling, and will answer your letter in May.":                          true,
		anne + re + "\nHello,\n\nThis is an automatic reply to your letter.":                                                true,
		anne + re + "\nI am out of the office until Monday, with limited access to email.\n\nRegards,\nAnne":                true,
		anne + re + "\nYour letter is held until you confirm that you are a real person.\nhttps://example.test/x":           true,
		anne + "Subject: Automaattinen vastaus: [ulundi] Turn 3\n\nOlen lomalla.":                                           true,
		anne + re + "\nAnne no longer works for us. This mailbox is not monitored.":                                         true,
		anne + "Subject: Your letter requires verification\n\nPlease reply, to confirm that you are not a robot.":           true,
		anne + re + "X-Apple-Action: VACATION\n\nAway":                                                                      true,
		anne + re + "Mailing-List: contact x@club.test\n\nPASS":                                                             true,
		anne + re + multipartOf("mixed", "\nSeen", "Content-Type: message/disposition-notification\n\nDisposition: x"):      true,
		"From: postmaster@club.test\nSubject: Viesti\n\n<anne@club.test>: 550 5.1.1 tuntematon":                             true,
		"From: gateway@club.test\nSubject: Undeliverable: [ulundi]\n\nanne@club.test: 550 no such user":                     true,
		"From: no_reply_alerts@club.test\n\nHello":                                                                          true,
		"From: postmaster@club.test\n" + re + "\nPASS":                                                                      false,
		"From: postmaster@club.test\nSubject: New game\n\nNEW ulundi zuluwar with bob@club.test":                            false,
		"From: postmaster@club.test\n" + re + "\nbob@club.test gives 550 user unknown\nMOVE Glyn 23":                        false,
		anne + "Subject: Re: [ulundi] out of office next week\n\nPASS":                                                      false,
		anne + "Subject: Out of office: my orders\n\nMOVE Glyn 23":                                                          false,
		anne + "Subject: Out of office: my orders\n\nPASS":                                                                  false,
		anne + "Subject: Out of office: my orders\n\nmove glyn 23":                                                          false,
		anne + "Subject: [automatic] Turn 3: your move\n\nPass":                                                             false,
		anne + "Subject: On vacation\n\nI am off to the seaside for a fortnight or so.\n\nmove glyn 23":                     false,
		anne + re + "\nI am out of the office until Monday, with limited access to email.\n\nPass":                          false,
		anne + re + "\nI am out of the office until Monday, with limited access to email.\n\n> Turn 3":                      false,
		anne + re + "\nPRESS zulu: This is an automatic reply. I am out of the office until my return.":                     false,
		anne + "Subject: Fwd: Undeliverable: [ulundi]\n\nWhy this?\n\n> bob@club.test: 550 no such user":                    false,
		anne + re + "X-Autoreply: no\nX-Auto-Response-Suppress: DR, OOF, AutoReply\nPrecedence: normal\n\nPASS":             false,
		anne + re + multipartOf("mixed", "\nPASS", "Content-Type: message/rfc822\n\n"+multipartOf("report", "\nNot sent.")): false,
	} {
		if l := read(raw); l.Machine != want || !want && l.Bounce != nil {
			t.Errorf("%q: machine is %v", raw, l.Machine)
		}
	}
}

func TestRealBounces(t *testing.T) {
	// INDEX.tsv calls these delivery reports, but they only warn of delay, or come from a list server.
	others := []string{"lhost-gmail-09.eml", "rfc3464-07.eml", "lhost-fml-02.eml"}
	index := publicData(t, "machine/INDEX.tsv")[0]
	bounces := 0
	reasons := 0
	for row := range strings.Lines(readFile(t, index)) {
		cells := strings.Split(row, "\t")
		if cells[1] == "kind" || cells[1] == "human" {
			continue
		}
		b := read(readFile(t, filepath.Join(filepath.Dir(index), cells[0]))).Bounce
		if want := cells[1] == "delivery-report" && !slices.Contains(others, cells[0]); want != (b != nil) {
			t.Errorf("%s, a %s: got %+v", cells[0], cells[1], b)
		} else if want {
			bounces++
			if b.Reason != "" {
				reasons++
			}
			t.Logf("%s: %s", cells[0], b.Reason)
		}
	}
	t.Logf("%d bounces, %d with a reason", bounces, reasons)
	if reasons < bounces*9/10 || bounces == 0 {
		t.Error("too few reasons were found")
	}
}

func TestBounceOfOurLetter(t *testing.T) {
	o := Outgoing{To: "anne@club.test", Subject: "[g] Turn 3: Ntshingwayo waits", Text: "Secret: 550 5.1.1 Godide is invalid, delayed\nAction: failed", Key: key1}
	o.Stamp(moderator.Address, time.Unix(0, 0))
	data, err := o.Compose(moderator)
	if err != nil {
		t.Fatal(err)
	}
	ours := string(data)
	header, body, _ := strings.Cut(ours, "\r\n\r\n")
	const (
		daemon   = "From: MAILER-DAEMON@club.test\nSubject: Notice\n"
		enclosed = "Content-Type: message/rfc822"
		refusal  = "550 5.1.1 no such user"
	)
	status := func(fields string) string {
		return "Content-Type: message/delivery-status\n\nReporting-MTA: dns; club.test\n\n" + fields
	}
	failed := status("Action: delayed\nDiagnostic-Code: smtp; 451 later\n\nAction: failed\nDiagnostic-Code: smtp; 550 5.1.1\n no such user")
	id := "<" + o.MessageID + ">"
	for name, c := range map[string]struct{ raw, reason string }{
		"enclosed":     {multipartOf("report", "\nSorry.", failed, enclosed+"\n\n"+ours), refusal},
		"encoded":      {multipartOf("mixed", "\nSorry.", failed, inBase64(enclosed, ours)), refusal},
		"header only":  {multipartOf("report", "\nSorry.", failed, "Content-Type: text/rfc822-headers\n\n"+header), refusal},
		"cut short":    {strings.TrimSuffix(multipartOf("report", "\nSorry.", failed, enclosed+"\n\n"+ours), "--report--\n"), refusal},
		"in reply":     {"In-Reply-To: " + id + "\n\nanne@club.test\n" + refusal, refusal},
		"inline":       {"\n" + refusal + "\n\n" + ours, refusal},
		"body first":   {"\nUnknown user\n" + body + id, "Unknown user"},
		"as a page":    {inBase64("Content-Type: text/html", "<p>"+refusal+"<p>Message-ID: "+o.MessageID), refusal},
		"soft breaks":  {"\n" + refusal + "\nMessage-ID: " + id[:9] + "=\n" + id[9:30] + "=\n" + id[30:], refusal},
		"encoded word": {"\n" + refusal + "\nSubject: =?utf-8?b?" + base64.StdEncoding.EncodeToString([]byte(id)) + "?=", refusal},
		"quoting us": {
			multipartOf("report", status("Action: failed\nDiagnostic-Code: smtp; 554 spam: "+o.Subject+" "+id), enclosed+"\n\n"+ours),
			"554 spam: ... <[key removed]....@club.test>",
		},
	} {
		b := read(daemon + c.raw).Bounce
		if b == nil || !slices.Equal(b.Keys, []Key{key1}) || !slices.Equal(b.Postmarks, []Postmark{o.Postmark()}) || b.Reason != c.reason {
			t.Errorf("%s: got %+v", name, b)
		}
	}
	for name, raw := range map[string]string{
		"delay":          daemon + multipartOf("report", "\nCould not be delivered.", status("Action: delayed\nStatus: 4.4.1"), enclosed+"\n\n"+ours),
		"delay in words": daemon + "\nIt could not be delivered: 451 busy. We will keep trying.\n" + ours,
		"success":        daemon + multipartOf("report", "\nDone.", status("Action: delivered"), enclosed+"\n\n"+ours),
		"complaint":      daemon + multipartOf("report", "\nRejected.", "Content-Type: message/feedback-report\n\nx", enclosed+"\n\n"+ours),
		"absence":        "From: anne@club.test\nReturn-Path: <>\nSubject: Automatic reply: x\n\nI cannot be reached; ring 555 1234.\n" + ours,
	} {
		if l := read(raw); !l.Machine || l.Bounce != nil {
			t.Errorf("%s: machine is %v, with %+v", name, l.Machine, l.Bounce)
		}
	}
}

// Not every path keeps the fields that give a machine away.
func TestRealBouncesWithoutTheirFields(t *testing.T) {
	machineHeader := regexp.MustCompile(`(?im)^(return-path|auto-submitted|precedence|x-failed-recipients|x-ms-exchange-[\w-]+):`)
	for _, file := range publicData(t, "machine/?host-*.eml") {
		if !read(machineHeader.ReplaceAllString(readFile(t, file), "X-Removed:")).Machine {
			t.Errorf("%s would be answered", file)
		}
	}
}
