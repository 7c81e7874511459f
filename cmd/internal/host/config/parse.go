package config

import (
	"errors"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine"
)

// settingsFile is induna.toml as it is written.
type settingsFile struct {
	Club       clubTable    `toml:"club"`
	Mail       *Mail        `toml:"mail"`
	PostOffice Ports        `toml:"post_office"`
	Backup     backupTable  `toml:"backup"`
	Mailbox    mailboxTable `toml:"mailbox"`
	Health     healthTable  `toml:"health"`
	Archive    struct {
		Folder string `toml:"folder"`
	} `toml:"archive"`
	Limits limitsTable `toml:"limits"`
}

func defaults() settingsFile {
	return settingsFile{
		Club: clubTable{
			Name: "Induna", TimeZone: "UTC", Bot: string(engine.Full), Admission: "open",
			TurnTime: "3d", Grace: "1d", Late: "default", VacationDays: 30, ProvisionalGames: 5,
		},
		PostOffice: Ports{SMTP: 2525, IMAP: 1143, Web: 8025},
		Backup:     backupTable{Every: "1d", Keep: 7, Months: 6, LogbookInMailbox: true},
		Limits:     defaultLimits(),
	}
}

// parse reads and checks the text of a settings file. Paths in it start from a folder.
func parse(text, folder string) (Config, error) {
	f := defaults()
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&f); err != nil {
		return Config{}, explainTOMLError(err, text)
	}
	// A second reading, without the defaults, shows which settings the host gave.
	var given settingsFile
	if err := toml.Unmarshal([]byte(text), &given); err != nil {
		return Config{}, explainTOMLError(err, text)
	}
	c, err := f.config(folder)
	if err != nil {
		return Config{}, err
	}
	c.KeylessLimitSet = given.Limits.KeylessPerAddress != 0 || given.Limits.KeylessInAll != 0
	return c, nil
}

// config checks each table in turn, and stops at the first that has a mistake.
func (f settingsFile) config(folder string) (Config, error) {
	c := Config{Mail: f.Mail, PostOffice: f.PostOffice, LogbookInMailbox: f.Backup.LogbookInMailbox, Archive: f.Archive.Folder}
	c.Poll = time.Minute
	c.Practice = f.Mail == nil
	if err := f.Club.apply(&c); err != nil {
		return c, err
	}
	var err error
	c.Backups, err = f.Backup.plan(folder)
	if err != nil {
		return c, err
	}
	c.Pruning, err = f.Mailbox.policy()
	if err != nil {
		return c, err
	}
	if err := resolvePath("archive.folder", &c.Archive, folder); err != nil {
		return c, err
	}
	if err := f.Limits.apply(&c); err != nil {
		return c, err
	}
	if !isPort(c.PostOffice.SMTP) || !isPort(c.PostOffice.IMAP) || !isPort(c.PostOffice.Web) {
		return c, errors.New("the ports under [post_office] must be from 0 to 65535")
	}
	if c.Mail != nil {
		if err := c.applyAccount(folder); err != nil {
			return c, err
		}
	}
	c.Endpoints, err = f.Health.endpoints()
	if err != nil {
		return c, err
	}
	c.Alerts, err = f.Health.alerts(c.Master, c.Address)
	return c, err
}
