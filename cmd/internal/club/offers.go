package club

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// An offer lapses after postLife, or after challengeLife if it waits for someone by name.
	postLife, challengeLife = 30 * clock.Day, 7 * clock.Day
	mostOffers              = 5
)

var offerTerms = []term{gameTerm, timeTerm, ratedTerm, floorTerm, roleTerm, sidesTerm, bidTerm, playersTerm, mannersTerm}

func (m *Meeting) post(w *words) error { return m.offer(w, nil) }

func (m *Meeting) offer(w *words, invited []store.MemberID) error {
	x, err := m.readWish(w, m.usual(), offerTerms...)
	if err != nil {
		return err
	}
	o := store.Offer{GameSpec: x.GameSpec, Floor: x.floor, Sides: x.sides, Invited: invited, Seats: cmp.Or(len(x.about.Roles), x.players, max(2, len(invited)+1))}
	offers, err := m.Tx.OffersOf(m.from.ID)
	switch own := slices.DeleteFunc(offers, func(o store.Offer) bool { return poster(o) != m.from.ID }); {
	case err != nil:
		return err
	case x.players != 0 && x.players != o.Seats || len(invited) >= o.Seats:
		return wrong("This game of %s is for %d players.", x.about.Title, o.Seats)
	case o.Sides == store.SplitMatch && len(x.about.Roles) != 2:
		return wrong("A split match needs a game with two sides, and %s is not one.", x.about.Title)
	case o.Sides == store.ByBid && (len(x.about.Roles) != 2 || !x.about.Handicaps):
		return wrong("Bidding needs a game of two sides that is won on points, and %s is not one.", x.about.Title)
	case o.Anonymous && (o.Seats < 3 || x.about.Roles == nil):
		return wrong("An anonymous game needs three or more sides with names of their own, and this game of %s has not.", x.about.Title)
	case len(own) >= mostOffers:
		return wrong("You have %d offers open, which is the most allowed. WANTED lists them, and WITHDRAW takes one back.", len(own))
	}
	if err := m.sitDown(&o, x); err != nil {
		return err
	}
	return m.publish(&o)
}

func poster(o store.Offer) store.MemberID {
	if len(o.Takers) == 0 {
		return 0
	}
	return o.Takers[0].Member
}

func takers(o store.Offer) (ids []store.MemberID) {
	for _, t := range o.Takers {
		ids = append(ids, t.Member)
	}
	return ids
}

// openSeats counts those that are neither taken nor kept for someone.
func openSeats(o store.Offer) int { return o.Seats - len(o.Takers) - len(o.Invited) }

// publish numbers a new offer, and tells whoever made it and whoever it is for.
func (m *Meeting) publish(o *store.Offer) (err error) {
	o.Number, err = m.Tx.NextOffer()
	if err != nil {
		return err
	}
	o.Posted = m.Now.UTC()
	o.Unsent = len(o.Invited) > 0
	shown, err := m.shownOffer(*o)
	note := templates.Note{Kind: templates.NotePosted, Who: m.name(poster(*o)), Offers: []templates.Offer{shown}}
	m.tell(note, poster(*o))
	note.Kind = templates.NoteChallenged
	if len(o.Invited) == 1 {
		shown.Invited = nil
		note.Offers = []templates.Offer{shown}
	}
	m.tell(note, o.Invited...)
	return errors.Join(err, m.keepOffer(*o, shown.Until))
}

// keepOffer stores one, to be looked at when it lapses or, if its letter may not have gone, soon.
func (m *Meeting) keepOffer(o store.Offer, lapses time.Time) error {
	if o.Unsent {
		lapses = m.Now.Add(time.Hour)
	}
	return errors.Join(m.Tx.PutOffer(o), m.Tx.SetTimer(offerAlarm(o, lapses)))
}

func offerAlarm(o store.Offer, at time.Time) store.Timer {
	return store.Timer{At: at, Kind: store.OfferTimer, Name: strconv.Itoa(o.Number)}
}

// lapses is when an offer runs out, or zero if it never does. Those invited lose no time to a vacation or an outage.
func (m *Meeting) lapses(o store.Offer) (time.Time, error) {
	breaks, err := clock.Breaks(m.Tx, o.Posted, m.Now, o.Invited...)
	switch {
	case o.Standing:
		return time.Time{}, err
	case len(o.Invited) > 0:
		return clock.After(o.Posted, challengeLife, breaks), err
	case o.Vacancy != nil:
		return clock.After(o.Posted, clock.VacancyWait, breaks), err
	}
	return clock.After(o.Posted, postLife, breaks), err
}

func (m *Meeting) shownOffer(o store.Offer) (shown templates.Offer, err error) {
	shown = templates.Offer{
		Number: o.Number, Bill: m.shownBill(o.GameSpec, o.Floor), Sides: string(o.Sides), Roles: slices.Clone(m.about(o.Rules).Roles),
		Open: openSeats(o), Ladder: o.Ladder,
	}
	if o.Anonymous {
		shown.Unnamed = len(o.Takers)
		o.Takers = nil
	}
	for _, t := range o.Takers {
		taker := templates.Taker{Name: m.name(t.Member), Rating: m.shown(m.rating(o.Pool(), t.Member))}
		// The side that a bid is for is as secret as its size.
		if o.Sides == store.ByChoice {
			taker.Role, shown.Roles = t.Role, slices.DeleteFunc(shown.Roles, func(r engine.Role) bool { return r == t.Role })
		}
		shown.Takers = append(shown.Takers, taker)
	}
	for _, id := range o.Invited {
		if !o.Anonymous {
			shown.Invited = append(shown.Invited, m.name(id))
		}
	}
	if o.Vacancy != nil {
		g, err := m.Tx.Game(o.Vacancy.Game)
		if err != nil && !missing(err) {
			return shown, err
		}
		shown.Game = o.Vacancy.Game
		shown.Turn = g.Status.Turn
		shown.Phase = g.Status.Phase
		shown.Roles = []engine.Role{o.Vacancy.Role}
	}
	shown.Until, err = m.lapses(o)
	return shown, err
}

// openOffers lists those that anyone may take, and the sender's own.
func (m *Meeting) openOffers(q templates.Question) (templates.Note, error) {
	offers, err := m.Tx.Offers()
	if err != nil {
		return templates.Note{}, err
	}
	offers = slices.DeleteFunc(offers, func(o store.Offer) bool {
		own := slices.Contains(append(takers(o), o.Invited...), m.from.ID) || m.from.Host
		inPool := q.Pool == "" || q.Pool == o.Rules || q.Pool == o.Pool()
		return o.FirstLeg != "" || !inPool || !own && openSeats(o) <= 0
	})
	note := templates.Note{Kind: templates.NoteWanted, Paging: paging(q, paragraphsToAPage, len(offers))}
	for _, o := range within(offers, window(q, paragraphsToAPage)) {
		shown, err := m.shownOffer(o)
		if err != nil {
			return note, err
		}
		note.Offers = append(note.Offers, shown)
	}
	return note, nil
}

func (m *Meeting) wanted(w *words) error {
	if list := strings.ToUpper(w.peek()); slices.Contains([]string{"GAMES", "MEMBERS", "STANDINGS", "TOURNAMENTS"}, list) {
		return suggest(list, "LIST alone gives the open offers.")
	}
	q, err := m.question(w)
	if err != nil {
		return err
	}
	bill, named := m.pool(w)
	switch {
	case named:
		q.Pool = bill.Pool()
	case m.Tx.HasGame(w.peek()):
		q.List = "GAMES"
		q.Name = strings.ToLower(w.next())
	}
	return m.put(q, w)
}
