package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// A build saves its manifest after the pages, so a kill leaves pages that no manifest lists. A later
// build would never remove one, though its player were erased. So the name of each new
// page is first added to a file, which is dealt with once a manifest has been saved.
const unlistedName = ".induna-archive.unlisted"

// noteUnlisted records the pages that are about to be made for the first time.
func (f *siteFolder) noteUnlisted(names []string) error {
	if len(names) == 0 {
		return nil
	}
	file, err := f.root.OpenFile(unlistedName, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("writing the site in %s: %w", f.root.Name(), err)
	}
	// The first newline ends any name that a crash cut short.
	_, err = file.WriteString("\n" + strings.Join(names, "\n") + "\n")
	return errors.Join(err, file.Close())
}

// removeUnlisted removes the recorded pages that the manifest does not have.
func (f *siteFolder) removeUnlisted() error {
	text, err := f.root.ReadFile(unlistedName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("tidying the site in %s: %w", f.root.Name(), err)
	}
	for line := range strings.Lines(string(text)) {
		name := strings.TrimSuffix(line, "\n")
		listed, err := f.lists(name)
		if err != nil {
			return err
		}
		if !listed {
			f.remove(name)
		}
	}
	_ = f.root.Remove(unlistedName) // If it stays, the next build reads it again.
	return nil
}
