package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Each observer costs a letter a step, and each practice game two.
const mostWatchers, mostPractice = 20, 3

func (m *Meeting) practise(w *words) error {
	x, err := m.readWish(w, m.Rules[0].About(), gameTerm, roleTerm, timeTerm)
	if err != nil {
		return err
	} else if x.about.Roles == nil {
		return wrong("%s has no bots to practise against.", x.about.Title)
	}
	running, err := m.practising(m.from.ID)
	if err != nil {
		return err
	}
	if running >= mostPractice && !m.from.Invited {
		return wrong("You have %d practice games going, which is the most allowed. RESIGN ends one.", running)
	}
	if ranks := m.from.Preferences[x.about.Name]; x.Role == "" && ranks != nil {
		x.Role = ranks[0][0]
	}
	f := NewGame{GameSpec: x.GameSpec, Event: store.Event{Kind: store.PracticeGame}}
	f.Terms = contestTerms(f.Terms)
	f.Rated = false
	for _, role := range x.about.Roles {
		f.Seats = append(f.Seats, store.Seat{Role: role})
		if role == cmp.Or(x.Role, x.about.Roles[0]) {
			f.Seats[len(f.Seats)-1].Member = m.from.ID
		}
	}
	n, err := m.Tx.NextPractice()
	if err == nil {
		f.Name = fmt.Sprint("practice-", n)
		_, err = m.start(f)
	}
	return err
}

// practising counts a member's seats in practice games.
func (m *Meeting) practising(id store.MemberID) (n int, err error) {
	refs, err := m.Tx.SeatsOf(id)
	for _, ref := range refs {
		g, errGame := m.Tx.Game(ref.Game)
		err = errors.Join(err, errGame)
		if g.Event.Kind == store.PracticeGame {
			n++
		}
	}
	return n, err
}

// running names the games that members are playing, in order.
func (m *Meeting) running() (names []string, err error) {
	refs, err := m.Tx.AllSeats()
	return gamesOf(refs), err
}

func gamesOf(refs []store.SeatRef) (names []string) {
	for _, ref := range refs {
		names = append(names, ref.Game)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *Meeting) fixtures(names []string) (fixtures []templates.Fixture, err error) {
	for _, name := range names {
		g, err := m.Tx.Game(name)
		if err != nil {
			return nil, err
		}
		times, err := clock.Of(m.Tx, g, m.Now)
		if err != nil {
			return nil, err
		}
		fixtures = append(fixtures, templates.Fixture{Name: g.Name, Title: m.title(g.Pool()), Players: m.players(g), Status: g.Status.KnownTo(engine.Public), Deadline: times.Deadline, Vacant: g.Vacant()})
	}
	return fixtures, nil
}

// gamesShownFor names a member's running games. It leaves out the anonymous ones of anyone but the sender.
func (m *Meeting) gamesShownFor(id store.MemberID) ([]string, error) {
	refs, err := m.Tx.SeatsOf(id)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range gamesOf(refs) {
		g, err := m.Tx.Game(name)
		if err != nil {
			return nil, err
		}
		if id == m.from.ID || !g.Masked() {
			names = append(names, name)
		}
	}
	return names, nil
}

func (m *Meeting) games(w *words) error {
	q, err := m.question(w)
	if err != nil {
		return err
	}
	if m.Tx.HasGame(w.peek()) {
		q.Name = strings.ToLower(w.next())
	}
	return m.put(q, w)
}

func (m *Meeting) gamesInPlay(q templates.Question) (note templates.Note, err error) {
	names := []string{q.Name}
	if q.Name == "" {
		names, err = m.running()
		if err != nil {
			return note, err
		}
	}
	page := window(q, paragraphsToAPage)
	note = templates.Note{Kind: templates.NoteGames, Paging: paging(q, paragraphsToAPage, len(names))}
	note.Fixtures, err = m.fixtures(within(names, page))
	note.Number = max(0, len(names)-page.Skip-len(note.Fixtures))
	return note, err
}

// unknownGame explains a word that names none.
func (m *Meeting) unknownGame(w *words) error {
	if m.mayGuess() {
		if m.inPlay == nil {
			names, err := m.running()
			if err != nil {
				return err
			}
			m.inPlay = names
		}
		if near, ok := spelling.Nearest(w.peek(), m.inPlay); ok {
			return wrong("There is no game called %s. Is it %s?", w.peek(), near)
		}
	}
	return wrong("%s needs the name of a game first. GAMES lists them.", w.verb)
}

// game takes the name of one that is not over. In a reply about a game, it may be left out.
func (m *Meeting) game(w *words) (Game, error) {
	name := w.peek()
	switch {
	case m.Tx.HasGame(name):
		w.next()
	case m.from.Seat != nil && w.verb.name != "WATCH":
		name = m.from.Seat.Game
	default:
		return nil, m.unknownGame(w)
	}
	g, err := m.Games.Take(name)
	switch {
	case err != nil:
		return nil, err
	case g.Stored().Status.Over():
		return nil, wrong("The game %s is over.", g.Stored().Name)
	case g.Stored().Moved() && (!m.from.Host || w.verb.name != "RESUME"):
		return nil, wrong("The game %s has moved to another host.", g.Stored().Name)
	}
	return g, nil
}

func (m *Meeting) watch(w *words) error {
	g, err := m.game(w)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	}
	game := g.Stored()
	game.Watchers = slices.DeleteFunc(game.Watchers, func(id store.MemberID) bool { return id == m.from.ID || m.person(id).Membership != store.Active })
	switch seat := game.SeatOf(m.from.ID); {
	case seat != nil && seat.Quiet:
		seat.Quiet = false
		g.Amend()
		g.Report(seat.Role)
		return nil
	case seat != nil:
		return wrong("You play in %s, so you get its reports already.", game.Name)
	case len(game.Watchers) >= mostWatchers:
		return wrong("%s has %d observers, which is the most allowed.", game.Name, mostWatchers)
	}
	game.Watchers = append(game.Watchers, m.from.ID)
	g.Amend()
	g.Show(m.from.ID)
	m.answer(templates.Note{Kind: templates.NoteWatching, Game: game.Name, Players: m.players(*game)})
	return nil
}

func (m *Meeting) unwatch(w *words) error {
	g, err := m.game(w)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	}
	game := g.Stored()
	i := slices.Index(game.Watchers, m.from.ID)
	switch seat := game.SeatOf(m.from.ID); {
	case seat != nil && game.Ledger.Out(seat.Role):
		seat.Quiet = true
	case i < 0:
		return wrong("You are not watching %s.", game.Name)
	default:
		game.Watchers = slices.Delete(game.Watchers, i, i+1)
	}
	g.Amend()
	m.answer(templates.Note{Kind: templates.NoteUnwatched, Game: game.Name})
	return nil
}
