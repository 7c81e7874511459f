package instance

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// UseCopy runs some work on a scratch copy of a database, and so leaves the file itself alone.
// The copy is made in a folder, under DatabaseName. Errors name the original.
func UseCopy(c config.Config, file *os.File, scratch string, do func(*control.Club) error) error {
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name the backup's file", file.Name())
	}
	copied := filepath.Join(scratch, DatabaseName)
	if err := copyTo(file, copied); err != nil {
		return fmt.Errorf("copying %s: %w", file.Name(), err)
	}
	db, err := store.Open(copied, time.Now())
	if err == nil {
		err = useAndClose(c, db, do)
	} else if wrong := explainWrongFile(file.Name(), copied, err); wrong != nil {
		return wrong
	}
	if err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), copied, file.Name()))
	}
	return nil
}

func useAndClose(c config.Config, db *store.Store, do func(*control.Club) error) error {
	err := do(&control.Club{Moderator: newModerator(c, db, discardLog)})
	return errors.Join(err, db.Close())
}

func copyTo(file *os.File, copied string) error {
	draft, err := atomicfile.New(copied, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := io.Copy(draft, file); err != nil {
		return err
	}
	return draft.Commit()
}

// UseSalvaged runs some work on whatever can still be read of a club's damaged database.
func UseSalvaged(c config.Config, do func(control.Endpoint) error) error {
	db, err := store.Salvage(Database(c))
	if err != nil {
		return err
	}
	return useAndClose(c, db, func(club *control.Club) error { return do(club) })
}

// explainWrongFile explains why a file that would not open is no backup at all. It returns
// nil if the file may well be one, which is then damaged.
func explainWrongFile(name, copied string, openErr error) error {
	if errors.Is(openErr, store.ErrNoClub) {
		return fmt.Errorf("%s is not a backup: it is another kind of database, such as the post office's", name)
	}
	file, err := os.Open(copied)
	if err != nil {
		return nil // The error from opening the database says as much.
	}
	defer file.Close()                                //nolint:errcheck // It was only read.
	start, _ := io.ReadAll(io.LimitReader(file, 512)) // Whatever could be read will do for a hint.
	kind, _, _ := strings.Cut(http.DetectContentType(start), ";")
	isTar := len(start) == 512 && string(start[257:262]) == "ustar"
	switch {
	case len(start) == 0:
		return fmt.Errorf("%s is not a backup: it is empty", name)
	case isTar, kind == "application/x-gzip", kind == "application/zip", kind == "application/x-rar-compressed":
		return fmt.Errorf("%s is not a backup: it is a packed file, so unpack it and name the backup that it holds", name)
	case kind == "text/plain" && strings.HasSuffix(name, record.Extension):
		return fmt.Errorf("%s is not a backup: it is one game's record, which the command import takes", name)
	case strings.HasPrefix(kind, "text/"):
		return fmt.Errorf("%s is not a backup: it is a text file", name)
	case kind != "application/octet-stream":
		return fmt.Errorf("%s is not a backup: it is a file of the type %s", name, kind)
	case errors.Is(openErr, store.ErrNoHeader):
		return fmt.Errorf("%s is not a backup, or has lost its beginning: it does not start like a database", name)
	}
	return nil
}

// UseTrialCopy opens a copy of the club for some work, whether or not its daemon is running, and then throws that away.
// A club that has yet to be founded is not, and its copy is empty.
func UseTrialCopy(c config.Config, do func(*control.Club) error) error {
	if !Founded(c) {
		scratch, removeScratch, err := atomicfile.Scratch(os.TempDir())
		if err != nil {
			return err
		}
		defer removeScratch()
		return useFile(c, filepath.Join(scratch, DatabaseName), do)
	}
	// The copy has a temporary name in the club's folder, and goes when that is swept.
	defer atomicfile.Sweep(c.Data)
	release := atomicfile.Hold(c.Data)
	defer release()
	var name string
	err := Use(c, func(endpoint control.Endpoint, _ bool) (err error) {
		name, err = control.TrialCopy(endpoint, control.None{})
		return err
	})
	if err != nil {
		return fmt.Errorf("copying the club: %w", err)
	}
	copied := filepath.Join(c.Data, name)
	return errors.Join(useFile(c, copied, do), os.Remove(copied))
}

func useFile(c config.Config, file string, do func(*control.Club) error) error {
	db, err := store.Open(file, time.Now())
	if err != nil {
		return fmt.Errorf("opening a copy of the club: %w", err)
	}
	return useAndClose(c, db, do)
}
