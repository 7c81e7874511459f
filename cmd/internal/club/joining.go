package club

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

var offerInSubject = regexp.MustCompile(`Offer (\d+): a (?:challenge|seat)`)

// Answering turns a bare yes or no into the command that answers a challenge, if a subject is that of one.
func Answering(subject string, assent Assent) []Command {
	verb, _, _ := findVerb([]string{map[Assent]string{Yes: "ACCEPT", No: "DECLINE"}[assent]})
	if assent == Silent || !offerInSubject.MatchString(subject) {
		return nil
	}
	return []Command{{Typed: verb.name, verb: verb}}
}

// unnumbered says which offer seems to be meant, by its poster's name or as the one challenge that waits.
func (m *Meeting) unnumbered(w *words) error {
	named, nameless := m.member(w)
	if ours(nameless) {
		return nameless
	}
	offers, err := m.Tx.OffersOf(cmp.Or(named.ID, m.from.ID))
	if err != nil {
		return err
	}
	offers = slices.DeleteFunc(offers, func(o store.Offer) bool {
		return nameless == nil && (poster(o) != named.ID || o.Anonymous && !slices.Contains(o.Invited, m.from.ID)) || nameless != nil && (w.verb.name == "JOIN" || !slices.Contains(o.Invited, m.from.ID))
	})
	if len(offers) != 1 || len(offers[0].Invited) > 0 && !slices.Contains(offers[0].Invited, m.from.ID) {
		return wrong("%s needs the number of an offer. WANTED lists them.", w.verb)
	}
	return suggest(strings.TrimSpace(fmt.Sprint(w.verb, " ", offers[0].Number, " ", w.all())), "%s needs the number of the offer.", w.verb)
}

// takeOffer reads an offer's number, which a reply to a challenge may leave out. It is
// never guessed, since nobody may be put in a game that they did not mean.
func (m *Meeting) takeOffer(w *words) (store.Offer, error) {
	w.take("THE")
	w.take("OFFER", "CHALLENGE", "GAME", "NUMBER")
	number, ok := w.number()
	if found := offerInSubject.FindStringSubmatch(m.from.Subject); !ok && found != nil && w.verb.name != "JOIN" {
		if _, nameless := m.member(&words{rest: w.rest}); ours(nameless) {
			return store.Offer{}, nameless
		} else if nameless != nil {
			number, ok = (&words{rest: found[1:]}).number()
		}
	}
	if !ok {
		return store.Offer{}, m.unnumbered(w)
	}
	o, err := m.Tx.Offer(number)
	if missing(err) || o.FirstLeg != "" {
		err = wrong("Offer %d is not open. It may have been filled or withdrawn. WANTED lists those that are.", number)
	}
	return o, err
}

func (m *Meeting) join(w *words) error {
	w.take("THE")
	if w.take("LADDER") {
		w.rest = append(w.rest, "JOIN")
		return m.ladder(w)
	} else if _, err := m.Tx.Tournament(w.peek()); err == nil {
		return m.enter(w)
	} else if !missing(err) {
		return err
	}
	o, err := m.takeOffer(w)
	if err != nil {
		return err
	}
	x, err := m.readWish(w, m.about(o.Rules), roleTerm, bidTerm)
	invited := slices.Index(o.Invited, m.from.ID)
	switch {
	case err != nil:
		return err
	case slices.Contains(takers(o), m.from.ID):
		return wrong("You are in offer %d already.", o.Number)
	case invited >= 0:
		o.Invited = slices.Delete(o.Invited, invited, invited+1)
	case openSeats(o) <= 0:
		return wrong("Offer %d is a challenge to someone else.", o.Number)
	default:
		if err := m.checkFloor(o.Pool(), o.Floor); err != nil {
			return err
		}
	}
	if o.Vacancy != nil {
		return m.fill(o)
	}
	if err := m.sitDown(&o, x); err != nil {
		return err
	}
	if len(o.Takers) == o.Seats {
		m.filled = append(m.filled, o.Number)
		return m.Tx.PutOffer(o)
	}
	shown, err := m.shownOffer(o)
	m.answer(templates.Note{Kind: templates.NoteJoined, Offers: []templates.Offer{shown}})
	return errors.Join(err, m.Tx.PutOffer(o))
}

func (m *Meeting) checkFloor(pool string, floor int) error {
	if own := m.shown(m.rating(pool, m.from.ID)).Value; own < floor {
		return wrong("That is for players rated %d or more in %s, and your rating is %d.", floor, m.title(pool), own)
	}
	return nil
}

func (m *Meeting) decline(w *words) error {
	// Whatever follows the number is an excuse.
	o, err := m.takeOffer(w)
	switch {
	case err != nil:
		return err
	case !slices.Contains(o.Invited, m.from.ID):
		return wrong("Offer %d is not a challenge to you. WITHDRAW takes back one of your own.", o.Number)
	}
	return m.turnDown(o, m.from.ID)
}

func (m *Meeting) turnDown(o store.Offer, id store.MemberID) error {
	return m.endOffer(o, templates.Note{Kind: templates.NoteDeclined, Who: m.name(id)}, conceded)
}
