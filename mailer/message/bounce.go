package message

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/quote"
)

// Bounce is a mail system's word that a letter will never arrive. A warning of
// delay, a receipt, a complaint and an automatic reply are not bounces.
type Bounce struct {
	// Postmarks and Keys are those that it quotes, in any part. They show which
	// of our letters it concerns, if any.
	Postmarks []Postmark
	Keys      []Key
	// Reason is the failing server's own words: one short line, with no keys and
	// nothing from the letter that failed.
	Reason string
}

var (
	// The fields of a delivery report. RFC 3464 §2.3.
	actionField     = regexp.MustCompile(`(?im)^action:[ \t]*(\w+)`)
	statusField     = regexp.MustCompile(`(?im)^status:[ \t]*(\d\.\d+\.\d+.*)`)
	diagnosticField = regexp.MustCompile(`(?im)^diagnostic-code:[ \t]*(?:[\w-]+;)?(.*(?:\n[ \t].*)*)`)
	subjectField    = regexp.MustCompile(`(?im)^[ \t]*subject:[ \t]*(.*(?:\n[ \t]+[^\s:]+(?: .*)?$)*)`)

	// replyCode matches a server's refusal. RFC 5321 §4.2, RFC 3463.
	replyCode = regexp.MustCompile(`(?m)(^|[\s(:'"#])([45][0-5]\d[ :-]+[^\d\s]|([45][0-5]\d[ :-]+)?#?[45]\.[0-7]\.\d{1,3}($|[^.\d]))`)
	// returnedCopy matches the first line of the letter that failed.
	returnedCopy = regexp.MustCompile(`(?im)^from:|^[ \t>|]*((received|return-path|message-id|dkim-signature|mime-version|auto-submitted):|` +
		`-*\s*(original message|the original message follows|returned message|` +
		`unsent message|below this line|this is a copy))|~~\s*Induna`)
)

// Words for mail systems that send no delivery report.
var (
	failureSubjects = prose.Vocabulary("undeliver|not delivered|non-delivery|nondeliver|delivery fail|delivery status|delivery problem|" +
		"delivery error|delivery notification|delivery has failed|failure notice|failed delivery|mail failure|returned mail|" +
		"mail system error|message not sent|could not be delivered|unzustellbar|non remis|no se puede entregar|non recapitabile|onbestelbaar|" +
		"не доставлено|недоставлен|配信不能|配信でき|エラー|退信")
	failurePhrases = prose.Vocabulary("not be delivered|n't be delivered|not delivered|n't delivered|undeliver|unable to deliver|able to deliver|" +
		"delivery fail|has failed|failed permanently|permanent|did not reach|not be reached|unknown user|user unknown|no such user|" +
		"not exist|not found|not listed|not recognized|t have a|mailbox full|mailbox is full|quota|rejected|invalid|no valid|delivery error|" +
		"delivery problem|error deliver|was not sent|t be sent|reached a limit|unzustellbar|できません")
	delayPhrases = prose.Vocabulary("delay|warning message only|only a warning|not need to resend|no need to resend|will be retried|will retry|" +
		"keep trying|continue trying|will continue|not yet been delivered|still undelivered|still being retried|warning: |verzöger")
	finalPhrases = prose.Vocabulary("given up|giving up|permanent error|permanent fail|failed permanently|fatal error|not going to try|too long")
	otherReports = prose.Vocabulary("complaint|abuse|feedback|(success)|(relay)|successful|delivered:|receipt")
)

// bounce reads machine mail as a bounce, or returns nil if it is something else.
func (e evidence) bounce() *Bounce {
	reportType := strings.ToLower(e.root.params["report-type"])
	aboutDelivery := slices.Contains([]string{"", "delivery-status", "global-delivery-status"}, reportType)
	if !aboutDelivery || e.holds(otherReportKinds...) {
		return nil
	}
	notice, _ := e.notice()
	whole := e.report() + "\n\n" + notice
	report := failureIn(whole)
	// Wording counts only where no report says what was done.
	if report == "" && (actionField.MatchString(whole) || !e.tellsOfFailure(notice)) {
		return nil
	}
	var quoted excerpt
	quoted.addPart(e.root)
	text := quoted.text.String()
	b := &Bounce{Keys: findKeys(text), Reason: reasonIn(report, notice, text)}
	for _, mark := range findPostmarks(text) {
		if !slices.Contains(b.Postmarks, mark) {
			b.Postmarks = append(b.Postmarks, mark)
		}
	}
	return b
}

// report is the text of the letter's delivery report, if it has one.
func (e evidence) report() string {
	for _, p := range e.leaves {
		if strings.HasSuffix(p.kind, "delivery-status") {
			return p.start(maxExcerptOfPart).legibleText()
		}
	}
	return ""
}

// failureIn returns a report's fields about a recipient for whom delivery was given up, or "". RFC 3464 §2.3.3.
func failureIn(report string) string {
	for fields := range strings.SplitSeq(report, "\n\n") {
		for _, m := range actionField.FindAllStringSubmatch(fields, -1) {
			if action := strings.ToLower(m[1]); strings.HasPrefix(action, "fail") || action == "expired" {
				return fields
			}
		}
	}
	return ""
}

// tellsOfFailure judges a letter that has no delivery report by its sender and its words.
func (e evidence) tellsOfFailure(notice string) bool {
	title := e.title()
	notice = strings.ToLower(notice)
	stillTrying := prose.ContainsAny(notice, delayPhrases) && !prose.ContainsAny(notice, finalPhrases)
	delayed := stillTrying || prose.ContainsAny(title, delayPhrases)
	if delayed || prose.ContainsAny(title, otherReports) || responderPrefix.MatchString(e.prefix()) {
		return false
	}
	// Gmail tells of its limit on sending as "nobody".
	system := e.fromDaemon() || postmasterAddress.MatchString(e.sender) || strings.HasPrefix(e.sender, "nobody@")
	titled := prose.ContainsAny(title, failureSubjects)
	worded := prose.ContainsAny(notice, failurePhrases)
	coded := replyCode.MatchString(notice)
	switch {
	case e.root.header.Has("X-Failed-Recipients"), titled && system:
		return true
	case titled || system:
		return worded || coded
	}
	return worded && coded && prose.HasAddress(notice)
}

// notice is the sender's own words, above any copy of the letter that failed.
func (e evidence) notice() (text string, returned bool) {
	const longest = 16 << 10
	first := e.root
	if texts := e.root.bodyParts(false); len(texts) > 0 {
		first = texts[0]
	} else if e.root.children != nil {
		return "", false
	}
	text = first.start(4 * longest).legibleText()
	if first.kind == "text/html" {
		text = quote.HTMLToText(text)
	}
	text = prose.Clean(prose.UpTo(text, longest))
	if at := returnedCopy.FindStringIndex(text); at != nil {
		text = text[:at[0]]
		returned = true
	}
	return subjectField.ReplaceAllString(text, ""), returned
}

// reasonIn picks the most telling line. Every subject in the whole bounce is taken
// out of it, since a server may quote the one that it refused.
func reasonIn(report, notice, whole string) string {
	const longest = 200
	field := func(pattern *regexp.Regexp) string {
		if m := pattern.FindStringSubmatch(report); m != nil {
			return strings.TrimSpace(m[1])
		}
		return ""
	}
	var coded, worded string
	for line := range strings.SplitSeq(notice, "\n") {
		if coded == "" && replyCode.MatchString(line) {
			coded = line
		}
		// The cause comes after the apology.
		if prose.ContainsAny(strings.ToLower(line), failurePhrases) {
			worded = line
		}
	}
	reason := prose.SingleLine(cmp.Or(field(diagnosticField), coded, worded, field(statusField)), maxFieldBytes)
	reason = quote.BeforeFrame(reason)
	for _, m := range subjectField.FindAllStringSubmatch(whole, maxKeys) {
		subject, _, _ := strings.Cut(prose.SingleLine(m[1], maxFieldBytes), " (key-")
		if at := strings.Index(subject, "["); at >= 0 {
			reason = strings.ReplaceAll(reason, subject[at:], "...")
		}
	}
	reason = strings.TrimLeft(strings.TrimPrefix(reason, "<<<"), "-> ")
	reason = postmarkPattern.ReplaceAllString(StripKeys(reason), "...")
	return prose.SingleLine(reason, longest)
}

// returnsMail reports whether a letter is a bounce that set no field.
func (e evidence) returnsMail() bool {
	hasOrder := slices.ContainsFunc(e.letter.Lines, surelyOrder)
	// Gmail tells of its limit on sending as "nobody", in a reply to the letter that it did not send.
	if strings.HasPrefix(e.sender, "nobody@") && !hasOrder {
		notice, _ := e.notice()
		if e.tellsOfFailure(notice) {
			return true
		}
	}
	postmaster := postmasterAddress.MatchString(e.sender)
	titled := prose.ContainsAny(e.title(), failureSubjects) || prose.ContainsAny(e.title(), delayPhrases)
	if !postmaster && (!titled || e.answers()) {
		return false
	}
	notice, returned := e.notice()
	returned = returned || e.encloses()
	addressed := prose.HasAddress(notice)
	coded := replyCode.MatchString(notice)
	failed := prose.ContainsAny(strings.ToLower(notice), failurePhrases)
	showsFailure := coded || returned && failed
	switch {
	case e.answers():
		// A postmaster who replies may be a player.
		playing := e.quotes || hasOrder && !e.encloses()
		return !playing && addressed && showsFailure
	case postmaster:
		hasCopy := e.encloses() || returned && !e.quotes
		namesFailure := addressed && (coded || failed || returned)
		return titled || hasCopy || namesFailure
	}
	return !hasOrder && showsFailure && (addressed || len(e.letter.Answered) == 0)
}
