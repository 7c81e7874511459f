package members

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// AskProfile carries out PROFILE.
func AskProfile(tx *clubtx.Tx, w *command.Words) error {
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	member := tx.Sender.Member
	if !w.Empty() || member.ID == 0 {
		member, err = directory.Take(tx, w)
		if err != nil {
			return err
		}
	}
	q.Member = int(member.ID)
	q.Command = fmt.Sprint("PROFILE Player ", member.ID)
	dropCard(tx, member.ID)
	return paging.Ask(tx, w, q)
}

// ProfilePage answers PROFILE with a member's card and their games.
func ProfilePage(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	member := tx.Member(store.MemberID(q.Member))
	card, err := cardOf(tx, member)
	if err != nil {
		return templates.Note{}, err
	}
	names, err := games.ShownFor(tx, member.ID)
	if err != nil {
		return templates.Note{}, err
	}
	fixtures, err := games.Fixtures(tx, paging.Within(names, paging.Window(q, paging.Paragraphs)))
	if err != nil {
		return templates.Note{}, err
	}
	return templates.Note{Kind: templates.NoteCard, Card: card, Fixtures: fixtures, Paging: paging.Footer(q, paging.Paragraphs, len(names))}, nil
}

// showOwnCard answers with the sender's, in place of any that the answer has already. If they asked for their profile, it comes with that.
func showOwnCard(tx *clubtx.Tx) error {
	me := tx.Sender.Member
	asked := func(n templates.Note) bool { return n.Question != nil && n.Question.Member == int(me.ID) }
	if slices.ContainsFunc(tx.Notes.Answer, asked) {
		return nil
	}
	card, err := cardOf(tx, me)
	if err != nil {
		return err
	}
	dropCard(tx, me.ID)
	tx.Answer(templates.Note{Kind: templates.NoteCard, Card: card})
	return nil
}

func dropCard(tx *clubtx.Tx, id store.MemberID) {
	tx.Notes.Answer = slices.DeleteFunc(tx.Notes.Answer, func(n templates.Note) bool {
		return n.Kind == templates.NoteCard && n.Card.Number == int(id)
	})
}

// cardOf sums up a member. It has their settings only if they are the sender.
func cardOf(tx *clubtx.Tx, member store.Member) (*templates.Card, error) {
	ratings, err := ratingsOf(tx, member.ID)
	if err != nil {
		return nil, err
	}
	p := member.Punctuality
	card := &templates.Card{
		Name: member.PublicName(), Number: int(member.ID), Ratings: ratings,
		Turns: p.OnTime + p.Late + p.Missed, Abandoned: p.Abandoned,
	}
	card.Reliability, _ = rating.Reliability(p)
	card.Own = member.ID == tx.Sender.ID && member.Membership != store.Erased
	if !card.Own {
		return card, nil
	}
	card.Addresses = member.Addresses
	card.Zone = clock.Zone(member.Zone, tx.Policy.Zone).String()
	card.TextOnly = member.TextOnly
	card.Newsletter = member.Newsletter && tx.Policy.Newsletter > 0
	card.VacationLeft = vacationLeft(tx.Policy, member, tx.Now.In(tx.Policy.Zone).Year())
	for _, v := range member.Vacations {
		if v.To.After(tx.Now) {
			card.Vacations = append(card.Vacations, templates.Vacation(v))
		}
	}
	return card, nil
}

// ratingsOf lists a member's overall rating, and then that in each of the rules that they have played.
func ratingsOf(tx *clubtx.Tx, id store.MemberID) ([]templates.Rating, error) {
	var all []templates.Rating
	for _, pool := range append([]string{store.Overall}, tx.Catalog.Names()...) {
		r, err := tx.Store.Ratings().Get(pool, id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("reading a rating of player %d: %w", id, err)
		}
		shown := standings.Shown(tx, r)
		shown.Title = tx.Catalog.Title(pool)
		all = append(all, shown)
	}
	// With only one game played, the overall rating would only repeat it.
	if len(all) == 2 && all[0].Value == all[1].Value && all[0].Games == all[1].Games {
		return all[1:], nil
	}
	return all, nil
}
