package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/store/atomicfile"
)

// checkFiles looks at what the club keeps on disk.
func (d *Doctor) checkFiles() {
	c := d.config
	if c.File == "" {
		d.ok("There is no settings file, so the defaults apply.")
	} else {
		d.ok("The settings in %s can be read.", c.File)
	}
	err := tryWriting(c.Data)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		d.note("There is no folder %s. If the club is elsewhere, name its folder with --data. "+
			"To make one here, run: `induna init`", c.Data)
	case err != nil:
		d.problem("Induna cannot write in the club's folder.",
			"Run Induna as the user who owns "+c.Data+", and check that the disk is not full.", err)
	default:
		d.ok("Induna can write in the club's folder, %s.", c.Data)
		d.checkFolder()
	}
	if m := c.Mail; m != nil && m.OAuth == nil {
		d.checkPrivate(m.PasswordFile)
	} else if m != nil {
		d.checkPrivate(m.OAuth.TokenFile)
		if m.OAuth.ClientSecret != "" {
			d.checkPrivate(c.File)
		}
	}
}

func tryWriting(dir string) error {
	draft, err := atomicfile.New(filepath.Join(dir, "doctor-test"), 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	_, err = draft.WriteString("An empty file would fit on a full disk.")
	return err
}

func (d *Doctor) checkFolder() {
	open, err := datadir.Make(d.config.Data)
	if err != nil {
		d.problem("The club's folder cannot be used.", "The moderator will not start until this is mended: "+err.Error(), nil)
	} else if open != "" {
		d.note("Other users can look into %s. It is left so because %s. A folder for the club alone is safer.", d.config.Data, open)
	}
}

func (d *Doctor) checkPrivate(path string) {
	// On Windows these bits say nothing about other users.
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		d.note("%s holds secrets, and is open to other users of this machine. Close it with:", path)
		fmt.Fprintf(d.Out, "\n%s%s\n\n", shell.Indent, d.Commands.Privileged("chmod 600 "+shell.Path(path)))
	}
}

// withClub opens the database and templates as the daemon would, and runs more
// checks while no daemon can start. It founds no club where there is none.
func (d *Doctor) withClub(more func()) {
	if !instance.Founded(d.config) {
		more()
		return
	}
	err := instance.Use(d.config, func(endpoint control.Endpoint, running bool) error {
		games, err := control.List(endpoint, control.None{})
		if err != nil {
			return err
		}
		state := "not running"
		d.running = running
		if running {
			state = "running"
		}
		d.ok("The moderator is %s. Games in the club's database: %d.", state, len(games))
		if err := d.checkOutbox(endpoint); err != nil {
			return err
		}
		more()
		return nil
	})
	if err != nil {
		d.problem("The club cannot be opened.", "The moderator will not start until this is mended: "+err.Error(), nil)
	}
}

// checkOutbox tells of mail that is stuck although the account may be sound.
func (d *Doctor) checkOutbox(endpoint control.Endpoint) error {
	listing, err := control.Outbox(endpoint, control.None{})
	if err != nil {
		return err
	}
	stuck := 0
	for _, letter := range listing.Letters {
		if letter.State != outbox.Due {
			stuck++
		}
	}
	if stuck+len(listing.Failing) > 0 {
		d.note("Letters held up or given up: %d. Addresses failing: %d. To see why, run: `induna outbox`",
			stuck, len(listing.Failing))
	}
	return nil
}
