package instance

import (
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/tutor"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/check"
)

// CheckTemplates reports everything that is wrong with a folder of a club's own templates.
func CheckTemplates(c config.Config, folder string) error {
	if _, err := os.ReadDir(folder); err != nil {
		return fmt.Errorf("reading the club's templates: %w", err)
	}
	samples, err := notify.Samples(c.Rules)
	if err != nil {
		return err
	}
	if err := check.Overrides(c.Kits, os.DirFS(folder), samples); err != nil {
		return fmt.Errorf("the templates in %s cannot be used:\n%s", folder, strings.ReplaceAll(err.Error(), "template: ", ""))
	}
	pages, err := c.Kits.Load(os.DirFS(folder))
	if err != nil {
		return err
	}
	if err := (tutor.Tutor{Rules: c.Rules, Pages: pages}).Check(); err != nil {
		return fmt.Errorf("the lessons in %s cannot be used:\n%w", folder, err)
	}
	return nil
}

// LoadTemplates lays a club's own templates, once checked, over the built-in ones.
// Should one still fail, the built-in ones write that letter.
func LoadTemplates(c config.Config, log *slog.Logger) (*templates.Set, error) {
	builtIn, err := c.Kits.Load()
	if err != nil {
		return nil, err
	}
	if !exists(c.Templates) {
		return builtIn, nil
	}
	if err := CheckTemplates(c, c.Templates); err != nil {
		return nil, err
	}
	own, err := c.Kits.Load(os.DirFS(c.Templates))
	if err != nil {
		return nil, err
	}
	own.Fallback = builtIn
	own.Failed = func(err error) {
		log.Error("one of the club's templates failed, so the built-in ones were used", "error", err)
	}
	return own, nil
}
