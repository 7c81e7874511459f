package providertest

import (
	"bytes"
	"net/mail"
	"strings"
)

var forms = map[Form]string{
	Report: `Return-Path: <>
From: postmaster@club.test
Subject: Undeliverable: {subject}
Auto-Submitted: auto-replied
Content-Type: multipart/report; report-type=delivery-status; boundary=report

--report

Delivery has failed to these recipients or groups: {to}
--report
Content-Type: message/delivery-status

Reporting-MTA: dns; club.test

Final-Recipient: rfc822; {to}
Action: failed
Diagnostic-Code: smtp; {text}

--report
Content-Type: text/rfc822-headers

{header}

--report--
`,
	Threaded: `Return-Path: <>
From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>
Subject: Re: {subject}
In-Reply-To: {id}
References: {id}

{text}
`,
	KeyOnly: `Return-Path: <>
From: nobody@gmail.com
Subject: Re: {subject}

{text}
`,
	Bare: `From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>
Subject: Message not sent

{text}
`,
}

// Bounce writes the letter that brings a reply to the sender of another. A test may forge one with it.
func Bounce(reply Reply, to string, failed []byte) []byte {
	header, _, _ := bytes.Cut(failed, []byte("\r\n\r\n"))
	var fields mail.Header
	if parsed, err := mail.ReadMessage(bytes.NewReader(failed)); err == nil {
		fields = parsed.Header
	}
	filler := strings.NewReplacer("\n", "\r\n", "{to}", to, "{text}", reply.Text, "{header}", string(header),
		"{subject}", fields.Get("Subject"), "{id}", fields.Get("Message-Id"))
	return []byte(filler.Replace(forms[reply.Form]))
}
