package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Proposal is a result that stands once every seat in play has Agreed to it. It is never changed, only replaced.
type Proposal struct {
	// Winners is empty for a draw, or for a game that is Void.
	Winners []engine.Role `json:"winners,omitempty"`
	Void    bool          `json:"void,omitempty"`
	Agreed  []engine.Role `json:"agreed"`
}

// Order is how to agree. It spells the result out, so that nobody agrees to one that was changed behind their letter.
func (r Proposal) Order() string {
	switch {
	case r.Void:
		return "RESULT VOID"
	case r.Winners == nil:
		return "RESULT DRAW"
	case len(r.Winners) == 1:
		return fmt.Sprintf("RESULT %s WINS", r.Winners[0])
	}
	return fmt.Sprintf("RESULT %s WIN", engine.JoinRoles(r.Winners))
}

// Outcome words it to follow "agreed on".
func (r Proposal) Outcome() string {
	if r.Void {
		return "an end with no result"
	} else if r.Winners == nil {
		return "a draw"
	}
	return "a win for " + spelling.List(r.Winners, "and")
}

func (o *turnOrders) result(w *words) (note string, err error) {
	if w.empty() && w.text != nil {
		w.rest = strings.Fields(w.text[0])
		o.play.remark = ""
	}
	var r Proposal
	switch typed := strings.ToUpper(w.String()); {
	case typed == "NONE" || typed == "NO":
		if o.play.Proposal == nil {
			return "", wrong("No result has been proposed.")
		}
		o.play.Proposal = nil
		o.play.announce(Act{Deed: proposed})
		return "RESULT NONE", nil
	case typed == "DRAW" || typed == "DRAWN":
	case typed == "VOID":
		r.Void = true
	case w.takeLast("WINS", "WIN", "WON") || w.take("WIN FOR"):
		if strings.EqualFold(w.String(), "I") {
			w.rest = []string{"me"}
		}
		r.Winners, err = o.play.readRoles(w)
		if err != nil {
			return "", err
		}
		r.Winners = o.play.stillIn(o.play.withTeammates(r.Winners))
		if len(r.Winners) == len(o.play.playing()) {
			return "", suggest("RESULT DRAW", "Not everyone can win.")
		}
	default:
		w.verb = "RESULT"
		return "", w.errUsage(fmt.Sprintf("RESULT %s WINS, RESULT DRAW or RESULT VOID. RESULT NONE turns one down.", o.me.Role))
	}
	if o.play.isReferee(o.me.Role) {
		o.play.Proposal = nil
		o.play.Result = &engine.Result{Winners: r.Winners, Void: r.Void, Summary: "The referee ruled " + r.Outcome() + "."}
		o.play.announce(Act{Deed: proposed, Proposal: &r})
		return r.Order(), nil
	}
	if o.play.Proposal != nil && o.play.Proposal.Order() == r.Order() {
		r.Agreed = o.play.Proposal.Agreed
	}
	r.Agreed = o.play.stillIn(append(slices.Clone(r.Agreed), o.me.Role))
	o.play.Proposal = &r
	if len(r.Agreed) == len(o.play.playing()) {
		o.play.Proposal = nil
		o.play.Result = &engine.Result{Winners: r.Winners, Void: r.Void, Summary: "The players agreed on " + r.Outcome() + "."}
		o.play.answered = true
	}
	o.play.announce(Act{Deed: proposed, Proposal: &r})
	return r.Order(), nil
}
