package gametx

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// JournalLook records that the host is about to see a role's secrets, or with engine.Umpire everyone's,
// by some command. A host may be a player too, so each player hears of it with their next letter.
func (g *Game) JournalLook(role engine.Role, command string) error {
	for i := range g.Seats {
		seat := &g.Seats[i]
		if seat.Member == 0 {
			continue
		}
		same := slices.IndexFunc(seat.Untold, func(look store.HostAccess) bool { return look.Role == role })
		if same < 0 {
			same = len(seat.Untold)
			seat.Untold = append(seat.Untold, store.HostAccess{Role: role})
		}
		seat.Untold[same].Times++
		seat.Untold[same].Last = g.games.now.UTC()
	}
	return g.Apply(engine.Act{Kind: engine.ActLook, At: g.games.now, Lines: []string{command}})
}
