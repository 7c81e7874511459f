package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// CrossTable sets each entrant's results in a row. Its columns are the opponents in a round-robin, and otherwise the rounds.
type CrossTable struct {
	// ByOpponent is true if each column is the entrant with its number.
	ByOpponent bool
	Columns    []int
	Rows       []CrossRow
}

// CrossRow is an entrant's results. Someone who played twice in a round has two in one cell.
type CrossRow struct {
	Entrant
	Place int
	Cells [][]CrossResult
}

// CrossResult is one game or match, as one of its players had it.
type CrossResult struct {
	// Text is the score, or a sign for a bye or a game in play. Detail is the role, or the opponent's place.
	Text, Detail, Game string
}

// CrossTable returns that of a tournament which is no knockout.
func (t Tournament) CrossTable() CrossTable {
	table := CrossTable{ByOpponent: t.Format == "round-robin"}
	columns := len(t.Rounds)
	if table.ByOpponent {
		columns = len(t.Table)
	}
	for column := range columns {
		table.Columns = append(table.Columns, column+1)
	}
	for i, e := range t.Table {
		table.Rows = append(table.Rows, CrossRow{Entrant: e, Place: i + 1, Cells: make([][]CrossResult, columns)})
	}
	for i, round := range t.Rounds {
		for _, b := range round {
			table.addBoard(b, i+1)
		}
	}
	return table
}

func (c CrossTable) add(place, column int, result CrossResult) {
	if place > 0 && column > 0 {
		cell := &c.Rows[place-1].Cells[column-1]
		*cell = append(*cell, result)
	}
}

func (c CrossTable) addBoard(b Board, round int) {
	for _, seat := range b.Seats {
		text := cmp.Or(map[string]string{"": "…", "none": "void"}[b.Outcome], fmt.Sprintf("%.1f", seat.Score))
		c.add(seat.Place, round, CrossResult{Text: text, Detail: fmt.Sprintf("%.3s", seat.Role), Game: b.Game})
	}
	first, second := b.Figures()
	switch {
	case c.ByOpponent:
		c.add(b.FirstPlace, b.SecondPlace, CrossResult{Text: first, Game: b.Game})
		c.add(b.SecondPlace, b.FirstPlace, CrossResult{Text: second, Game: b.Game})
	case b.Second == "":
		c.add(b.FirstPlace, round, CrossResult{Text: first, Detail: "bye"})
	default:
		c.add(b.FirstPlace, round, CrossResult{Text: first, Detail: fmt.Sprint("v. ", b.SecondPlace), Game: b.Game})
		c.add(b.SecondPlace, round, CrossResult{Text: second, Detail: fmt.Sprint("v. ", b.FirstPlace), Game: b.Game})
	}
}

// Figures returns what each side of a board for two has scored, as a scoreboard would show it.
func (b Board) Figures() (first, second string) {
	if b.Match != nil && b.Match.Games != nil && b.Outcome != "" {
		return halves(b.Match.FirstPoints), halves(b.Match.SecondPoints)
	}
	switch b.Outcome {
	case "":
		return "…", "…"
	case "first":
		return "1", "0"
	case "second":
		return "0", "1"
	case "drawn":
		return "½", "½"
	}
	return "–", "–"
}

func halves(points float64) string {
	return strings.NewReplacer("0.5", "½", ".5", "½").Replace(fmt.Sprint(points))
}

// BoardSide is one of the two at a board, as a bracket shows them.
type BoardSide struct {
	Name, Figure string
	// Through is true if they won, or went on from a knockout in some other way.
	Through bool
}

// Sides returns a board's First and any Second.
func (b Board) Sides() []BoardSide {
	through := cmp.Or(b.Through, map[string]string{"first": b.First, "second": b.Second}[b.Outcome])
	first, second := b.Figures()
	if b.Second == "" {
		return []BoardSide{{Name: b.First, Figure: "bye", Through: true}}
	}
	return []BoardSide{{Name: b.First, Figure: first, Through: through == b.First}, {Name: b.Second, Figure: second, Through: through == b.Second}}
}

// Bracket is one part of a knockout. Its Name is "winners", "losers" or "final", or is empty in a single knockout.
type Bracket struct {
	Name   string
	Rounds []BracketRound
}

// BracketRound is those boards of a round that are in one Bracket.
type BracketRound struct {
	Number int
	Boards []Board
}

// Brackets returns those of a knockout, in order.
func (t Tournament) Brackets() (brackets []Bracket) {
	for _, name := range []string{"", "winners", "losers", "final"} {
		bracket := Bracket{Name: name}
		for i, round := range t.Rounds {
			elsewhere := func(b Board) bool { return strings.Replace(b.Bracket, "decider", "final", 1) != name }
			if boards := slices.DeleteFunc(slices.Clone(round), elsewhere); len(boards) > 0 {
				bracket.Rounds = append(bracket.Rounds, BracketRound{Number: i + 1, Boards: boards})
			}
		}
		if bracket.Rounds != nil {
			brackets = append(brackets, bracket)
		}
	}
	return brackets
}
