package daemon

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/store"
)

// wrongKind explains why a file that would not open is no backup at all. It returns
// nil if the file may well be one, which is then damaged.
func wrongKind(name, copied string, openErr error) error {
	if errors.Is(openErr, store.ErrNoClub) {
		return fmt.Errorf("%s is not a backup: it is another kind of database, such as the post office's", name)
	}
	file, err := os.Open(copied)
	if err != nil {
		return nil // The error from opening the database says as much.
	}
	defer file.Close() //nolint:errcheck // It was only read.
	start, _ := io.ReadAll(io.LimitReader(file, 512))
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
