package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/catalogue"
	"github.com/induna/induna/cmd/internal/archive/oldrecord"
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
	// Record returns a game's record with its seeds, and without private press or its files' data.
	Record func(name string) (record.Record, error)
	// File returns the data of a file that a record lists, or nothing if the club does not have it.
	File func(game string, sum engine.Digest) ([]byte, error)
	// CampaignRecord returns a campaign's, and CampaignTurn writes a stream of what may be shown of a finished one's turn.
	CampaignRecord func(name string) (campaignrecord.Record, error)
	CampaignTurn   func(to io.Writer, name string, turn int) error
	// OldRecord returns an imported game's, and OldTurn is CampaignTurn for a campaign that was imported.
	OldRecord func(name string) (oldrecord.Record, error)
	OldTurn   func(to io.Writer, name string, turn int) error
	// Commentary returns what may be published of the comments on a game of any kind, oldest first.
	Commentary func(name string) ([]record.Comment, error)
	// Progress, if set, is told how many games are done.
	Progress func(done, of int)

	// versions has the Version that each game was last read at, so that it is not read again.
	versions map[string]string
	// built is the site as it was left, or nil if the last run did not finish.
	built *builtSite
}

// builtSite is what Update needs, so that it reads nothing but the changes.
type builtSite struct {
	manifest  *manifest
	catalogue *catalogue.Catalogue
	// dice is the sum of gameDice, which is keyed by folder. Its charts are out of date if rolled is true.
	dice     tallies
	gameDice map[string]tallies
	rolled   bool
	asking   askingPages
	// stamp is the manifest's time. It changes if another process builds in the folder.
	stamp time.Time
}

// Work is what a build did.
type Work struct{ Games, Drawn, Written, Removed int }

// Changes are what may be different in the club since the site was last brought up to date.
type Changes struct {
	Games       []record.GameVersion
	Tournaments []templates.Tournament
	// These have names, in any letter case.
	GamesGone, TournamentsGone []string
	// Rankings, if set, has all the standings, ladders and corrections.
	Rankings *templates.Tables
	Careers  []templates.RatedCareer
}

// ErrNeedsBuild means that Update cannot bring the site up to date, and Build must.
var ErrNeedsBuild = errors.New("the whole site must be checked")

// Build checks the whole site and brings it up to date. It writes no file that is already right. A
// game that fails keeps its old pages, and the rest go on.
func (a *Archive) Build(ctx context.Context, games []record.GameVersion, tables templates.Tables) (Work, error) {
	a.built = nil
	f, err := openFolder(a.Folder)
	if err != nil {
		return Work{}, err
	}
	defer f.close()
	if a.versions == nil {
		a.versions = map[string]string{}
	}
	site := &builtSite{manifest: f.manifest, catalogue: catalogue.New(), gameDice: map[string]tallies{}, asking: newAskingPages()}
	gone, err := f.gameFolders()
	if err != nil {
		return f.work, err
	}
	listed := map[string]bool{}
	for _, g := range games {
		listed[gameFolder(g.Name)] = true
	}
	gamesErr, err := a.updateGames(ctx, f, site, games, slices.DeleteFunc(gone, func(folder string) bool { return listed[folder] }))
	if err != nil {
		return f.work, err
	}
	site.putTables(Changes{Rankings: &tables, Tournaments: tables.Tournaments, Careers: tables.Careers})

	out := a.newPrinter(f, site)
	out.printShared()
	out.printChanges()
	out.removeUnprinted()
	err = errors.Join(out.err, f.saveManifest())
	if err == nil {
		site.stamp, err = f.restamp()
	}
	return a.finish(ctx, f, site, gamesErr, err)
}

// Update makes the site what Build would, but reads and writes only what some changes touch. Its error is ErrNeedsBuild
// unless it follows a Build or an Update that had no error, and nothing else has built in the folder since.
func (a *Archive) Update(ctx context.Context, changes Changes) (Work, error) {
	site := a.built
	a.built = nil
	if site == nil {
		return Work{}, ErrNeedsBuild
	}
	f, err := reopenFolder(a.Folder, site.manifest, site.stamp)
	if err != nil {
		a.versions = nil // Whatever changed the folder may have put any version of a game there.
		return Work{}, err
	}
	defer f.close()
	var gone []string
	for _, name := range changes.GamesGone {
		gone = append(gone, gameFolder(name))
	}
	gamesErr, err := a.updateGames(ctx, f, site, changes.Games, gone)
	if err != nil {
		return f.work, err
	}
	site.putTables(changes)
	out := a.newPrinter(f, site)
	out.printChanges()
	return a.finish(ctx, f, site, gamesErr, errors.Join(out.err, f.saveManifest()))
}

func (a *Archive) finish(ctx context.Context, f *siteFolder, site *builtSite, failures ...error) (Work, error) {
	err := errors.Join(append(failures, ctx.Err())...)
	if err == nil {
		a.built = site
	}
	return f.work, err
}

// gamesPerSave is how many games' parts of the manifest are in memory at once.
const gamesPerSave = 200

// updateGames removes the games in some folders, brings others up to date, and files them in the catalogue.
// The first error tells of the games that failed, and the second of a failure that must end the run.
func (a *Archive) updateGames(ctx context.Context, f *siteFolder, site *builtSite, games []record.GameVersion, gone []string) (failed, err error) {
	f.work.Games = len(games)
	for _, folder := range gone {
		if _, err := f.game(folder); err != nil {
			return nil, err
		}
		f.removeGame(folder)
		site.refile(folder)
	}
	var failures []error
	for i, g := range games {
		folder := gameFolder(g.Name)
		before, err := f.game(folder)
		if err != nil {
			return nil, err
		}
		if ctx.Err() == nil {
			if err := a.updateGame(f, folder, g); err != nil {
				failures = append(failures, fmt.Errorf("the game %s: %w", g.Name, err))
			}
			if a.Progress != nil {
				a.Progress(i+1, len(games))
			}
		}
		if !reflect.DeepEqual(before, f.Games[folder]) {
			f.unsavedGames[folder] = true
		}
		site.refile(folder)
		if (i+1)%gamesPerSave != 0 {
			continue
		}
		if err := f.saveManifest(); err != nil {
			return nil, err
		}
	}
	if site.rolled {
		site.catalogue.SetDice(site.dice.charts())
		site.rolled = false
	}
	return errors.Join(failures...), nil
}

// refile brings the catalogue and the dice into line with the manifest's part for a folder.
func (s *builtSite) refile(folder string) {
	g, exists := s.manifest.Games[folder]
	if exists {
		s.catalogue.PutGame(g.Listing)
	} else {
		s.catalogue.RemoveGame(folder)
	}
	if !reflect.DeepEqual(s.gameDice[folder], g.Dice) {
		s.dice.add(s.gameDice[folder], -1)
		s.dice.add(g.Dice, 1)
		s.gameDice[folder] = g.Dice
		s.rolled = true
	}
}

func (s *builtSite) putTables(changes Changes) {
	if changes.Rankings != nil {
		s.catalogue.SetRankings(*changes.Rankings)
	}
	for _, name := range changes.TournamentsGone {
		s.catalogue.RemoveTournament(name)
	}
	for _, t := range changes.Tournaments {
		s.catalogue.PutTournament(t)
	}
	for _, career := range changes.Careers {
		s.catalogue.PutCareer(career)
	}
}
