package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/datadir"
)

// serviceFolder is set by the linker in a package that installs a system service.
var serviceFolder string

// club is the flags that say which club a command concerns.
type club struct {
	Data   string `placeholder:"DIR" help:"The club's folder; by default $$INDUNA_DATA, or else the installed service's, or else induna in your user settings folder."`
	Config string `placeholder:"FILE" help:"The settings file; by default, induna.toml in the club's folder."`
}

func (c club) locate() (string, error) {
	if data := cmp.Or(c.Data, os.Getenv("INDUNA_DATA"), serviceFolder); data != "" {
		return data, nil
	}
	home, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("give the club's folder with --data, because %w", err)
	}
	return filepath.Join(home, "induna"), nil
}

// enter finds the club's folder. From then on, root acts as its owner.
func (c club) enter() (string, error) {
	data, err := c.locate()
	if err != nil {
		return "", err
	}
	if c.shutOut() {
		return "", fmt.Errorf("%s is the service's, so run this command with sudo; or name a club of your own with --data", data)
	}
	return data, datadir.ActAsOwner(data)
}

// isService reports whether the club is the installed service's.
func (c club) isService() bool {
	data, _ := c.locate()
	return serviceFolder != "" && filepath.Clean(data) == serviceFolder
}

// shutOut reports whether the club is the service's, and closed to this user.
func (c club) shutOut() bool {
	if !c.isService() {
		return false
	}
	_, err := os.ReadDir(serviceFolder)
	return os.IsPermission(err)
}

func (c club) load() (config.Config, error) {
	data, err := c.enter()
	if err != nil {
		return config.Config{}, err
	}
	settings, err := config.Load(data, c.Config)
	settings.Rules = games.All()
	settings.Kits = games.Kits()
	settings.Commands = c.commands()
	return settings, err
}

// loadOrDefaults is for a command that any user may run, since it needs no club.
func (c club) loadOrDefaults() (config.Config, error) {
	if c.Data == "" && c.Config == "" && c.shutOut() {
		settings, err := config.Defaults()
		settings.Rules = games.All()
		settings.Kits = games.Kits()
		return settings, err
	}
	return c.load()
}

// founded loads the settings of a club that must exist already.
func (c club) founded() (config.Config, error) {
	settings, err := c.load()
	if err == nil && !daemon.Founded(settings) {
		err = fmt.Errorf("%s holds no club; name the club's folder with --data", settings.Data)
	}
	return settings, err
}

// commands names this club in the commands that are advised. $INDUNA_DATA may have been set for this command alone.
func (c club) commands() shell.Commands {
	commands := shell.Commands{Data: cmp.Or(c.Data, os.Getenv("INDUNA_DATA")), Config: c.Config}
	if c.isService() {
		commands.Service = true
		commands.Settings = filepath.Join(serviceFolder, config.FileName)
	}
	return commands
}

// command is what to type for another command on the same club.
func (c club) command(words string) string { return c.commands().Line(words) }

// atDesk does a host's business, with a warning if the club is not yet up to date, or its daemon is behind the settings.
func atDesk(settings config.Config, business func(desk control.Endpoint, running bool) error) error {
	return daemon.AtDesk(settings, func(desk control.Endpoint, running bool) error {
		// Whatever makes this fail will make the business fail too.
		if asOf, _ := control.Restored(desk, control.None{}); !asOf.IsZero() {
			fmt.Fprintf(os.Stderr, "Warning: this club is a restored copy, as of %s, until the moderator has started and brought it up to date.\n",
				asOf.In(settings.Zone).Format(timeLayout))
		}
		if running && settings.Mail != nil && daemon.AtPostOffice(settings.Data) {
			fmt.Fprintln(os.Stderr, "Warning: the running moderator still uses the built-in post office. Stop it and start it again, so that it uses the mail account.")
		}
		return business(desk, running)
	})
}
