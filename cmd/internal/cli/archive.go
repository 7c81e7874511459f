package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/site"
	"github.com/induna/induna/engine/spelling"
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
	var work archive.Work
	build := func(endpoint control.Endpoint, _ bool) (err error) {
		work, err = site.Build(ctx, settings, endpoint, folder, progress("Building the site"))
		return err
	}
	_, noClub := c.loadExisting()
	_, noSite := os.Stat(filepath.Join(folder, "games"))
	switch {
	case noClub == nil:
		err = withEndpoint(settings, build)
	case noSite != nil:
		fmt.Fprintf(os.Stderr, "Warning: %v.\n", noClub)
		err = build(nil, false)
	default:
		// A mistyped --data may make an empty site, but must not empty one.
		err = noClub
	}
	if err != nil {
		return err
	}
	fmt.Printf("The site has %s. Games drawn: %d. Files written: %d, and removed: %d.\nOpen %s in a browser.\n",
		spelling.Count(work.Games, "game"), work.Drawn, work.Written, work.Removed, filepath.Join(folder, "index.html"))
	return nil
}
