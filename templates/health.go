package templates

import "time"

// Health tells the host what has been failing for long, and what works again.
type Health struct {
	Failing, Mended []FailedPart
	// Commands help with what is failing. Each is whole, and fit to paste on the club's machine.
	Commands []string
}

// FailedPart is one part of the moderator's work that has failed.
type FailedPart struct {
	// Part is as `induna status --json` names it.
	Part string
	// Subjects are the games, tournaments and so on that it has failed for, if it fails for one at a time.
	Subjects []Subject
	// Reason is a server's or the system's words. Until is set once it has mended.
	Reason       string
	Since, Until time.Time
}

// Subject is something of the club's. Its Kind is "game", "offer", "tournament", "round", "desk", "edition", "slips" or "erasure".
type Subject struct{ Kind, Name string }
