// Package site feeds a club's games to the package archive, which draws them as a static site: once for the host's
// command, or continually in the daemon.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"log/slog"
	"os"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Build writes a club's site in a folder. With no endpoint, the site has no games.
// Progress, if set, is told how many games are done.
func Build(
	ctx context.Context, c config.Config, club control.Endpoint, folder string, progress func(done, of int),
) (archive.Work, error) {
	pages, err := instance.LoadTemplates(c, slog.New(slog.DiscardHandler))
	if err != nil {
		return archive.Work{}, err
	}
	site := newArchive(c, folder, pages)
	site.Progress = progress
	if club == nil {
		return site.Build(ctx, nil, templates.Tables{})
	}
	site.Record = func(name string) (record.Record, error) { return control.ArchiveRecord(club, name) }
	site.File = func(game string, sum engine.Digest) ([]byte, error) {
		var data bytes.Buffer
		err := control.File(club, &data, control.FileRef{Game: game, SHA256: sum})
		return data.Bytes(), err
	}
	readRecordsFrom(club, site)
	games, err := control.GameVersions(club, control.None{})
	if err != nil {
		return archive.Work{}, err
	}
	tables, err := control.Tables(club, control.None{})
	if err != nil {
		return archive.Work{}, err
	}
	var memory room
	memory.reserve(len(games))
	defer memory.reserve(0)
	return site.Build(ctx, games, tables)
}

func readRecordsFrom(club control.Endpoint, site *archive.Archive) {
	site.OldRecord = func(name string) (oldrecord.Record, error) { return control.OldRecord(club, name) }
	site.OldTurn = func(to io.Writer, name string, turn int) error {
		return control.OldTurn(club, to, admin.TurnRef{Name: name, Turn: &turn})
	}
	site.Commentary = func(name string) ([]record.Comment, error) { return control.Commentary(club, name) }
	site.CampaignRecord = func(name string) (campaignrecord.Record, error) {
		return control.CampaignRecord(club, name, control.Pipe{})
	}
	site.CampaignTurn = func(to io.Writer, name string, turn int) error {
		return control.PublishedTurn(club, to, admin.TurnRef{Name: name, Turn: &turn})
	}
}

func newArchive(c config.Config, folder string, pages *templates.Set) *archive.Archive {
	return &archive.Archive{Folder: folder, Club: c.Club, Zone: c.Zone, Pages: pages, Rules: c.Rules, Program: programDigest()}
}

// programDigest changes with the program, which may then draw differently. It is empty if the
// program cannot read itself, and pages are then made again only as games and templates change.
func programDigest() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	program, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer program.Close() //nolint:errcheck // It was only read.
	sum := sha256.New()
	if _, err := io.Copy(sum, program); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}
