package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/instance"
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

func (t copyTemplatesCommand) Run(program Program) error {
	missing, err := t.missing(program.Kits)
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
func (t copyTemplatesCommand) missing(kits templates.Kits) (templates.Files, error) {
	const refusal = "no file is ever overwritten, so choose another folder: %s exists"
	missing, err := kits.Files()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		file := filepath.Join(t.Folder, name)
		present, err := os.ReadFile(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case bytes.Equal(present, missing[name]):
			delete(missing, name)
		default:
			return nil, fmt.Errorf(refusal, file)
		}
	}
	if len(missing) == 0 {
		return nil, fmt.Errorf(refusal, "every template")
	}
	return missing, nil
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
	if err := instance.CheckTemplates(c.program.withGames(config.Config{}), folder); err != nil {
		return err
	}
	fmt.Printf("The templates in %s wrote every sample letter.\n", folder)
	return nil
}
