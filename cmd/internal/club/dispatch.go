package club

import (
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/commentary"
	"github.com/induna/induna/cmd/internal/club/courses"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/club/masters"
	"github.com/induna/induna/cmd/internal/club/matchmaking"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/pauses"
	"github.com/induna/induna/cmd/internal/club/rulings"
	"github.com/induna/induna/cmd/internal/club/standby"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// handler carries out one command, by taking what it needs off the words that follow the verb.
type handler func(*clubtx.Tx, *command.Words) error

// handlers has one for each verb in package command.
var handlers = map[string]handler{
	"REGISTER":   members.Register,
	"PROFILE":    members.AskProfile,
	"NAME":       members.SetName,
	"ZONE":       members.SetZone,
	"FORMAT":     members.SetFormat,
	"NEWSLETTER": members.SetNewsletter,
	"ADDRESS":    members.Address,
	"NEWKEYS":    members.NewKeys,
	"STOP":       leaving.Stop,
	"FORGETME":   leaving.ForgetMe,
	"MEMBERS":    paging.AskPlain,
	"APPEAL":     masters.Appeal,

	"WANTED":    offers.Ask,
	"POST":      matchmaking.Post,
	"JOIN":      join,
	"CHALLENGE": matchmaking.Challenge,
	"ACCEPT":    matchmaking.Join,
	"DECLINE":   matchmaking.Decline,
	"WITHDRAW":  matchmaking.Withdraw,
	"PREFER":    matchmaking.Prefer,
	"STANDBY":   standby.Run,
	"PRACTICE":  games.Practise,
	"TUTORIAL":  courses.Tutorial,
	"CAMPAIGN":  campaigns.Found,
	"GAMES":     games.Ask,
	"WATCH":     games.Watch,
	"UNWATCH":   games.Unwatch,
	"REVIEW":    games.Review,
	"STATEMENT": commentary.Statement,

	"VACATION": members.Vacation,
	"EXTEND":   pauses.Extend,
	"PAUSE":    pauses.Pause,
	"RESUME":   pauses.Resume,
	"AGREE":    pauses.Agree,
	"REFUSE":   pauses.Refuse,

	"STANDINGS":   standings.Ask,
	"LADDER":      ladder.Run,
	"TOURNAMENTS": tournament.Ask,
	"ENTER":       tournament.Enter,
	"VETO":        tournament.Veto,

	"DEADLINE":   rulings.MoveDeadline,
	"REPLACE":    rulings.Replace,
	"ADJUDICATE": rulings.Adjudicate,
	"END":        rulings.End,
	"TAKEBACK":   rulings.TakeBack,
	"SUBMIT":     rulings.Submit,
	"AMEND":      rulings.Amend,
	"EDIT":       rulings.Edit,
	"CORRECT":    rulings.Correct,
	"COMMENT":    commentary.Comment,
	"BROADCAST":  masters.Broadcast,
	"ANSWER":     masters.Answer,
	"ROSTER":     paging.AskPlain,
	"INVITE":     masters.Invite,
	"APPROVE":    masters.Approve,
	"REJECT":     masters.Reject,
	"READDRESS":  masters.Readdress,
	"BAN":        masters.Ban,
	"UNBAN":      masters.Unban,
	"ERASE":      masters.Erase,
	"APPOINT":    masters.Appoint,
	"DISMISS":    masters.Dismiss,
	"TOURNAMENT": tournament.Create,
	"START":      tournament.Start,
	"CANCEL":     tournament.Cancel,
}

// join carries out JOIN, which takes a campaign's name or an offer's number.
func join(tx *clubtx.Tx, w *command.Words) error {
	if tx.Store.Campaigns().Has(w.Peek()) {
		return campaigns.Join(tx, w)
	}
	return matchmaking.Join(tx, w)
}

// Result is what came of some commands. Unless it is empty, they may be half done, so the transaction must not be committed.
type Result struct {
	// Wrong explains each command that was.
	Wrong []engine.Line
	// NeedsConfirmation is true if a command was left undone, since it must first be confirmed. Warnings say what it would cost.
	NeedsConfirmation bool
	Warnings          []templates.Note
}

// Run carries out a sender's commands, in order. It goes on past a mistake, so that one answer can name them all.
func Run(tx *clubtx.Tx, from clubtx.Sender, commands []command.Command) (Result, error) {
	tx.Sender = from
	var wrong []engine.Line
	asked := questions{}
	for _, c := range commands {
		err := run(tx, c, asked)
		if mistake, is := errors.AsType[command.Mistake](err); is {
			wrong = append(wrong, engine.Line{Text: c.Typed, Verdict: engine.Wrong, Note: mistake.Reason, Suggestion: mistake.Suggestion})
		} else if err != nil {
			return Result{}, fmt.Errorf("carrying out %s: %w", c.Verb, err)
		}
	}
	if wrong == nil {
		if err := matchmaking.StartFilled(tx); err != nil {
			return Result{}, err
		}
	}
	return Result{Wrong: wrong, NeedsConfirmation: tx.NeedsConfirmation, Warnings: tx.Warnings}, nil
}

func run(tx *clubtx.Tx, c command.Command, asked questions) error {
	if !c.Public() {
		if err := enrolIfChief(tx); err != nil {
			return err
		}
	}
	if err := checkAccess(tx, c); err != nil {
		return err
	}
	w := c.Words()
	if err := w.CheckLength(); err != nil {
		return err
	}
	if c.IsQuestion() && !asked.admit(tx, c) {
		return nil
	}
	if err := checkLimit(tx, c); err != nil {
		return err
	}
	return handlers[c.Verb.Name](tx, w)
}
