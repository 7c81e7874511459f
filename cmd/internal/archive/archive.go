// Package archive builds the club's static site. A running game's pages are made
// from its public view alone.
package archive

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Archive is one club's site.
type Archive struct {
	Folder, Club string
	Zone         *time.Location
	Pages        *templates.Set
	Rules        engine.Library
	// Program changes with the program, which may draw differently.
	Program string
	// Dossier returns a game with its seeds, and without private press or its files' data.
	Dossier func(name string) (record.Record, error)
	// File returns the data of a file that a Dossier lists, or nothing if the club does not have it.
	File func(game string, sum engine.Digest) ([]byte, error)
	// Progress, if set, is told how many games are done.
	Progress func(done, of int)

	// versions has the Version that each game was last read at, so that it is not read again.
	versions map[string]string
}

// Work is what a build did.
type Work struct{ Games, Drawn, Written, Removed int }

// Build brings the site up to date, and writes no file that is already right. A
// game that fails keeps its old pages, and the rest go on.
func (a *Archive) Build(ctx context.Context, games []record.GameVersion, tables templates.Tables) (Work, error) {
	f, err := openFolder(a.Folder)
	if err != nil {
		return Work{}, err
	}
	defer f.close()
	if a.versions == nil {
		a.versions = map[string]string{}
	}
	var faults []error
	listed := map[string]bool{}
	for i, g := range games {
		// A name that ends in a dot is no folder on Windows.
		folder := "games/" + strings.ToLower(g.Name)
		if strings.HasSuffix(folder, ".") {
			folder += "+"
		}
		listed[folder] = true
		if ctx.Err() != nil {
			continue
		}
		if err := a.game(f, folder, g); err != nil {
			faults = append(faults, fmt.Errorf("the game %s: %w", g.Name, err))
		}
		if a.Progress != nil {
			a.Progress(i+1, len(games))
		}
	}
	for folder := range f.Games {
		if !listed[folder] {
			faults = append(faults, f.replace(f.Games[folder].Files, nil))
			delete(f.Games, folder)
		}
	}
	files, err := a.Pages.ClubPages(a.site(f.Games, tables))
	if err == nil {
		err = f.replace(f.Files, files)
		f.Files = sizes(files)
	}
	err = errors.Join(append(faults, err, f.saveManifest(), ctx.Err())...)
	f.work.Games = len(games)
	return f.work, err
}

func (a *Archive) game(f *folder, folder string, g record.GameVersion) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	old := f.Games[folder]
	present := old.Files != nil && f.has(old.Files)
	if version, read := a.versions[folder]; read && version == g.Version && present {
		return nil
	}
	whole, err := a.Dossier(g.Name)
	if err != nil {
		return err
	}
	if !whole.Status.Over() {
		whole = whole.WithoutFiles()
	}
	// The manifest is published with the site, so even this digest must follow from public things alone.
	public := whole.For(engine.Public).Light()
	text := public.Bytes()
	made := made{Source: sha256.Sum256(fmt.Appendln(slices.Clip(text), g.Moved, a.Club, a.Zone, a.Pages.Digest, a.Program))}
	if made.Source != old.Source || !present {
		made.Dice = countDice(public.Journal())
		made.Listing = a.listing(public, folder)
		made.Listing.Moved = g.Moved
		passedOn, err := a.copyFiles(f, whole, made.Listing)
		if err != nil {
			return err
		}
		files, err := a.draw(withLinks(whole, made.Listing, passedOn), &made)
		if err != nil {
			return err
		}
		for name, page := range files {
			if path.Ext(name) == ".html" {
				files[name] = []byte(engine.WithoutAddresses(string(page)))
			}
		}
		files[folder+"/"+made.Listing.Record] = text
		oldPages := maps.Clone(old.Files)
		for name := range passedOn {
			delete(oldPages, name)
		}
		if err := f.replace(oldPages, files); err != nil {
			return err
		}
		made.Files = sizes(files)
		maps.Copy(made.Files, passedOn)
		f.Games[folder] = made
		f.work.Drawn++
	}
	a.versions[folder] = g.Version
	return nil
}

func (a *Archive) draw(whole record.Record, m *made) (templates.Files, error) {
	rules, err := a.Rules.Find(whole.Setup.Rules)
	if err != nil {
		return nil, err
	}
	m.Listing.Title = cmp.Or(rules.About().OwnTitle(whole.Setup.Scenario), rules.About().Title)
	teller := history.Teller{Record: whole, Title: m.Listing.Title, Zone: a.Zone}
	replay := templates.Replay{Listing: m.Listing, Charts: m.Dice.charts()}
	teller.Game, err = rules.Open(whole.Setup)
	if err == nil {
		replay.Public, err = teller.Tell(engine.Public)
	}
	if err != nil {
		return nil, err
	}
	m.Listing.Players = seats(whole, m.Listing.Club, replay.Public)
	replay.Listing = m.Listing
	if !whole.Status.Over() {
		replay.Views = []templates.Telling{templates.Told(replay.Public)}
		return a.Pages.GamePages(a.Club, replay)
	}
	viewers := []engine.Role{engine.Umpire}
	if !rules.About().Overt {
		viewers = append(viewers, whole.Setup.Roles...)
	}
	for _, role := range viewers {
		replay.Views = append(replay.Views, func(visit func(templates.Past) error) error { return teller.Each(role, visit) })
	}
	return a.Pages.GamePages(a.Club, replay)
}

func (a *Archive) listing(r record.Record, folder string) templates.Listing {
	l := templates.Listing{
		Name: r.Name, Rules: r.Setup.Rules, Folder: folder, Record: r.Name + record.Extension,
		Status: r.Status, Anonymous: r.Masked(), Started: r.Started().In(a.Zone),
	}
	if r.Club != a.Club {
		l.Club = r.Club
	}
	for _, e := range r.Entries {
		if e.Proof != nil || e.Events != nil {
			l.Last = e.At.In(a.Zone)
		}
		if e.Proof != nil && e.Proof.Resumed() {
			l.Resumed = append(l.Resumed, e.Proof.Step)
		}
	}
	return l
}

// site gathers what the games have in common, newest first.
func (a *Archive) site(games map[string]made, tables templates.Tables) templates.Site {
	var listings []templates.Listing
	var dice tallies
	for _, g := range games {
		listings = append(listings, g.Listing)
		dice.add(g.Dice)
	}
	slices.SortFunc(listings, func(x, y templates.Listing) int { return cmp.Or(y.Last.Compare(x.Last), cmp.Compare(x.Name, y.Name)) })
	site := templates.Site{Club: a.Club, Dice: dice.charts(), Tables: tables}
	profiles := map[string]*templates.Profile{}
	for _, l := range listings {
		if l.Status.Over() {
			site.Finished = append(site.Finished, l)
		} else {
			site.Running = append(site.Running, l)
		}
		creditAll(profiles, l)
	}
	for _, p := range profiles {
		site.Players = append(site.Players, *p)
	}
	slices.SortFunc(site.Players, func(x, y templates.Profile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)), cmp.Compare(x.Page, y.Page))
	})
	return site
}
