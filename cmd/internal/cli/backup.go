package cli

import (
	"fmt"
	"io"

	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/store/atomicfile"
)

type backupCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the copy, which holds every secret of the club."`
}

func (b backupCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	// The copy is first made in the club's folder, under a temporary name.
	// A daemon may still be making one for a command that was killed, so the folder is swept afterwards too.
	defer atomicfile.Sweep(settings.Data)
	release := atomicfile.Hold(settings.Data)
	defer release()
	err = writeOutput(settings, b.Output, secretMode, func(w io.Writer) error { return instance.Backup(settings, w) })
	if err == nil && b.Output != "-" {
		fmt.Printf("Wrote %s, and checked it. It holds every game's secrets, so keep it private.\n", b.Output)
	}
	return err
}
