package moderator

import (
	"errors"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/templates"
)

// faults are why a letter's text may not have been read.
var faults = map[templates.Reason]error{
	templates.TooLarge: mailer.ErrTooLarge, templates.TooDeep: mailer.ErrTooDeep, templates.TooLong: mailer.ErrTooLong,
	templates.Encrypted: mailer.ErrEncrypted, templates.Unclear: mailer.ErrUnclear, templates.Garbled: mailer.ErrGarbled,
}

// unreadable refuses a letter whose text could not be read, and no other.
func unreadable(l mailer.Letter) *templates.Refusal {
	if l.Fault == nil {
		return nil
	}
	for reason, fault := range faults {
		if errors.Is(l.Fault, fault) {
			return &templates.Refusal{Reason: reason}
		}
	}
	return &templates.Refusal{Reason: templates.Garbled}
}

// refusal returns the first reason why the letter must change nothing, if any.
func (r *reply) refusal() *templates.Refusal {
	if refusal := unreadable(r.in.Letter); refusal != nil {
		return refusal
	}
	refusal := &templates.Refusal{Typed: r.unheeded.restated(r.typed)}
	acts := len(r.orders.Orders()) > 0 || r.said != ""
	decides := (r.orders.Decides || r.said != "") && !r.trial
	switch {
	case r.game.Hold != nil && (acts || len(r.press) > 0 || r.empty()):
		refusal.Reason = templates.OnHold
	case r.game.Clock.Halted && !r.game.Status.Over() && (decides || r.empty()):
		refusal.Reason = templates.Halted
	case r.match.State.Status().Over() && (acts || r.empty()):
		refusal.Reason = templates.GameOver
	case r.match.Out(r.seat.Role) && (acts || r.empty()):
		refusal.Reason = templates.OutOfGame
	case !r.recent && !r.impersonal() || decides && !r.current:
		refusal.Reason = templates.Stale
	case r.orders.OutOfTurn:
		refusal.Reason = templates.OutOfTurn
	case len(r.unaddressed) > 0 && len(r.wrong) == len(r.unaddressed) && !r.trial:
		refusal.Reason = templates.UnaddressedFiles
		refusal.Wrong = r.wrong
	case len(r.wrong) > 0 && !r.goodOrdersStand():
		refusal.Reason = templates.WrongOrders
		refusal.Wrong = r.wrong
	case r.empty() && r.game.Clock.Proposal != nil && r.assent() != club.Silent:
		meant := map[club.Assent]string{club.Yes: "AGREE", club.No: "REFUSE"}[r.assent()]
		refusal.Reason = templates.WrongOrders
		refusal.Wrong = []engine.Line{{Text: r.typed[0], Note: "A request for more time is answered with AGREE or REFUSE.", Suggestion: meant}}
	case r.empty():
		refusal.Reason = templates.NoOrders
	default:
		return nil
	}
	return refusal
}

// goodOrdersStand is true where orders are sealed, and no wrong line leaves it in doubt what the others are.
func (r *reply) goodOrdersStand() bool {
	return r.game.Status.Sealed && !r.muddled && len(r.press)+len(r.orders.Orders()) > 0
}
