package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// A referee has a seat, but takes no turn. They see all that the umpire does. The players are told that the
// referee wrote, since each letter is a step, but not what was done in secret.

var (
	refereesVerbs = strings.Fields("ROLL REROLL PROVE DECK CUP SHUFFLE RESHUFFLE REFILL DEAL LOOK PEEK SEAL SCRAP SHOW REVEAL OPEN " +
		"HIDE DUMMY MOVE REMOVE DONE PASS RESULT")
	// counterVerbs start the orders that a referee can give FOR a player.
	counterVerbs = strings.Fields("HIDE DUMMY MOVE REMOVE REVEAL")
	// unseenDeeds are kept from all but those whom they concern, if they are a referee's.
	unseenDeeds = []Deed{looked, sealed, scrapped, showedSeal, hid}
)

func (p *Position) isReferee(role engine.Role) bool {
	return role != engine.Public && role == p.Options.Referee
}

// sightOf is the role whose knowledge another has.
func (p *Position) sightOf(role engine.Role) engine.Role {
	if p.isReferee(role) {
		return engine.Umpire
	}
	return role
}

// Sight is the viewer's role or, for one who sees everything, the Umpire's.
func (v *View) Sight() engine.Role { return v.sightOf(v.Role) }

// conceal limits who knows of a referee's act.
func (p *play) conceal(act *Act) {
	secretRoll := act.Deed == rolled && act.Roll.Secret
	if secretRoll || slices.Contains(unseenDeeds, act.Deed) {
		act.Only = append([]engine.Role{p.writer}, act.Whom...)
	}
}

// asReferee carries out one of a referee's orders.
func (in *interpreter) asReferee(w *words, handle handler) (string, error) {
	if !slices.Contains(refereesVerbs, w.verb) {
		return "", wrong("A referee does not play, and so cannot use %s.", w.verb)
	}
	if w.verb == "ROLL" && !w.take("OPEN", "OPENLY") {
		w.take("SECRET", "SECRETLY", "IN SECRET")
		w.rest = append([]string{"SECRET"}, w.rest...)
	}
	n := len(w.rest)
	forPlayer := slices.Contains(counterVerbs, w.verb) && n > 2 && strings.EqualFold(w.rest[n-2], "FOR")
	if !forPlayer {
		return handle(w)
	}
	seat, err := in.play.readOtherSeat(w.rest[n-1])
	if err != nil {
		return "", err
	}
	w.rest = w.rest[:n-2]
	in.play.gatherAt(seat.Role)
	own := in.play.me
	in.actFor(seat)
	defer in.actFor(own)
	if w.verb == "REVEAL" {
		handle = func(w *words) (string, error) {
			return in.counters.revealCounters(w.namesIn(namesOf(seat.Counters, Counter.name)))
		}
	}
	note, err := handle(w)
	return fmt.Sprint(note, " FOR ", seat.Role), err
}

// actFor has the orders for counters work on a seat's.
func (in *interpreter) actFor(seat *Seat) {
	in.play.me = seat
	in.counters.me = seat
}
