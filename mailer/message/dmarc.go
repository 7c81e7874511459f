package message

import (
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/mail"

	"github.com/induna/induna/mailer/internal/prose"
)

var (
	quotedString  = regexp.MustCompile(`"[^"]*"`)
	headerComment = regexp.MustCompile(`\([^()]*\)|"[^"]*"`)
	dmarcResult   = regexp.MustCompile(`(?i)(?:^|;)\s*dmarc(?:/\d+)?\s*=\s*(\w+)[^;]*`)
	property      = regexp.MustCompile(`(?:^|[\s(,;])([a-z.-]+)=([\w.-]+)`)
)

// failedDMARC reports whether our own provider found a letter to fail DMARC, under a policy that
// asks for action. The first of the provider's fields that has a result decides.
func failedDMARC(h mail.Header) bool {
	for _, field := range providersResults(h) {
		bare := withoutComments(field)
		results := dmarcResult.FindAllStringSubmatchIndex(bare, -1)
		for _, at := range results {
			verdict := bare[at[2]:at[3]]
			if !strings.EqualFold(verdict, "fail") {
				continue
			}
			details := field[at[0]:at[1]]
			// iCloud gives the policy in a field of its own.
			if serverOf(field) == "dmarc.icloud.com" {
				details += " " + h.Get("X-DMARC-Info")
			}
			if asksForAction(propertiesIn(details)) {
				return true
			}
		}
		if results != nil {
			return false
		}
	}
	return false
}

// providersResults returns the Authentication-Results that our own provider can have added. A server
// writes above what it was sent (RFC 8601 §5), so those are the topmost, any others above every
// Received field, and those that follow under the same domain. Some write one for each check.
func providersResults(h mail.Header) (results []string) {
	aboveReceived := h.Has("Received")
	for fields := h.Fields(); fields.Next(); {
		if strings.EqualFold(fields.Key(), "Received") {
			aboveReceived = false
		}
		if !strings.EqualFold(fields.Key(), "Authentication-Results") {
			continue
		}
		field := fields.Value()
		if results != nil && !aboveReceived && !sameProvider(serverOf(results[0]), serverOf(field)) {
			break
		}
		results = append(results, field)
	}
	return results
}

// withoutComments blanks comments and quoted strings, and leaves all else in its place.
func withoutComments(field string) string {
	return headerComment.ReplaceAllStringFunc(field, func(comment string) string { return strings.Repeat(" ", len(comment)) })
}

// serverOf returns the name that a field starts with. Microsoft gives none, and starts with a result.
func serverOf(field string) string {
	name := firstToken(strings.TrimSpace(withoutComments(prose.UpTo(field, maxFieldBytes))))
	if strings.Contains(name, "=") {
		return ""
	}
	return name
}

// sameProvider is true of dmarc.icloud.com and any of bimi.icloud.com, icloud.com and itself.
func sameProvider(a, b string) bool {
	domainOf := func(server string) string {
		if strings.Count(server, ".") < 2 {
			return server
		}
		_, parent, _ := strings.Cut(server, ".")
		return parent
	}
	related := domainOf(a) == domainOf(b) || a == domainOf(b) || domainOf(a) == b
	return a != "" && related
}

// propertiesIn reads the pairs such as "p=NONE" in a result and its comments. Quoted text may be the sender's.
func propertiesIn(result string) map[string]string {
	properties := map[string]string{}
	for _, pair := range property.FindAllStringSubmatch(strings.ToLower(quotedString.ReplaceAllString(result, " ")), -1) {
		if properties[pair[1]] == "" {
			properties[pair[1]] = pair[2]
		}
	}
	return properties
}

// Each provider has its own names for what the sender's domain asks, and for what was done about it.
var (
	policyNames      = prose.Vocabulary("p|policy|policy.dmarc|policy.published-domain-policy|dmarc-policy|action")
	dispositionNames = prose.Vocabulary("dis|d|policy.applied-disposition|action")
	overrideNames    = prose.Vocabulary("policy.override-reason|override")
)

// asksForAction reports whether a failure is one to act on. It is, unless the domain only
// watches (RFC 7489 §6.3), or the provider has set its policy aside (§6.7), as for a forwarder that it trusts.
func asksForAction(properties map[string]string) bool {
	says := func(names []string, values ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(values, properties[name]) })
	}
	if says(dispositionNames, "reject", "oreject", "o.reject", "quarantine") {
		return true
	}
	overridden := slices.ContainsFunc(overrideNames, func(name string) bool { return properties[name] != "" })
	// "dis=none" is not enough, since OpenDMARC writes it whenever it is set only to report.
	excused := properties["dis"] == "none" && (properties["arc"] == "pass" || properties["sp"] == "none")
	return !says(policyNames, "none") && !overridden && !excused
}
