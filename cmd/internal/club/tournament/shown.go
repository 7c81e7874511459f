package tournament

import (
	"cmp"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/cmd/internal/club/scoring"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Shown is a tournament as templates take it, with its table and every round.
func Shown(tx *clubtx.Tx, t store.Tournament) templates.Tournament {
	shown := templates.Tournament{
		Name: t.Name, Format: string(t.Format), Stage: string(t.Stage), Bill: tx.Catalog.ShownSpec(t.GameSpec, t.Floor),
		Roles: rolesOf(tx, t.GameSpec, t.BoardSize()), Starts: t.Starts.In(tx.Policy.Zone), Length: t.Length,
		Seats: t.Seats, Counting: templates.Counting(t.Counting), DoubleFrom: t.DoubleFrom, Titles: titlesOf(tx, t), Open: takesEntries(t),
	}
	d := describer{tx: tx, t: t, places: map[store.MemberID]int{}}
	if t.ForMany() {
		d.rankForMany()
		shown.Unwon = t.Stage == store.Finished && scoring.Winner(t) == 0
		for _, award := range scoring.Awards(t, tx.Catalog.AboutSpec(t.GameSpec).Roles) {
			shown.Awards = append(shown.Awards, templates.Award{BoardSeat: d.seat(award.BoardSeat), Game: award.Game})
		}
	} else {
		d.rankForTwo()
		shown.Unwon = t.Stage == store.Finished && pairing.Winner(t) == 0
	}
	shown.Table = d.table
	for i, round := range t.Rounds {
		undecided := shown.Unwon && i == len(t.Rounds)-1
		var boards []templates.Board
		for _, b := range round {
			boards = append(boards, d.board(b, t.Format.Eliminates() && !undecided))
		}
		shown.Rounds = append(shown.Rounds, boards)
	}
	return shown
}

// describer names a tournament's entrants, and knows their places in its table.
type describer struct {
	tx     *clubtx.Tx
	t      store.Tournament
	table  []templates.Entrant
	places map[store.MemberID]int
}

func (d *describer) rank(e store.Entrant, line templates.Entrant) {
	line.Name = cmp.Or(e.Team, d.tx.NameOf(e.Member))
	line.Withdrawn = e.Withdrawn
	for _, id := range e.Players {
		line.Players = append(line.Players, d.tx.NameOf(id))
	}
	d.table = append(d.table, line)
	d.places[e.Member] = len(d.table)
}

func (d *describer) rankForTwo() {
	for _, s := range pairing.Table(d.t) {
		d.rank(s.Entrant, templates.Entrant{
			Points: s.Points, GamePoints: s.GamePoints, Buchholz: s.Buchholz, SonnebornBerger: s.SonnebornBerger, Wins: s.Wins, Survived: s.Survived,
		})
	}
}

func (d *describer) rankForMany() {
	for _, s := range scoring.Table(d.t) {
		d.rank(s.Entrant, templates.Entrant{Points: s.Total})
	}
}

func (d *describer) name(id store.MemberID) string {
	if id == 0 {
		return ""
	}
	return d.table[d.places[id]-1].Name
}

func (d *describer) seat(seat store.BoardSeat) templates.BoardSeat {
	return templates.BoardSeat{Name: d.name(seat.Member), Place: d.places[seat.Member], Role: seat.Role, Score: seat.Score, Centres: seat.Centres, Left: seat.Left}
}

// board says who went on if the result alone does not show that. It names nobody in an anonymous game that is still in play.
func (d *describer) board(b store.Board, eliminates bool) templates.Board {
	board := templates.Board{
		First: d.name(b.First), Second: d.name(b.Second), FirstPlace: d.places[b.First], SecondPlace: d.places[b.Second],
		Game: b.Game, Replays: b.Replays, Outcome: string(b.Outcome), Bracket: string(b.Bracket), Top: b.Top, Many: b.Seats != nil,
	}
	if eliminates && (b.Outcome == store.Drawn || b.Outcome == store.NoResult || b.Through != 0) {
		board.Through = d.name(pairing.Through(d.t, b))
		board.TieBroken = b.Through != 0 && b.Match != nil && b.Outcome == store.Drawn
		board.Corrected = b.Through != 0 && !board.TieBroken
	}
	for _, seat := range b.Seats {
		if !d.t.Anonymous || b.Outcome != "" {
			board.Seats = append(board.Seats, d.seat(seat))
		}
	}
	if b.Match != nil {
		board.Match = d.match(b)
	}
	return board
}

func (d *describer) match(b store.Board) *templates.Match {
	match := &templates.Match{Vetoes: vetoesOf(d.tx, b)}
	match.FirstPoints, match.SecondPoints = b.Match.Points()
	for _, g := range b.Match.Games {
		match.Games = append(match.Games, templates.MatchGame{
			Title: d.tx.Catalog.Title(d.t.Titles[g.Title].Pool()),
			First: d.tx.NameOf(g.First), Second: d.tx.NameOf(g.Second), Game: g.Game, Outcome: string(g.Outcome),
		})
	}
	return match
}

// entrantName is that of a team or a player.
func entrantName(tx *clubtx.Tx, t store.Tournament, id store.MemberID) string {
	return cmp.Or(t.Entrants[t.EntryOf(id)].Team, tx.NameOf(id))
}

// InLetter is Shown for a letter, of which hundreds may be queued. One about a tournament for many shows only the last round.
func InLetter(tx *clubtx.Tx, t store.Tournament) templates.Tournament {
	shown := Shown(tx, t)
	if t.ForMany() && len(t.Rounds) > 0 {
		clear(shown.Rounds[:len(t.Rounds)-1])
	}
	return shown
}

func noteOf(tx *clubtx.Tx, kind templates.NoteKind, t store.Tournament) templates.Note {
	return templates.Note{Kind: kind, Name: t.Name, Tables: templates.Tables{Tournaments: []templates.Tournament{InLetter(tx, t)}}}
}
