package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// usualHalt is how long a master's pause lasts if no length is given.
const usualHalt = 30 * clock.Day

// interested reports whether a member has ever sat in a game, or has entered its tournament.
func (m *Meeting) interested(g *store.Game, id store.MemberID) bool {
	if g.Event.Kind == store.TournamentGame {
		if t, err := m.Tx.Tournament(g.Event.Name); err == nil && entryOf(t, id) >= 0 {
			return true
		}
	}
	return g.HasSat(id)
}

// mayRule refuses anyone but a master who has no stake in the game.
func (m *Meeting) mayRule(g *store.Game) error {
	switch {
	case m.interested(g, m.from.ID):
		if m.isMaster(m.from.Member) || g.Master == m.from.ID {
			return wrong("A master has no powers over a game in which they have a seat, or over their own tournament, so an assistant must rule on %s. The club's master can APPOINT one.", g.Name)
		}
		return wrong("Only a master who is not in %s can rule on it. To write to one, use APPEAL.", g.Name)
	case m.from.Seat != nil:
		return wrong("You do not play in %s. A master's command cannot go in a reply about a game.", g.Name)
	case m.isMaster(m.from.Member), m.from.Host && m.from.ID == 0, g.Master != 0 && g.Master == m.from.ID:
		return nil
	}
	return wrong("Only a master or its players can do that in %s.", g.Name)
}

// ruled takes the name of a game that the sender may rule on.
func (m *Meeting) ruled(w *words) (Game, error) {
	g, err := m.game(w)
	if err != nil {
		return nil, err
	}
	if err = m.mayRule(g.Stored()); err == nil && g.Stored().Hold != nil && w.verb.name != "END" && w.verb.name != "ADJUDICATE" {
		err = wrong("The game %s is on hold. RESUME lets it go on.", g.Stored().Name)
	}
	return g, err
}

// proclaim tells a game's players of a master's act, and the master that it was done.
func (m *Meeting) proclaim(g Game, w *words, note templates.Note) error {
	note = m.signed(g, note)
	g.Amend()
	m.announce(g.Stored(), note)
	m.answer(note)
	return m.journalHost(g, w)
}

// signed is a note of a master's act in a game, with whose it is.
func (m *Meeting) signed(g Game, note templates.Note) templates.Note {
	note.Who = m.officer()
	note.Host = m.from.Host
	note.Game = g.Stored().Name
	return note
}

func (m *Meeting) halt(g Game, w *words, length time.Duration) error {
	game := g.Stored()
	if err := m.mayRule(game); err != nil {
		return err
	} else if game.Hold != nil {
		return wrong("The game %s is on hold already.", game.Name)
	}
	until := m.stopClock(&game.Clock, length)
	game.Clock.Halted = true
	game.Clock.Proposal = nil
	return m.proclaim(g, w, templates.Note{Kind: templates.NoteHalted, At: until})
}

func (m *Meeting) unhalt(g Game, w *words) error {
	game := g.Stored()
	note := m.signed(g, templates.Note{Kind: templates.NoteUnhalted})
	switch err := m.mayRule(game); {
	case err != nil:
		return err
	case game.Hold != nil:
		if err := g.Release(); err != nil {
			return err
		}
		return m.proclaim(g, w, note)
	case !game.Clock.Paused:
		return wrong("The game %s is not paused, or on hold.", game.Name)
	}
	m.unpause(g, note)
	m.answer(note)
	return m.journalHost(g, w)
}

func (m *Meeting) moveDeadline(w *words) error {
	g, err := m.ruled(w)
	if err != nil {
		return err
	}
	w.take("TO")
	when, err := m.moment(w, true)
	if err = cmp.Or(err, w.end(), m.reprieve(g.Stored())); err != nil {
		return err
	} else if g.Stored().Clock.Paused {
		return wrong("The game %s is paused. Put RESUME on the line before.", g.Stored().Name)
	}
	clock.Set(g.Stored(), m.Now, when.Sub(m.Now))
	times, err := clock.Of(m.Tx, *g.Stored(), m.Now)
	if err != nil {
		return err
	}
	g.Summon()
	return m.proclaim(g, w, templates.Note{Kind: templates.NoteDeadlineMoved, At: times.Deadline})
}

// side takes one of some roles in a game, or the name of its player.
func (m *Meeting) side(w *words, g *store.Game, roles []engine.Role) (engine.Role, bool) {
	if role, ok := w.role(roles); ok {
		return role, true
	}
	member, err := m.member(w)
	if err != nil || g.Masked() {
		return "", false
	}
	i := slices.IndexFunc(roles, func(role engine.Role) bool { return g.Seat(role).Member == member.ID })
	if i < 0 {
		return "", false
	}
	return roles[i], true
}

func (m *Meeting) sides(g *store.Game, roles []engine.Role) string {
	var sides []string
	for _, role := range roles {
		switch {
		case g.Ledger.Out(role):
			sides = append(sides, fmt.Sprintf("%s (an empty seat)", role))
		case g.Masked():
			sides = append(sides, string(role))
		default:
			sides = append(sides, fmt.Sprintf("%s (%s)", role, cmp.Or(m.name(g.Seat(role).Member), "the bot")))
		}
	}
	return spelling.List(sides, "or")
}

func (m *Meeting) replace(w *words) error {
	g, err := m.ruled(w)
	if err != nil {
		return err
	}
	game := g.Stored()
	roles := slices.DeleteFunc(slices.Clone(game.Ledger.Roles), func(role engine.Role) bool { return game.Ledger.Out(role) && !g.CanReturn(role) })
	role, ok := m.side(w, game, roles)
	if kind := game.Event.Kind; kind == store.LadderGame || kind == store.TournamentGame {
		return wrong("In a ladder or tournament game, nobody can play for another. ADJUDICATE gives it a result, and END none.")
	} else if !ok {
		return wrong("After the game, name the side or the player who is to go: %s.", m.sides(game, roles))
	}
	w.take("WITH", "BY")
	w.take("THE")
	seat := game.Seat(role)
	note := templates.Note{Kind: templates.NoteSeatOffered, Role: role}
	var heir store.Member
	switch bot := w.take("BOT"); {
	case bot && seat.Bot():
		return wrong("The bot plays %s already.", role)
	case bot && m.about(game.Rules).Relays:
		return wrong("The bot knows no game that is played at a table, so it cannot take a seat. Name a member, or nobody to offer it to all.")
	case bot:
		note.Kind = templates.NoteSeatToBot
		if err := m.proclaim(g, w, note); err != nil {
			return err
		}
		return cmp.Or(w.end(), m.reseat(g, seat, 0))
	case !w.empty():
		heir, err = m.onlyMember(w)
		if err != nil {
			return err
		}
		returning := heir.ID == seat.Member && g.CanReturn(role)
		if heir.Membership != store.Active || game.HasSat(heir.ID) && !returning || heir.ID == m.from.ID {
			return wrong("The seat must go to a member who has not played in %s, and not to the master who offers it.", game.Name)
		}
		note.Whom = heir.PublicName()
		if game.Masked() {
			note.Whom = "one member"
		}
	}
	if err := m.offerSeat(g, seat, heir.ID, m.from.ID); err != nil {
		return err
	}
	note.Number = seat.Vacancy
	return m.proclaim(g, w, note)
}

func (m *Meeting) adjudicate(w *words) error {
	g, err := m.ruled(w)
	if err != nil {
		return err
	}
	playing := g.Stored().Ledger.Playing()
	result := engine.Result{Summary: m.ruler() + " ruled the game a draw."}
	for draw := w.take("DRAW", "DRAWN"); !draw && (!w.empty() || result.Winners == nil); w.take("WIN", "WINS", "WON", "AND") {
		w.take("FOR")
		role, ok := m.side(w, g.Stored(), playing)
		if !ok || slices.Contains(result.Winners, role) {
			return wrong("After the game, write DRAW or name the winner: %s.", m.sides(g.Stored(), playing))
		}
		result.Winners = append(result.Winners, role)
		result.Summary = fmt.Sprintf("%s ruled the game a win for %s.", m.ruler(), spelling.List(result.Winners, "and"))
	}
	return m.rule(g, w, result)
}

func (m *Meeting) end(w *words) error {
	g, err := m.ruled(w)
	if err != nil {
		return err
	}
	return m.rule(g, w, engine.Result{Void: true, Summary: m.ruler() + " ended the game with no result."})
}

func (m *Meeting) rule(g Game, w *words, result engine.Result) error {
	if err := w.end(); err != nil {
		return err
	}
	// The players of a game on hold may have seen later keys, so its last entries go under a new seed too.
	if g.Stored().Hold != nil {
		if err := g.Release(); err != nil {
			return err
		}
	}
	for _, seat := range laggards(g.Stored()) {
		if err := m.countOverdue(g.Stored(), seat); err != nil {
			return err
		}
	}
	if err := m.proclaim(g, w, templates.Note{Kind: templates.NoteRuled}); err != nil {
		return err
	}
	// The players read the result in their last report, which the master does not get.
	m.Answer[len(m.Answer)-1].Name = result.Summary
	return g.Apply(engine.Act{Kind: engine.ActRuling, At: m.at(), Result: &result})
}

func (m *Meeting) takeBack(w *words) error {
	g, err := m.ruled(w)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	}
	err = g.Apply(engine.Act{Kind: engine.ActTakeBack, At: m.at()})
	if errors.Is(err, engine.ErrNothingPlayed) {
		return wrong("The game %s stands at its start, so there is no turn to take back.", g.Stored().Name)
	} else if err != nil {
		return err
	}
	if err := m.proclaim(g, w, templates.Note{Kind: templates.NoteTakenBack, Sealed: g.Stored().Status.Sealed}); err != nil {
		return err
	}
	if err := m.pardon(g); err != nil {
		return err
	}
	// Orders written for the turn that was undone must not be played in its place.
	for _, role := range g.Stored().Ledger.Roles {
		err = errors.Join(err, g.Rekey(role))
	}
	return err
}
