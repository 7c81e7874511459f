package oldfiles

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

// mostPlayers is that of one game in a sheet.
const mostPlayers = 100

// sheet is one of results, which is being read.
type sheet struct {
	Options
	layout
	order DateOrder
	// repeats counts the games so far that nothing but their place in the sheet tells apart.
	repeats map[string]int
}

// addSheet reads a table of results. A line that is wrong is a fault, and the rest are kept.
func (r *Reader) addSheet(from Source, text string) error {
	var roles []engine.Role
	for _, rules := range r.Rules {
		roles = append(roles, rules.About().Roles...)
	}
	table, err := spreadsheet.Read(text, func(cells []string) int {
		const fewest = 3
		l := layoutOf(cells, roles)
		if count := len(l.read()); count >= fewest && (l.has(outcomeColumn) || l.has(winnerColumn) || l.has(playersColumn)) {
			return count
		}
		return 0
	})
	if errors.Is(err, spreadsheet.ErrNoHeadings) {
		return ErrUnknown
	}
	if err != nil {
		return err
	}
	s := &sheet{Options: r.Options, layout: layoutOf(table.Headings, roles), repeats: map[string]int{}}
	if err := s.check(); err != nil {
		return err
	}
	if table.Rows == nil {
		return errors.New("it has headings, and no results")
	}
	var dates []string
	for _, row := range table.Rows {
		dates = append(dates, s.cell(row, dateColumn))
	}
	s.order = cmp.Or(r.Dates, orderOf(dates))
	if unread := table.Unread(s.read()); unread != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: columns that were not read: %q.", from, unread))
	}
	for _, rows := range s.games(table.Rows) {
		where := fmt.Sprintf("%s: line %d", from, rows[0].Line)
		a, err := s.readGame(rows)
		if err != nil {
			r.Faults = append(r.Faults, fmt.Errorf("%s: %w", where, err))
			continue
		}
		a.Where = where
		r.results = append(r.results, a)
	}
	return nil
}

func (s *sheet) cell(row spreadsheet.Row, c column) string { return row.First(s.places[c]) }

// games groups the lines by game. In a sheet with a line for each player, a game's lines have the same name, date, game and event.
func (s *sheet) games(rows []spreadsheet.Row) (games [][]spreadsheet.Row) {
	places := map[[4]string]int{}
	for _, row := range rows {
		k := [4]string{s.cell(row, nameColumn), s.cell(row, dateColumn), s.cell(row, gameColumn), s.cell(row, eventColumn)}
		place, begun := places[k]
		if !begun || !s.byPlayer() {
			place = len(games)
			places[k] = place
			games = append(games, nil)
		}
		games[place] = append(games[place], row)
	}
	return games
}

func (s *sheet) readGame(rows []spreadsheet.Row) (a oldgames.Arrival, err error) {
	row := rows[0]
	a = oldgames.Arrival{Game: s.cell(row, gameColumn), OldFacts: store.OldFacts{Source: "a list of results", Event: s.cell(row, eventColumn)}}
	if a.Game == "" {
		return a, errors.New("it does not say which game was played")
	}
	day := "undated"
	if written := s.cell(row, dateColumn); written != "" {
		var exact bool
		a.Last, exact, err = s.readDate(written, s.order)
		if err != nil {
			return a, err
		}
		a.Started = a.Last
		a.YearOnly = !exact
		day = a.Last.In(s.Zone).Format(time.DateOnly)
	}
	a.Status.Result = &engine.Result{}
	if s.byPlayer() {
		a.Sides, a.Status.Result.Void, err = s.readPlayerLines(rows)
	} else {
		a.Sides, a.Status.Result.Void, err = s.readGameLine(row)
	}
	if err != nil {
		return a, err
	}
	if err := checkSides(a.Sides); err != nil {
		return a, err
	}
	name := s.cell(row, nameColumn)
	a.Key = s.keyOf(a, day, name)
	if a.YearOnly {
		day = day[:len("2006")]
	}
	a.Invented = name == ""
	a.Name = gameName(cmp.Or(name, a.Game+" "+day))
	return a, nil
}

// keyOf leaves out the outcome, so that a game is known again if that has been corrected.
func (s *sheet) keyOf(a oldgames.Arrival, day, name string) string {
	var players []string
	for _, side := range a.Sides {
		for _, p := range side.Players {
			players = append(players, cmp.Or(nameform.Key(p.Name), strings.ToLower(p.Address)))
		}
	}
	k := fmt.Sprintf("result %s %q %q %q %q", day, spelling.Fold(name), spelling.Fold(a.Game), spelling.Fold(a.Event), players)
	s.repeats[k]++
	return fmt.Sprint(k, s.repeats[k])
}

func checkSides(sides []oldgames.Side) error {
	sided := func(side oldgames.Side) bool { return side.Role != "" }
	unsided := func(side oldgames.Side) bool { return side.Role == "" }
	switch {
	case len(sides) < 2:
		return errors.New("it needs at least two players; put a semicolon between their names")
	case len(sides) > mostPlayers:
		return fmt.Errorf("it has %d players, and the most is %d", len(sides), mostPlayers)
	case slices.ContainsFunc(sides, sided) && slices.ContainsFunc(sides, unsided):
		return errors.New("some of its players have sides, and some have none")
	}
	return nil
}

// sideOf is a player's. A side may stand in brackets after the name.
func sideOf(player, role string) oldgames.Side {
	if name, rest, found := strings.Cut(player, "("); found && role == "" && strings.HasSuffix(rest, ")") && !strings.Contains(rest, "@") {
		player = name
		role = strings.TrimSuffix(rest, ")")
	}
	side := oldgames.Side{Role: engine.Role(strings.ToLower(strings.TrimSpace(role)))}
	if p := person(player); !slices.Contains([]string{"", "bot", "thebot", "unknown", "nobody"}, spelling.Fold(p.Name+p.Address)) {
		side.Players = []engine.OldPlayer{p}
	}
	return side
}

func (s *sheet) readPlayerLines(rows []spreadsheet.Row) (sides []oldgames.Side, void bool, err error) {
	counts := map[store.Fate]int{}
	for _, row := range rows {
		side := sideOf(s.cell(row, playerColumn), s.cell(row, sideColumn))
		side.Fate, err = readFate(s.cell(row, outcomeColumn))
		if err != nil {
			return nil, false, fmt.Errorf("on line %d, %w", row.Line, err)
		}
		counts[side.Fate]++
		side.Fate = max(side.Fate, store.Lost)
		sides = append(sides, side)
	}
	void = counts[store.Left] == len(rows)
	switch {
	case !s.has(nameColumn) && counts[store.Won]+counts[store.Drew]/2 > 1 && counts[store.Drew] < len(rows):
		return nil, false, errors.New(`several games may share this date, game and event; tell them apart in a column headed "name"`)
	case !void && (counts[store.Left] > 0 || (counts[store.Won] > 0) == (counts[store.Drew] > 0)):
		return nil, false, errors.New("its players' outcomes must have winners, or those who drew, and not both")
	}
	return sides, void, nil
}

func (s *sheet) readGameLine(row spreadsheet.Row) (sides []oldgames.Side, void bool, err error) {
	outcome := s.cell(row, outcomeColumn)
	winner := s.cell(row, winnerColumn)
	switch {
	case s.cell(row, playersColumn) != "":
		sides, err = listedSides(s.cell(row, playersColumn), s.cell(row, sidesColumn))
	case s.has(opponentColumn):
		sides, err = s.opposedSides(row)
	case s.seats != nil:
		sides = s.seatedSides(row)
	default:
		return s.readWinnersAndLosers(row)
	}
	if err != nil {
		return nil, false, err
	}
	if err := checkSides(sides); err != nil {
		return nil, false, err
	}
	// Beside a winner's name, the outcome matters only if it says that they drew.
	if fate, err := readFate(outcome); winner != "" && err == nil && fate == store.Drew {
		outcome = "draw " + winner
	} else if winner != "" {
		outcome = winner
	}
	void, err = readOutcome(outcome, sides)
	return sides, void, err
}

// opposedSides reads a line of one player's own record, which may give only that player's side.
func (s *sheet) opposedSides(row spreadsheet.Row) ([]oldgames.Side, error) {
	if s.has(sidesColumn) {
		return listedSides(s.cell(row, playerColumn)+";"+s.cell(row, opponentColumn), s.cell(row, sidesColumn))
	}
	return []oldgames.Side{sideOf(s.cell(row, playerColumn), ""), sideOf(s.cell(row, opponentColumn), "")}, nil
}

func (s *sheet) seatedSides(row spreadsheet.Row) (sides []oldgames.Side) {
	for _, seat := range s.seats {
		if player := row.First(seat.player); player != "" {
			sides = append(sides, sideOf(player, cmp.Or(string(seat.role), row.First(seat.side))))
		}
	}
	return sides
}

// readWinnersAndLosers takes them all to have drawn if the outcome says so.
func (s *sheet) readWinnersAndLosers(row spreadsheet.Row) (sides []oldgames.Side, void bool, err error) {
	outcome, unread := readFate(s.cell(row, outcomeColumn))
	for _, group := range []struct {
		players, sides column
		fate           store.Fate
	}{{winnerColumn, winnerSideColumn, store.Won}, {loserColumn, loserSideColumn, store.Lost}} {
		listed, err := listedSides(asList(s.cell(row, group.players)), asList(s.cell(row, group.sides)))
		if err != nil {
			return nil, false, err
		}
		if listed == nil {
			return nil, false, fmt.Errorf("it has no %s", group.players)
		}
		giveFates(listed, nil, group.fate, group.fate)
		sides = append(sides, listed...)
	}
	if unread == nil && (outcome == store.Drew || outcome == store.Left) {
		return sides, outcome == store.Left, giveFirsts(sides, outcome)
	}
	return sides, false, nil
}

// asList has a cell divided only at semicolons, since it is likelier to hold one name, such as "Ray, Bob", than several.
func asList(cell string) string { return cell + ";" }

// separators part the items of a list. Only the first that a cell has is used, so a name can hold any of the later ones.
var separators = []*regexp.Regexp{
	regexp.MustCompile(` ?; ?`), regexp.MustCompile(` ?\| ?`), regexp.MustCompile(` (?:v|[vV][sS]\.?|versus) `), regexp.MustCompile(` ?/ ?`),
	regexp.MustCompile(`,? (?:and|&) |, ?`), regexp.MustCompile(` [-–] | v\. `),
}

func split(list string) []string {
	for _, separator := range separators {
		if separator.MatchString(list) {
			return slices.DeleteFunc(separator.Split(list, -1), func(item string) bool { return item == "" })
		}
	}
	return slices.DeleteFunc([]string{list}, func(item string) bool { return item == "" })
}

// listedSides pairs a list of players with one of their sides, which may be empty.
func listedSides(playerList, sideList string) (sides []oldgames.Side, err error) {
	players := split(playerList)
	roles := split(sideList)
	if len(roles) == 0 {
		roles = make([]string, len(players))
	}
	if len(roles) != len(players) {
		return nil, fmt.Errorf("it has %s and %s; put a semicolon between one and the next",
			spelling.Count(len(players), "player"), spelling.Count(len(roles), "side"))
	}
	for i, player := range players {
		sides = append(sides, sideOf(player, roles[i]))
	}
	return sides, nil
}
