// Package localmail runs the built-in post office and its web page for a club that has no mail account, and keeps the
// files in the data folder by which mail programs and commands find them.
package localmail

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/mail/webmail"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// LoginFile tells mail programs how to reach the built-in post office. It
// is in the data folder only while that is open.
const LoginFile = "post-office.json"

// MailFile is the file in which the built-in post office keeps its mail.
const MailFile = "post-office.db"

// linkFile holds the link to the post office's page, for as long as that works.
const linkFile = "post-office.url"

// Login is what LoginFile holds.
type Login struct {
	postoffice.Details
	// Address is the moderator's.
	Address string `json:"address"`
}

// FindLogin reads a data folder's LoginFile.
func FindLogin(data string) (Login, error) {
	text, err := os.ReadFile(filepath.Join(data, LoginFile))
	if err != nil {
		return Login{}, err
	}
	var login Login
	if err := json.Unmarshal(text, &login); err != nil {
		return Login{}, fmt.Errorf("reading %s: %w", LoginFile, err)
	}
	return login, nil
}

// InUse reports whether a folder's running daemon uses the built-in post office. Its settings may not be the
// caller's.
func InUse(data string) bool {
	_, err := FindLogin(data)
	return err == nil
}

// FindLink returns the link that logs in to the post office's page, while that is open.
func FindLink(data string) (string, error) {
	text, err := os.ReadFile(filepath.Join(data, linkFile))
	return strings.TrimSpace(string(text)), err
}

// RemoveStale removes the files that say where the post office is, which a killed daemon leaves behind.
func RemoveStale(data string) error {
	for _, name := range []string{LoginFile, linkFile} {
		if err := os.Remove(filepath.Join(data, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// publish writes a file that someone may be waiting for, and must not read half of.
func publish(path, text string) error {
	return atomicfile.WriteFile(path, []byte(text+"\n"), 0o600)
}

// Office is the built-in post office, with its page.
type Office struct {
	*postoffice.Office
	page *webmail.Server
	data string
}

// Open starts the post office's servers and its page, on loopback.
func Open(c config.Config, log *slog.Logger) (*Office, error) {
	file := filepath.Join(c.Data, MailFile)
	if err := store.CreateBlank(file); err != nil {
		return nil, fmt.Errorf("making %s: %w", file, err)
	}
	if err := store.CheckFile(file); err != nil {
		return nil, err
	}
	servers, err := postoffice.Open(postoffice.Options{
		File: file, SMTPPort: c.PostOffice.SMTP, IMAPPort: c.PostOffice.IMAP, Log: log,
	})
	if err != nil {
		return nil, err
	}
	page, err := webmail.Open(webmail.Options{
		Office: servers.Details, Moderator: c.Address, Games: c.Rules, Courses: c.Kits.Taught(), Port: c.PostOffice.Web, Log: log,
		KeylessLimitSet: c.KeylessLimitSet,
	})
	if err != nil {
		return nil, errors.Join(err, servers.Close())
	}
	return &Office{Office: servers, page: page, data: c.Data}, nil
}

// Announce tells mail programs and people where the post office is, and which address is the moderator's.
func (o *Office) Announce(address string, log *slog.Logger) error {
	text, err := json.MarshalIndent(Login{Details: o.Details, Address: address}, "", "  ")
	if err != nil {
		return err
	}
	if err := publish(filepath.Join(o.data, linkFile), o.page.Link); err != nil {
		return err
	}
	// This file comes last, because it is the sign that everything is ready.
	path := filepath.Join(o.data, LoginFile)
	if err := publish(path, string(text)); err != nil {
		return err
	}
	log.Info("no mail account is set, so the built-in post office is open",
		"smtp", o.SMTP, "imap", o.IMAP, "page", o.page.URL, "login_details", path)
	return nil
}

// Close removes the announcement, and stops the page and the servers. Each is done even if another fails.
func (o *Office) Close() error {
	return errors.Join(RemoveStale(o.data), o.page.Close(), o.Office.Close())
}
