package providertest

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/induna/induna/mailer/message"
)

// Route is a way by which a player's letter reaches the club, and what that adds to the top of its header.
type Route struct {
	Name   string
	Fields string
}

// Carry returns a letter as it arrives by the route.
func (r Route) Carry(raw string) string {
	return strings.ReplaceAll(r.Fields+"\n", "\n", "\r\n") + raw
}

// MarkedRoutes put the marks of lists and programs on a person's letter.
var MarkedRoutes = []Route{
	{"exchange inbox rule", "X-MS-Exchange-Inbox-Rules-Loop: club@example.org\nAuto-Submitted: auto-generated\n" +
		"X-MS-Exchange-Generated-Message-Source: Mailbox Rules Agent"},
	{"brevo relay", "List-Unsubscribe: <https://relay.example/u/1>\nList-Unsubscribe-Post: List-Unsubscribe=One-Click"},
	{"bulk relay", "Precedence: bulk"},
	{"google group", "Precedence: list\nMailing-list: list games@example.org; contact games+owners@example.org\nList-ID: <games.example.org>\n" +
		"List-Post: <https://groups.example/post>, <mailto:games@example.org>\nReturn-Path: <games+bncBAABB@example.org>"},
	{"mailman alias", "Precedence: bulk\nList-Id: Games <games.example.org>\nX-Mailman-Version: 2.1.39\nReturn-Path: <games-bounces@example.org>"},
}

const (
	results = "Authentication-Results: "
	iCloud  = results + "bimi.icloud.com; bimi=skipped reason=\"insufficient dmarc\"\n" + results + "arc.icloud.com; arc=none\n" +
		results + "dmarc.icloud.com; dmarc=fail header.from=club.test\n"
	fastmail = results + "mx3.messagingengine.com; arc=none\n" + results + "mx3.messagingengine.com;\n dmarc=fail policy.published-domain-policy=reject\n "
)

// ForgedRoutes report a DMARC failure that is to be acted on.
var ForgedRoutes = []Route{
	{"gmail", results + "mx.google.com; spf=softfail; dmarc=fail (p=QUARANTINE sp=NONE dis=QUARANTINE) header.from=club.test"},
	{"gmail, for a subdomain", results + "mx.google.com; dmarc=fail (p=NONE sp=REJECT dis=REJECT) header.from=club.test"},
	{"microsoft", results + "spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=club.test; dkim=none;dmarc=fail action=oreject header.from=club.test"},
	{"icloud", iCloud + "X-DMARC-Info: pass=fail; dmarc-policy=reject; s=r0; d=r0"},
	{"icloud, over the sender's own fields", iCloud + "X-DMARC-Info: pass=fail; dmarc-policy=reject\nReceived: from x\n" +
		results + "dmarc.icloud.com; dmarc=pass\nX-DMARC-Info: dmarc-policy=none"},
	{"fastmail", fastmail + "policy.applied-disposition=reject (p=reject,d=reject) header.from=club.test"},
	{"opendmarc, only reporting", results + "mail.example.org; dmarc=fail (p=reject dis=none) header.from=club.test"},
	{"two filters on one machine", results + "localhost; dkim=none\n" + results + "mail.example.org; dmarc=fail\nReceived: from x"},
	{"a policy in the sender's address", results + "mx.example.org; spf=fail smtp.mailfrom=p=none@x.test (p=none); dmarc=fail reason=\"a p=none\""},
}

// ExcusedRoutes report a DMARC failure that asks for nothing, or have one that our provider did not write.
var ExcusedRoutes = []Route{
	{"gmail, no policy", results + "mx.google.com; dmarc=fail (p=NONE sp=NONE dis=NONE) header.from=club.test"},
	{"gmail, vouched for by a forwarder", results + "mx.google.com; dmarc=fail (p=REJECT sp=REJECT dis=NONE arc=pass) header.from=club.test"},
	{"microsoft, no policy", results + "spf=fail (sender IP is 192.0.2.1); dkim=none;dmarc=fail action=none header.from=club.test"},
	{"icloud, no policy", iCloud + "X-DMARC-Info: pass=fail; dmarc-policy=none; s=r0; d=r0"},
	{"fastmail, trusted forwarder", fastmail + "policy.applied-disposition=none policy.evaluated-disposition=reject\n policy.override-reason=trusted_forwarder"},
	{"rspamd, no policy", results + "mail.example.org; dmarc=fail reason=\"No valid SPF\" header.from=club.test (policy=none)"},
	{"an earlier server's", results + "mx.example.org; spf=pass\nReceived: from x\n" + results + "mx.example.net; dmarc=fail (p=reject)"},
	{"a failure below our pass", results + "dmarc.icloud.com; dmarc=pass\nReceived: from x\n" + results + "dmarc.icloud.com; dmarc=fail"},
}

// AsOutlookSends returns a letter of the account's with the Message-ID that Outlook.com would put in place of its own.
func AsOutlookSends(raw []byte) ([]byte, error) {
	return message.WithMessageID(raw, fmt.Sprintf("AM9P%.16X@AM9P.eurprd05.prod.outlook.com", sha256.Sum256(raw)))
}
