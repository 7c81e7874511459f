package check

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// sampleLetters returns one of each kind of letter but a report. A game with no name stands for a reader with no seat.
func sampleLetters(g templates.Game, queries []string) []templates.Letter {
	epoch := time.Unix(0, 0)
	all := []templates.Letter{{Help: true}, {Rules: true}, {Repeat: "The first answer.", NewKey: true}, {HeldUntil: epoch}}
	if g.Name == "" {
		all = append(all, sampleWarnings()...)
	} else {
		steps := []templates.Past{samplePast(g)}
		all = append(all,
			templates.Letter{History: &templates.History{Steps: steps}, Record: true},
			templates.Letter{History: &templates.History{Turn: 1, Steps: steps}},
			templates.Letter{Restored: epoch, Arrived: "games@example.org"},
			templates.Letter{Written: epoch},
			templates.Letter{Review: sampleReview(g)},
		)
	}
	lines := []engine.Line{{Text: "PASS", Note: "PASS", Suggestion: "PASS"}}
	press := []templates.Press{
		{From: g.Role, To: g.Others, Lines: []string{"Good luck."}},
		{Grey: true, To: g.Others, Lines: []string{"Beware."}},
	}
	for i, said := range []engine.ActKind{"", engine.ActOfferDraw, engine.ActRefuseDraw, engine.ActResign} {
		receipt := &templates.Receipt{
			Trial: i%2 == 1, Orders: lines, Wrong: lines, Press: press, Said: said,
			Remarks: []string{"All is well."}, Ignored: []string{"Hello"},
		}
		notices := []templates.Notice{{Kind: said, Role: g.Role}}
		all = append(all, templates.Letter{Press: press, Notices: notices}, templates.Letter{Receipt: receipt})
	}
	if g.View != nil {
		all = append(all, templates.Letter{Receipt: &templates.Receipt{Queries: g.View.Check(queries).With(engine.Query)}})
	}
	for _, reason := range templates.Reasons() {
		refusal := &templates.Refusal{Reason: reason, Wrong: lines, Typed: []string{"PASS"}, Last: reason == templates.NoOrders}
		all = append(all, templates.Letter{Refusal: refusal})
	}
	return all
}

func sampleReview(g templates.Game) *templates.Review {
	some := []string{"Nothing happened."}
	review := engine.Review{Moments: []engine.Moment{{Title: "Turn 1", Why: some, Hidden: some}}, Gambles: some}
	return &templates.Review{Game: g.Name, Role: g.Role, Review: review, Truths: []templates.Game{g}}
}

// sampleWarnings returns the letters that tell of failing mail, a failing club and a restore.
func sampleWarnings() []templates.Letter {
	seats := []templates.Seat{{Game: "sample", Role: "north", Awaited: true}}
	failures := []templates.FailedPart{
		{Part: "reading", Reason: "no route to host"},
		{Part: "schedule", Subjects: []templates.Subject{{Kind: "game", Name: "sample"}}},
	}
	stopped := []templates.Stopped{{Hold: templates.Hold{Cause: "behind"}}}
	return []templates.Letter{
		{Alert: &templates.Alert{Name: "Anne", Address: "anne@example.org", Reason: "550 No such user", Seats: seats}},
		{Health: &templates.Health{Failing: failures, Mended: failures, Commands: []string{"induna status"}}},
		{Lost: []string{"sample"}},
		{Lost: []string{"sample"}, Stopped: stopped, Gap: &templates.Gap{}, Master: true},
	}
}

// sampleNote fills in every field, since each kind of note uses different ones.
func sampleNote(kind templates.NoteKind) templates.Note {
	players := []templates.Seated{{Role: "north", Name: "Anne"}, {Role: "south"}}
	rating := templates.Rating{Value: 1500, Provisional: true}
	takers := []templates.Taker{{Name: "Anne", Rating: rating}}
	roles := []engine.Role{"north"}
	return templates.Note{
		Kind: kind, Who: "Anne", Whom: "Bob", Game: "sample", Role: "north", Number: 2, Name: "spring", Length: time.Hour,
		Lines:   []string{"Hello."},
		Terms:   &templates.Terms{Pace: time.Hour, Grace: time.Hour},
		Players: players,
		Tables:  sampleTables(),
		Hint:    &engine.Hint{Orders: []engine.Suggestion{{Order: "PASS", Reason: "It is safe."}}, Remarks: []string{"All is well."}},
		Scores:  []templates.BoardSeat{{Role: "north", Score: 50, Centres: 9, Left: true}},
		Offers: []templates.Offer{
			{Number: 1, Sides: "bid", Roles: roles, Takers: takers, Invited: []string{"Bob"}},
			{Number: 2, Roles: roles, Game: "sample"},
		},
		Fixtures: []templates.Fixture{
			{Name: "sample", Players: players, Deadline: time.Unix(0, 0)},
			{Status: engine.Status{Result: &engine.Result{}}},
		},
		Changes: []templates.RatingChange{{After: rating}, {After: rating}},
		Card: &templates.Card{
			Own: true, Addresses: []string{"anne@example.org"}, Turns: 1,
			Ratings: []templates.Rating{rating}, Vacations: []templates.Vacation{{}},
		},
	}
}

func sampleTables() templates.Tables {
	players := []templates.Standing{{Rank: 1, Name: "Anne", Reliability: new(100)}, {Name: "Bob"}}
	t := templates.Tables{
		Standings: []templates.Standings{{Players: players}},
		Ladders:   []templates.Ladder{{Rungs: []templates.Rung{{Name: "Anne", Against: "Bob", Game: "sample"}}}},
	}
	formats := []string{"swiss", "knockout", "round-robin"}
	round := []templates.Board{{First: "Anne"}, {First: "Anne", Second: "Bob", Game: "sample", Replays: "sample", Outcome: "first"}}
	for i, stage := range []string{"finished", "playing", "entering", "cancelled"} {
		t.Tournaments = append(t.Tournaments, templates.Tournament{
			Name: stage, Stage: stage, Format: formats[i%len(formats)], Roles: []engine.Role{"north", "south"},
			Table: []templates.Entrant{{Name: "Anne"}}, Rounds: [][]templates.Board{round},
		})
	}
	for _, event := range sampleEvents() {
		event.Roles = []engine.Role{"north", "south"}
		t.Tournaments = append(t.Tournaments, event)
	}
	t.Corrections = []templates.Correction{{Kind: "result", Game: "sample"}, {Kind: "rating", Member: "Anne"}, {Kind: "ladder", Master: "Bob"}}
	return t
}

// sampleEvents returns a tournament for many, a double knockout and a league of teams.
func sampleEvents() []templates.Tournament {
	table := []templates.Entrant{{Name: "Anne", Players: []string{"Anne"}}, {Name: "Bob", Withdrawn: true}}
	seat := templates.BoardSeat{Name: "Anne", Place: 1, Role: "north", Score: 50, Centres: 9}
	pair := templates.Board{First: "Anne", Second: "Bob", FirstPlace: 1, SecondPlace: 2, Outcome: "drawn", Through: "Anne", Bracket: "losers"}
	match := pair
	match.Match = &templates.Match{Vetoes: []string{"Midway"}, Games: []templates.MatchGame{{Title: "Anzio", First: "Anne", Game: "sample"}}}
	return []templates.Tournament{
		{
			Name: "many", Stage: "playing", Format: "swiss", Seats: 3, Open: true, Table: table, Awards: []templates.Award{{BoardSeat: seat}},
			Counting: templates.Counting{Best: 2, HalfOfNext: true, TopBoard: true, DoublePlay: true},
			Rounds:   [][]templates.Board{{{Many: true, Top: true, Outcome: "scored", Seats: []templates.BoardSeat{seat}}, {First: "Bob", FirstPlace: 2}}},
		},
		{Name: "double", Stage: "playing", Format: "double-knockout", DoubleFrom: 16, Table: table, Rounds: [][]templates.Board{{pair}}},
		{Name: "league", Stage: "playing", Format: "round-robin", Titles: []string{"Anzio"}, Table: table, Rounds: [][]templates.Board{{match}}},
	}
}

// samplePast returns a step with every kind of aside around it.
func samplePast(g templates.Game) templates.Past {
	g.Bygone = true
	past := templates.Past{Game: g, News: true, Mover: g.Role, Orders: []engine.Line{{Text: "PASS", Note: "PASS"}}}
	for _, kind := range []engine.ActKind{
		engine.ActOrders, engine.ActOfferDraw, engine.ActRefuseDraw, engine.ActResign,
		engine.ActForfeit, engine.ActRuling, engine.ActReplace, engine.ActStandIn, engine.ActEnter, engine.ActCorrect,
	} {
		past.Before = append(past.Before, templates.Aside{Kind: kind, Role: g.Role, Orders: past.Orders})
	}
	press := &templates.Press{From: g.Role, To: g.Others, Lines: []string{"Well played."}}
	past.After = []templates.Aside{{Kind: engine.ActPress, Role: g.Role, Press: press}}
	return past
}
