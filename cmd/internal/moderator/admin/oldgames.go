package admin

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// OldBatch is some of an import. Its Import has no number until anything has been added.
type OldBatch struct {
	Import   store.Import
	Arrivals []oldgames.Arrival
}

// OldBatchDone is what came of one.
type OldBatchDone struct {
	Import   store.Import
	Outcomes []oldgames.Outcome
}

// ImportOld adds some old games, and tells nobody.
func (a *Admin) ImportOld(batch OldBatch) (done OldBatchDone, err error) {
	err = a.updateClub(func(t *moderator.Tx) (err error) {
		done.Import = batch.Import
		importer := oldgames.Importer{Tx: t.Club, Import: &done.Import}
		done.Outcomes, err = importer.Add(batch.Arrivals)
		return err
	})
	return done, err
}

// Imports lists those that have not been removed.
func (a *Admin) Imports() (all []oldgames.ImportSummary, err error) {
	err = a.m.Store.View(func(tx *store.Tx) error {
		all, err = oldgames.Imports(tx)
		return err
	})
	return all, err
}

// RemoveImport undoes one, in as many transactions as that takes. If it is cut short, it can be asked again.
func (a *Admin) RemoveImport(asked oldgames.Removal) (removed oldgames.Removed, err error) {
	for err == nil && !removed.Done {
		err = a.updateClub(func(t *moderator.Tx) error { return oldgames.Remove(t.Club, asked, &removed) })
	}
	return removed, err
}

// isOld is false too if the database cannot be read, which whatever is done next will report.
func (a *Admin) isOld(name string) (is bool) {
	_ = a.m.Store.View(func(tx *store.Tx) error {
		is = tx.OldGames().Has(name)
		return nil
	})
	return is
}

// errOnlyRecorded refuses what only a game that was played here can do.
func errOnlyRecorded(name string) error {
	return fmt.Errorf("%s was imported from elsewhere, so it has no secrets or letters; all of it is given by: `induna export %[1]s`", name)
}

// Provenance says where an old game came from. Users' scripts rely on its JSON form.
type Provenance struct {
	// Source completes the sentence "It was imported from".
	Source string    `json:"source"`
	Event  string    `json:"event,omitempty"`
	Last   time.Time `json:"last,omitzero"`
	// Phases counts those whose orders are known, Disputed those that Induna would have judged otherwise, and Gaps the stretches missing.
	Phases      int    `json:"phases"`
	Disputed    int    `json:"disputed"`
	Gaps        int    `json:"gaps"`
	ContinuedAs string `json:"continued_as,omitempty"`
}

// summariseOld describes one in the terms of any game. Sides that are not known are numbered.
func summariseOld(tx *clubtx.Tx, g store.OldGame) Summary {
	s := Summary{
		Name: g.Name, Rules: cmp.Or(g.Rules, campaign.Rules), Title: g.Title, Status: oldgames.Status(tx, g), Over: g.Status.Over(),
		Started: g.Started, Rated: g.Rated, Players: []Player{},
		Imported: &Provenance{
			Source: g.Source, Event: g.Event, Last: g.Last, Phases: g.Played, Disputed: g.Disputed, Gaps: g.Gaps, ContinuedAs: g.ContinuedAs,
		},
	}
	s.WaitingFor = []engine.Role{}
	for i, player := range oldgames.Players(tx, g) {
		role := cmp.Or(player.Role, engine.Role(strconv.Itoa(i+1)))
		s.Players = append(s.Players, Player{Role: role, Name: player.Name})
		if player.Role == "" && player.Won {
			s.Result.Winners = append(s.Result.Winners, role)
		} else if player.Role == "" && player.Drew {
			s.Result.Drawn = append(s.Result.Drawn, role)
		}
	}
	return s
}

func (a *Admin) showOld(as store.SeatRef) (s Summary, err error) {
	if as.Role != engine.Public {
		return s, errOnlyRecorded(as.Game)
	}
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := t.Store.OldGames().Get(as.Game)
		if err != nil {
			return err
		}
		s = summariseOld(t.Club, g)
		s.Position, err = a.lastPosition(t.Club, g, s.Status)
		return err
	})
	return s, err
}

// lastPosition is empty if no position of an old game is known.
func (a *Admin) lastPosition(tx *clubtx.Tx, g store.OldGame, status engine.Status) (string, error) {
	history, err := oldgames.History(tx, g)
	if err != nil || history == nil {
		return "", err
	}
	var last engine.View
	err = history.Steps(func(step engine.OldStep) error {
		last = step.View
		return nil
	})
	if err != nil || last == nil {
		return "", err
	}
	return a.m.Pages.Position(templates.Game{Name: g.Name, Rules: g.Rules, Title: oldgames.Title(tx, g), Bygone: true, Status: status, View: last})
}

func (a *Admin) writeOldRecord(w io.Writer, name string) error {
	r, err := a.OldRecord(name)
	if err != nil {
		return err
	}
	_, err = w.Write(r.Bytes())
	return err
}

// takeUp gives a request the rules and the last position of the old game that it continues.
func (a *Admin) takeUp(asked *NewGame) error {
	return a.m.View(func(t *moderator.Tx) error {
		g, err := oldgames.Unfinished(t.Club, asked.Continues)
		if err != nil {
			return err
		}
		history, err := oldgames.History(t.Club, g)
		if err != nil {
			return err
		}
		if history == nil {
			return fmt.Errorf("no position of %s is known", g.Name)
		}
		asked.Rules = g.Rules
		asked.ScenarioName = g.Name
		asked.Scenario, err = history.Scenario()
		if err != nil {
			return fmt.Errorf("%s cannot be taken up: %w", g.Name, err)
		}
		return nil
	})
}
