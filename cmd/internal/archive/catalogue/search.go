package catalogue

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/induna/induna/templates"
)

// shardWeight is the most that a file of the search's could weigh, if no two of its strings were the same.
const shardWeight = 120_000

// searchRow lists what the search knows of a game, in the order in which find.js reads it.
func (g *game) searchRow() []string {
	row := []string{g.Name, g.Folder, g.Title, g.Scenario, g.Event, g.Club, strconv.Itoa(g.year), g.When(), string(g.ending), g.State()}
	if g.Anonymous {
		return row
	}
	for _, seat := range g.Players {
		for _, former := range seat.Former {
			row = append(row, string(seat.Role), g.nameIn(former), "left")
		}
		outcome := ""
		if g.counts() && !seat.Unplayed {
			outcome = [...]string{lost: "lost", drew: "drawn", won: "won"}[g.fateOf(seat)]
		}
		row = append(row, string(seat.Role), g.nameIn(seat), outcome)
	}
	return row
}

func (g *game) nameIn(seat templates.Seated) string {
	if seat.Name == "" && g.Source == "" {
		return "the bot"
	}
	return seat.Name
}

// weighRow rounds up, so that a small change to a game seldom moves the ends of pages.
func weighRow(row []string) int {
	const unit, perField = 128, 5
	text, _ := json.Marshal(row) // Strings always can be.
	return (len(text) + perField*len(row) + unit) / unit * unit
}

// searchShelf is some games in the files that the search loads, which are scripts so that they load without a server.
type searchShelf struct {
	shelf[game]
	// name is that of the first file, and files counts them.
	name  string
	files int
}

func newSearchShelf(name string) searchShelf {
	return searchShelf{name: name, shelf: shelf[game]{order: oldestFirst, weight: func(g *game) int { return g.rowWeight }}}
}

func (s *searchShelf) shard(number int) string { return fmt.Sprint(s.name, "-", number) }

func (s *searchShelf) path(number int) string { return "search/" + s.shard(number) + ".js" }

// shards names its files, newest first.
func (s *searchShelf) shards() (names []string) {
	for number := s.files; number > 0; number-- {
		names = append(names, s.shard(number))
	}
	return names
}

func (s *searchShelf) printShards(out Printer) {
	files := s.print("", shardWeight, false, func(pager templates.Pager, games []*game) {
		if len(games) > 0 {
			out.File(s.path(pager.Number), shardScript(s.shard(pager.Number), games))
		}
	})
	if len(s.items) == 0 {
		files = 0
	}
	for ; s.files > files; s.files-- {
		out.Remove(s.path(s.files))
	}
	s.files = files
}

// shardScript gives each string once, and each game as the numbers of its strings.
func shardScript(name string, games []*game) []byte {
	var shard struct {
		Strings []string `json:"strings"`
		Games   [][]int  `json:"games"`
	}
	numbers := map[string]int{}
	for _, g := range games {
		texts := g.searchRow()
		row := make([]int, len(texts))
		for i, text := range texts {
			if _, known := numbers[text]; !known {
				numbers[text] = len(shard.Strings)
				shard.Strings = append(shard.Strings, text)
			}
			row[i] = numbers[text]
		}
		shard.Games = append(shard.Games, row)
	}
	text, _ := json.Marshal(shard) // Strings and numbers always can be.
	return fmt.Appendf(nil, "indunaShards[%q] = %s;\n", name, text)
}
