package rulings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Replace carries out REPLACE, which gives a seat to the bot, or offers it to one member or to all.
func Replace(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	if g.Event.Kind == store.LadderGame || g.Event.Kind == store.TournamentGame && len(g.Seats) == 2 {
		return command.Wrong("In a ladder or tournament game for two, nobody can play for another. ADJUDICATE gives it a result, and END none.")
	}
	playable := slices.DeleteFunc(slices.Clone(g.Ledger.Roles), func(role engine.Role) bool { return g.Ledger.Out(role) && !g.CanReturn(role) })
	role, ok := takeSide(tx, w, g, playable)
	if !ok {
		return command.Wrong("After the game, name the side or the player who is to go: %s.", listSides(tx, g, playable))
	}
	seat := g.Seat(role)
	w.Take("WITH", "BY")
	w.Take("THE")
	if w.Take("BOT") {
		return giveToBot(tx, w, g, seat)
	}

	note := templates.Note{Kind: templates.NoteSeatOffered, Role: role}
	var heir store.Member
	if !w.Empty() {
		heir, err = takeHeir(tx, w, g, seat)
		if err != nil {
			return err
		}
		note.Whom = heir.PublicName()
		if g.Masked() {
			note.Whom = "one member"
		}
	}
	if err := offers.OfferSeat(tx, g, seat, heir.ID, tx.Sender.ID); err != nil {
		return err
	}
	note.Number = seat.Vacancy
	return authority.Announce(tx, g, w.Verb.Name, note)
}

func giveToBot(tx *clubtx.Tx, w *command.Words, g *gametx.Game, seat *store.Seat) error {
	if seat.Bot() {
		return command.Wrong("The bot plays %s already.", seat.Role)
	}
	if g.About.NoBot {
		return command.Wrong("The bot knows no game that is played at a table, so it cannot take a seat. Name a member, or nobody to offer it to all.")
	}
	if err := w.End(); err != nil {
		return err
	}
	if err := authority.Announce(tx, g, w.Verb.Name, templates.Note{Kind: templates.NoteSeatToBot, Role: seat.Role}); err != nil {
		return err
	}
	return seats.Reseat(tx, g, seat, 0)
}

// takeHeir takes the name of a member who may be offered a seat.
func takeHeir(tx *clubtx.Tx, w *command.Words, g *gametx.Game, seat *store.Seat) (store.Member, error) {
	heir, err := directory.TakeLast(tx, w)
	if err != nil {
		return heir, err
	}
	returning := heir.ID == seat.Member && g.CanReturn(seat.Role)
	if heir.Membership != store.Active || g.HasSat(heir.ID) && !returning || heir.ID == tx.Sender.ID {
		return heir, command.Wrong("The seat must go to a member who has not played in %s, and not to the master who offers it.", g.Name)
	}
	if !returning && games.InItsTournament(tx, &g.Game, heir.ID) {
		return heir, command.Wrong("%s plays in %s, and so cannot take over a seat in another of its games.", heir.PublicName(), g.Event.Name)
	}
	return heir, nil
}

// takeSide takes one of some roles in a game, or the name of its player.
func takeSide(tx *clubtx.Tx, w *command.Words, g *gametx.Game, roles []engine.Role) (engine.Role, bool) {
	if role, ok := w.Role(roles); ok {
		return role, true
	}
	member, err := directory.Take(tx, w)
	if err != nil || g.Masked() {
		return "", false
	}
	i := slices.IndexFunc(roles, func(role engine.Role) bool { return g.Seat(role).Member == member.ID })
	if i < 0 {
		return "", false
	}
	return roles[i], true
}

// listSides names some roles, with their players, as the choices in a refusal.
func listSides(tx *clubtx.Tx, g *gametx.Game, roles []engine.Role) string {
	var sides []string
	for _, role := range roles {
		switch {
		case g.Ledger.Out(role):
			sides = append(sides, fmt.Sprintf("%s (an empty seat)", role))
		case g.Masked():
			sides = append(sides, string(role))
		default:
			sides = append(sides, fmt.Sprintf("%s (%s)", role, cmp.Or(tx.NameOf(g.Seat(role).Member), "the bot")))
		}
	}
	return spelling.List(sides, "or")
}
