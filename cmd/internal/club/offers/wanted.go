package offers

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Shown is an offer as templates take it. It has nothing that is secret from any reader.
func Shown(tx *clubtx.Tx, o store.Offer) (shown templates.Offer, err error) {
	shown = templates.Offer{
		Number: o.Number, Bill: tx.Catalog.ShownSpec(o.GameSpec, o.Floor), Sides: string(o.Sides),
		Roles: slices.Clone(tx.Catalog.AboutSpec(o.GameSpec).Roles), Open: max(0, OpenSeats(o)), Ladder: o.Ladder, Standby: o.Standby,
	}
	if o.Anonymous {
		shown.Unnamed = len(o.Takers)
	} else {
		namePlayers(tx, o, &shown)
	}
	if o.Vacancy != nil {
		g, err := tx.Store.Games().Get(o.Vacancy.Game)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return shown, fmt.Errorf("reading %s: %w", o.Vacancy.Game, err)
		}
		shown.Game = o.Vacancy.Game
		shown.Turn = g.Status.Turn
		shown.Phase = g.Status.Phase
		shown.Roles = []engine.Role{o.Vacancy.Role}
	}
	shown.Until, err = Lapses(tx, o)
	return shown, err
}

func namePlayers(tx *clubtx.Tx, o store.Offer, shown *templates.Offer) {
	for _, t := range o.Takers {
		taker := templates.Taker{Name: tx.NameOf(t.Member), Team: t.Team, Rating: standings.Shown(tx, standings.Rating(tx, o.Pool(), t.Member))}
		// The side that a bid is for is as secret as its size.
		if o.Sides == store.ByChoice {
			taker.Role = t.Role
			shown.Roles = slices.DeleteFunc(shown.Roles, func(r engine.Role) bool { return r == t.Role })
		}
		shown.Takers = append(shown.Takers, taker)
	}
	if o.Standby {
		return
	}
	for _, id := range o.Invited {
		shown.Invited = append(shown.Invited, tx.NameOf(id))
	}
}

// Ask carries out WANTED. With a game's name it is the Judge's LIST, and shows that game.
func Ask(tx *clubtx.Tx, w *command.Words) error {
	if list := strings.ToUpper(w.Peek()); slices.Contains([]string{"GAMES", "MEMBERS", "STANDINGS", "TOURNAMENTS"}, list) {
		return command.Suggest(list, "LIST alone gives the open offers.")
	}
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	spec, named := tx.Catalog.TakePool(w)
	switch {
	case named:
		q.Pool = spec.Pool()
	case tx.Store.Games().Has(w.Peek()):
		q.List = "GAMES"
		q.Name = strings.ToLower(w.Next())
	}
	return paging.Ask(tx, w, q)
}

// Page answers WANTED with the offers that anyone may take, and the sender's own.
func Page(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	all, err := tx.Store.Offers().All()
	if err != nil {
		return templates.Note{}, fmt.Errorf("reading the offers: %w", err)
	}
	listed := slices.DeleteFunc(all, func(o store.Offer) bool {
		own := tx.Sender.Host || slices.Contains(concerned(o), tx.Sender.ID)
		inPool := q.Pool == "" || q.Pool == o.Rules || q.Pool == o.Pool()
		return o.FirstLeg != "" || !inPool || !own && !o.Standby && OpenSeats(o) <= 0
	})
	note := templates.Note{Kind: templates.NoteWanted, Paging: paging.Footer(q, paging.Paragraphs, len(listed))}
	for _, o := range paging.Within(listed, paging.Window(q, paging.Paragraphs)) {
		shown, err := Shown(tx, o)
		if err != nil {
			return note, err
		}
		note.Offers = append(note.Offers, shown)
	}
	if q.Pool == "" && q.Page <= 1 {
		note.Campaigns, err = campaigns.Wanted(tx)
	}
	return note, err
}
