package check

import (
	"time"

	"github.com/induna/induna/templates"
)

// writeGamePages makes every kind of page that one game has: its replay, that of an old game, an old result, and a campaign's.
func writeGamePages(set *templates.Set, listing templates.Listing, g templates.Game, charts []templates.Fairness) error {
	listing.Event = "spring"
	listing.EventPage = "tournaments/spring.html"
	other := &templates.Listing{Name: "other"}
	commentary := templates.Commentary{
		{Step: 1, Author: "Anne", At: time.Unix(0, 0), Lines: []string{"Bold.", "Too bold."}}, {Statement: true, Role: g.Role, Lines: []string{"I tried."}},
	}
	played := templates.Replay{Listing: listing, Charts: charts, Commentary: commentary, Continues: other}
	result := templates.Replay{Listing: listing, Commentary: commentary, ContinuedAs: other}
	result.Source = "a spreadsheet"
	g.Bygone = true
	oldSteps := []templates.Past{{Title: "Unknown", Lines: []string{"PASS"}, Remarks: []string{"There is a gap."}}, {Title: "Known", Game: g, News: true}}
	for _, replay := range []templates.Replay{withSteps(played, samplePast(g), samplePast(g)), withSteps(result, oldSteps...), result} {
		if _, err := set.GamePages(sampleClub, replay); err != nil {
			return err
		}
	}
	file := templates.PublishedFile{Name: "report.txt", Text: "All is well."}
	turn := &templates.CampaignTurnPage{
		Number: 1, Previous: "turn-0.html", Next: "turn-2.html", News: []templates.PublishedFile{{Link: "map.png", Picture: true}, {Link: "long.txt"}, {}},
		Columns: []templates.SeatColumn{{Seat: "north", Orders: &file, Reports: []templates.PublishedFile{file}}},
	}
	journal := []templates.CampaignEvent{{Kind: "join"}, {Turn: 1, Kind: "roll", Roll: &templates.SecretRoll{}}}
	for _, page := range []templates.CampaignPage{
		{WebPage: templates.WebPage{Game: played}, Turns: []int{0, 1}, Journal: journal},
		{WebPage: templates.WebPage{Game: result}},
		{WebPage: templates.WebPage{Game: result}, Turn: turn},
	} {
		if _, err := set.CampaignPage(page); err != nil {
			return err
		}
	}
	return nil
}

func withSteps(replay templates.Replay, steps ...templates.Past) templates.Replay {
	replay.Public = steps
	replay.Views = []templates.StepWalker{templates.WalkSteps(steps), templates.WalkSteps(steps)}
	return replay
}
