package archive

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// updateGame draws a game's pages again, unless they are there and nothing that they show has changed.
func (a *Archive) updateGame(f *siteFolder, folder string, g record.GameVersion) (err error) {
	// A fault in one game's rules or templates must not stop the daemon.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	old := f.Games[folder]
	present := old.Files != nil && f.has(old.Files)
	version, read := a.versions[folder]
	if present && read && version == g.Version {
		return nil
	}
	frame, err := a.frame(folder, g)
	if err != nil {
		return err
	}
	plan, err := a.plan(frame, g)
	if err != nil {
		return err
	}
	framing, err := json.Marshal([]any{frame.Listing, frame.Continues, frame.Commentary})
	if err != nil {
		return err
	}
	// The manifest is published with the site, so even its digest must follow from public things alone.
	source := sha256.Sum256(fmt.Appendln(slices.Concat(plan.source, framing), a.Club, a.Zone, a.Pages.Digest, a.Program))
	if source != old.Source || !present {
		w := &gameWriter{folder: f, old: old.Files, gameManifest: gameManifest{Source: source, Files: map[string]int{}}}
		if err := plan.write(w); err != nil {
			return err
		}
		w.removeOldFiles()
		f.Games[folder] = w.gameManifest
		f.work.Drawn++
	}
	a.versions[folder] = g.Version
	return nil
}

// gamePlan is a game of any kind, which has been read and not yet drawn.
type gamePlan struct {
	// source changes whenever its record does.
	source []byte
	write  func(*gameWriter) error
}

func (a *Archive) plan(frame templates.Replay, g record.GameVersion) (gamePlan, error) {
	switch {
	case g.Old:
		return a.planOldGame(frame)
	case g.Campaign:
		return a.planCampaign(frame, g.Version), nil
	}
	return a.planGame(frame)
}

// frame returns what a game's pages show that is not in its record.
func (a *Archive) frame(folder string, g record.GameVersion) (templates.Replay, error) {
	frame := templates.Replay{Listing: templates.Listing{Name: g.Name, Folder: folder, Moved: g.Moved}, Continues: linkTo(g.Continues)}
	if g.Tournament != "" {
		frame.Event = g.Tournament
		frame.EventPage = templates.Tournament{Name: g.Tournament}.Page()
	}
	if a.Commentary == nil {
		return frame, nil
	}
	comments, err := a.Commentary(g.Name)
	if err != nil {
		return frame, fmt.Errorf("reading its commentary: %w", err)
	}
	for _, c := range comments {
		frame.Commentary = append(frame.Commentary, templates.Comment{
			Step: c.Step, Statement: c.Statement, Author: engine.WithoutAddresses(c.Author), Role: c.Role, At: c.At.In(a.Zone),
			Lines: strings.Split(engine.WithoutAddresses(strings.Join(c.Lines, "\n")), "\n"),
		})
	}
	return frame, nil
}

// linkTo returns as much of another game's listing as a link needs, or nil if no game is named.
func linkTo(name string) *templates.Listing {
	if name == "" {
		return nil
	}
	return &templates.Listing{Name: name, Folder: gameFolder(name)}
}

func (a *Archive) planGame(frame templates.Replay) (gamePlan, error) {
	whole, err := a.Record(frame.Name)
	if err != nil {
		return gamePlan{}, err
	}
	if !whole.Status.Over() {
		whole = whole.WithoutFiles()
	}
	public := whole.For(engine.Public).Light()
	text := public.Bytes()
	write := func(w *gameWriter) error {
		w.Dice = countDice(public.Journal())
		frame.Charts = w.Dice.charts()
		a.describe(&frame.Listing, public)
		if err := a.copyFiles(w, whole, frame.Listing); err != nil {
			return err
		}
		replay, err := a.replay(withLinks(whole, frame.Listing, w.Files), frame)
		if err != nil {
			return err
		}
		return a.writeReplay(w, replay, text)
	}
	return gamePlan{source: text, write: write}, nil
}

// writeReplay writes a game's pages, and the text of its public record.
func (a *Archive) writeReplay(w *gameWriter, replay templates.Replay, recordText []byte) error {
	files, err := a.Pages.GamePages(a.Club, replay)
	if err != nil {
		return err
	}
	for name, page := range files {
		if path.Ext(name) == ".html" {
			files[name] = []byte(engine.WithoutAddresses(string(page)))
		}
	}
	files[replay.Folder+"/"+replay.Record] = recordText
	w.Listing = replay.Listing
	return w.write(files)
}

// gameFolder is where a game's pages are. A name that ends in a dot is no folder on Windows.
func gameFolder(name string) string {
	folder := "games/" + strings.ToLower(name)
	if strings.HasSuffix(folder, ".") {
		return folder + "+"
	}
	return folder
}

// replay fills in all that needs a game's rules. Only a finished game is shown from any view but the public's.
func (a *Archive) replay(whole record.Record, replay templates.Replay) (templates.Replay, error) {
	rules, err := a.Rules.Find(whole.Setup.Rules)
	if err != nil {
		return replay, err
	}
	about := rules.About()
	replay.NoDice = about.NoDice
	board := about.BoardOf(whole.Setup.Scenario).Title
	replay.Title = about.FullTitle(cmp.Or(about.BoxTitle(whole.Setup.Scenario), board))
	replayer := history.Replayer{Record: whole, Title: replay.Title, Zone: a.Zone}
	replayer.Game, err = rules.Open(whole.Setup)
	if err != nil {
		return replay, err
	}
	replay.Scenario = cmp.Or(board, unusualScenario(rules, whole.Setup, replayer.Game))
	replay.Public, err = replayer.Steps(engine.Public)
	if err != nil {
		return replay, err
	}
	replay.Players = seats(whole, replay.Club, replay.Public)
	if !whole.Status.Over() {
		replay.Views = []templates.StepWalker{templates.WalkSteps(replay.Public)}
		return replay, nil
	}
	viewers := []engine.Role{engine.Umpire}
	if !about.Overt || whole.Setup.Options.Fog {
		viewers = append(viewers, whole.Setup.Roles...)
	}
	for _, role := range viewers {
		replay.Views = append(replay.Views, func(visit func(templates.Past) error) error { return replayer.EachStep(role, visit) })
	}
	// The public saw no opening in a game in fog.
	if _, opens := replay.Public[0].Game.View.(engine.Opener); opens && whole.Setup.Options.Fog {
		replay.Openings, err = openings(replay.Views[0])
	} else {
		replay.Openings, err = openings(templates.WalkSteps(replay.Public))
	}
	return replay, err
}

// unusualScenario returns the name of a game's scenario, if it has one and that is not the usual one's.
func unusualScenario(rules engine.Rules, setup engine.Setup, game engine.Game) string {
	own, named := game.(engine.NamedScenario)
	if !named {
		return ""
	}
	setup.Scenario = rules.About().Scenario
	game, _ = rules.Open(setup) // If the usual one does not fit the set-up, this is not it.
	if usual, ok := game.(engine.NamedScenario); ok && usual.ScenarioName() == own.ScenarioName() {
		return ""
	}
	return engine.WithoutAddresses(own.ScenarioName())
}

// openings returns how each role opened. If that was played again, the last time counts.
func openings(walk templates.StepWalker) (found map[engine.Role]string, err error) {
	err = walk(func(past templates.Past) error {
		opener, ok := past.Game.View.(engine.Opener)
		if !ok {
			return nil
		}
		if opened := opener.Openings(); len(opened) > 0 {
			found = opened
		}
		return nil
	})
	return found, err
}

// describe fills in as much of a listing as a record alone gives.
func (a *Archive) describe(l *templates.Listing, r record.Record) {
	l.Name = r.Name
	l.Rules = r.Setup.Rules
	l.Record = r.Name + record.Extension
	l.Status = r.Status
	l.Anonymous = r.Masked()
	l.Started = r.Started().In(a.Zone)
	if r.Club != a.Club {
		l.Club = r.Club
	}
	for _, e := range r.Entries {
		if e.Kind == engine.ActCorrect {
			l.Corrected = true
		} else if e.Proof != nil || e.Events != nil {
			l.Last = e.At.In(a.Zone)
		}
		if e.Proof != nil && e.Proof.Resumed() {
			l.Resumed = append(l.Resumed, e.Proof.Step)
		}
	}
}
