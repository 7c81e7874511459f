package request

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// asksForHint reads HINT, with or without good manners.
func asksForHint(words []string) bool {
	rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return spelling.Mentions(word, "A", "PLEASE") })
	return len(rest) == 1 && strings.EqualFold(rest[0], "HINT")
}

// whyNoHint is the reason that a seat may have none, or empty if it may.
func whyNoHint(g *gametx.Game, role engine.Role) string {
	againstPeople := slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return s.Role != role && !s.Bot() && !s.Nobody })
	switch {
	case g.About.NoBot:
		return "The bot does not know this game, so it has no hint to give."
	case againstPeople:
		return "The bot's help would not be fair to other players, so hints are given only in practice games. PRACTICE " + g.About.Name + " starts one."
	case g.Event.Kind != store.PracticeGame:
		return "Hints are given only in practice games, and this is not one. PRACTICE " + g.About.Name + " starts one."
	case g.Status.Over():
		return "The game is over, so there is no move to give a hint for."
	}
	return ""
}

// readHint takes a request for one, if the seat may have it.
func (r *parser) readHint(i int) {
	if r.seat.noHint != "" {
		r.refuseAlone(i, "", "%s", r.seat.noHint)
		return
	}
	r.Hint = true
	r.hintPiece = i
}

// refuseHintWithOrders keeps someone who asks for advice from ending their turn in the same letter.
func (r *parser) refuseHintWithOrders() {
	if r.Hint && r.Orders.Decides && !r.Trial {
		r.refuse(r.hintPiece, "", "This letter also has orders, which could end your turn. Send HINT by itself, or leave it out to play them.")
	}
}
