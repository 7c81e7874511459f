package archive

import (
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// planOldGame reads a game that was imported: a history, a campaign's turns or only a result.
func (a *Archive) planOldGame(frame templates.Replay) (gamePlan, error) {
	r, err := a.OldRecord(frame.Name)
	if err != nil {
		return gamePlan{}, err
	}
	text := r.Bytes()
	write := func(w *gameWriter) (err error) {
		frame.Listing = a.oldListing(r, frame.Folder)
		frame.ContinuedAs = linkTo(r.ContinuedAs)
		if r.Campaign {
			page := templates.CampaignPage{WebPage: templates.WebPage{Game: frame}, Turns: r.Turns}
			site := campaignSite{Archive: a, out: w, page: page, turn: a.OldTurn}
			return site.writeAll(text)
		}
		frame.Public, err = a.oldSteps(r)
		if err != nil {
			return err
		}
		frame.Views = []templates.StepWalker{templates.WalkSteps(frame.Public)}
		if r.Status.Over() {
			frame.Openings, _ = openings(frame.Views[0]) // Steps that are in memory give no error.
		}
		return a.writeReplay(w, frame, text)
	}
	return gamePlan{source: text, write: write}, nil
}

func (a *Archive) oldListing(r oldrecord.Record, folder string) templates.Listing {
	l := templates.Listing{
		Name: r.Name, Rules: r.Rules, Title: r.Title, Scenario: r.Board, Event: r.Event, Source: r.Source,
		Folder: folder, Record: r.Name + record.Extension, Status: r.Status, Campaign: r.Campaign,
		Started: a.oldDate(r.Started), Last: a.oldDate(r.Last), YearOnly: r.YearOnly,
	}
	if r.Club != a.Club {
		l.Club = r.Club
	}
	if r.Campaign {
		l.Seats = len(r.Players)
	}
	for _, p := range r.Players {
		l.Players = append(l.Players, oldSeat(p, p.Role, l.Club))
	}
	return l
}

// oldDate puts a time in the club's zone. One at midnight is only a date, which another zone must not make the day before.
func (a *Archive) oldDate(at time.Time) time.Time {
	if hour, minute, second := at.Clock(); hour+minute+second == 0 {
		return at
	}
	return at.In(a.Zone)
}

func oldSeat(p oldrecord.Player, role engine.Role, club string) templates.Seated {
	seat := templates.Seated{Role: role, Name: p.Name, Page: playerPage(club, p.Name), Won: p.Won, Drew: p.Drew, From: p.From}
	for _, former := range p.Former {
		seat.Former = append(seat.Former, oldSeat(former, role, club))
	}
	return seat
}

// oldSteps replays a game's history, if it has one.
func (a *Archive) oldSteps(r oldrecord.Record) (steps []templates.Past, err error) {
	if len(r.History) == 0 {
		return nil, nil
	}
	rules, err := a.Rules.Find(r.Rules)
	if err != nil {
		return nil, err
	}
	historian := rules.About().Historian
	if historian == nil {
		return nil, fmt.Errorf("the rules %s cannot read an old game's history", r.Rules)
	}
	history, err := historian.Restore(r.History)
	if err != nil {
		return nil, err
	}
	err = history.Steps(func(step engine.OldStep) error {
		game := templates.Game{Name: r.Name, Rules: r.Rules, Title: r.Title, Role: engine.Umpire, View: step.View, Bygone: true}
		game.Audit.Step = len(steps)
		steps = append(steps, templates.Past{
			Game: game, Title: step.Title, At: a.oldDate(step.At), News: step.Played, Remarks: step.Remarks, Lines: step.Lines,
		})
		return nil
	})
	if len(steps) > 0 {
		steps[len(steps)-1].Game.Status.Result = r.Status.Result
	}
	return steps, err
}
