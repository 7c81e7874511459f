package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/shell"
)

// serviceFolder is set by the linker in a package that installs a system service.
var serviceFolder string

// club is the one that a command concerns: the flags that name it, and the program that runs it.
type club struct {
	Data   string `placeholder:"DIR" help:"The club's folder; by default $$INDUNA_DATA, or else the installed service's, or else induna in your user settings folder."`
	Config string `placeholder:"FILE" help:"The settings file; by default, induna.toml in the club's folder."`

	program Program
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
	if c.isClosedToUser() {
		return "", fmt.Errorf("%s is the service's, so run this command with sudo; or name a club of your own with --data", data)
	}
	return data, datadir.ActAsOwner(data)
}

// isService reports whether the club is the installed service's.
func (c club) isService() bool {
	data, err := c.locate()
	return err == nil && serviceFolder != "" && filepath.Clean(data) == serviceFolder
}

// isClosedToUser reports whether the club is the service's, and closed to this user.
func (c club) isClosedToUser() bool {
	if !c.isService() {
		return false
	}
	_, err := os.ReadDir(serviceFolder)
	return os.IsPermission(err)
}

// load reads the club's settings. The club need not exist yet.
func (c club) load() (config.Config, error) {
	data, err := c.enter()
	if err != nil {
		return config.Config{}, err
	}
	settings, err := config.Load(data, c.Config)
	settings.Commands = c.commands()
	return c.program.withGames(settings), err
}

// loadOrDefaults is for a command that any user may run, since it needs no club.
func (c club) loadOrDefaults() (config.Config, error) {
	if c.Data == "" && c.Config == "" && c.isClosedToUser() {
		settings, err := config.Defaults()
		return c.program.withGames(settings), err
	}
	return c.load()
}

// loadExisting loads the settings of a club that must exist already.
func (c club) loadExisting() (config.Config, error) {
	settings, err := c.load()
	if err == nil && !instance.Founded(settings) {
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

// command returns what to type for another command on the same club.
func (c club) command(words string) string { return c.commands().Line(words) }

// withEndpoint calls use with the club's daemon, or with its database if no daemon is running.
// It first warns if the club is not yet up to date, or if its daemon is behind the settings.
func withEndpoint(settings config.Config, use func(endpoint control.Endpoint, running bool) error) error {
	return instance.Use(settings, func(endpoint control.Endpoint, running bool) error {
		// Whatever makes this fail will make the command's own calls fail too.
		if asOf, _ := control.Restored(endpoint, control.None{}); !asOf.IsZero() {
			fmt.Fprintf(os.Stderr, "Warning: this club is a restored copy, as of %s, "+
				"until the moderator has started and brought it up to date.\n",
				asOf.In(settings.Zone).Format(timeLayout))
		}
		if running && settings.Mail != nil && localmail.InUse(settings.Data) {
			fmt.Fprintln(os.Stderr, "Warning: the running moderator still uses the built-in post office. "+
				"Stop it and start it again, so that it uses the mail account.")
		}
		return use(endpoint, running)
	})
}
