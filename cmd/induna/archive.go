package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/daemon"
)

type archiveCommand struct {
	Output string `short:"o" placeholder:"DIR" help:"The site's folder; by default, archive.folder in the settings."`
}

func (a archiveCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	folder := cmp.Or(a.Output, settings.Archive)
	if folder == "" {
		return errors.New("name the site's folder with -o, or with archive.folder in the settings")
	}
	if err := settings.CheckPublishable(folder); err != nil {
		return err
	}
	// A mistyped --data must not empty a site.
	index := filepath.Join(folder, "index.html")
	if _, err := os.Stat(filepath.Join(folder, "games")); err == nil {
		if _, err := c.founded(); err != nil {
			return err
		}
	}
	work, err := daemon.BuildArchive(ctx, settings, folder, progress("Building the site"))
	if err != nil {
		return err
	}
	fmt.Printf("The site has %s. Games drawn: %d. Files written: %d, and removed: %d.\nOpen %s in a browser.\n",
		count(work.Games, "game"), work.Drawn, work.Written, work.Removed, index)
	return nil
}
