package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/induna/induna/cmd/internal/daemon"
	"github.com/induna/induna/templates"
)

type templatesCommand struct {
	Copy  copyTemplatesCommand  `cmd:"" help:"Write the built-in templates to a folder, to copy from."`
	Check checkTemplatesCommand `cmd:"" help:"Try the club's own templates on every kind of letter."`
}

type copyTemplatesCommand struct {
	Folder string `arg:"" help:"A folder that does not hold them already."`
}

func (t copyTemplatesCommand) Run() error {
	if err := os.CopyFS(t.Folder, templates.BuiltIn()); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("no file is ever overwritten, so choose another folder: %w", err)
	} else if err != nil {
		return err
	}
	fmt.Printf("The built-in templates are in %s.\n", t.Folder)
	return nil
}

type checkTemplatesCommand struct {
	Folder string `arg:"" optional:"" help:"The folder to check; by default, the club's."`
}

func (t checkTemplatesCommand) Run(c club) error {
	folder := t.Folder
	if folder == "" {
		settings, err := c.load()
		if err != nil {
			return err
		}
		folder = settings.Templates
	}
	if err := daemon.CheckTemplates(folder); err != nil {
		return err
	}
	fmt.Printf("The templates in %s wrote every sample letter.\n", folder)
	return nil
}
