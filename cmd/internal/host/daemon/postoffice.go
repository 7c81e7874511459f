package daemon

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

// PostOfficeFile tells mail programs how to reach the built-in post office. It
// is in the data folder only while that is open.
const PostOfficeFile = "post-office.json"

// PostOfficeMail is the file in which the built-in post office keeps its mail.
const PostOfficeMail = "post-office.db"

// linkFile holds the link to the post office's page, for as long as that works.
const linkFile = "post-office.url"

// PostOffice is what PostOfficeFile holds.
type PostOffice struct {
	postoffice.Details
	// Address is the moderator's.
	Address string `json:"address"`
}

// FindPostOffice reads a data folder's PostOfficeFile.
func FindPostOffice(data string) (office PostOffice, err error) {
	text, err := os.ReadFile(filepath.Join(data, PostOfficeFile))
	if err == nil {
		err = json.Unmarshal(text, &office)
	}
	return office, err
}

// AtPostOffice reports whether a folder's running daemon uses the built-in one. Its settings may not be the caller's.
func AtPostOffice(data string) bool {
	_, err := FindPostOffice(data)
	return err == nil
}

// FindLink returns the link that logs in to the post office's page, while that is open.
func FindLink(data string) (string, error) {
	text, err := os.ReadFile(filepath.Join(data, linkFile))
	return strings.TrimSpace(string(text)), err
}

func forgetPostOffice(data string) (err error) {
	for _, name := range []string{PostOfficeFile, linkFile} {
		if errRemove := os.Remove(filepath.Join(data, name)); !errors.Is(errRemove, fs.ErrNotExist) {
			err = errors.Join(err, errRemove)
		}
	}
	return err
}

// publish writes a file that someone may be waiting for, and must not read half of.
func publish(path, text string) error {
	return atomicfile.WriteFile(path, []byte(text+"\n"), 0o600)
}

// office is the built-in post office, with its page.
type office struct {
	*postoffice.Office
	page *webmail.Server
	data string
}

func openPostOffice(c config.Config, log *slog.Logger) (*office, error) {
	file := filepath.Join(c.Data, PostOfficeMail)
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
		Office: servers.Details, Moderator: c.Address, Games: c.Rules, Port: c.PostOffice.Web, Log: log,
		KeylessLimitSet: c.KeylessLimitSet,
	})
	if err != nil {
		return nil, errors.Join(err, servers.Close())
	}
	return &office{servers, page, c.Data}, nil
}

// announce tells mail programs and people where the post office is.
func (o *office) announce(address string, log *slog.Logger) error {
	path := filepath.Join(o.data, PostOfficeFile)
	text, err := json.MarshalIndent(PostOffice{o.Details, address}, "", "  ")
	if err == nil {
		err = publish(filepath.Join(o.data, linkFile), o.page.Link)
	}
	// Last, because it is the sign that everything is ready.
	if err == nil {
		err = publish(path, string(text))
	}
	if err == nil {
		log.Info("no mail account is set, so the built-in post office is open",
			"smtp", o.SMTP, "imap", o.IMAP, "page", o.page.URL, "login_details", path)
	}
	return err
}

func (o *office) close() error {
	return errors.Join(forgetPostOffice(o.data), o.page.Close(), o.Close())
}
