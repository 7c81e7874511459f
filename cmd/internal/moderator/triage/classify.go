package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Classify says what is to be done with a letter. It depends on nothing but the facts, and the first rule that fits wins.
func Classify(f *Facts) Route {
	switch {
	case f.Seen != nil:
		return Route{Action: SeenBefore}
	case f.Evidence.Conclusive():
		return Route{Action: RecordEvidence}
	case f.Unsubscribe != nil:
		return Route{Action: ObeyUnsubscribe, Commands: f.Unsubscribe.Commands}
	case !f.Key.Any() && (f.Old || f.Junk && !f.Answerable()):
		return Route{Action: LeaveAlone}
	case f.Automatic:
		return Route{Action: Ignore, Why: "automatic mail, not answered"}
	case f.Letter.From == "":
		return Route{Action: Ignore, Why: "not answered, as it has no single sender"}
	case f.Campaign != nil && !f.Key.ForCampaign():
		return refusing(AskForCampaignKey, templates.NoKey)
	case !f.Key.Any():
		return classifyKeyless(f)
	case !f.Proven():
		route := refusing(AnswerUnproven, f.distrust())
		if f.Key.ForSeat() {
			route.Games = []string{f.Key.Seat.Game}
		}
		return route
	case f.OverRate:
		return Route{Action: Delay}
	case f.Key.ForCampaign():
		return classifyCampaignLetter(f)
	case f.Confirmation.Verdict == confirm.Cancelled:
		return Route{Action: Cancel}
	case f.Confirmation.Verdict == confirm.Unclear:
		return askAgain(f)
	case f.Key.ForSeat():
		return classifySeatLetter(f)
	case f.Confirmation.Verdict == confirm.Confirmed && f.Confirmation.Pending.Claimant != 0:
		return Route{Action: GrantAddress}
	case f.Confirmation.Verdict != confirm.Unrelated:
		return runCommands(f.Club)
	}
	return classifyClubLetter(f)
}

func askAgain(f *Facts) Route {
	route := Route{Action: AskAgain}
	if f.Club != nil {
		route.Answer = f.Club.Request.Answer
	}
	route.Answer.Refusal = &templates.Refusal{Reason: cmp.Or(request.Unreadable(f.Letter), templates.Unconfirmed)}
	return route
}

func classifySeatLetter(f *Facts) Route {
	s := f.Seat
	if s.FirstAnswer != nil {
		return Route{Action: Repeat}
	}
	if s.SecondCopy {
		return refusing(Refuse, templates.Twice)
	}
	if reason := request.Unreadable(f.Letter); reason != "" {
		return refusing(Refuse, reason)
	}
	if refusal := cmp.Or(pressOfferFor(s), refusalOf(s)); refusal != nil {
		return Route{Action: Refuse, Answer: templates.Letter{Refusal: refusal}}
	}
	return Route{Action: Play, Commands: s.Request.Commands}
}

// classifyKeyless lets anyone have help and public lists. All else will wait to be confirmed.
func classifyKeyless(f *Facts) Route {
	r := f.Club.Request
	forged := f.Letter.Forged
	forUs := r.Asks || r.Has("REGISTER") || r.Has("TUTORIAL") || f.Sender.ID != 0
	onlyStarts := len(r.Commands) == 1 && isForGuests(r.Commands[0]) && r.Games == nil
	switch {
	case f.Junk && (forged || !forUs):
		return Route{Action: LeaveAlone} // To answer junk would mail those whose addresses it forged.
	case forged && r.Commands != nil:
		return refusing(AnswerUnproven, templates.Forged)
	case f.Club.Guest && onlyStarts:
		route := runCommands(f.Club)
		route.Guest = true
		return route
	}
	return classifyClubLetter(f)
}

// isForGuests is true of the commands that the post office's page opens with. Its challenge names an address.
func isForGuests(c command.Command) bool {
	return c.Is("PRACTICE") || c.Is("TUTORIAL") || c.Is("CHALLENGE") && strings.Contains(c.Words().Peek(), "@")
}

// classifyClubLetter is for a letter with a member's key, or with none.
func classifyClubLetter(f *Facts) Route {
	r := f.Club.Request
	reason := request.Unreadable(f.Letter)
	switch {
	case f.Sender.Membership == store.Banned:
		reason = templates.Barred
	case reason != "":
	case f.Lesson != nil:
		return Route{Action: Teach}
	case isForGame(f):
		return classifyKeylessOrders(f.Seat)
	case r.Commands != nil || r.Wrong != nil:
		return runCommands(f.Club)
	}

	route := Route{Action: AnswerMember, Answer: r.Answer}
	if !f.Key.Any() {
		route.Action = AnswerUnproven
		route.Games = r.Games
	}
	switch {
	case reason != "":
		route.Answer.Refusal = &templates.Refusal{Reason: reason}
	case r.Answer.Refusal != nil || r.Asks:
	case r.Assent != command.Silent && r.Foreign == nil:
		route.Answer.Refusal = &templates.Refusal{Reason: templates.NothingHeld}
	case f.Sender.ID == 0 && r.Foreign == nil && f.Letter.Answered == nil:
		route.Answer.Help = true // A stranger who writes in their own words wants to know how to begin.
	case !f.Key.Any():
		route.Answer.Refusal = &templates.Refusal{Reason: templates.NoKey}
	default:
		route.Answer.Refusal = &templates.Refusal{Reason: templates.NoCommands, Hint: r.Hint(), Typed: r.Restated()}
	}
	return route
}

func runCommands(c *Club) Route {
	if c.SecondCopy {
		return Route{Action: Ignore, Why: "a second copy, not answered"}
	}
	return Route{Action: RunCommands, Answer: c.Request.Answer, Commands: c.Request.Commands}
}

// isForGame reports whether a letter with no seat's key was meant for its sender's game, and not for the club.
func isForGame(f *Facts) bool {
	if f.Seat == nil {
		return false
	}
	g := f.Seat.Game
	forGame := f.Seat.Request
	forClub := f.Club.Request
	named := names(forClub.Games, g.Name)
	aboutNamedGame := named && slices.ContainsFunc(forGame.Commands, command.Command.AboutOwnGame)
	if !forGame.NeedsSeat() && len(forGame.Files) == 0 && !aboutNamedGame {
		return false
	}
	if len(forGame.Commands) >= len(forClub.Commands) {
		return true
	}
	// The club has found commands that the game has not. But it would take a BROADCAST for a master's, and ENDIF for a typo.
	sharesWords := g.Shape() == engine.SealedOrders || named && g.About.Relays
	return f.Letter.SignOn != "" || forGame.Orders.Decides && sharesWords
}

// classifyKeylessOrders holds them only if they would be played once they were confirmed.
func classifyKeylessOrders(s *Seat) Route {
	r := s.Request
	enclosed := len(r.Files) > 0
	goodOrdersStand := s.Game.Shape() == engine.SealedOrders && !r.Muddled && r.Unread.Mistakes == nil
	spoilt := len(r.Wrong) > 0 && !goodOrdersStand
	if !spoilt && !r.Orders.OutOfTurn && !enclosed {
		return Route{Action: HoldOrders}
	}
	refusal := &templates.Refusal{Reason: templates.NoKey, Wrong: r.Wrong, Typed: r.Restated(), Enclosed: enclosed}
	return Route{Action: AnswerUnproven, Answer: templates.Letter{Refusal: refusal}, Games: []string{s.Game.Name}}
}
