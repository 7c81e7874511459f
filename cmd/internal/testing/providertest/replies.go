package providertest

// Stage is the point in a letter's journey at which a provider says no.
type Stage int

// At Afterwards the letter has been accepted, and the reply comes by mail.
const (
	Greeting Stage = iota
	Hello
	Login
	Sender
	Recipient
	Data
	Afterwards
)

// Form is the shape of the letter that brings a reply Afterwards.
type Form int

const (
	// Report is a delivery report with the header of the letter that failed. RFC 3464.
	Report Form = iota
	// Threaded is plain words, sent as a reply to the letter that failed.
	Threaded
	// KeyOnly quotes the subject of that letter, and no Message-ID.
	KeyOnly
	// Bare is plain words that quote nothing.
	Bare
)

// Reply is one way in which a provider refuses mail.
type Reply struct {
	Name  string
	Stage Stage
	// Text has {to} for the recipient, and {id} for something that differs each time.
	Text string
	Form Form
	// OutsideOnly is true if letters to the account's own domain still go.
	OutsideOnly bool
}

// MisleadingBlocks are blocks in the words for a dead address. No provider is known to say them, and it takes two letters to
// see through one.
var MisleadingBlocks = []Reply{
	{Name: "nobody exists", Stage: Recipient, Text: "550 5.1.1 <{to}> recipient unavailable to your plan", OutsideOnly: true},
	{Name: "nobody exists, later", Stage: Afterwards, Text: "550 5.1.1 <{to}> user unknown", OutsideOnly: true},
}

// Blocks are what providers say to an account that may send nothing for now.
var Blocks = []Reply{
	{Name: "outlook spam", Stage: Data, Text: "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Failed to process message due to a permanent " +
		"exception with message WASCL UserAction verdict is not None. Actual verdict is Suspend, ShowTierUpgrade. [Hostname={id}.eurprd05.prod.outlook.com]"},
	{Name: "exchange throttled", Stage: Data, Text: "550 5.2.251 Sender throttled due to continuous mailbox full errors [Hostname={id}.prod.outlook.com]"},
	{Name: "exchange quota", Stage: Data, Text: "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException [Hostname={id}.prod.outlook.com]"},
	{Name: "exchange denied", Stage: Recipient, Text: "451 4.7.500 Access denied, please try again later. (AS{id})"},
	{Name: "gmail quota", Stage: Data, Text: "550 5.4.5 Daily user sending quota exceeded. {id} - gsmtp"},
	{Name: "zoho unusual", Stage: Sender, Text: "550 5.4.6 Unusual sending activity detected."},
	{Name: "postfix policy", Stage: Data, Text: "554 5.7.1 <DATA>: Data command rejected: only 10 messages per day"},
	{Name: "postfix relay", Stage: Recipient, Text: "554 5.7.1 <{to}>: Relay access denied", OutsideOnly: true},
	{Name: "exim relay", Stage: Recipient, Text: "550 relay not permitted", OutsideOnly: true},
	{Name: "365 tenant limit", Stage: Afterwards, OutsideOnly: true,
		Text: "550 5.7.233 Your message can't be sent because your tenant has exceeded its daily limit for sending email to external recipients"},
	{Name: "365 bad sender", Stage: Afterwards, Text: "550 5.1.8 Access denied, bad outbound sender AS({id})"},
	{Name: "365 recipient limit", Stage: Afterwards, Text: "550 5.1.90 Your message can't be sent because you've reached your daily limit for message recipients"},
	{Name: "gmail limit", Stage: Afterwards, Form: Threaded, Text: gmailLimit},
	{Name: "gmail limit, by subject", Stage: Afterwards, Form: KeyOnly, Text: gmailLimit},
	{Name: "gmail limit, bare", Stage: Afterwards, Form: Bare, Text: gmailLimit},
}

const gmailLimit = "You have reached a limit for sending mail. Your message was not sent."

// Throttles are what they say to a client that should come back later.
var Throttles = []Reply{
	{Name: "gmail busy", Stage: Sender, Text: "421 4.4.5 Server busy, try again later. {id} - gsmtp"},
	{Name: "gmail busy at the door", Stage: Greeting, Text: "421 4.4.5 Server busy, try again later. {id} - gsmtp"},
	{Name: "gmail logins", Stage: Login, Text: "454 4.7.0 Too many login attempts, please try again later. {id} - gsmtp"},
	{Name: "exchange connections", Stage: Data, Text: tooManyConnections},
}

const (
	tooManyConnections = "432 4.3.2 Concurrent connections limit exceeded. [Hostname={id}.prod.outlook.com]"
	noLocalhost        = "421 4.7.0 Try again later, closing connection. (EHLO) {id} - gsmtp"
)

// AddressFaults are what they say of one address or its domain.
var AddressFaults = []Reply{
	{Name: "unknown user", Stage: Recipient, Text: "550 5.1.1 <{to}>: Recipient address rejected: User unknown in virtual mailbox table"},
	{Name: "unknown user, bounced", Stage: Afterwards, Text: "550 5.1.1 The email account that you tried to reach does not exist. {id} - gsmtp"},
	{Name: "domain down", Stage: Recipient, Text: "450 4.4.1 <{to}>: Recipient address rejected: unverified address: Connection timed out"},
	{Name: "yahoo refuses", Stage: Afterwards, Text: "554 Message not allowed - [299]"},
	{Name: "365 refuses", Stage: Recipient, Text: "550 5.4.1 Recipient address rejected: Access denied. AS({id})"},
}

// Behaviour is what a provider does on every day.
type Behaviour struct {
	// RefusesLocalhost hangs up on a client that gives no real name, as Google's relay does.
	RefusesLocalhost bool
	// MostConnections is how many may submit letters at once. Exchange allows three, and zero is no limit.
	MostConnections int
	// ReplacesMessageID gives each letter a new one and keeps References, as Outlook.com does.
	ReplacesMessageID bool
}

// Strictest has every provider's habits at once.
var Strictest = Behaviour{RefusesLocalhost: true, MostConnections: 3, ReplacesMessageID: true}
