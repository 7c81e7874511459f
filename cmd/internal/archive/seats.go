package archive

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// seats lists all who have played each role, given the game's steps. A club is named only if it is another.
func seats(r record.Record, club string, steps []templates.Past) (all []templates.Seated) {
	for _, p := range r.Players {
		if p.Nobody {
			continue
		}
		seat := templates.Seated{Role: p.Role, Name: p.Name, Page: playerPage(club, p.Name)}
		seat.Unplayed = slices.Contains(steps[0].Game.Status.Eliminated, p.Role) || p.Role == r.Setup.Options.Referee
		if result := r.Status.Result; result != nil {
			seat.Won = slices.Contains(result.Winners, p.Role)
			seat.Drew = slices.Contains(result.Drawn, p.Role) || result.Draws(p.Role) && !gaveUp(r, p.Role)
		}
		for _, stint := range p.Former {
			seat.Former = append(seat.Former, templates.Seated{Role: p.Role, Name: stint.Name, Page: playerPage(club, stint.Name), From: seat.From})
			next := steps[min(stint.Until, len(steps)-1)].Game.Status
			seat.From = cmp.Or(next.Phase, fmt.Sprint("turn ", next.Turn))
		}
		all = append(all, seat)
	}
	return all
}

// playerPage is the path of a player's page. A name may hold anything, so it is kept out of the path.
func playerPage(club, name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("players/%.8x.html", sha256.Sum256([]byte(club+"\n"+name)))
}

// gaveUp reports whether a role resigned or forfeited, and did not come back.
func gaveUp(r record.Record, role engine.Role) (out bool) {
	for _, e := range r.Entries {
		if e.Role != role {
			continue
		}
		switch e.Kind {
		case engine.ActResign, engine.ActForfeit:
			out = true
		case engine.ActReturn:
			out = false
		default:
		}
	}
	return out
}
