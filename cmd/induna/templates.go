package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/store/atomicfile"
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
	missing, err := t.missing()
	if err != nil {
		return err
	}
	if err := atomicfile.MkdirAll(t.Folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(t.Folder)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // Every file is closed already.
	tree := atomicfile.OpenTree(root)
	defer tree.Close()
	for name, text := range missing {
		if err := tree.WriteFile(name, text); err != nil {
			return err
		}
	}
	if err := tree.Sync(); err != nil {
		return err
	}
	fmt.Printf("The built-in templates are in %s.\n", t.Folder)
	return nil
}

// missing returns the templates that the folder lacks. It may have some, from a run that was killed, but none that differs.
func (t copyTemplatesCommand) missing() (map[string][]byte, error) {
	const refusal = "no file is ever overwritten, so choose another folder: %s exists"
	builtIn := templates.BuiltIn()
	missing := map[string][]byte{}
	err := fs.WalkDir(builtIn, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(builtIn, name)
		if err != nil {
			return err
		}
		file := filepath.Join(t.Folder, name)
		present, err := os.ReadFile(file)
		if errors.Is(err, fs.ErrNotExist) {
			missing[name] = text
			return nil
		}
		if err == nil && !bytes.Equal(present, text) {
			return fmt.Errorf(refusal, file)
		}
		return err
	})
	if err == nil && len(missing) == 0 {
		err = fmt.Errorf(refusal, "every template")
	}
	return missing, err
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
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
			fmt.Printf("The club has no templates of its own in %s, so it uses the built-in ones.\n", folder)
			return nil
		}
	}
	if err := daemon.CheckTemplates(folder); err != nil {
		return err
	}
	fmt.Printf("The templates in %s wrote every sample letter.\n", folder)
	return nil
}
