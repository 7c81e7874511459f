package mailer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"
)

// RFC 3834 §2 names these as senders that should get no automatic answer.
var machineAddress = regexp.MustCompile(
	`(?i)(^|[<\s"])(mailer-daemon|postmaster|no-?reply|do-?not-?reply|owner-[\w.-]+|[\w.-]+-(request|bounces?|owner))([@+>\s"]|$)`)

// machineFields are set only by list servers, bounces, complaints and responders.
var machineFields = []string{
	"List-Id", "List-Post", "List-Unsubscribe", "X-MLServer", "X-Failed-Recipients",
	"X-Autoreply", "X-Autorespond", "X-MS-Exchange-Inbox-Rules-Loop",
}

// fromMachine reports whether no person sent a letter. RFC 3834 §2.
func fromMachine(h mail.Header, from string) bool {
	word := func(field string) string {
		first, _, _ := strings.Cut(strings.ToLower(h.Get(field)), ";")
		first, _, _ = strings.Cut(first, "(")
		return strings.TrimSpace(first)
	}
	if from == "" {
		from = h.Get("From")
	}
	return !slices.Contains([]string{"", "no"}, word("Auto-Submitted")) ||
		slices.Contains([]string{"bulk", "junk", "list", "auto_reply"}, word("Precedence")) ||
		word("Content-Type") == "multipart/report" ||
		h.Has("Return-Path") && !strings.Contains(h.Get("Return-Path"), "@") ||
		machineAddress.MatchString(from) || slices.ContainsFunc(machineFields, h.Has)
}

var (
	headerComment = regexp.MustCompile(`\([^()]*\)|"[^"]*"`)
	dmarcFailure  = regexp.MustCompile(`(?i)(^|;)\s*dmarc\s*=\s*fail\b`)
)

// failedDMARC reads only results that our own provider can have added, which
// are the topmost. Some providers spread theirs over several fields under one
// server name. A sender who writes a failure there harms only that letter.
func failedDMARC(h mail.Header) bool {
	var ours string
	for i, field := range h.Values("Authentication-Results") {
		field = headerComment.ReplaceAllString(field, " ")
		server, _, _ := strings.Cut(field, ";")
		if i == 0 {
			ours = server
		}
		if server != ours {
			break
		}
		if dmarcFailure.MatchString(field) {
			return true
		}
	}
	return false
}
