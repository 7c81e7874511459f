package oldfiles

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// column is a part of a sheet of results.
type column string

const (
	nameColumn    column = "name"
	dateColumn    column = "date"
	gameColumn    column = "game"
	eventColumn   column = "event"
	outcomeColumn column = "outcome"
	// These list all of a game's.
	playersColumn column = "players"
	sidesColumn   column = "sides"
	// A sheet with these has a line for each player, unless it has an opponent too.
	playerColumn   column = "player"
	sideColumn     column = "side"
	opponentColumn column = "opponent"

	winnerColumn     column = "winner"
	loserColumn      column = "loser"
	winnerSideColumn column = "winner's side"
	loserSideColumn  column = "loser's side"
)

// headings has what each column may be called, folded, with the surest first.
var headings = map[column][]string{
	nameColumn:       {"gamename", "gameid", "name", "id"},
	dateColumn:       {"date", "finished", "ended", "enddate", "datefinished", "dateended", "dateplayed", "when", "year"},
	gameColumn:       {"title", "gametitle", "gameortitle", "game", "rules"},
	eventColumn:      {"event", "tournament", "competition", "league"},
	outcomeColumn:    {"outcome", "result", "results"},
	playersColumn:    {"players"},
	sidesColumn:      {"sides", "powers", "roles"},
	playerColumn:     {"player", "playername", "member"},
	sideColumn:       {"side", "power", "role", "country"},
	opponentColumn:   {"opponent"},
	winnerColumn:     {"winner", "winners", "wonby"},
	loserColumn:      {"loser", "losers"},
	winnerSideColumn: {"winnerside", "winnersside", "winningside"},
	loserSideColumn:  {"loserside", "losersside", "losingside"},
}

// numberedHeading matches "Player 1", "Side 2", "Player A" and "Player 1 side", folded.
var numberedHeading = regexp.MustCompile(`^(player|side|power)(\d{1,2}|[a-h])(name|s?side)?$`)

// layout is where a sheet keeps each part of a result.
type layout struct {
	places map[column][]int
	// seats has the columns of a sheet that gives each player one of their own.
	seats []seatColumns
}

// seatColumns are one player's. The side is either in a column, or is the heading of the player's.
type seatColumns struct {
	number       string
	player, side []int
	role         engine.Role
}

// layoutOf takes a heading that is one of some roles for the column of whoever played it.
func layoutOf(cells []string, roles []engine.Role) layout {
	l := layout{places: map[column][]int{}}
	folded := make([]string, len(cells))
	for i, cell := range cells {
		folded[i] = spelling.Fold(cell)
	}
	for c, names := range headings {
		for _, name := range names {
			if i := slices.Index(folded, name); i >= 0 {
				l.places[c] = append(l.places[c], i)
			}
		}
	}
	for i, heading := range folded {
		if found := numberedHeading.FindStringSubmatch(heading); found != nil {
			l.addNumbered(found[2], i, found[1] != "player" || strings.HasSuffix(found[3], "side"))
		} else if slices.Contains(roles, engine.Role(heading)) {
			l.seats = append(l.seats, seatColumns{player: []int{i}, role: engine.Role(heading)})
		}
	}
	return l
}

func (l *layout) addNumbered(number string, place int, isSide bool) {
	i := slices.IndexFunc(l.seats, func(seat seatColumns) bool { return seat.number == number })
	if i < 0 {
		i = len(l.seats)
		l.seats = append(l.seats, seatColumns{number: number})
	}
	if isSide {
		l.seats[i].side = []int{place}
	} else {
		l.seats[i].player = []int{place}
	}
}

func (l layout) has(c column) bool { return l.places[c] != nil }

func (l layout) namesPlayers() bool {
	return l.has(playersColumn) || l.has(playerColumn) || l.has(loserColumn) || len(l.seats) > 1
}

// byPlayer reports whether the sheet has a line for each player, and not one for each game.
func (l layout) byPlayer() bool {
	return l.has(playerColumn) && !l.has(opponentColumn) && !l.has(playersColumn) && l.seats == nil
}

// read lists the places of all the columns that mean something.
func (l layout) read() []int {
	places := slices.Concat(slices.Collect(maps.Values(l.places))...)
	for _, seat := range l.seats {
		places = slices.Concat(places, seat.player, seat.side)
	}
	return places
}

// check says which column a sheet lacks.
func (l layout) check() error {
	switch {
	case !l.has(gameColumn):
		return errors.New(`no column is headed "game" or "title"`)
	case !l.has(outcomeColumn) && !l.has(winnerColumn):
		return errors.New(`no column is headed "outcome" or "winner"`)
	case !l.namesPlayers():
		return errors.New(`no column is headed "players", nor "player 1" and "player 2", nor "winner" and "loser"`)
	}
	return nil
}
