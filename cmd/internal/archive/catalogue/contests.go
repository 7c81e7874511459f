package catalogue

import (
	"fmt"

	"github.com/induna/induna/templates"
)

// mostLeaders is how many players head the page of a year or an event. An honour is shared by at most mostSharing.
const mostLeaders, mostSharing = 10, 3

// contest is the games of a year or of an event, and how their players fared.
type contest struct {
	games   shelf[game]
	players tally[*player]
}

func newContest() contest { return contest{games: newGameShelf(), players: tally[*player]{}} }

func (c *contest) file(g *game, finishers map[*player]fate, n int) {
	c.games.file(g, n)
	for p, f := range finishers {
		c.players.count(p, f, n)
	}
}

// year has the games that ended in it. Number 0 has those with no date.
type year struct {
	contest
	number int
	search searchShelf
}

func newYear(number int) *year {
	return &year{contest: newContest(), number: number, search: newSearchShelf(fmt.Sprint(number))}
}

func (y *year) list() string {
	if y.number == 0 {
		return "years/undated"
	}
	return fmt.Sprint("years/", y.number)
}

// event is something that imported games were played for.
type event struct {
	contest
	name string
}

// withLeaders gives an honour to those with the most wins, and of them the most draws, unless they are too many.
func withLeaders(honour templates.Honour, players tally[*player]) templates.Honour {
	best := players.top(mostSharing+1, mostWins, byName)
	for _, line := range best {
		if line.Won > 0 && mostWins(line.Outcomes, best[0].Outcomes) == 0 {
			honour.Holders = append(honour.Holders, templates.Profile{Name: line.key.name, Club: line.key.club, Page: line.key.page})
			honour.Wins = line.Won
		}
	}
	if len(honour.Holders) > mostSharing {
		honour.Holders = nil
		honour.Wins = 0
	}
	return honour
}

// contest prints its list of games, and reports false if there are none.
func (p printing) contest(list, template string, c *contest, contents templates.Contents) bool {
	// The first page is printed even when the last leader has gone, so the list of them is never nil.
	contents.Leaders = append([]templates.PlayerOutcomes{}, playerLines(c.players.top(mostLeaders, mostWins, byName))...)
	p.gameList(list, template, &c.games, len(c.games.items) > 0, contents)
	return len(c.games.items) > 0
}

func (p printing) year(y *year) bool {
	y.search.printShards(p.out)
	var honours []templates.Honour
	honour := withLeaders(templates.Honour{Kind: "year", Year: y.number, Page: y.list() + ".html"}, y.players)
	if y.number != 0 && honour.Holders != nil {
		honours = append(honours, honour)
	}
	p.award(y.list(), honours)
	return p.contest(y.list(), "site year", &y.contest, templates.Contents{Year: y.number})
}

func (p printing) event(e *event) bool {
	list := eventList(e.name)
	var honours []templates.Honour
	if games := e.games.items; len(games) > 0 {
		honour := templates.Honour{Kind: "event", Title: e.name, Year: games[len(games)-1].year, Page: list + ".html"}
		honours = append(honours, withLeaders(honour, e.players))
	}
	p.award(list, honours)
	return p.contest(list, "site event", &e.contest, templates.Contents{Event: e.name})
}

// record honours whoever has won the most games of all.
func (p printing) record() {
	if !p.winsDue {
		return
	}
	p.winsDue = false
	var honours []templates.Honour
	if honour := withLeaders(templates.Honour{Kind: "record", Page: "players.html"}, p.wins); honour.Holders != nil {
		honours = append(honours, honour)
	}
	p.award("record", honours)
}
