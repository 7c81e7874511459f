package triage

import (
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// refusalOf returns the first reason why nothing in a seat's letter may be played, or nil.
func refusalOf(s *Seat) *templates.Refusal {
	g := s.Game
	r := s.Request
	empty := r.Empty()
	decides := (r.Orders.Decides || r.Said != "") && !r.Trial
	onlyFilesInDoubt := len(r.Unaddressed) > 0 && len(r.Wrong) == len(r.Unaddressed)

	refusal := &templates.Refusal{Typed: r.Restated()}
	switch {
	case s.OnHold() && (r.Acts() || len(r.Press) > 0 || empty):
		refusal.Reason = templates.OnHold
	case g.Clock.Halted && !g.Status.Over() && (decides || empty):
		refusal.Reason = templates.Halted
	case g.Status.Over() && (r.Acts() || empty):
		refusal.Reason = templates.GameOver
	case g.Ledger.Out(s.Role) && (r.Acts() || empty):
		refusal.Reason = templates.OutOfGame
	case !s.Recent && !r.Impersonal(), decides && !s.Current:
		refusal.Reason = templates.Stale
	case r.Orders.OutOfTurn:
		refusal.Reason = templates.OutOfTurn
	case onlyFilesInDoubt && !r.Trial:
		refusal.Reason = templates.UnaddressedFiles
		refusal.Wrong = r.Wrong
	case len(r.Wrong) > 0 && !goodOrdersStand(s):
		refusal.Reason = templates.WrongOrders
		refusal.Wrong = r.Wrong
	case empty && g.Clock.Proposal != nil && r.Assent() != command.Silent:
		refusal.Reason = templates.WrongOrders
		refusal.Wrong = []engine.Line{bareAssent(r)}
	case empty:
		refusal.Reason = templates.NoOrders
	default:
		return nil
	}
	return refusal
}

// goodOrdersStand is true where orders are sealed, and no wrong line leaves it in doubt what the others are.
func goodOrdersStand(s *Seat) bool {
	r := s.Request
	return s.Game.Shape() == engine.SealedOrders && !r.Muddled && len(r.Press)+len(r.Orders.Orders()) > 0
}

// bareAssent explains why a plain yes or no does not answer a request for more time.
func bareAssent(r request.ForGame) engine.Line {
	meant := "AGREE"
	if r.Assent() == command.No {
		meant = "REFUSE"
	}
	return engine.Line{Text: r.Typed[0], Note: "A request for more time is answered with AGREE or REFUSE.", Suggestion: meant}
}
