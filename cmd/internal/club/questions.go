package club

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/masters"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostQuestions is how many different ones are answered in one letter, and mostTried how many spellings of them are read.
const mostQuestions, mostTried = 10, 40

// pages has, for each command that asks for a list, the function that makes one page of it.
var pages = map[string]func(*clubtx.Tx, templates.Question) (templates.Note, error){
	"PROFILE":     members.ProfilePage,
	"MEMBERS":     directory.Page,
	"ROSTER":      masters.RosterPage,
	"WANTED":      offers.Page,
	"GAMES":       games.Page,
	"STANDINGS":   standings.Page,
	"LADDER":      ladder.Page,
	"TOURNAMENTS": tournament.Page,
}

// questions has the Gist of each that a letter has put.
type questions map[string]bool

// admit reports false for a question that the letter has put already, or that is one too many. That is named in the answer.
func (asked questions) admit(tx *clubtx.Tx, c command.Command) bool {
	gist := strings.ToLower(c.Gist())
	if asked[gist] {
		return false
	}
	asked[gist] = true
	waiting := 0
	for _, note := range tx.Notes.Answer {
		if note.Question != nil {
			waiting++
		}
	}
	if tx.Sender.Host || waiting < mostQuestions && len(asked) <= mostTried {
		return true
	}
	i := slices.IndexFunc(tx.Notes.Answer, func(n templates.Note) bool { return n.Kind == templates.NoteUnanswered })
	if i < 0 {
		i = len(tx.Notes.Answer)
		tx.Answer(templates.Note{Kind: templates.NoteUnanswered, Number: mostQuestions})
	}
	tx.Notes.Answer[i].Lines = append(tx.Notes.Answer[i].Lines, c.Typed)
	return false
}

// AnswerQuestion returns the note that answers one, as the club now stands. It changes nothing.
func AnswerQuestion(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	tx.Sender = clubtx.Sender{Member: tx.Member(store.MemberID(q.Reader)), Host: q.Host}
	note, err := pages[q.List](tx, q)
	if err != nil {
		return note, fmt.Errorf("answering %s: %w", q.List, err)
	}
	if note.Paging.Beyond() {
		return templates.Note{Kind: templates.NoteNoPage, Name: q.Command, Paging: note.Paging}, nil
	}
	return note, nil
}

// Tables returns all that the club's site shows of its competitions.
func Tables(tx *clubtx.Tx, careers *standings.Careers) (templates.Tables, error) {
	tables, err := Rankings(tx)
	if err != nil {
		return tables, err
	}
	tables.Careers = careers.All(tx)
	tournaments, err := tx.Store.Tournaments().All()
	if err != nil {
		return tables, fmt.Errorf("reading the tournaments: %w", err)
	}
	tournament.SortNewestFirst(tournaments)
	for _, t := range tournaments {
		if shown, published := Tournament(tx, t); published {
			tables.Tournaments = append(tables.Tournaments, shown)
		}
	}
	return tables, nil
}

// Tournament returns one as the site shows it. One that was called off before it began is not published.
func Tournament(tx *clubtx.Tx, t store.Tournament) (shown templates.Tournament, published bool) {
	if t.Stage == store.Cancelled && t.Rounds == nil {
		return shown, false
	}
	return tournament.Shown(tx, t), true
}

// Rankings returns the standings, the ladders and the corrections.
func Rankings(tx *clubtx.Tx) (tables templates.Tables, err error) {
	rankings, err := standings.Rankings(tx)
	if err != nil {
		return tables, err
	}
	tables.Standings, _, err = standings.Lists(tx, standings.Distinct(tx, rankings), store.Window{})
	if err != nil {
		return tables, err
	}
	tables.Corrections, err = standings.Corrections(tx)
	if err != nil {
		return tables, err
	}
	ladders, err := tx.Store.Ladders().All()
	if err != nil {
		return tables, fmt.Errorf("reading the ladders: %w", err)
	}
	for _, l := range ladders {
		if len(l.Rungs) > 0 {
			tables.Ladders = append(tables.Ladders, ladder.Shown(tx, l, store.Window{}))
		}
	}
	return tables, nil
}
