package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// vetoTime is how long two teams have to strike out a title each.
const vetoTime = 3 * clock.Day

// playMatch asks two teams for their vetoes or, once those are in or overdue, starts their games.
func (r *runner) playMatch(b *store.Board, name string) error {
	if b.Match == nil {
		b.Match = &store.TeamMatch{VetoBy: r.tx.Now.Add(vetoTime).UTC()}
		r.askForVeto(*b, b.First, b.Second)
		r.askForVeto(*b, b.Second, b.First)
	}
	m := b.Match
	if m.Games == nil && slices.Contains(m.Vetoes[:], "") && m.VetoBy.After(r.read) {
		return setAlarm(r.tx, r.t, m.VetoBy)
	}
	if m.Games == nil {
		m.Games = r.chooseGames(*b)
	}
	for i := range m.Games {
		if err := r.playMatchGame(*b, i, fmt.Sprintf("%s%c", name, 'a'+i)); err != nil {
			return err
		}
	}
	settleMatch(r.t, b)
	return nil
}

func (r *runner) askForVeto(b store.Board, team, opponents store.MemberID) {
	r.tx.TellAt(store.Report, templates.Note{
		Kind: templates.NoteVetoDue, Name: r.t.Name, Number: len(r.t.Rounds), Whom: entrantName(r.tx, r.t, opponents),
		At: b.Match.VetoBy, Lines: titlesOf(r.tx, r.t),
	}, r.t.PlayersOf(team)...)
}

func titlesOf(tx *clubtx.Tx, t store.Tournament) (titles []string) {
	for _, spec := range t.Titles {
		titles = append(titles, tx.Catalog.Title(spec.Pool()))
	}
	return titles
}

// chooseGames takes the first titles that are not struck out, and starts further down the list in each round.
// The teams' players meet in the order in which they entered.
func (r *runner) chooseGames(b store.Board) (chosen []store.TeamGame) {
	player := func(team store.MemberID) store.MemberID {
		players := r.t.PlayersOf(team)
		return cmp.Or(players[min(len(chosen), len(players)):]...)
	}
	for i := store.TeamSize * (len(r.t.Rounds) - 1); len(chosen) < store.TeamSize; i++ {
		title := i % len(r.t.Titles)
		if !slices.Contains(b.Match.Vetoes[:], r.t.Titles[title].Pool()) {
			chosen = append(chosen, store.TeamGame{Title: title, First: player(b.First), Second: player(b.Second)})
		}
	}
	return chosen
}

// playMatchGame starts one of a match's games, unless it lacks a player. Each team has the first role in two of them.
func (r *runner) playMatchGame(b store.Board, i int, name string) (err error) {
	game := &b.Match.Games[i]
	switch first, second := r.t.Plays(game.First), r.t.Plays(game.Second); {
	case game.Game != "" || game.Outcome != "":
	case !first && !second:
		game.Outcome = store.NoResult
	case !first:
		game.Outcome = store.SecondWon
	case !second:
		game.Outcome = store.FirstWon
	default:
		players := []store.MemberID{game.First, game.Second}
		if i%2 == 1 {
			slices.Reverse(players)
		}
		spec := r.t.Titles[game.Title]
		spec.Terms = r.t.Terms
		note := templates.Note{Kind: templates.NoteMatchRound, Lines: vetoesOf(r.tx, b)}
		note.Who = entrantName(r.tx, r.t, b.First)
		note.Whom = entrantName(r.tx, r.t, b.Second)
		game.Game, err = r.startGame(name, spec, players, note)
	}
	return err
}

// vetoesOf names the titles that were struck out of a match. They are secret until its games are chosen.
func vetoesOf(tx *clubtx.Tx, b store.Board) (titles []string) {
	for _, pool := range b.Match.Vetoes {
		if pool != "" && b.Match.Games != nil {
			titles = append(titles, tx.Catalog.Title(pool))
		}
	}
	return slices.Compact(titles)
}

// settleMatch gives a board its outcome, once all its games have ended. In a knockout, the first game that was won breaks a tie.
func settleMatch(t store.Tournament, b *store.Board) {
	games := b.Match.Games
	if slices.ContainsFunc(games, func(g store.TeamGame) bool { return g.Outcome == "" }) {
		return
	}
	switch first, second := b.Match.Points(); {
	case first > second:
		b.Outcome = store.FirstWon
	case second > first:
		b.Outcome = store.SecondWon
	case first == 0:
		b.Outcome = store.NoResult
	default:
		b.Outcome = store.Drawn
	}
	if b.Outcome != store.Drawn || !t.Format.Eliminates() {
		return
	}
	for _, g := range slices.Backward(games) {
		b.Through = cmp.Or(map[store.Outcome]store.MemberID{store.FirstWon: b.First, store.SecondWon: b.Second}[g.Outcome], b.Through)
	}
}

// Veto carries out VETO, by which a player strikes one title out of their team's next match.
func Veto(tx *clubtx.Tx, w *command.Words) error {
	t, err := take(tx, w)
	if err != nil {
		return err
	}
	if !t.ForTeams() || !t.Plays(tx.Sender.ID) {
		return command.Wrong("You are not in a team in %s.", t.Name)
	}
	team := t.Entrants[t.EntryOf(tx.Sender.ID)].Member
	i := slices.IndexFunc(t.LastRound(), func(b store.Board) bool { return b.First == team || b.Second == team })
	if i < 0 || t.Stage != store.Playing || t.LastRound()[i].Match == nil || t.LastRound()[i].Match.Games != nil {
		return command.Wrong("Your team has no match in %s that is waiting for vetoes.", t.Name)
	}
	b := t.LastRound()[i]
	spec, named := tx.Catalog.TakePool(w)
	title := slices.IndexFunc(t.Titles, func(listed store.GameSpec) bool { return listed.Pool() == spec.Pool() })
	if title < 0 || !w.Empty() || !named {
		return command.Wrong("After the tournament's name, write one of its titles: %s.", spelling.List(titlesOf(tx, t), "or"))
	}
	b.Match.Vetoes[slices.Index([]store.MemberID{b.First, b.Second}, team)] = spec.Pool()
	note := templates.Note{Kind: templates.NoteVetoed, Name: t.Name, Lines: []string{tx.Catalog.Title(spec.Pool())}, Who: tx.Sender.PublicName()}
	if slices.Contains(b.Match.Vetoes[:], "") {
		tx.Tell(note, t.PlayersOf(team)...)
	} else {
		tx.Answer(note) // The others will read of it in their first reports.
	}
	return advance(tx, t)
}
