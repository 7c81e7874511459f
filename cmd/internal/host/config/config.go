// Package config reads a club's settings from induna.toml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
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

type file struct {
	Club       clubTable    `toml:"club"`
	Mail       *Mail        `toml:"mail"`
	PostOffice Ports        `toml:"post_office"`
	Backup     backupTable  `toml:"backup"`
	Mailbox    mailboxTable `toml:"mailbox"`
	Health     healthTable  `toml:"health"`
	Archive    struct {
		Folder string `toml:"folder"`
	} `toml:"archive"`
	Limits struct {
		LetterBytes       int64 `toml:"letter_bytes"`
		MIMEDepth         int   `toml:"mime_depth"`
		MIMEParts         int   `toml:"mime_parts"`
		TextBytes         int   `toml:"text_bytes"`
		TextLines         int   `toml:"text_lines"`
		KeylessPerAddress int   `toml:"keyless_answers_per_address"`
		KeylessInAll      int   `toml:"keyless_answers_in_all"`
		KeyedPerHour      int   `toml:"keyed_letters_per_hour"`
	} `toml:"limits"`
}

func defaults() file {
	var f file
	f.Club = clubTable{
		Name: "Induna", TimeZone: "UTC", Bot: string(engine.Full), Admission: "open",
		TurnTime: "3d", Grace: "1d", Late: "default", VacationDays: 30, ProvisionalGames: 5,
	}
	f.PostOffice = Ports{SMTP: 2525, IMAP: 1143, Web: 8025}
	f.Backup = backupTable{Every: "1d", Keep: 7, Months: 6, LogbookInMailbox: true}
	l, d := &f.Limits, mailer.DefaultLimits()
	l.LetterBytes = d.LetterBytes
	l.MIMEDepth = d.Depth
	l.MIMEParts = d.Parts
	l.TextBytes = d.TextBytes
	l.TextLines = d.TextLines
	l.KeylessPerAddress = 5
	l.KeylessInAll = 50
	l.KeyedPerHour = 120
	return f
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

func parse(text, folder string) (Config, error) {
	f := defaults()
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&f); err != nil {
		return Config{}, byLine(err, text)
	}
	l := f.Limits
	c := Config{Mail: f.Mail, PostOffice: f.PostOffice, Settings: moderator.Settings{
		Club: f.Club.Name, Poll: time.Minute, Skill: engine.Skill(strings.ToLower(f.Club.Bot)), Practice: f.Mail == nil,
		Limits: mailer.Limits{
			LetterBytes: l.LetterBytes, Depth: l.MIMEDepth, Parts: l.MIMEParts, TextBytes: l.TextBytes, TextLines: l.TextLines,
		},
		KeylessPerAddress: l.KeylessPerAddress, KeylessInAll: l.KeylessInAll, KeyedPerHour: l.KeyedPerHour,
	}}
	var given file
	if err := toml.Unmarshal([]byte(text), &given); err != nil {
		return c, byLine(err, text)
	}
	c.KeylessLimitSet = given.Limits.KeylessPerAddress != 0 || given.Limits.KeylessInAll != 0
	var err error
	c.Policy, err = f.Club.constitution()
	if err != nil {
		return c, err
	}
	c.Backups, err = f.Backup.plan(folder)
	if err != nil {
		return c, err
	}
	c.Pruning, err = f.Mailbox.policy()
	if err != nil {
		return c, err
	}
	c.LogbookInMailbox = f.Backup.LogbookInMailbox
	c.Archive = f.Archive.Folder
	if err := settlePath("archive.folder", &c.Archive, folder); err != nil {
		return c, err
	}
	for name, limit := range map[string]int64{
		"letter_bytes": l.LetterBytes, "mime_depth": int64(l.MIMEDepth), "mime_parts": int64(l.MIMEParts),
		"text_bytes": int64(l.TextBytes), "text_lines": int64(l.TextLines),
		"keyless_answers_per_address": int64(l.KeylessPerAddress), "keyless_answers_in_all": int64(l.KeylessInAll),
		"keyed_letters_per_hour": int64(l.KeyedPerHour),
	} {
		if limit < 1 {
			return c, fmt.Errorf("limits.%s must be 1 or more", name)
		}
	}
	switch {
	case !clubName.MatchString(c.Club):
		return c, errors.New("club.name must be one line of 1 to 60 characters")
	case !slices.Contains(engine.Skills(), c.Skill):
		return c, fmt.Errorf("club.bot: %q is not %s", c.Skill, spelling.List(engine.Skills(), "or"))
	case !isPort(c.PostOffice.SMTP) || !isPort(c.PostOffice.IMAP) || !isPort(c.PostOffice.Web):
		return c, errors.New("the ports under [post_office] must be from 0 to 65535")
	case c.Mail != nil:
		if err := c.takeAccount(folder); err != nil {
			return c, err
		}
	}
	var errAlerts error
	c.Endpoints, err = f.Health.endpoints()
	c.Alerts, errAlerts = f.Health.alerts(c.Master, c.Address)
	return c, errors.Join(err, errAlerts)
}

// takeAccount checks the [mail] table, and fills in what follows from it.
func (c *Config) takeAccount(folder string) (err error) {
	if err := c.Mail.settle(folder); err != nil {
		return err
	}
	c.Address = c.Mail.Address
	c.PerMinute = *cmp.Or(c.Mail.PerMinute, &c.Mail.Preset.PerMinute)
	c.PerDay = *cmp.Or(c.Mail.PerDay, &c.Mail.Preset.PerDay)
	if c.PerMinute < 0 || c.PerDay < 0 {
		return errors.New("mail.per_minute and mail.per_day must be 1 or more, or 0 for no limit")
	}
	c.Mail.timeout, err = Duration("mail.timeout", cmp.Or(c.Mail.Timeout, "2m"))
	if err != nil {
		return err
	}
	c.Poll, err = Duration("mail.poll", cmp.Or(c.Mail.Poll, "1m"))
	return err
}

var clubName = regexp.MustCompile(`^\P{Cc}{1,60}$`)

func isPort(n int) bool { return n >= 0 && n <= 65535 }

// Duration reads a length of time as the settings write it. The key is for its error.
func Duration(key, text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		d = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%s: %q is not a length of time such as \"3d\", \"36h\", \"5m\" or \"30s\"", key, text)
	}
	return d, nil
}
