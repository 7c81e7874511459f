package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

type exportCommand struct {
	Name    string `arg:"" help:"The game's name."`
	Output  string `short:"o" placeholder:"FILE" help:"Where to write; by default, standard output."`
	As      string `placeholder:"ROLE" xor:"secrets" help:"Of a running game, give what this role knows."`
	Mbox    bool   `xor:"form" help:"Write the reports of the role given by --as, as a mailbox."`
	Private bool   `xor:"secrets,form" help:"Hand the game to another host, with all its secrets. It stops here."`
	To      string `placeholder:"ADDRESS" help:"With --private, the new moderator's address, for players who still write here."`
	Format  string `placeholder:"FORMAT" xor:"secrets,form" help:"Give diplomacy-json for a game of Diplomacy as the program diplomacy/diplomacy saves one."`
}

func (e exportCommand) Run(c club) error {
	settings, err := c.loadExisting()
	switch {
	case err != nil:
		return err
	case e.Format != "" && e.Format != "diplomacy-json":
		return errors.New("--format must be diplomacy-json; leave it out for Induna's own record")
	case e.To != "" && !e.Private:
		return errors.New("--to goes with --private")
	case e.Private && e.Output == "":
		return errors.New("a private record holds every secret of the game, so name a file for it with -o")
	}
	mode := publicMode
	if e.Private || e.As != "" {
		mode = secretMode
	}
	var game admin.Summary
	err = writeOutput(settings, e.Output, mode, func(w io.Writer) error {
		out := &countingWriter{Writer: w}
		err := withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
			err := e.write(endpoint, out)
			if err == nil && e.Private {
				game, err = control.Show(endpoint, store.SeatRef{Game: e.Name})
			}
			return err
		})
		// What has gone down a pipe cannot be begun again.
		_, damaged := errors.AsType[*store.DamageError](err)
		if damaged && mode == publicMode && e.Format == "" && out.count == 0 {
			return e.salvage(settings, w, err)
		}
		return err
	})
	if err == nil && game.Hold != nil {
		fmt.Fprintf(os.Stderr, "%s has stopped here. Give %s to the new host alone, who adds it with:\n\n    induna import %s\n",
			game.Name, e.Output, shell.Path(filepath.Base(e.Output)))
	}
	return err
}

func (e exportCommand) write(endpoint control.Endpoint, to io.Writer) error {
	seat := store.SeatRef{Game: e.Name, Role: engine.Role(strings.ToLower(e.As))}
	switch {
	case e.Private:
		return control.Depart(endpoint, to, admin.MoveRequest{Game: e.Name, To: e.To})
	case e.Format != "":
		return control.ExportSaved(endpoint, to, e.Name)
	case e.Mbox:
		return control.Mailbox(endpoint, to, seat)
	default:
		return control.Export(endpoint, to, seat)
	}
}

// salvage gets a record out of a damaged database, if that game's own part is whole.
func (e exportCommand) salvage(settings config.Config, to io.Writer, damage error) error {
	whole := false
	err := instance.UseSalvaged(settings, func(endpoint control.Endpoint) error {
		if err := e.verify(endpoint, settings.Rules); err != nil {
			return err
		}
		whole = true
		return e.write(endpoint, to)
	})
	if !whole {
		return damage
	}
	if err == nil {
		fmt.Fprintf(os.Stderr, "Warning: %v.\nThis game's record could still be read, and it verifies.\n", damage)
	}
	return err
}

// verify exports the record to nowhere but the verifier.
func (e exportCommand) verify(endpoint control.Endpoint, rules engine.Library) error {
	from, to := io.Pipe()
	var exporting sync.WaitGroup
	exporting.Go(func() { to.CloseWithError(e.write(endpoint, to)) })
	_, err := record.VerifyFrom(from, record.Open(rules), nil)
	from.CloseWithError(err)
	exporting.Wait()
	return err
}

type countingWriter struct {
	io.Writer
	count int64
}

func (w *countingWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	w.count += int64(n)
	return n, err
}
