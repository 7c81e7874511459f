package daemon

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/config"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
)

// PostOfficeFile tells mail programs how to reach the built-in post office. It
// is in the data folder only while that is open.
const PostOfficeFile = "post-office.json"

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

func forgetPostOffice(data string) error {
	if err := os.Remove(filepath.Join(data, PostOfficeFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func openPostOffice(c config.Config, log *slog.Logger) (postoffice.Details, func() error, error) {
	file := filepath.Join(c.Data, "post-office.db")
	if err := store.CheckFile(file); err != nil {
		return postoffice.Details{}, nil, err
	}
	office, err := postoffice.Open(postoffice.Options{
		File: file, SMTPPort: c.PostOffice.SMTP, IMAPPort: c.PostOffice.IMAP, Log: log,
	})
	if err != nil {
		return postoffice.Details{}, nil, err
	}
	// Written under another name first, so that nobody waiting for it reads half.
	path := filepath.Join(c.Data, PostOfficeFile)
	text, err := json.MarshalIndent(PostOffice{office.Details, c.Address}, "", "  ")
	if err == nil {
		err = os.WriteFile(path+".new", append(text, '\n'), 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		return postoffice.Details{}, nil, errors.Join(err, office.Close())
	}
	log.Info("no mail account is set, so the built-in post office is open", "smtp", office.SMTP, "imap", office.IMAP, "login_details", path)
	return office.Details, func() error { return errors.Join(forgetPostOffice(c.Data), office.Close()) }, nil
}
