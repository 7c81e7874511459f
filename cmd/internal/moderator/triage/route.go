package triage

import (
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/templates"
)

// Action is what is to be done with a letter.
type Action int

// The first few send no answer.
const (
	// SeenBefore is for a letter that has been dealt with already.
	SeenBefore Action = iota
	// LeaveAlone is for mail that is not the club's, which stays where it is.
	LeaveAlone
	// RecordEvidence is for a bounce or a probe.
	RecordEvidence
	// ObeyUnsubscribe needs no answer, since its sender has just asked for less mail.
	ObeyUnsubscribe
	// Ignore files a letter that must not be answered.
	Ignore

	// AnswerUnproven sends help or a refusal for a letter that anyone could have written.
	AnswerUnproven
	// Delay keeps a letter until its sender's next turn.
	Delay

	// HoldOrders keeps a letter that is for a game but has none of its keys, and asks the seat's holder to confirm it.
	HoldOrders
	// Cancel drops a held letter.
	Cancel
	// AskAgain repeats a request to confirm.
	AskAgain
	// GrantAddress gives a member the address that has confirmed their claim to it.
	GrantAddress

	// AnswerMember sends help or a refusal for a letter with a member's key.
	AnswerMember
	// RunCommands carries out a letter to the club, if a dry run finds nothing against it.
	RunCommands

	// Teach answers a reply to a lesson.
	Teach
	// Repeat gives a seat its last answer again.
	Repeat
	// Refuse plays nothing of a seat's letter.
	Refuse
	// Play does all that a seat's letter says, unless a dry run of its commands finds something against them.
	Play

	// AskForCampaignKey answers a letter that is for a campaign but has neither its seat's key nor its password.
	AskForCampaignKey
	// These are Repeat, Refuse and Play for a seat in a campaign. All of such a letter has a dry run.
	RepeatInCampaign
	RefuseInCampaign
	PlayInCampaign
)

// Route is what Classify makes of a letter.
type Route struct {
	Action Action
	// Answer has whatever the answer is known to say already: help, or a refusal.
	Answer templates.Letter
	// Commands are for the club. They must have a dry run first.
	Commands []command.Command
	// Games, for AnswerUnproven, may name the one whose key is to go with the answer.
	Games []string
	// Guest, for RunCommands, makes the sender a member first, and needs no confirmation.
	Guest bool
	// Why, for Ignore, is what the log is to say.
	Why string
}

// NeedsDryRun reports whether the letter must be tried before it is decided.
func (r Route) NeedsDryRun() bool { return len(r.Commands) > 0 || r.Action == PlayInCampaign }

func refusing(action Action, reason templates.Reason) Route {
	return Route{Action: action, Answer: templates.Letter{Refusal: &templates.Refusal{Reason: reason}}}
}
