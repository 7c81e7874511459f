package daemon

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func newArchive(c config.Config, folder string, pages *templates.Set) *archive.Archive {
	// Where the program cannot read itself, pages are made again only as games and templates change.
	sum := sha256.New()
	if program, err := os.Executable(); err == nil {
		_ = copyFile(sum, program)
	}
	return &archive.Archive{Folder: folder, Club: c.Club, Zone: c.Zone, Pages: pages, Rules: c.Rules, Program: fmt.Sprintf("%x", sum.Sum(nil))}
}

// BuildArchive writes a club's site in a folder. With no desk, the site has no games.
func BuildArchive(ctx context.Context, c config.Config, desk control.Endpoint, folder string, progress func(done, of int)) (archive.Work, error) {
	pages, err := loadPages(c, silent)
	var list []record.GameVersion
	var tables templates.Tables
	if err == nil && desk != nil {
		list, err = control.GameVersions(desk, control.None{})
		if err == nil {
			tables, err = control.Tables(desk, control.None{})
		}
	}
	if err != nil {
		return archive.Work{}, err
	}
	site := newArchive(c, folder, pages)
	site.Progress = progress
	site.Dossier = func(name string) (record.Record, error) { return control.ArchiveRecord(desk, name) }
	site.File = func(game string, sum engine.Digest) ([]byte, error) {
		var data bytes.Buffer
		err := control.File(desk, &data, control.FileRef{Game: game, SHA256: sum})
		return data.Bytes(), err
	}
	return site.Build(ctx, list, tables)
}

// keepArchive builds the site again whenever anything has changed.
func (d *daemon) keepArchive(ctx context.Context) {
	if d.Archive == "" {
		d.club.Watch.Report(store.PartArchive, nil) // It may have been failing before it was switched off.
		return
	}
	site := newArchive(d.Config, d.Archive, d.club.Pages)
	site.Dossier = d.club.ArchiveRecord
	site.File = d.club.Store.File
	for {
		began := time.Now()
		var work archive.Work
		list, errList := d.club.Editions()
		tables, err := d.club.Tables()
		if err = errors.Join(err, errList); err == nil {
			work, err = site.Build(ctx, list, tables)
		}
		d.club.Watch.Report(store.PartArchive, err)
		// Mail comes first, so a long build earns a long rest.
		rest := min(time.Minute, max(time.Second, 4*time.Since(began)))
		if err != nil && ctx.Err() == nil {
			rest = time.Minute
			d.log.Error("cannot bring the archive up to date", "error", err, "retry_in", rest)
			d.site.Ring()
		} else if work.Written > 0 {
			d.log.Info("the archive is up to date", "games_drawn", work.Drawn, "files_written", work.Written)
		}
		if !wait.For(ctx, rest, nil) || !wait.For(ctx, time.Hour, d.site) {
			return
		}
	}
}
