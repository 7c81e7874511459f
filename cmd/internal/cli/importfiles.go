package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/oldfiles"
	"github.com/induna/induna/cmd/internal/system/datadir"
)

// importFiles is what the files that were named for an import hold.
type importFiles struct {
	*oldfiles.Reader
	// records are the files that are this program's own, which are verified. passedOver are those in folders that tell of no game.
	records, passedOver []string
}

var (
	recordStart   = regexp.MustCompile(`^\s*\{[^\n]*"type"\s*:\s*"game"`)
	privateRecord = regexp.MustCompile(`^[^\n]*"view"\s*:\s*"private"`)
)

// addPath reads a file, or all those in a folder and below it. Whatever is wrong is kept among the faults.
func (f *importFiles) addPath(ctx context.Context, path string) {
	root := filepath.Clean(path)
	info, err := datadir.AsCaller(func() (os.FileInfo, error) { return os.Stat(root) })
	switch {
	case err != nil:
		f.Faults = append(f.Faults, fmt.Errorf("reading what is to be imported: %w", err))
	case info.IsDir():
		f.addFolder(ctx, root, root)
	default:
		f.addFile(oldfiles.Source{Path: root, Root: filepath.Dir(root)}, true)
	}
}

// addFolder passes over hidden files, and follows no link to a folder.
func (f *importFiles) addFolder(ctx context.Context, root, folder string) {
	entries, err := datadir.AsCaller(func() ([]os.DirEntry, error) { return os.ReadDir(folder) })
	if err != nil {
		f.Faults = append(f.Faults, err)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch info, err := datadir.AsCaller(func() (os.FileInfo, error) { return os.Stat(path) }); {
		case ctx.Err() != nil:
			return
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			f.addFolder(ctx, root, path)
		case err == nil && !info.Mode().IsRegular():
			f.passedOver = append(f.passedOver, path)
		default:
			f.addFile(oldfiles.Source{Path: path, Root: root}, false)
		}
	}
}

// addFile is stricter with one that the host has named than with one that is found in a folder.
func (f *importFiles) addFile(from oldfiles.Source, named bool) {
	err := f.readFile(from, named)
	if errors.Is(err, oldfiles.ErrUnknown) && !named {
		f.passedOver = append(f.passedOver, from.Path)
	} else if err != nil {
		f.Faults = append(f.Faults, fmt.Errorf("%s was not imported: %w", from.Path, err))
	}
}

func (f *importFiles) readFile(from oldfiles.Source, named bool) error {
	const room = 256 << 10
	file, err := openNamed(from.Path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	in := bufio.NewReaderSize(file, room)
	raw, _ := in.Peek(room) // An error here comes again when the rest is read.
	start, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if !record.Resembles(raw) || !recordStart.Match(start) && !campaignrecord.Resembles(raw) {
		return f.Add(from, in)
	}
	if !named && privateRecord.Match(start) {
		return errors.New("it hands over a running game, whose players would be mailed; to take that over, name the file itself")
	}
	f.records = append(f.records, from.Path)
	return nil
}
