//go:build unix

package datadir

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func modeOf(t *testing.T, path ...string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(filepath.Join(path...))
	must(t, err)
	return info.Mode().Perm()
}

func TestALooseFolderIsClosedUnlessOthersNeedIt(t *testing.T) {
	for _, c := range []struct {
		name          string
		mode, want    fs.FileMode
		holds         string
		open, refused bool
	}{
		{name: "readable", mode: 0o755, holds: "templates", want: 0o700},
		{name: "writable", mode: 0o777, holds: "backups", want: 0o700},
		{name: "closed", mode: 0o700, holds: "photos", want: 0o700},
		{name: "like /srv", mode: 0o755, holds: "www", want: 0o755, open: true},
		{name: "like /tmp", mode: 0o777 | fs.ModeSticky, holds: "backups", want: 0o777, refused: true},
		{name: "a free-for-all", mode: 0o777, holds: "www", want: 0o777, refused: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			for _, name := range []string{"induna.db", "notes.txt"} {
				must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
				must(t, os.Chmod(filepath.Join(dir, name), 0o644))
			}
			must(t, os.Symlink("notes.txt", filepath.Join(dir, "post-office.url")))
			must(t, os.Mkdir(filepath.Join(dir, c.holds), 0o700))
			must(t, os.Chmod(dir, c.mode))
			open, err := Make(dir)
			if (err != nil) != c.refused || strings.Contains(open, c.holds) != c.open || modeOf(t, dir) != c.want {
				t.Errorf("mode %v, open because %q, error %v", modeOf(t, dir), open, err)
			}
			if got := modeOf(t, dir, "induna.db"); !c.refused && got != 0o600 {
				t.Errorf("the database has mode %v", got)
			}
			if got := modeOf(t, dir, "notes.txt"); got != 0o644 {
				t.Errorf("someone else's file has mode %v", got)
			}
		})
	}
}

func TestAFileMadePrivatelyIsNeverOpen(t *testing.T) {
	file := filepath.Join(t.TempDir(), "f")
	Privately(func() { must(t, os.WriteFile(file, nil, 0o666)) })
	if got := modeOf(t, file); got != 0o600 {
		t.Errorf("mode %v", got)
	}
}
