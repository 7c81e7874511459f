package terms

import (
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

const shortestPace, longestPace = time.Hour, 60 * clock.Day

// keywords start the terms. They end a title, and are suggested for a word that is not understood.
var keywords = []string{
	"PACE", "GRACE", "LATE", "RATED", "UNRATED", "FLOOR", "LOT", "SPLIT", "BID", "PLAYERS", "SCENARIO",
	"SWISS", "ROUND-ROBIN", "KNOCKOUT", "ROUNDS", "STARTS", "PREFER", "UNTIL",
	"WHITE", "GREY", "MIXED", "NOPRESS", "PARTIAL", "PUBLIC", "GUNBOAT", "ANONYMOUS", "TITLE", "BOX", "SCHEDULE", "EARLY",
	"SCORING", "NODIAS", "REFEREE", "DOUBLE-KNOCKOUT",
}

// readTerm takes the next one, and says what kind it was.
func (r *reader) readTerm() (kind Kind, err error) {
	w := r.w
	if role, ok := w.Role(r.About.Roles); ok {
		r.Role = role
		return Side, nil
	}
	if kind, found, err := r.readForMany(); found {
		return kind, err
	}
	if w.Manners(&r.Manners) {
		return Press, nil
	}
	if _, ok := r.About.Variants[strings.ToLower(w.Peek())]; ok {
		return Game, r.readScenario()
	}
	if w.AtLength() {
		r.Pace, err = w.Length(shortestPace, longestPace)
		w.Take("PER", "A", "EACH")
		w.Take("MOVE", "TURN")
		return Time, err
	}
	// "3 rounds" is ROUNDS 3.
	ahead := *w
	if spelling.IsNumber(ahead.Next()) && ahead.Take("ROUNDS", "PLAYERS") {
		w.Rest = slices.Concat([]string{w.Rest[1], w.Rest[0]}, ahead.Rest)
	}
	return r.readAfter(strings.ToUpper(w.Next()))
}

// readAfter takes whatever belongs to a keyword.
func (r *reader) readAfter(keyword string) (kind Kind, err error) {
	w := r.w
	switch keyword {
	case "AS", "FOR", "SIDE":
		return Side, r.readRole()
	case "PREFER", "PREFERENCE":
		r.Prefers, err = w.Ranking(r.About)
		return Side, err
	case "UNTIL", "LAST":
		return Game, r.readUntil()
	case "FOG":
		r.takePhrase("OF", "WAR")
		r.Fog = true
		if !r.About.Fog {
			return Game, command.Wrong("%s cannot be played in fog.", r.About.Title)
		}
		return Game, nil
	case "PRESS":
		return Press, command.Wrong("After PRESS, write WHITE, GREY, MIXED or NONE, or else PARTIAL or PUBLIC. HELP PRESS explains them.")
	case "SCENARIO", "BOX":
		return Game, r.readScenario()
	case "PACE":
		r.Pace, err = w.Length(shortestPace, longestPace)
		return Time, err
	case "SCHEDULE":
		return Time, w.Schedule(&r.Timing, r.tx.Calendar().Zone)
	case "EARLY":
		return Time, w.Early(&r.Timing)
	case "NEVER":
		r.NeverEarly = w.Take("EARLY")
		if !r.NeverEarly {
			return Time, r.notUnderstood(keyword)
		}
		return Time, nil
	case "GRACE":
		r.Grace = 0
		if !w.Take("NONE", "0") {
			r.Grace, err = w.Length(0, longestPace)
		}
		return Time, err
	case "LATE":
		return Time, r.readLate()
	case "RATED", "UNRATED":
		r.Rated = keyword == "RATED"
		return Rated, nil
	case "FLOOR":
		r.Floor, err = r.number(keyword, 1, 4000)
		return Floor, err
	case "PLAYERS":
		r.Players, err = r.number(keyword, 2, engine.MostSeats)
		return Players, err
	case "LOT", "LOTS":
		return Lot, r.giveSides(store.ByLot)
	case "SPLIT":
		w.Take("MATCH")
		return Lot, r.giveSides(store.SplitMatch)
	case "BID":
		return Bid, r.readBid()
	default:
		return Format, r.readFormat(keyword)
	}
}

func (r *reader) notUnderstood(word string) error {
	games := r.tx.Catalog.Names()
	known := slices.Concat(keywords, []string{"TEAMS", "FOG", "BOARD", "TITLES", "LEAGUE", "DOUBLE"}, games, strings.Split(engine.JoinRoles(r.About.Roles), ", "))
	if near, ok := spelling.Nearest(word, known); ok {
		return command.Wrong("%q is not understood here. Is it %s?", word, near)
	}
	return StrayWordError{
		command.Wrong("%q is not a game, a side or a term. The games are: %s. HELP TERMS lists the terms.", word, strings.Join(games, ", ")),
	}
}

func (r *reader) number(keyword string, least, most int) (int, error) {
	n, ok := r.w.Number()
	if !ok || n < least || n > most {
		return 0, command.Wrong("After %s, write a whole number from %d to %d.", keyword, least, most)
	}
	return n, nil
}

func (r *reader) readLate() error {
	r.Late = store.LatePolicy(strings.TrimSuffix(strings.ToLower(r.w.Next()), "ment"))
	r.w.Take("ORDERS")
	if !slices.Contains(store.LatePolicies(), r.Late) {
		return command.Wrong("After LATE, write DEFAULT, BOT, REPLACE or FORFEIT. HELP TIME explains them.")
	}
	return nil
}

func (r *reader) readBid() error {
	bid, err := r.number("BID", 0, engine.MostHandicap)
	if err != nil {
		return err
	}
	r.Bid = bid
	r.w.Take("POINTS", "POINT", "VP")
	return r.giveSides(store.ByBid)
}

func (r *reader) giveSides(how store.Sides) error {
	if r.Sides != store.ByChoice && r.Sides != how {
		return command.Wrong("Only one of LOT, BID and SPLIT can decide the sides.")
	}
	r.Sides = how
	return nil
}

func (r *reader) readRole() error {
	if r.About.PlayersNameRoles() {
		r.Role = engine.Role(strings.ToLower(r.w.Next()))
		if !record.PlainName.MatchString(string(r.Role)) || r.Role.Reserved() {
			return command.Wrong("After AS, write one word to name your seat, in the letters a to z and digits, that is no part of an order.")
		}
		return nil
	}
	role, ok := r.w.Role(r.About.Roles)
	if !ok {
		return command.Wrong("A side in %s is %s.", r.About.Title, spelling.List(r.About.Roles, "or"))
	}
	r.Role = role
	return nil
}

func (r *reader) readUntil() error {
	r.w.Take("YEAR")
	year, ok := r.w.Number()
	if r.About.Until == nil {
		return command.Wrong("A game of %s cannot be given a last year.", r.About.Title)
	}
	if !ok {
		return command.Wrong("After UNTIL, write the last year to be played.")
	}
	scenario, err := gametx.ScenarioOf(r.About, r.GameSpec)
	if err != nil {
		return err
	}
	if _, err := r.About.Until(scenario, year); err != nil {
		return command.Wrong("In %s, %v.", r.About.Title, err)
	}
	r.Until = year
	return nil
}
