package message

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// basicCode and enhancedCode find a server's codes in a refusal or in a bounce's reason. RFC 5321 §4.2, RFC 3463 §2.
	basicCode    = regexp.MustCompile(`(?:^|[\s('"])([45][0-5]\d)(?:$|[\s:-])`)
	enhancedCode = regexp.MustCompile(`(?:^|[^.\d])[45]\.(\d\.\d{1,3})(?:$|[^.\d])`)
	// variableParts are what differs from one letter to the next: anything in brackets, and any word with a digit, an @ or an equals sign.
	variableParts = regexp.MustCompile(`<[^>]*>|\[[^\]]*\]|\([^)]*\)|\S*[\d@=]\S*`)
	hostName      = regexp.MustCompile(`(?:^|\s)[a-z-]+(?:\.[a-z-]+)+\b`)

	mailboxCodes = regexp.MustCompile(`^(1\.(1|2|3|6|10)|2\.(1|2)|4\.4)$`)
	mailboxWords = regexp.MustCompile(`(?i)(no such|unknown|invalid|bad|illegal|not a valid) (local )?(user|recipient|mailbox|address|account|domain)|` +
		`malformed|` +
		`(user|recipient|mailbox|address|domain)( name)? (is |was )?(unknown|not found|unavailable|disabled|full|over quota)|` +
		`does ?n[o']t (exist|have an? )|unroute?able`)
)

// ReasonPattern is the same for two refusals or bounces that say the same thing of different letters. It has
// the reply code and the first few words after it, without addresses, hosts, identifiers and numbers.
func ReasonPattern(reason string) string {
	const mostWords = 6
	code := ""
	if at := basicCode.FindStringSubmatchIndex(reason); at != nil {
		code = reason[at[2]:at[3]]
		reason = reason[at[3]:]
	}
	text := hostName.ReplaceAllString(variableParts.ReplaceAllString(reason, " "), " ")
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if enhanced := enhancedCode.FindStringSubmatch(reason); len(words) == 0 && enhanced != nil {
		words = enhanced[1:]
	}
	return code + ":" + strings.Join(words[:min(len(words), mostWords)], " ")
}

// NamesMailbox reports whether a reason says that an address does not exist, or that its mailbox is full.
// Every server says that in the same words of every such address, so two of them are no sign of a common cause.
func NamesMailbox(reason string) bool {
	if code := enhancedCode.FindStringSubmatch(reason); code != nil && mailboxCodes.MatchString(code[1]) {
		return true
	}
	return mailboxWords.MatchString(reason) && !senderWords.MatchString(reason)
}

// NamesQuota reports whether a reason says that too much has been sent.
func NamesQuota(reason string) bool {
	return quotaWords.MatchString(reason) || strings.Contains(reason, " 5.4.5 ")
}

// NamesSender reports whether a reason says that the account may not send from its address.
func NamesSender(reason string) bool { return senderWords.MatchString(reason) }

// WithoutAddresses makes a reason fit to keep as the account's, whoever is later erased.
func WithoutAddresses(reason string) string {
	return ReplaceAddresses(reason, func(string) string { return "[address]" })
}

// DeliveryFault is what a refusal or a bounce blames. It is stored with queued letters.
type DeliveryFault string

// The faults that a server can claim.
const (
	// BadRecipient is an address that does not exist.
	BadRecipient DeliveryFault = "bad recipient"
	// Deferred is a passing fault, such as a full mailbox.
	Deferred DeliveryFault = "deferred"
	// Rejected is a refusal of this letter that claims to be permanent.
	Rejected DeliveryFault = "rejected"
	// OverQuota is an account that has sent too much.
	OverQuota DeliveryFault = "over quota"
	// BadSender is an account that may not send, or not from its address.
	BadSender DeliveryFault = "bad sender"
	// Bounced is a letter that was accepted, and came back.
	Bounced DeliveryFault = "bounced"
)

// Providers agree on no code for these, and many hold a refusal back until a later command.
var (
	quotaWords = regexp.MustCompile(`(?i)quota|too many (messages|e?mails)|` +
		`(sending|send|rate|relay|daily|hourly|day|hour|minute|message|recipient)[ -]?limit|reached a limit`)
	senderWords = regexp.MustCompile(`(?i)sender address|SendAs|send (as|from) |outbound sender|authenticat`)
)
