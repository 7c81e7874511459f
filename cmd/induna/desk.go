package main

import (
	"fmt"
	"os"

	"github.com/induna/induna/cmd/internal/config"
	"github.com/induna/induna/cmd/internal/control"
	"github.com/induna/induna/cmd/internal/daemon"
)

// founded loads the settings of a club that must exist already.
func (c club) founded() (config.Config, error) {
	settings, err := c.load()
	if err == nil && !daemon.Founded(settings) {
		err = fmt.Errorf("%s holds no club; name the club's folder with --data", settings.Data)
	}
	return settings, err
}

// atDesk does a host's business, with a warning if the club is not yet up to date.
func atDesk(settings config.Config, business func(desk control.Desk, running bool) error) error {
	return daemon.AtDesk(settings, func(desk control.Desk, running bool) error {
		// Whatever makes this fail will make the business fail too.
		if asOf, _ := control.Restored(desk, control.None{}); !asOf.IsZero() {
			fmt.Fprintf(os.Stderr, "Warning: this club is a restored copy, as of %s, until induna serve has brought it up to date.\n",
				asOf.In(settings.Zone).Format(timeLayout))
		}
		return business(desk, running)
	})
}
