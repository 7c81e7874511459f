package oldgames

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Importer adds arrivals to the club, within one transaction.
type Importer struct {
	Tx *clubtx.Tx
	// Import is given its number when anything is first added. Later transactions go on under that number.
	Import *store.Import

	// rated is true once the ratings are out of date.
	rated bool
}

// refusal is a reason not to take an arrival, which is found before anything has been written.
type refusal struct{ error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// Add takes in some arrivals, and brings the ratings up to date. One that is wrong is Refused, and the rest go in.
func (in *Importer) Add(arrivals []Arrival) ([]Outcome, error) {
	var outcomes []Outcome
	for _, a := range arrivals {
		outcome, err := in.add(a)
		if _, refused := errors.AsType[refusal](err); refused {
			outcome = Outcome{Verdict: Refused, Story: err.Error()}
		} else if err != nil {
			return nil, fmt.Errorf("importing %s: %w", a.Where, err)
		}
		outcome.Where = a.Where
		outcomes = append(outcomes, outcome)
	}
	if !in.rated {
		return outcomes, nil
	}
	return outcomes, standings.Recompute(in.Tx.Store)
}

func (in *Importer) add(a Arrival) (Outcome, error) {
	e, err := in.examine(a)
	if err != nil {
		return Outcome{}, err
	}
	if name := in.playedHere(e); name != "" {
		return Outcome{Verdict: Known, Name: name}, nil
	}
	g, found, err := in.findGame(e)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Verdict: Extended, Remarks: a.Remarks}
	if !found {
		outcome.Verdict = Added
		g, err = in.newGame(e)
		if err != nil {
			return Outcome{}, err
		}
	}
	if a.Chosen && !in.Tx.Store.NameTaken(a.Name) && found {
		g.OtherNames = append(g.OtherNames, a.Name)
		if err := in.Tx.Store.OldGames().Put(g); err != nil {
			return Outcome{}, err
		}
	}
	outcome.Name = g.Name
	part, news, err := in.partFor(g, e, &outcome)
	if err != nil {
		return Outcome{}, err
	}
	if found && !news {
		return Outcome{Verdict: Known, Name: g.Name}, nil
	}
	g, err = in.keep(g, part, e)
	if err != nil {
		return Outcome{}, err
	}
	describe(in.Tx, g, &outcome)
	if a.Rated && !g.Rated {
		outcome.Remarks = append(outcome.Remarks, "It is not rated, which needs a date, a result, and a different person in each seat.")
	}
	return outcome, nil
}

// newGame is one with no parts yet, under a name that is free.
func (in *Importer) newGame(e examined) (g store.OldGame, err error) {
	g = store.OldGame{Name: e.Name, Rules: e.spec.Rules, Board: e.spec.Board, Title: e.spec.Title, Campaign: e.Campaign}
	for n := 2; in.Tx.Store.NameTaken(g.Name); n++ {
		if e.Chosen {
			return g, refuse("the club has another game called %s", e.Name)
		}
		suffix := fmt.Sprint("-", n)
		g.Name = e.Name[:min(len(e.Name), longestName-len(suffix))] + suffix
	}
	g.Number, err = in.Tx.Store.OldGames().NextNumber()
	return g, err
}

// partFor makes the part that an arrival would be of a game, and reports whether it tells anything new.
func (in *Importer) partFor(g store.OldGame, e examined, outcome *Outcome) (part store.OldPart, news bool, err error) {
	part = store.OldPart{Key: e.Key, OldFacts: e.OldFacts}
	if e.history != nil {
		part.Status = engine.Status{} // That follows from the whole history.
	}
	for _, side := range e.Sides {
		seat := store.OldSeat{Role: side.Role, Fate: side.Fate}
		// Nobody becomes a member for a seat whose players are known better already.
		i := slices.IndexFunc(g.Seats, func(known store.OldSeat) bool { return known.Role == side.Role })
		wanted := i < 0 || side.Role == "" || len(side.Players) > len(g.Seats[i].Holders)
		for _, player := range side.Players {
			id, err := in.identify(player, wanted, outcome)
			if err != nil {
				return part, false, err
			}
			if id != 0 {
				seat.Holders = append(seat.Holders, store.OldHolder{Member: id, From: player.From})
			}
		}
		part.Seats = append(part.Seats, seat)
	}
	if e.history != nil {
		known, err := History(in.Tx, g)
		if err != nil {
			return part, false, err
		}
		if known == nil || tellsMore(known, e.history) {
			part.History, err = in.Tx.Store.OldGames().PutHistory(g.Name, e.History)
			return part, true, err
		}
	}
	fresh, err := in.freshFiles(g, e.Files)
	if err != nil || fresh != nil {
		return part, true, err
	}
	with := g
	with.Parts = append(slices.Clone(g.Parts), part)
	with, err = settle(in.Tx, with)
	return part, err == nil && !sameJSON(with.OldFacts, g.OldFacts), err
}

func tellsMore(known, more engine.History) bool {
	joined, _ := known.Join(more)
	// To join a history to itself puts it in the form that any join has.
	known, _ = known.Join(known)
	before, errBefore := known.Save()
	after, errAfter := joined.Save()
	return errBefore != nil || errAfter != nil || !bytes.Equal(before, after)
}

func sameJSON[T any](a, b T) bool {
	textA, errA := json.Marshal(a)
	textB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}

// freshFiles picks those that a campaign lacks.
func (in *Importer) freshFiles(g store.OldGame, files []store.OldFile) (fresh []store.OldFile, err error) {
	for _, file := range files {
		known, err := in.Tx.Store.OldGames().Files().InPlaceOf(g.Name, file)
		if err != nil {
			return nil, err
		}
		if known == nil {
			fresh = append(fresh, file)
		}
	}
	return fresh, nil
}

// keep stores a game with one more part.
func (in *Importer) keep(g store.OldGame, part store.OldPart, e examined) (store.OldGame, error) {
	if in.Import.Number == 0 {
		in.Import.At = in.Tx.Now.UTC()
		if err := in.Tx.Store.OldGames().Imports().Add(in.Import); err != nil {
			return g, err
		}
	}
	part.Import = in.Import.Number
	fresh, err := in.freshFiles(g, e.Files)
	if err != nil {
		return g, err
	}
	for _, file := range fresh {
		file.Import = part.Import
		if err := in.Tx.Store.OldGames().Files().Put(g.Name, file); err != nil {
			return g, err
		}
		part.Turns = append(part.Turns, file.Turn)
		part.Files++
	}
	// A large campaign comes in several arrivals, which make one part.
	if last := len(g.Parts) - 1; e.Campaign && last >= 0 && g.Parts[last].Import == part.Import {
		part.Turns = append(part.Turns, g.Parts[last].Turns...)
		part.Files += g.Parts[last].Files
		g.Parts = g.Parts[:last]
	}
	slices.Sort(part.Turns)
	part.Turns = slices.Compact(part.Turns)
	g.Parts = append(g.Parts, part)
	if err := keepTitle(in.Tx, e.spec); err != nil {
		return g, err
	}
	wasRated := g.Rated
	g, err = save(in.Tx, g)
	in.rated = in.rated || wasRated || g.Rated
	return g, err
}

// keepTitle lets the standings name a game's pool.
func keepTitle(tx *clubtx.Tx, spec store.GameSpec) error {
	if spec.Rules == "" {
		return nil
	}
	if spec.Box != "" {
		if err := tx.Store.Ratings().Boards().Add(spec); err != nil {
			return fmt.Errorf("keeping the board: %w", err)
		}
	}
	return tx.Store.Ratings().AddPoolTitle(spec)
}

// describe fills in an outcome's story, and remarks on what is odd in the game's history.
func describe(tx *clubtx.Tx, g store.OldGame, outcome *Outcome) {
	parts := []string{Title(tx, g)}
	if g.Campaign {
		parts = append(parts, spelling.Count(len(turnsOf(g)), "turn"), spelling.Count(len(g.Seats), "faction"))
	}
	if g.Played > 0 {
		parts = append(parts, spelling.Count(g.Played, "phase"))
	}
	ending := "It is unfinished."
	switch status := Status(tx, g); {
	case status.Over():
		ending = status.Result.Summary
	case g.Campaign:
		ending = "It is unfinished, so its reports are not published; if it is over, import it again with --ended."
	case status.Phase != "":
		ending = "It is unfinished, at " + status.Phase + "."
	}
	outcome.Story = strings.Join(parts, ", ") + ". " + ending
	if g.Gaps > 0 {
		outcome.Remarks = append(outcome.Remarks, fmt.Sprintf("Stretches of it that are missing: %d.", g.Gaps))
	}
	if g.Disputed > 0 {
		outcome.Remarks = append(outcome.Remarks, fmt.Sprintf("Phases that Induna would have judged otherwise, and stand as recorded: %d.", g.Disputed))
	}
}
