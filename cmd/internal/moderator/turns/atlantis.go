package turns

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

func (w *Workshop) readRoster() (*campaign.Roster, error) {
	text, err := w.box.Root.ReadFile(campaign.RosterFile)
	if err != nil {
		return nil, fmt.Errorf("an Atlantis world needs game.in and %s, or game.out and players.out: %w", campaign.RosterFile, err)
	}
	return campaign.ReadRoster(text)
}

// markSeats marks each faction with its seat, in place of any address or older mark.
func (w *Workshop) markSeats(roster *campaign.Roster) {
	w.placeSeats()
	for i := range roster.Factions {
		faction := &roster.Factions[i]
		faction.Seat = ""
		if place, seated := w.places[faction.Number]; seated {
			faction.Seat = w.Turn.Seats[place].Role
		}
	}
}

// enrolFactions asks for the newcomers' factions, and returns a function that fits a seat's orders for the program.
func (w *Workshop) enrolFactions() (func(store.SeatTurn, []byte) []byte, error) {
	roster, err := w.readRoster()
	if err != nil {
		return nil, err
	}
	w.markSeats(roster)
	for _, part := range w.Turn.Seats {
		if part.New {
			roster.Add(part.Role, w.campaign.Secret.Sign("password " + string(part.Role)).String()[:16])
		}
	}
	prepare := func(part store.SeatTurn, text []byte) []byte {
		return campaign.AtlantisOrders(text, *cmp.Or(roster.Faction(part.ID), &campaign.Faction{Number: part.ID}))
	}
	return prepare, w.write(campaign.RosterFile, roster.Bytes())
}

// readFactions finds each seat's faction after a run: its number, its password, and whether it is out.
func (w *Workshop) readFactions() error {
	roster, err := w.readRoster()
	if err != nil {
		return err
	}
	for i := range w.Turn.Seats {
		part := &w.Turn.Seats[i]
		// A seat has two if it has just started again, and the later is the one that goes on.
		for _, faction := range roster.Factions {
			if faction.Seat == part.Role && faction.Number != "new" {
				part.ID = faction.Number
				w.places[part.ID] = i
			}
		}
		faction := roster.Faction(part.ID)
		if faction == nil && (part.New || w.Turn.Opening) {
			return fmt.Errorf("the world has no faction for the seat %s", part.Role)
		}
		part.Out = faction == nil || w.isEliminated(part.ID)
		if faction != nil {
			part.Password = faction.Password
		}
	}
	if roster.Finished {
		w.Turn.Result = "The game has been won. The last reports say by whom."
	}
	return w.write(campaign.RosterFile, roster.Bytes())
}

func (w *Workshop) isEliminated(id string) (eliminated bool) {
	// A faction that has no report is noticed later. One that has says this near its top.
	_ = filetree.Read(w.box.Root, campaign.FileName(w.engine.Reports[0], id, w.Turn.Turn), func(from io.Reader) error {
		start, err := io.ReadAll(io.LimitReader(from, 16<<10))
		eliminated = campaign.TellsOfElimination(start)
		return err
	})
	return eliminated
}

// FactionIn returns the one with some number in a campaign's present world, or nil.
func (r Runner) FactionIn(c store.Campaign, number string) (*campaign.Faction, error) {
	world, err := worldOf(r.m.Store, c.Name, c.World)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(world, func(file store.BundledFile) bool { return file.Name == campaign.RosterFile })
	if i < 0 {
		return nil, nil
	}
	text, err := r.m.Store.ReadBundles().Bytes(world[i])
	if err != nil {
		return nil, err
	}
	roster, err := campaign.ReadRoster(text)
	if err != nil {
		return nil, err
	}
	return roster.Faction(number), nil
}

// isAhead reports whether the files that the program wrote are of a later turn than those that it read, or these are missing.
// A master may have copied them already, and edited the copies.
func (w *Workshop) isAhead() bool {
	read, err := w.readRoster()
	if err != nil {
		return true
	}
	text, _ := w.box.Root.ReadFile("players.out") // Without it, they are not ahead.
	written, err := campaign.ReadRoster(text)
	return err == nil && written.Turn > read.Turn
}
