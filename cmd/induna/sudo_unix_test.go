//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestRootLeavesNothingOfItsOwnInAnotherUsersClub(t *testing.T) {
	const service, secretary = 4321, 4322
	if os.Geteuid() != 0 {
		t.Skip("skipped: needs root")
	}
	top := t.TempDir()
	data := filepath.Join(top, "club")
	home := filepath.Join(top, "home")
	if err := errors.Join(os.Chmod(filepath.Dir(top), 0o755), os.Chmod(top, 0o755),
		os.Mkdir(data, 0o700), os.Chown(data, service, service), os.Mkdir(home, 0o700), os.Chown(home, secretary, secretary),
		os.WriteFile(filepath.Join(home, "roster.csv"), []byte("email\nanne@club.test\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	sudo := func(line string) (string, error) {
		command := exec.CommandContext(t.Context(), "induna", strings.Fields(line)...)
		command.Dir = home
		command.Env = append(os.Environ(), "INDUNA_DATA="+data)
		out, err := command.CombinedOutput()
		return string(out), err
	}
	for _, line := range []string{
		"init --post-office", "game new g zulu=zola@club.test british=bot", "member import roster.csv", "export g -o g.jsonl",
		"backup -o copy.db", "backup -o " + filepath.Join(data, "inside.db"), "check copy.db", "restore copy.db",
	} {
		if out, err := sudo(line); err != nil {
			t.Fatalf("induna %s: %v\n%s", line, err, out)
		}
	}
	if out, err := sudo("archive -o site"); err == nil || !strings.Contains(out, "that user needs the permission") {
		t.Errorf("a site where the club's user cannot write: %v\n%s", err, out)
	}
	for dir, owner := range map[string]uint32{data: service, home: secretary} {
		files := 0
		err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			files++
			if err == nil && info.Name() != "roster.csv" && info.Sys().(*syscall.Stat_t).Uid != owner {
				t.Errorf("%s does not belong to %d", path, owner)
			}
			return err
		})
		if err != nil || files < 4 {
			t.Errorf("%d files in %s: %v", files, dir, err)
		}
	}
}
