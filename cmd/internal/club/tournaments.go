package club

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	mostRounds, mostEntrants = pairing.MostSwissRounds, 128
	usualEntry               = 14 * clock.Day
)

// tournamentName leaves room in a game's for the round and board, and cannot be taken for an offer's number.
var tournamentName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,27}$`)

func (m *Meeting) createTournament(w *words) error {
	name := w.next()
	if !tournamentName.MatchString(name) {
		return w.lacks("a name of one word, with up to 28 of the letters a to z, digits and hyphens")
	}
	x, err := m.readWish(w, m.usual(), gameTerm, timeTerm, ratedTerm, floorTerm, formatTerm)
	if slip, ok := errors.AsType[mistake](err); ok && slip.stray {
		return wrong("%s A tournament's name is one word, which may have hyphens.", slip.reason)
	} else if err != nil {
		return err
	}
	_, err = m.Tx.Tournament(name)
	switch {
	case err == nil:
		return wrong("The name %s has been used. To see a tournament, send TOURNAMENTS %s.", name, name)
	case !missing(err):
		return fmt.Errorf("looking for a tournament called %s: %w", name, err)
	case m.Tx.HasGame(name):
		return wrong("The name %s has been used for a game, so choose another.", name)
	case x.format == "":
		return w.lacks("a format after the name: SWISS, ROUND-ROBIN or KNOCKOUT")
	case x.rounds > 0 && x.format != store.Swiss:
		return wrong("Only a Swiss takes ROUNDS. The others have as many as they need.")
	case x.about.Roles != nil && len(x.about.Roles) != 2:
		return wrong("A tournament needs a game for two, and %s is for %d.", x.about.Title, len(x.about.Roles))
	case x.Late != m.Late && x.Late != contestTerms(x.Terms).Late:
		return wrong("In a tournament, nobody can play for another. Write LATE DEFAULT or LATE FORFEIT.")
	}
	x.Terms = contestTerms(x.Terms)
	x.Rated = x.Rated || !x.said[ratedTerm]
	t := store.Tournament{
		Name: name, Format: x.format, GameSpec: x.GameSpec, Floor: x.floor, Stage: store.Entering, Length: x.rounds, Starts: cmp.Or(x.starts, m.Now.Add(usualEntry)).UTC(),
	}
	note := m.tournamentNote(templates.NoteAnnounced, t)
	m.answer(note)
	if err := m.circulate(store.Bulletin, note, m.others(m.Tx.OnRoll(store.Actives))); err != nil {
		return err
	}
	return m.putTournament(t, t.Starts)
}

func (m *Meeting) tournament(w *words) (store.Tournament, error) {
	w.take("THE")
	w.take("TOURNAMENT")
	name := w.next()
	w.take("TOURNAMENT")
	t, err := m.Tx.Tournament(name)
	switch {
	case name == "":
		return t, w.lacks("the name of a tournament")
	case missing(err):
		return t, wrong("There is no tournament called %s. TOURNAMENTS lists them.", name)
	}
	return t, cmp.Or(err, w.end())
}

func unfinished(t store.Tournament) bool {
	return t.Stage == store.Entering || t.Stage == store.Playing
}

func (m *Meeting) tournaments(w *words) error {
	q, err := m.question(w)
	if err != nil {
		return err
	}
	if !w.empty() {
		t, err := m.tournament(w)
		if err != nil {
			return err
		}
		q.Name = t.Name
	}
	return m.put(q, w)
}

// tournamentsPage shows the tables of those that are unfinished, and names those that were played out.
func (m *Meeting) tournamentsPage(q templates.Question) (templates.Note, error) {
	if q.Name != "" {
		t, err := m.Tx.Tournament(q.Name)
		if err != nil {
			return templates.Note{}, err
		}
		note := m.tournamentNote(templates.NoteTournaments, t)
		note.Paging = paging(q, 1, 1)
		return note, nil
	}
	all, err := m.Tx.Tournaments()
	var open []store.Tournament
	var finished []string
	for _, t := range all {
		if unfinished(t) {
			open = append(open, t)
		} else if t.Stage == store.Finished {
			finished = append(finished, t.Name)
		}
	}
	note := templates.Note{Kind: templates.NoteTournaments, Lines: within(finished, window(q, linesToAPage))}
	for _, t := range within(open, window(q, tablesToAPage)) {
		note.Tournaments = append(note.Tournaments, m.shownTournament(t))
	}
	note.Paging = paging(q, tablesToAPage, len(open))
	if len(finished)*tablesToAPage > len(open)*linesToAPage {
		note.Paging = paging(q, linesToAPage, len(finished))
	}
	return note, err
}

func entryOf(t store.Tournament, id store.MemberID) int {
	return slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return e.Member == id })
}

func entrants(t store.Tournament) (ids []store.MemberID) {
	for _, e := range t.Entrants {
		if !e.Withdrawn {
			ids = append(ids, e.Member)
		}
	}
	return ids
}

func (m *Meeting) enter(w *words) error {
	t, err := m.tournament(w)
	switch {
	case err != nil:
		return err
	case t.Stage != store.Entering:
		return wrong("Entries for %s have closed.", t.Name)
	case entryOf(t, m.from.ID) >= 0:
		return wrong("You have entered %s already.", t.Name)
	case len(t.Entrants) >= mostEntrants:
		return wrong("%s is full, with %d players.", t.Name, mostEntrants)
	}
	t.Entrants = append(t.Entrants, store.Entrant{Member: m.from.ID})
	m.answer(m.tournamentNote(templates.NoteEntered, t))
	return cmp.Or(m.checkFloor(t.Pool(), t.Floor), m.Tx.PutTournament(t))
}

func (m *Meeting) withdrawEntry(t store.Tournament) error {
	if !unfinished(t) || !slices.Contains(entrants(t), m.from.ID) {
		return wrong("You are not playing in %s.", t.Name)
	}
	m.scratch(&t, m.from.ID)
	return m.Tx.PutTournament(t)
}

// scratch pairs a player no more. Their results stand, and so does any game that they are in.
func (m *Meeting) scratch(t *store.Tournament, id store.MemberID) {
	i := entryOf(*t, id)
	t.Entrants[i].Withdrawn = true
	if t.Stage == store.Entering {
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	}
	m.tell(templates.Note{Kind: templates.NoteWithdrawn, Name: t.Name, Number: len(t.Rounds)}, id)
}

func (m *Meeting) leaveTournaments(id store.MemberID) error {
	all, err := m.Tx.UnfinishedTournaments()
	for _, t := range all {
		if slices.Contains(entrants(t), id) {
			m.scratch(&t, id)
			err = errors.Join(err, m.Tx.PutTournament(t))
		}
	}
	return err
}

func (m *Meeting) startTournament(w *words) error {
	t, err := m.tournament(w)
	switch {
	case err != nil:
		return err
	case t.Stage != store.Entering:
		return wrong("%s is not taking entries.", t.Name)
	case len(t.Entrants) < 2:
		return wrong("%s has fewer than two entrants.", t.Name)
	}
	t.Starts = m.Now.UTC()
	m.done(w, t.Name)
	return m.putTournament(t, m.Now)
}

func (m *Meeting) cancelTournament(w *words) error {
	t, err := m.tournament(w)
	switch {
	case err != nil:
		return err
	case !unfinished(t):
		return wrong("%s is over.", t.Name)
	case t.Stage == store.Playing && entryOf(t, m.from.ID) >= 0:
		return wrong("You play in %s, so an assistant must rule on it.", t.Name)
	}
	t.Stage = store.Cancelled
	note := templates.Note{Kind: templates.NoteCalledOff, Name: t.Name, Who: m.officer()}
	if slices.Contains(entrants(t), m.from.ID) {
		m.tell(note, m.from.ID)
	}
	if err := m.circulate(store.Reply, note, m.others(entrants(t))); err != nil {
		return err
	}
	m.done(w, t.Name)
	return m.Tx.PutTournament(t)
}

func (m *Meeting) tournamentNote(kind templates.NoteKind, t store.Tournament) templates.Note {
	return templates.Note{Kind: kind, Name: t.Name, Tables: templates.Tables{Tournaments: []templates.Tournament{m.shownTournament(t)}}}
}

// pair gives the two roles of a game for two, even if it has none of its own.
func (m *Meeting) pair(rules string) []engine.Role {
	if roles := m.about(rules).Roles; roles != nil {
		return roles
	}
	return []engine.Role{"first", "second"}
}

func (m *Meeting) shownTournament(t store.Tournament) templates.Tournament {
	shown := templates.Tournament{
		Name: t.Name, Format: string(t.Format), Stage: string(t.Stage), Bill: m.shownBill(t.GameSpec, t.Floor), Roles: m.pair(t.Rules), Starts: t.Starts.In(m.Zone), Length: t.Length,
	}
	shown.Unwon = t.Stage == store.Finished && pairing.Winner(t) == 0
	names := map[store.MemberID]string{}
	for _, s := range pairing.Table(t) {
		names[s.Member] = m.name(s.Member)
		shown.Table = append(shown.Table, templates.Entrant{
			Name: names[s.Member], Points: s.Points, Buchholz: s.Buchholz, SonnebornBerger: s.SonnebornBerger, Wins: s.Wins, Survived: s.Survived, Withdrawn: s.Withdrawn,
		})
	}
	for i, round := range t.Rounds {
		undecided := shown.Unwon && i == len(t.Rounds)-1
		var boards []templates.Board
		for _, b := range round {
			board := templates.Board{First: names[b.First], Second: names[b.Second], Game: b.Game, Replays: b.Replays, Outcome: string(b.Outcome)}
			if t.Format == store.Knockout && !undecided && (b.Outcome == store.Drawn || b.Outcome == store.NoResult) {
				board.Through = names[pairing.Through(t, b)]
			}
			boards = append(boards, board)
		}
		shown.Rounds = append(shown.Rounds, boards)
	}
	return shown
}
