package templates

import (
	"cmp"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// rehearse writes a report for every sample, and the other kinds of letter for a few.
func (s *Set) rehearse(samples []Game) error {
	const every = 40
	for n, g := range samples {
		letters := []Letter{{Report: true, News: true}}
		if n%every < 2 || g.Status.Over() {
			letters = append(letters, specimens(g)...)
		}
		for _, l := range letters {
			l.Club = "Induna"
			l.Game = g
			_, err := s.Write(l)
			if err == nil {
				_, err = s.games[g.Rules].set("letter", sheet{Letter: l})
			}
			if err != nil {
				return err
			}
		}
	}
	if err := s.rehearseSite(samples); err != nil {
		return err
	}
	if err := s.rehearseNotes(); err != nil {
		return err
	}
	// Someone with no seat is written to with no game.
	for _, l := range specimens(Game{}) {
		if l.Receipt == nil && l.Press == nil && l.History == nil && !l.Rules {
			if _, err := s.Write(l); err != nil {
				return err
			}
		}
	}
	return nil
}

// rehearseNotes words every note and topic of help.
func (s *Set) rehearseNotes() error {
	st := s.games[""]
	for _, t := range st.text.Templates() {
		l := Letter{Club: "Induna"}
		if kind, ok := strings.CutPrefix(t.Name(), notePrefix); ok {
			l.Notes = []Note{sampleNote(NoteKind(kind))}
		} else if topic, ok := strings.CutPrefix(t.Name(), topicPrefix); ok {
			l.Help = true
			l.Topics = []string{topic}
		} else {
			continue
		}
		_, errText := s.Write(l)
		if _, err := st.set("letter", sheet{Letter: l}); err != nil || errText != nil {
			return cmp.Or(errText, err)
		}
	}
	return nil
}

func sampleNote(kind NoteKind) Note {
	players := []Seated{{Role: "north", Name: "Anne"}, {Role: "south"}}
	rating := Rating{Value: 1500, Provisional: true}
	offer := Offer{Number: 1, Sides: "bid", Roles: []engine.Role{"north"}, Takers: []Taker{{Name: "Anne", Rating: rating}}, Invited: []string{"Bob"}}
	vacancy := Offer{Number: 2, Roles: offer.Roles, Game: "sample"}
	return Note{
		Kind: kind, Who: "Anne", Whom: "Bob", Game: "sample", Role: "north", Number: 2, Name: "spring", Length: time.Hour, Lines: []string{"Hello."},
		Terms: &Terms{Pace: time.Hour, Grace: time.Hour}, Players: players, Offers: []Offer{offer, vacancy}, Tables: sampleTables(),
		Fixtures: []Fixture{{Name: "sample", Players: players, Deadline: time.Unix(0, 0)}, {Status: engine.Status{Result: &engine.Result{}}}},
		Changes:  []RatingChange{{After: rating}, {After: rating}},
		Card:     &Card{Own: true, Addresses: []string{"anne@example.org"}, Ratings: []Rating{rating}, Turns: 1, Vacations: []Vacation{{}}},
	}
}

func sampleTables() Tables {
	t := Tables{
		Standings: []Standings{{Players: []Standing{{Rank: 1, Name: "Anne", Reliability: new(100)}, {Name: "Bob"}}}},
		Ladders:   []Ladder{{Rungs: []Rung{{Name: "Anne", Against: "Bob", Game: "sample"}}}},
	}
	for i, stage := range []string{"finished", "playing", "entering", "cancelled"} {
		t.Tournaments = append(t.Tournaments, Tournament{
			Name: stage, Stage: stage, Format: []string{"swiss", "knockout", "round-robin"}[i%3], Roles: []engine.Role{"north", "south"}, Table: []Entrant{{Name: "Anne"}},
			Rounds: [][]Board{{{First: "Anne"}, {First: "Anne", Second: "Bob", Game: "sample", Replays: "sample", Outcome: "first"}}},
		})
	}
	return t
}

// rehearseSite makes every kind of page, for the first finished sample of each game.
func (s *Set) rehearseSite(samples []Game) error {
	charts := []Fairness{{Sides: 6, Rolled: 60, Enough: true, Bars: []Bar{{First: 1, Last: 1, Scale: 1}}}, {Mover: "sample"}}
	site := Site{Dice: charts, Tables: sampleTables()}
	done := map[string]bool{}
	for _, g := range samples {
		if !g.Status.Over() || done[g.Rules] {
			continue
		}
		done[g.Rules] = true
		listing := Listing{Name: g.Name, Rules: g.Rules, Status: g.Status, Players: []Seated{{Role: g.Role, Name: "Anne", Page: "anne.html"}}}
		site.Finished = append(site.Finished, listing)
		site.Running = []Listing{{Name: g.Name}}
		site.Players = []Profile{{Name: "Anne", Page: "anne.html", Games: site.Finished}}
		steps := []Past{samplePast(g)}
		if _, err := s.GamePages("Induna", Replay{Listing: listing, Views: []Telling{Told(steps)}, Public: steps, Charts: charts}); err != nil {
			return err
		}
	}
	_, err := s.ClubPages(site)
	return err
}

func samplePast(g Game) Past {
	g.Bygone = true
	past := Past{Game: g, News: true, Mover: g.Role, Orders: []engine.Line{{Text: "PASS", Note: "PASS"}}}
	for _, kind := range []engine.ActKind{engine.ActOrders, engine.ActOfferDraw, engine.ActRefuseDraw, engine.ActResign, engine.ActForfeit, engine.ActRuling, engine.ActReplace, engine.ActStandIn} {
		past.Before = append(past.Before, Aside{Kind: kind, Role: g.Role, Orders: past.Orders})
	}
	past.After = []Aside{{Kind: engine.ActPress, Role: g.Role, Press: &Press{From: g.Role, To: g.Others, Lines: []string{"Well played."}}}}
	return past
}

func specimens(g Game) []Letter {
	lines := []engine.Line{{Text: "PASS", Note: "PASS", Suggestion: "PASS"}}
	press := []Press{{From: g.Role, To: g.Others, Lines: []string{"Good luck."}}, {Grey: true, To: g.Others, Lines: []string{"Beware."}}}
	all := []Letter{{Help: true}, {Rules: true}, {Repeat: "The first answer.", NewKey: true}, {HeldUntil: time.Unix(0, 0)}}
	if g.Name == "" {
		all = append(all, Letter{Alert: &Alert{Name: "Anne", Address: "anne@example.org", Reason: "550 No such user", Seats: []Seat{{"sample", "zulu", true}}}},
			Letter{Health: sampleHealth()}, Letter{Lost: []string{"sample"}}, Letter{Lost: []string{"sample"}, Stopped: []Stopped{{Hold: Hold{Cause: "behind"}}}, Gap: &Gap{}, Master: true})
	} else {
		steps := []Past{samplePast(g)}
		all = append(all, Letter{History: &History{Steps: steps}, Record: true}, Letter{History: &History{Turn: 1, Steps: steps}},
			Letter{Restored: time.Unix(0, 0), Arrived: "games@example.org"}, Letter{Written: time.Unix(0, 0)})
	}
	for i, said := range []engine.ActKind{"", engine.ActOfferDraw, engine.ActRefuseDraw, engine.ActResign} {
		all = append(all, Letter{Press: press, Notices: []Notice{{said, g.Role}}}, Letter{Receipt: &Receipt{
			Trial: i%2 == 1, Orders: lines, Wrong: lines, Remarks: []string{"All is well."}, Ignored: []string{"Hello"}, Press: press, Said: said,
		}})
	}
	if g.View != nil {
		all = append(all, Letter{Receipt: &Receipt{Queries: g.View.Check(sampleQueries).With(engine.Query)}})
	}
	for _, reason := range reasons {
		all = append(all, Letter{Refusal: &Refusal{Reason: reason, Wrong: lines, Typed: []string{"PASS"}, Last: reason == NoOrders}})
	}
	return all
}
