package config

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/host/pruning"
)

// backupTable is [backup].
type backupTable struct {
	Folder           string `toml:"folder"`
	Every            string `toml:"every"`
	Keep             int    `toml:"keep"`
	Months           int    `toml:"keep_months"`
	LogbookInMailbox bool   `toml:"logbook_in_mailbox"`
}

func (b backupTable) plan(folder string) (backups.Plan, error) {
	every, err := Duration("backup.every", b.Every)
	if err != nil {
		return backups.Plan{}, err
	}
	if b.Keep < 0 || b.Months < 0 {
		return backups.Plan{}, errors.New("backup.keep and backup.keep_months must be 0 or more")
	}
	if err := resolvePath("backup.folder", &b.Folder, folder); err != nil {
		return backups.Plan{}, err
	}
	return backups.Plan{Folder: b.Folder, Every: every, Keep: b.Keep, Months: b.Months}, nil
}

// mailboxTable is [mailbox].
type mailboxTable struct {
	KeepSent    string `toml:"keep_sent"`
	KeepHistory string `toml:"keep_history"`
}

func (t mailboxTable) policy() (pruning.Policy, error) {
	policy := pruning.DefaultPolicy()
	var err error
	if t.KeepSent != "" {
		policy.Sent, err = timeToKeep("mailbox.keep_sent", t.KeepSent)
	}
	if err == nil && t.KeepHistory != "" {
		policy.Strict = true
		policy.History, err = timeToKeep("mailbox.keep_history", t.KeepHistory)
	}
	return policy, err
}

func timeToKeep(key, text string) (time.Duration, error) {
	switch strings.ToLower(text) {
	case "forever":
		return pruning.Forever, nil
	case "0", "0d":
		return 0, nil
	}
	d, err := Duration(key, text)
	// Whoever writes "12m" means months, and would lose nearly all that they meant to keep.
	if err != nil || d < time.Hour {
		return 0, fmt.Errorf(`%s: %q is not a number of days or hours such as "365d" or "12h", nor "0" or "forever"`, key, text)
	}
	return d, nil
}
