package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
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
	var failures []error
	listed := map[string]bool{}
	for i, g := range games {
		folder := gameFolder(g.Name)
		listed[folder] = true
		if ctx.Err() != nil {
			continue
		}
		if err := a.updateGame(f, folder, g); err != nil {
			failures = append(failures, fmt.Errorf("the game %s: %w", g.Name, err))
		}
		if a.Progress != nil {
			a.Progress(i+1, len(games))
		}
	}
	for folder := range f.Games {
		if !listed[folder] {
			failures = append(failures, f.replace(f.Games[folder].Files, nil))
			delete(f.Games, folder)
		}
	}
	failures = append(failures, a.writeClubPages(f, tables))
	failures = append(failures, f.saveManifest(), ctx.Err())
	f.work.Games = len(games)
	return f.work, errors.Join(failures...)
}

func (a *Archive) writeClubPages(f *siteFolder, tables templates.Tables) error {
	files, err := a.Pages.ClubPages(a.site(f.Games, tables))
	if err != nil {
		return err
	}
	old := f.Files
	f.Files = sizes(files)
	return f.replace(old, files)
}

// site gathers what the games have in common, newest first.
func (a *Archive) site(games map[string]gameManifest, tables templates.Tables) templates.Site {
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
		addToProfiles(profiles, l)
	}
	for _, p := range profiles {
		site.Players = append(site.Players, *p)
	}
	slices.SortFunc(site.Players, func(x, y templates.Profile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)), cmp.Compare(x.Page, y.Page))
	})
	return site
}
