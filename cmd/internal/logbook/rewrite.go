package logbook

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Editor changes the lines of one page in place, and reports whether it has.
type Editor func([]store.LogLine) (changed bool, err error)

// Rewrite lets an editor change every page that can be opened. Nothing may be appended meanwhile.
func (f Folder) Rewrite(edit Editor) error {
	names, err := f.files()
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := f.rewriteDay(name, edit); err != nil {
			return fmt.Errorf("rewriting %s in the logbook: %w", name, err)
		}
	}
	return nil
}

// rewriteDay edits one day's file. It starts a new file only when it meets a page that changes.
func (f Folder) rewriteDay(name string, edit Editor) error {
	var draft *atomicfile.Draft
	defer func() {
		if draft != nil {
			draft.Discard()
		}
	}()
	unchanged := 0
	err := f.eachPage(name, func(page []byte) error {
		lines := f.Key.open(page)
		changed, err := edit(lines)
		switch {
		case err != nil:
			return err
		case !changed && draft == nil:
			unchanged++
			return nil
		case !changed:
			return copyPage(draft, page)
		case draft == nil:
			draft, err = atomicfile.New(filepath.Join(f.Path, name), 0o600)
			if err != nil {
				return err
			}
			if err := f.copyPages(draft, name, unchanged); err != nil {
				return err
			}
		}
		sealed, err := f.Key.seal(lines)
		if err != nil {
			return err
		}
		return writePage(draft, sealed)
	})
	if err != nil || draft == nil {
		return err
	}
	return draft.Commit()
}

var errCopied = errors.New("all that was wanted has been copied")

// copyPages copies the first few pages of a day's file.
func (f Folder) copyPages(to io.Writer, name string, count int) error {
	err := f.eachPage(name, func(page []byte) error {
		if count == 0 {
			return errCopied
		}
		count--
		return copyPage(to, page)
	})
	if errors.Is(err, errCopied) {
		return nil
	}
	return err
}

func copyPage(to io.Writer, page []byte) error {
	if _, err := io.WriteString(to, "\n"); err != nil {
		return err
	}
	_, err := to.Write(page)
	return err
}

// Rewrite lets an editor change every page that can be opened. A changed page replaces the old one.
func (m Mailbox) Rewrite(client *mailer.Client, edit Editor) error {
	judge := func(filed mailer.Filed) (mailer.Verdict, error) {
		letter, err := filed.Whole()
		if err != nil {
			return mailer.Verdict{}, err
		}
		lines := m.Key.open(pageIn(letter))
		changed, err := edit(lines)
		if err != nil || !changed {
			return mailer.Verdict{}, err
		}
		replacement, err := m.letter(lines, filed.Received)
		return mailer.Verdict{Delete: true, Replacement: replacement}, err
	}
	_, err := client.Sweep(mailer.Sweep{Folder: mailbox.Logbook, Limits: message.DefaultLimits(), Judge: judge})
	return err
}
