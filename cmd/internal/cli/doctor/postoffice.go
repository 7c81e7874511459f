package doctor

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

const restartAdvice = `Stop the moderator and start it again, since it reads the settings only when it starts.`

// checkPostOffice tries the daemon's post office, or else one opened for the purpose.
func (d *Doctor) checkPostOffice(ctx context.Context) {
	d.ok("No mail account is set, so the club uses the built-in post office, which reaches only this machine.")
	d.withClub(func() {
		if d.running {
			d.checkDaemonsOffice(ctx)
		} else if err := d.checkSpareOffice(ctx); err != nil {
			d.problem("The built-in post office cannot be opened.",
				"The moderator will not start until this is mended: "+err.Error(), nil)
		}
	})
}

func (d *Doctor) checkDaemonsOffice(ctx context.Context) {
	var office localmail.Login
	// A daemon takes commands a moment before its post office is open.
	open := wait.Until(ctx, d.Timeout, func() bool {
		var err error
		office, err = localmail.FindLogin(d.config.Data)
		return err == nil
	})
	if !open {
		d.problem("The running moderator has no post office open.", "If it was started with --config, "+
			"give the same here. Otherwise: "+restartAdvice, nil)
		return
	}
	d.checkServers(ctx, office.Account(office.Address))
}

func (d *Doctor) checkSpareOffice(ctx context.Context) error {
	if err := store.CheckFile(filepath.Join(d.config.Data, localmail.MailFile)); err != nil {
		return err
	}
	// The club's own is left shut, since opening it can change the ports that mail programs know.
	scratch, removeScratch, err := atomicfile.Scratch(os.TempDir())
	if err != nil {
		return err
	}
	defer removeScratch()
	office, err := postoffice.Open(postoffice.Options{File: filepath.Join(scratch, "mail.db"), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	d.ok("The post office is open only while the moderator runs, so a temporary one is tried.")
	d.checkServers(ctx, office.Account(d.config.Address))
	return office.Close()
}
