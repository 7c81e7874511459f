package check

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// sampleSite answers a template's questions about the whole club.
type sampleSite struct {
	games []templates.Listing
	dice  []templates.Fairness
}

func (sampleSite) PlayerPage(name string) string { return "players/" + name + ".html" }

func (sampleSite) GameFolder(name string) string { return "games/" + name }

func (s sampleSite) Games(inPlay bool) []templates.Listing {
	return slices.DeleteFunc(s.GamesOf(""), func(l templates.Listing) bool { return l.InPlay() != inPlay })
}

// GamesOf returns those that were played here, with some in play and some that were imported.
func (s sampleSite) GamesOf(string) []templates.Listing {
	anne := templates.Seated{Name: "Anne", Page: "anne.html", Won: true, From: "turn 2", Former: []templates.Seated{{}}}
	return append(slices.Clone(s.games),
		templates.Listing{Name: "running", Players: []templates.Seated{{Role: "north"}}},
		templates.Listing{Name: "gunboat", Anonymous: true, Moved: true},
		templates.Listing{Name: "campaign", Campaign: true, Seats: 2},
		templates.Listing{Name: "nameless", Source: "a file"},
		templates.Listing{
			Name: "old", Source: "a sheet", Scenario: "Island", Event: "The cup", EventPage: "cup.html", Last: time.Unix(0, 0), YearOnly: true,
			Players: []templates.Seated{anne, {}}, Status: engine.Status{Result: &engine.Result{Summary: "Anne won."}},
		},
	)
}

func (sampleSite) Players() []templates.Profile {
	return []templates.Profile{{Name: "Anne", Page: "anne.html", Won: 1, Playing: 1}, {Name: "Bob", Club: "Another", Page: "bob.html"}}
}

func (s sampleSite) Dice() []templates.Fairness { return s.dice }

func (sampleSite) Tables() templates.Tables {
	tables := sampleTables()
	tables.Standings[0].Players[1].Rating = templates.Rating{Value: 1500, Provisional: true, Games: 50}
	return tables
}

// contents fills in every field, since each page uses different ones.
func (s sampleSite) contents() templates.Contents {
	outcomes := templates.Outcomes{Won: 2, Drawn: 1, Lost: 1}
	leaders := []templates.PlayerOutcomes{{Name: "Anne", Page: "anne.html", Outcomes: outcomes}}
	sides := []templates.SideOutcomes{{Title: "Anzio", Scenario: "Island", Role: "north", Outcomes: outcomes, OpeningsPage: "north.html"}, {}}
	honours := []templates.Honour{{Kind: "event", Title: "The cup"}}
	for _, kind := range []string{"record", "ladder", "tournament", "year", "award"} {
		holders := []templates.Profile{{Name: "Anne", Page: "anne.html"}, {Name: "Bob"}}
		honours = append(honours, templates.Honour{Kind: kind, Title: "spring", Year: 1999, Role: "north", Team: "Lions", Wins: 2, Holders: holders})
	}
	history := templates.RatingHistory{Provisional: true, Ratings: []int{1500, 1600}, Years: []int{1999, 2000}}
	contents := templates.Contents{
		Games: s.GamesOf(""), Year: 1999, Event: "The cup", Player: s.Players()[0], Leaders: leaders,
		Players: s.Players(), Honours: honours, Dice: s.dice, Tables: s.Tables(),
		Front: &templates.Front{
			Running: s.Games(true), Finished: s.Games(false), InPlay: 99, Years: []templates.YearLink{{Year: 1999}, {}}, Shards: []string{"1999-1"},
		},
		Career: &templates.Career{
			Running: s.Games(true), Recent: s.Games(false), GamesPage: "anne-games.html", Ratings: []templates.RatingChart{history.Chart()},
			Years: []templates.YearOutcomes{{Year: 1999}, {}}, Sides: sides, SideCount: 99,
			Honours: honours, HonourCount: 99, Opponents: leaders, OpponentCount: 99,
		},
		Statistics: []templates.GameStatistics{{Title: "Anzio", Sides: sides, SideCount: 99}, {}},
		Openings:   &templates.SideOpenings{Role: "north", Openings: []templates.OpeningOutcomes{{Orders: "PASS", Outcomes: outcomes}}, Rarer: 1},
	}
	for _, t := range contents.Tables.Tournaments {
		contents.Tournaments = append(contents.Tournaments, templates.TournamentLine{Tournament: t, Entrants: len(t.Table)})
	}
	return contents
}

// writeClubPages makes every kind of page about the whole club, as the first of its list and as a later one.
func writeClubPages(set *templates.Set, site sampleSite) error {
	write := func(contents templates.Contents, names ...string) error {
		for _, pager := range []templates.Pager{{Number: 1, More: true, Labels: []string{"First", ""}}, {Number: 2, More: true}} {
			contents.Pager = pager
			for _, name := range names {
				if _, err := set.ClubPage(sampleClub, site, "sample.html", "site "+name, contents); err != nil {
					return err
				}
			}
		}
		return nil
	}
	contents := site.contents()
	err := write(contents,
		"index", "playing", "year", "event", "players", "more players", "player", "player games", "honours", "statistics", "openings",
		"standings", "more standings", "tournaments", "more tournaments", "club dice", "more dice")
	if err != nil {
		return err
	}
	for _, t := range contents.Tables.Tournaments {
		part := &templates.TournamentPart{Entrants: t.Table, Cross: t.CrossTable(), Rounds: t.Rounds}
		if err := write(templates.Contents{Tournament: t, Part: part}, "tournament", "more tournament"); err != nil {
			return err
		}
	}
	_, err = set.SharedFiles(sampleClub)
	return err
}
