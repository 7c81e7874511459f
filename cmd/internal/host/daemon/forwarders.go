package daemon

import (
	"context"
	"io"
	"os"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/host/site"
)

//go:fix inline
func AtDesk(c config.Config, do func(control.Endpoint, bool) error) error { return instance.Use(c, do) }

//go:fix inline
func AtCopy(c config.Config, file *os.File, scratch string, do func(*control.Club) error) error {
	return instance.UseCopy(c, file, scratch, do)
}

//go:fix inline
func AtWreck(c config.Config, do func(control.Endpoint) error) error {
	return instance.UseSalvaged(c, do)
}

//go:fix inline
func Founded(c config.Config) bool { return instance.Founded(c) }

//go:fix inline
func Backup(c config.Config, to io.Writer) error { return instance.Backup(c, to) }

//go:fix inline
func CheckTemplates(c config.Config, folder string) error { return instance.CheckTemplates(c, folder) }

//go:fix inline
func Restore(ctx context.Context, c config.Config, backup *os.File, force bool) (recovery.Result, error) {
	return recovery.Restore(ctx, c, backup, force)
}

//go:fix inline
func BuildArchive(ctx context.Context, c config.Config, club control.Endpoint, folder string, progress func(done, of int)) (archive.Work, error) {
	return site.Build(ctx, c, club, folder, progress)
}

//go:fix inline
func AtPostOffice(data string) bool { return localmail.InUse(data) }

//go:fix inline
func FindLink(data string) (string, error) { return localmail.FindLink(data) }

//go:fix inline
func FindPostOffice(data string) (localmail.Login, error) { return localmail.FindLogin(data) }

//go:fix inline
type PostOffice = localmail.Login

//go:fix inline
const PostOfficeFile = localmail.LoginFile

//go:fix inline
const PostOfficeMail = localmail.MailFile
