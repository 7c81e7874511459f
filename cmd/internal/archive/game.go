package archive

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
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
	if g.Campaign {
		return a.updateCampaign(f, folder, g)
	}
	old := f.Games[folder]
	present := old.Files != nil && f.has(old.Files)
	version, read := a.versions[folder]
	if present && read && version == g.Version {
		return nil
	}
	whole, err := a.Record(g.Name)
	if err != nil {
		return err
	}
	if !whole.Status.Over() {
		whole = whole.WithoutFiles()
	}
	// The manifest is published with the site, so even its digest must follow from public things alone.
	public := whole.For(engine.Public).Light()
	text := public.Bytes()
	source := sha256.Sum256(fmt.Appendln(slices.Clip(text), g.Moved, a.Club, a.Zone, a.Pages.Digest, a.Program))
	if source != old.Source || !present {
		fresh := gameManifest{Source: source, Dice: countDice(public.Journal()), Listing: a.listing(public, folder)}
		fresh.Listing.Moved = g.Moved
		if err := a.writeGame(f, whole, text, fresh); err != nil {
			return err
		}
	}
	a.versions[folder] = g.Version
	return nil
}

// writeGame writes a game's files, its pages and the text of its public record, and enters them in the manifest.
func (a *Archive) writeGame(f *siteFolder, whole record.Record, recordText []byte, m gameManifest) error {
	folder := m.Listing.Folder
	copied, err := a.copyFiles(f, whole, m.Listing)
	if err != nil {
		return err
	}
	files, err := a.draw(withLinks(whole, m.Listing, copied), &m)
	if err != nil {
		return err
	}
	for name, page := range files {
		if path.Ext(name) == ".html" {
			files[name] = []byte(engine.WithoutAddresses(string(page)))
		}
	}
	files[folder+"/"+m.Listing.Record] = recordText
	oldPages := maps.Clone(f.Games[folder].Files)
	for name := range copied {
		delete(oldPages, name)
	}
	if err := f.replace(oldPages, files); err != nil {
		return err
	}
	m.Files = sizes(files)
	maps.Copy(m.Files, copied)
	f.Games[folder] = m
	f.work.Drawn++
	return nil
}

// gameFolder is where a game's pages are. A name that ends in a dot is no folder on Windows.
func gameFolder(name string) string {
	folder := "games/" + strings.ToLower(name)
	if strings.HasSuffix(folder, ".") {
		return folder + "+"
	}
	return folder
}

// draw returns a game's pages, and fills in the title and the players of its listing. Only a finished game is shown
// from any view but the public's.
func (a *Archive) draw(whole record.Record, m *gameManifest) (templates.Files, error) {
	rules, err := a.Rules.Find(whole.Setup.Rules)
	if err != nil {
		return nil, err
	}
	about := rules.About()
	m.Listing.Title = about.FullTitle(cmp.Or(about.BoxTitle(whole.Setup.Scenario), about.BoardOf(whole.Setup.Scenario).Title))
	replayer := history.Replayer{Record: whole, Title: m.Listing.Title, Zone: a.Zone}
	replay := templates.Replay{Listing: m.Listing, Charts: m.Dice.charts()}
	replayer.Game, err = rules.Open(whole.Setup)
	if err != nil {
		return nil, err
	}
	replay.Public, err = replayer.Steps(engine.Public)
	if err != nil {
		return nil, err
	}
	m.Listing.Players = seats(whole, m.Listing.Club, replay.Public)
	replay.Listing = m.Listing
	if !whole.Status.Over() {
		replay.Views = []templates.StepWalker{templates.WalkSteps(replay.Public)}
		return a.Pages.GamePages(a.Club, replay)
	}
	viewers := []engine.Role{engine.Umpire}
	if !about.Overt || whole.Setup.Options.Fog {
		viewers = append(viewers, whole.Setup.Roles...)
	}
	for _, role := range viewers {
		replay.Views = append(replay.Views, func(visit func(templates.Past) error) error { return replayer.EachStep(role, visit) })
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
		if e.Kind == engine.ActCorrect {
			l.Corrected = true
		} else if e.Proof != nil || e.Events != nil {
			l.Last = e.At.In(a.Zone)
		}
		if e.Proof != nil && e.Proof.Resumed() {
			l.Resumed = append(l.Resumed, e.Proof.Step)
		}
	}
	return l
}
