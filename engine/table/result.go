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

func (p *play) result(w *words) (note string, err error) {
	if w.empty() && w.text != nil {
		w.rest = strings.Fields(w.text[0])
		p.remark = ""
	}
	var r Proposal
	switch typed := strings.ToUpper(w.String()); {
	case typed == "NONE" || typed == "NO":
		if p.Proposal == nil {
			return "", wrong("No result has been proposed.")
		}
		p.Proposal = nil
		p.tell(Act{Deed: proposed})
		return "RESULT NONE", nil
	case typed == "DRAW" || typed == "DRAWN":
	case typed == "VOID":
		r.Void = true
	case w.takeLast("WINS", "WIN", "WON") || w.take("WIN FOR"):
		if strings.EqualFold(w.String(), "I") {
			w.rest = []string{"me"}
		}
		r.Winners, err = p.roles(w)
		if err != nil {
			return "", err
		} else if len(r.Winners) == len(p.playing()) {
			return "", suggest("RESULT DRAW", "Not everyone can win.")
		}
	default:
		w.verb = "RESULT"
		return "", w.lacks(fmt.Sprintf("RESULT %s WINS, RESULT DRAW or RESULT VOID. RESULT NONE turns one down.", p.me.Role))
	}
	if p.Proposal != nil && p.Proposal.Order() == r.Order() {
		r.Agreed = p.Proposal.Agreed
	}
	r.Agreed = p.stillIn(append(slices.Clone(r.Agreed), p.me.Role))
	p.Proposal = &r
	if len(r.Agreed) == len(p.playing()) {
		p.Proposal = nil
		p.Result = &engine.Result{Winners: r.Winners, Void: r.Void, Summary: "The players agreed on " + r.Outcome() + "."}
		p.answered = true
	}
	p.tell(Act{Deed: proposed, Proposal: &r})
	return r.Order(), nil
}
