package site

import (
	"context"
	"errors"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/templates"
)

// Follower keeps the site in the settings' archive folder in step with a club that this process has open.
type Follower struct {
	site   *archive.Archive
	reader *admin.SiteReader
	// behind is true after an error, which may have lost some changes.
	behind bool
	// games is at least the number on the site.
	games int
	room  room
}

// Follow returns a Follower, which must be closed.
func Follow(c config.Config, club *control.Club, pages *templates.Set) *Follower {
	site := newArchive(c, c.Archive, pages)
	site.Record = club.Admin().ArchiveRecord
	site.File = club.Store.File
	readRecordsFrom(club, site)
	return &Follower{site: site, reader: admin.NewSiteReader(club.Admin())}
}

// Close stops following the club.
func (f *Follower) Close() {
	f.reader.Close()
	f.room.reserve(0)
}

// Check brings the site up to date, and looks at every game and file to do so.
func (f *Follower) Check(ctx context.Context) (archive.Work, error) {
	f.behind = true
	games, tables, err := f.reader.All()
	if err != nil {
		return archive.Work{}, err
	}
	f.games = len(games)
	f.room.reserve(f.games)
	work, err := f.site.Build(ctx, games, tables)
	f.behind = err != nil
	return work, err
}

// Update brings the site up to date, and looks only at what has changed if that is enough.
func (f *Follower) Update(ctx context.Context) (archive.Work, error) {
	if f.behind {
		return f.Check(ctx)
	}
	var work archive.Work
	changes, err := f.reader.Changes()
	if err == nil {
		// Any of these may be new, as all are in an import.
		f.games += len(changes.Games)
		f.room.reserve(f.games)
		work, err = f.site.Update(ctx, changes)
	}
	if errors.Is(err, archive.ErrNeedsBuild) {
		return f.Check(ctx)
	}
	f.behind = err != nil
	return work, err
}
