package matchmaking

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Join carries out JOIN and ACCEPT. Either may also name the ladder or a tournament.
func Join(tx *clubtx.Tx, w *command.Words) error {
	w.Take("THE")
	if w.Take("LADDER") {
		w.Rest = slices.Concat(w.Rest, []string{"JOIN"})
		return ladder.Run(tx, w)
	}
	_, isTournament, err := tournament.Find(tx, w.Peek())
	if err != nil {
		return err
	}
	if isTournament {
		return tournament.Enter(tx, w)
	}

	o, err := takeOffer(tx, w)
	if err != nil {
		return err
	}
	asked, err := terms.Read(tx, w, tx.Catalog.AboutSpec(o.GameSpec), terms.Side, terms.Bid)
	if err != nil {
		return err
	}
	if err := claimPlace(tx, &o); err != nil {
		return err
	}
	if o.Vacancy != nil {
		return seats.Fill(tx, o)
	}
	if err := addTaker(&o, tx.Sender.ID, asked); err != nil {
		return err
	}
	if err := tx.Store.Offers().Put(o); err != nil {
		return fmt.Errorf("storing offer %d: %w", o.Number, err)
	}
	if len(o.Takers) == o.Seats {
		tx.FilledOffers = append(tx.FilledOffers, o.Number)
		return nil
	}
	shown, err := offers.Shown(tx, o)
	if err != nil {
		return err
	}
	tx.Answer(templates.Note{Kind: templates.NoteJoined, Offers: []templates.Offer{shown}})
	return nil
}

// claimPlace uses up the sender's invitation, or else checks that they may have an open seat.
func claimPlace(tx *clubtx.Tx, o *store.Offer) error {
	invitation := slices.Index(o.Invited, tx.Sender.ID)
	switch {
	case offers.HasTaker(*o, tx.Sender.ID):
		return command.Wrong("You are in offer %d already.", o.Number)
	case invitation >= 0:
		o.Invited = slices.Delete(o.Invited, invitation, invitation+1)
		return nil
	case o.Standby && holdsSeat(tx, *o):
		return nil
	case o.Standby:
		return command.Wrong("The standbys have the first chance of offer %d. If none of them takes it within two days, it is open to all.", o.Number)
	case offers.OpenSeats(*o) <= 0:
		return command.Wrong("Offer %d is a challenge to someone else.", o.Number)
	}
	return standings.CheckFloor(tx, o.Pool(), o.Floor)
}

// holdsSeat reports whether the sender is the last holder of a seat that is on offer.
func holdsSeat(tx *clubtx.Tx, o store.Offer) bool {
	g, err := tx.Games.Load(o.Vacancy.Game)
	return err == nil && g.Seat(o.Vacancy.Role).Member == tx.Sender.ID
}

// takeOffer takes the number of one that is open.
func takeOffer(tx *clubtx.Tx, w *command.Words) (store.Offer, error) {
	number, err := takeNumber(tx, w)
	if err != nil {
		return store.Offer{}, err
	}
	o, err := tx.Store.Offers().Get(number)
	if errors.Is(err, store.ErrNotFound) || o.FirstLeg != "" {
		return o, command.Wrong("Offer %d is not open. It may have been filled or withdrawn. WANTED lists those that are.", number)
	}
	return o, err
}

// takeNumber takes that of an offer, which a reply to a challenge may leave out. It is
// never guessed, since nobody may be put in a game that they did not mean.
func takeNumber(tx *clubtx.Tx, w *command.Words) (int, error) {
	w.Take("THE")
	w.Take("OFFER", "CHALLENGE", "GAME", "NUMBER")
	if number, typed := w.Number(); typed {
		return number, nil
	}
	number, inSubject := command.OfferInSubject(tx.Sender.Subject)
	if !inSubject || w.Verb.Name == "JOIN" {
		return 0, askForNumber(tx, w)
	}
	// A member's name may mean another offer than the one that is being answered.
	_, err := directory.Take(tx, command.WordsOf(w.Rest...))
	if command.IsMistake(err) {
		return number, nil
	}
	if err != nil {
		return 0, err
	}
	return 0, askForNumber(tx, w)
}

// askForNumber says which offer seems to be meant, by its poster's name or as the one challenge that waits.
func askForNumber(tx *clubtx.Tx, w *command.Words) error {
	poster, err := directory.Take(tx, w)
	named := err == nil
	if !named && !command.IsMistake(err) {
		return err
	}
	candidates, err := tx.Store.Offers().Involving(cmp.Or(poster.ID, tx.Sender.ID))
	if err != nil {
		return fmt.Errorf("reading the offers: %w", err)
	}
	invited := func(o store.Offer) bool { return slices.Contains(o.Invited, tx.Sender.ID) }
	candidates = slices.DeleteFunc(candidates, func(o store.Offer) bool {
		if named {
			return offers.Poster(o) != poster.ID || o.Anonymous && !invited(o)
		}
		return w.Verb.Name == "JOIN" || !invited(o)
	})
	if len(candidates) != 1 || len(candidates[0].Invited) > 0 && !invited(candidates[0]) {
		return command.Wrong("%s needs the number of an offer. WANTED lists them.", w.Verb)
	}
	suggestion := strings.TrimSpace(fmt.Sprint(w.Verb, " ", candidates[0].Number, " ", w.All()))
	return command.Suggest(suggestion, "%s needs the number of the offer.", w.Verb)
}
