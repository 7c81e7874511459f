// Package matchmaking carries out the commands by which members find opponents: POST, CHALLENGE, JOIN, DECLINE, WITHDRAW and PREFER.
//
// When an offer is full, it gives out the sides and starts the game. Nobody is put in a game that they
// did not ask for, and no sealed bid or drawn lot can be found out by trying commands.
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
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

const (
	// mostOffers is how many one member may have open.
	mostOffers = 5
	// mostChallenged is for all of a letter's challenges together.
	mostChallenged = 400
	// mostTermWords is more than it takes to give every term, with a title.
	mostTermWords = 60
)

var offerTerms = []terms.Kind{
	terms.Game, terms.Time, terms.Rated, terms.Floor, terms.Side, terms.Lot, terms.Bid, terms.Players, terms.Press,
	terms.Scores, terms.Teams,
}

// Post carries out POST, which offers a game to anyone.
func Post(tx *clubtx.Tx, w *command.Words) error { return offer(tx, w, nil) }

func offer(tx *clubtx.Tx, w *command.Words, invited []store.MemberID) error {
	asked, err := terms.Read(tx, w, terms.Usual(tx), offerTerms...)
	if err != nil {
		return err
	}
	o := store.Offer{GameSpec: asked.GameSpec, Floor: asked.Floor, Sides: asked.Sides, Invited: invited}
	referees := 0
	if o.Refereed {
		referees = 1
	}
	o.Seats = referees + cmp.Or(len(asked.About.Roles), asked.Players, max(2, 2*o.Teams, len(invited)+1-referees))
	if err := checkOffer(o, asked); err != nil {
		return err
	}
	involved, err := tx.Store.Offers().Involving(tx.Sender.ID)
	if err != nil {
		return fmt.Errorf("counting the sender's offers: %w", err)
	}
	own := slices.DeleteFunc(involved, func(o store.Offer) bool { return offers.Poster(o) != tx.Sender.ID })
	if len(own) >= mostOffers {
		return command.Wrong("You have %d offers open, which is the most allowed. WANTED lists them, and WITHDRAW takes one back.", len(own))
	}
	if err := addTaker(&o, tx.Sender.ID, asked); err != nil {
		return err
	}
	_, err = offers.Publish(tx, o)
	return err
}

// checkOffer refuses terms that do not suit the game.
func checkOffer(o store.Offer, asked *terms.Request) error {
	about := asked.About
	twoSides := len(about.Roles) == 2
	switch {
	case asked.Players != 0 && asked.Players != playersOf(o) || len(o.Invited) >= o.Seats:
		return command.Wrong("This game of %s is for %d players.", about.Title, playersOf(o))
	case o.Seats > engine.MostSeats:
		return command.Wrong("No game has more than %d seats, and a referee has one of them.", engine.MostSeats)
	case o.Teams >= playersOf(o):
		return command.Wrong("%d teams need more than %d PLAYERS.", o.Teams, playersOf(o))
	case o.Refereed && o.Sides != store.ByChoice:
		return command.Wrong("A referee must choose that seat, so leave out LOT.")
	case o.Sides == store.SplitMatch && !twoSides:
		return command.Wrong("A split match needs a game with two sides, and %s is not one.", about.Title)
	case o.Sides == store.ByBid && (!twoSides || !about.Handicaps):
		return command.Wrong("Bidding needs a game of two sides that is won on points, and %s is not one.", about.Title)
	case o.Anonymous && (o.Seats < 3 || about.PlayersNameRoles()):
		return command.Wrong("An anonymous game needs three or more sides with names of their own, and this game of %s has not.", about.Title)
	}
	return nil
}

// Challenge carries out CHALLENGE, which has one or more members' names, and then the terms.
func Challenge(tx *clubtx.Tx, w *command.Words) error {
	// Names may have a comma between them and no space.
	w.Rest = strings.Fields(strings.ReplaceAll(strings.Join(w.Rest, " "), ",", " "))
	if err := w.CheckLength(); err != nil {
		return err
	}
	var invited []store.MemberID
	for {
		// A word that is both a term and a name, such as GRACE, is a term if it reads as one.
		if invited != nil && len(w.Rest) <= mostTermWords && termsAhead(tx, *w) != nil {
			return offer(tx, w, invited)
		}
		before := *w
		before.Take("AND", "&")
		after := before
		member, err := takeChallenged(tx, &after)
		if _, nobody := errors.AsType[directory.UnknownError](err); nobody && invited != nil {
			return offer(tx, w, invited) // It explains what is wrong with the terms.
		}
		if err != nil {
			return err
		}
		if err := checkOneMeant(tx, member, before, after); err != nil {
			return err
		}
		if member.ID == tx.Sender.ID || slices.Contains(invited, member.ID) {
			return command.Wrong("A challenge names other members, each once. To play the bot, send PRACTICE.")
		}
		if err := tx.Spend("members named in challenges", mostChallenged); err != nil {
			return err
		}
		invited = append(invited, member.ID)
		if len(invited) >= engine.MostSeats {
			return command.Wrong("No game has more than %d players, so a challenge can name at most %d.", engine.MostSeats, engine.MostSeats-1)
		}
		*w = after
	}
}

// termsAhead reads the rest of a challenge as its terms. It returns nil if that is not what they are.
func termsAhead(tx *clubtx.Tx, w command.Words) *terms.Request {
	asked, _ := terms.Read(tx, &w, terms.Usual(tx), offerTerms...) // They are read again if they are the terms.
	return asked
}

// checkOneMeant refuses a name such as "Ray, Bob" if it could as well be a list of two members.
// Before and after are the command as it stood on either side of the name.
func checkOneMeant(tx *clubtx.Tx, member store.Member, before, after command.Words) error {
	typed := before.Phrase(len(before.Rest) - len(after.Rest))
	left, right, parted := strings.Cut(typed, ", ")
	if !parted {
		return nil
	}
	if asked := termsAhead(tx, after); asked != nil && len(asked.About.Roles) == 2 {
		return nil
	}
	findable := directory.Findable(tx, &before)
	first := directory.Named(tx, left, func(id store.MemberID) bool { return id != member.ID && findable(id) })
	second := directory.Named(tx, right, findable)
	if len(first) != 1 || len(second) != 1 || first[0].ID == second[0].ID || nameform.Likeness(first[0].Name, left) == nameform.BySurname {
		return nil
	}
	return command.Wrong("%q could be one member or two. For one, write %s. For two, write %s AND %s.",
		typed, nameform.Spoken(member.Name), nameform.Spoken(first[0].PublicName()), nameform.Spoken(second[0].PublicName()))
}
