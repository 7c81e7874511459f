package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// FileName is the settings file in a data folder.
const FileName = "induna.toml"

// Config is a club's settings, checked and with defaults filled in.
type Config struct {
	// Data is the folder that holds the club.
	Data string
	// File is the one that the settings came from, or empty if there is none.
	File string
	// Commands names the club in the commands that are advised.
	Commands shell.Commands
	// Templates is the folder for the club's own, which need not exist.
	Templates string
	// Rules and Kits are the program's games. They are not in the file, so whoever loads it fills them in.
	Rules engine.Library
	Kits  templates.Kits
	moderator.Settings
	// Mail is nil if the built-in post office is to be used.
	Mail *Mail
	outbox.Budget
	PostOffice Ports
	Backups    backups.Plan
	Pruning    pruning.Policy
	// KeylessLimitSet is true if the settings give either limit on answers to letters with no key.
	KeylessLimitSet bool
	// LogbookInMailbox is false if the logbook is kept only on disk.
	LogbookInMailbox bool
	// Archive, if set, is the folder of the site that the daemon keeps current.
	Archive string
	// Endpoints is where health and metrics are served. It is not valid if they are off.
	Endpoints netip.AddrPort
	Alerts    health.Alerts
}

// Ports are where the built-in post office would like to listen.
type Ports struct {
	SMTP int `toml:"smtp_port"`
	IMAP int `toml:"imap_port"`
	Web  int `toml:"web_port"`
}

// Load reads the named file or, with no name, the data folder's own if it has one.
func Load(data, name string) (Config, error) {
	path := cmp.Or(name, filepath.Join(data, FileName))
	text, err := readText(path)
	if name == "" && errors.Is(err, fs.ErrNotExist) {
		path = ""
	} else if err != nil {
		return Config{}, fmt.Errorf("reading the settings: %w", err)
	}
	c, err := parse(text, filepath.Dir(path))
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	c.Data = data
	c.File = path
	c.Templates = filepath.Join(data, "templates")
	c.Commands = shell.Commands{Data: data, Config: name}
	c.Backups.Folder = cmp.Or(c.Backups.Folder, filepath.Join(data, "backups"))
	if c.Archive != "" {
		if err := c.CheckPublishable(c.Archive); err != nil {
			return Config{}, fmt.Errorf("%s: archive.folder: %w", path, err)
		}
	}
	return c, nil
}

// Defaults are the settings of a club with no file and no folder.
func Defaults() (Config, error) { return parse("", "") }
