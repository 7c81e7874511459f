package club

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const shortestPace, longestPace = time.Hour, 60 * clock.Day

// wish is all that a command says about the game it wants. Each command allows only some of it.
type wish struct {
	about engine.About
	store.GameSpec
	sides store.Sides
	store.Taker
	floor, players int
	// These are a tournament's.
	format store.Format
	rounds int
	starts time.Time
	// attached is true if the command says that its box is.
	attached bool
	// said has the terms that were given.
	said map[term]bool
}

// term is a part of a wish.
type term string

const (
	gameTerm    term = "the game"
	timeTerm    term = "PACE, GRACE or LATE"
	ratedTerm   term = "RATED or UNRATED"
	floorTerm   term = "FLOOR"
	roleTerm    term = "a side"
	sidesTerm   term = "LOT or SPLIT"
	bidTerm     term = "BID"
	playersTerm term = "PLAYERS"
	mannersTerm term = "a kind of press, or GUNBOAT"
	formatTerm  term = "a format, ROUNDS or STARTS"
)

var termWords = []string{
	"PACE", "GRACE", "LATE", "RATED", "UNRATED", "FLOOR", "LOT", "SPLIT", "BID", "PLAYERS", "SCENARIO", "SWISS", "ROUND-ROBIN", "KNOCKOUT", "ROUNDS", "STARTS",
	"PREFER", "UNTIL", "WHITE", "GREY", "MIXED", "NOPRESS", "PARTIAL", "PUBLIC", "GUNBOAT", "ANONYMOUS", "TITLE", "BOX",
}

// readWish reads terms to the end of a command. The game is that of about, unless one may be named and is.
func (m *Meeting) readWish(w *words, about engine.About, allowed ...term) (*wish, error) {
	again := *w
	x, err := m.readTerms(w, about, store.GameSpec{}, allowed)
	if err == nil || !slices.Contains(allowed, gameTerm) {
		return x, err
	}
	// A title that a member gave is tried last, so that none can change what other words mean.
	if bill, known := m.knownTitle(&again); known {
		*w = again
		if m.from.Boxes != nil {
			bill.Scenario = ""
		}
		return m.readTerms(w, m.about(bill.Rules), bill, allowed)
	}
	return x, err
}

func (m *Meeting) readTerms(w *words, about engine.About, bill store.GameSpec, allowed []term) (*wish, error) {
	x := &wish{about: about, GameSpec: bill, sides: store.ByChoice, said: map[term]bool{}}
	x.Terms = m.Terms
	if slices.Contains(allowed, gameTerm) {
		if err := x.readTitle(m, w); err != nil {
			return nil, err
		}
	}
	// The game is found first, since it decides what the other words mean.
	for i := range w.rest {
		rest := words{rest: w.rest[i:]}
		if named, ok := m.rules(&rest); ok && (slices.Contains(allowed, gameTerm) || named.Name == about.Name) {
			x.about = named
			w.rest = slices.Concat(w.rest[:i], rest.rest)
			break
		}
	}
	x.Rules = x.about.Name
	x.Rated = true
	for !w.empty() {
		if _, taken := clock.ReadLength(w.rest); taken == 0 && w.take("A", "AND", "WITH", "TO", "AT", "BY", "GAME", "OF", "IN", "SIDES", "CHOICE") {
			continue
		}
		t, err := x.readTerm(m, w)
		if err != nil {
			return nil, err
		} else if !slices.Contains(allowed, t) {
			return nil, wrong("%s does not take %s. HELP %s says what it does.", w.verb, t, w.verb)
		}
		x.said[t] = true
	}
	if !x.said[timeTerm] || x.Grace == m.Grace {
		x.Grace = min(x.Grace, x.Pace)
	}
	if err := x.pack(m, slices.Contains(allowed, gameTerm)); err != nil {
		return nil, err
	}
	if x.Late == store.StandIn && x.Rated && x.said[ratedTerm] {
		return nil, wrong("A game in which the bot may stand in cannot be rated. Leave out RATED, or agree another outcome with LATE.")
	}
	x.Rated = x.Rated && x.Late != store.StandIn
	return x, nil
}

func (x *wish) readTerm(m *Meeting, w *words) (t term, err error) {
	if role, ok := w.role(x.about.Roles); ok {
		x.Role = role
		return roleTerm, nil
	}
	if w.manners(&x.Manners) {
		return mannersTerm, nil
	}
	if _, ok := x.about.Variants[strings.ToLower(w.peek())]; ok {
		return gameTerm, x.readScenario(w)
	}
	if _, taken := clock.ReadLength(w.rest); taken > 0 {
		x.Pace, err = w.length(shortestPace, longestPace)
		w.take("PER", "A", "EACH")
		w.take("MOVE", "TURN")
		return timeTerm, err
	}
	// "3 rounds" is ROUNDS 3.
	if rest := *w; len(w.rest) > 1 && spelling.IsNumber(rest.next()) && rest.take("ROUNDS", "PLAYERS") {
		w.rest = slices.Concat([]string{w.rest[1], w.rest[0]}, rest.rest)
	}
	switch word := strings.ToUpper(w.next()); word {
	case "AS", "FOR", "SIDE":
		return roleTerm, x.readRole(w)
	case "PREFER", "PREFERENCE":
		x.Prefers, err = w.ranking(x.about)
		return roleTerm, err
	case "UNTIL", "LAST":
		return gameTerm, x.readUntil(w)
	case "PRESS":
		return mannersTerm, wrong("After PRESS, write WHITE, GREY, MIXED or NONE, or else PARTIAL or PUBLIC. HELP PRESS explains them.")
	case "SCENARIO", "BOX":
		return gameTerm, x.readScenario(w)
	case "PACE":
		x.Pace, err = w.length(shortestPace, longestPace)
		return timeTerm, err
	case "GRACE":
		x.Grace = 0
		if !w.take("NONE", "0") {
			x.Grace, err = w.length(0, longestPace)
		}
		return timeTerm, err
	case "LATE":
		x.Late = store.Lateness(strings.TrimSuffix(strings.ToLower(w.next()), "ment"))
		w.take("ORDERS")
		if !slices.Contains(store.Latenesses(), x.Late) {
			err = wrong("After LATE, write DEFAULT, BOT, REPLACE or FORFEIT. HELP TIME explains them.")
		}
		return timeTerm, err
	case "RATED", "UNRATED":
		x.Rated = word == "RATED"
		return ratedTerm, nil
	case "FLOOR":
		return floorTerm, readNumber(w, word, &x.floor, 1, 4000)
	case "PLAYERS":
		return playersTerm, readNumber(w, word, &x.players, 2, engine.MostSeats)
	case "LOT", "LOTS":
		return sidesTerm, x.allot(store.ByLot)
	case "SPLIT":
		w.take("MATCH")
		return sidesTerm, x.allot(store.SplitMatch)
	case "BID":
		if err = readNumber(w, word, &x.Bid, 0, engine.MostHandicap); err == nil {
			w.take("POINTS", "POINT", "VP")
			err = x.allot(store.ByBid)
		}
		return bidTerm, err
	default:
		return formatTerm, x.readFormat(m, w, word)
	}
}

func (x *wish) readFormat(m *Meeting, w *words, word string) (err error) {
	switch folded := spelling.Fold(word); {
	case folded == "swiss":
		x.format = store.Swiss
	case folded == "roundrobin", folded == "round" && w.take("ROBIN"):
		x.format = store.RoundRobin
	case folded == "knockout", folded == "singleelimination", folded == "single" && w.take("ELIMINATION"):
		x.format = store.Knockout
	case folded == "rounds":
		return readNumber(w, word, &x.rounds, 1, mostRounds)
	case folded == "starts":
		x.starts, err = m.moment(w, false)
	default:
		known := slices.Concat(termWords, m.ruleNames(), strings.Split(engine.JoinRoles(x.about.Roles), ", "))
		if near, ok := spelling.Nearest(word, known); ok {
			return wrong("%q is not understood here. Is it %s?", word, near)
		}
		return mistake{stray: true, reason: fmt.Sprintf("%q is not a game, a side or a term. The games are: %s. HELP TERMS lists the terms.", word, strings.Join(m.ruleNames(), ", "))}
	}
	return err
}

func readNumber(w *words, keyword string, into *int, least, most int) error {
	n, ok := w.number()
	*into = n
	if !ok || n < least || n > most {
		return wrong("After %s, write a whole number from %d to %d.", keyword, least, most)
	}
	return nil
}

func (x *wish) allot(sides store.Sides) error {
	if x.sides != store.ByChoice && x.sides != sides {
		return wrong("Only one of LOT, BID and SPLIT can decide the sides.")
	}
	x.sides = sides
	return nil
}

func (x *wish) readRole(w *words) error {
	if x.about.Roles == nil {
		x.Role = engine.Role(strings.ToLower(w.next()))
		if !record.PlainName.MatchString(string(x.Role)) || x.Role.Reserved() {
			return wrong("After AS, write one word to name your seat, in the letters a to z and digits, that is no part of an order.")
		}
		return nil
	}
	role, ok := w.role(x.about.Roles)
	x.Role = role
	if !ok {
		return wrong("A side in %s is %s.", x.about.Title, spelling.List(x.about.Roles, "or"))
	}
	return nil
}

func (x *wish) readScenario(w *words) error {
	if w.take("ATTACHED") || x.about.Entitle != nil && (w.empty() || strings.HasSuffix(strings.ToLower(w.peek()), ".toml") && w.next() != "") {
		x.attached = true
		return nil
	}
	x.Scenario = strings.ToLower(w.next())
	if _, ok := x.about.Variants[x.Scenario]; ok {
		return nil
	} else if len(x.about.Variants) == 0 {
		return wrong("%s has no scenarios to choose from.", x.about.Title)
	}
	if x.about.Entitle != nil {
		return wrong("A box is attached as a .toml file, or is %s.", spelling.List(slices.Sorted(maps.Keys(x.about.Variants)), "or"))
	}
	return wrong("A scenario of %s is %s.", x.about.Title, spelling.List(slices.Sorted(maps.Keys(x.about.Variants)), "or"))
}

func (x *wish) readUntil(w *words) error {
	w.take("YEAR")
	year, ok := w.number()
	x.Until = year
	if x.about.Until == nil {
		return wrong("A game of %s cannot be given a last year.", x.about.Title)
	} else if !ok {
		return wrong("After UNTIL, write the last year to be played.")
	}
	if _, err := x.about.Until(x.about.Scenario, year); err != nil {
		return wrong("In %s, %v.", x.about.Title, err)
	}
	return nil
}

// shownTerms are terms as templates take them.
func shownTerms(t store.Terms) templates.Terms {
	return templates.Terms{Pace: t.Pace, Grace: t.Grace, Late: string(t.Late), Rated: t.Rated, Manners: ShownManners(t.Manners)}
}

// ShownManners are manners as templates take them.
func ShownManners(m store.Manners) templates.Manners {
	return templates.Manners{Press: string(m.Press), PublicPress: m.PublicPress, Anonymous: m.Anonymous}
}

func (m *Meeting) shownBill(b store.GameSpec, floor int) templates.Bill {
	return templates.Bill{Title: m.title(b.Pool()), Scenario: b.Scenario, Boxed: b.Box != "", LastYear: b.Until, Terms: shownTerms(b.Terms), Floor: floor}
}

// contestTerms are those of a rated game whose result must be the entrants' own.
func contestTerms(t store.Terms) store.Terms {
	t.Grace = min(t.Grace, t.Pace)
	if t.Late != store.Forfeit {
		t.Late = store.DefaultOrders
	}
	return t
}
