package confirm

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// JudgeCommands says what a letter to the club does to the held commands whose key it has, if there are any.
func JudgeCommands(pending *store.PendingConfirmation, l message.Letter, r request.ForClub, sender store.Member) Reply {
	if pending == nil {
		return Reply{}
	}
	held := request.ReadCommands(pending.Lines)
	readable := l.Fault == nil
	stranger := sender.ID == 0
	blank := readable && len(r.Typed) == 0 && r.Unread.Mistakes == nil
	// Almost any reply will do from a newcomer who asked to join, and has nothing to lose by it.
	askedToJoin := stranger && held.OnlyJoins() && (!pending.Invited || r.Has("REGISTER"))
	joins := askedToJoin && readable && !command.Demurs(l.Lines)

	verdict := LeftWaiting
	switch {
	case r.Assent == command.No:
		verdict = Cancelled
	case r.Assent == command.Yes, blank, joins:
		verdict = Confirmed
	case r.Commands == nil || stranger:
		verdict = Unclear
	case pending.Claimant == 0 && slices.Equal(held.Lines(), r.Lines()):
		verdict = Confirmed // To send the same again is to agree.
	}
	return Reply{Verdict: verdict, Pending: pending}
}

// WithCommands returns the held commands, followed by any others in the reply that confirms them.
// It also reports whether there are no others, so that the sender has seen them all read back.
func WithCommands(pending store.PendingConfirmation, reply []command.Command) (all []command.Command, readBack bool) {
	held := request.ReadCommands(pending.Lines).Commands
	var others []command.Command
	for _, c := range reply {
		same := slices.IndexFunc(held, func(h command.Command) bool {
			return h.Gist() == c.Gist() || h.Is("REGISTER") && c.Is("REGISTER")
		})
		switch {
		case same < 0:
			others = append(others, c)
		case !c.Bare():
			held[same] = c // A name may be put right in the reply.
		}
	}
	return slices.Concat(held, others), len(others) == 0
}
