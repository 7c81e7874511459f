package logbook

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/induna/induna/store"
)

func TestAFolderOutlastsTornPagesAndOtherClubs(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ours := Folder{filepath.Join(t.TempDir(), "logbook"), Key{1}}
	theirs := Folder{ours.Path, Key{2}}
	day := time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC)
	add := func(f Folder, number uint64, days int) {
		must(f.Append([]store.LogLine{{Place: store.Place{Number: number}}}, day.AddDate(0, 0, days)))
	}
	add(ours, 1, 0)
	add(ours, 2, 1)
	add(ours, 3, 1)
	torn := filepath.Join(ours.Path, fileOf(day.AddDate(0, 0, 1)))
	info, err := os.Stat(torn)
	must(err)
	must(os.Truncate(torn, info.Size()-10))
	add(ours, 4, 1)
	add(theirs, 5, 2)

	last, err := ours.Last()
	must(err)
	var lines []store.LogLine
	damaged, err := ours.Read(day.AddDate(0, 0, 1), func(page []store.LogLine) { lines = append(lines, page...) })
	must(err)
	if damaged != 2 || last.Number != 4 || len(lines) != 2 || lines[0].Number != 2 {
		t.Errorf("the last is %v, of %v", last, lines)
	}
	must(ours.Forget(day.AddDate(1, 0, 0)))
	if names, _ := ours.files(); len(names) != 1 {
		t.Errorf("%v are left", names)
	}
}

func TestARuinedLogbookIsNotAnotherClubs(t *testing.T) {
	ours := Folder{t.TempDir(), Key{1}}
	day := time.Unix(0, 0)
	if err := (Folder{ours.Path, Key{2}}).Append([]store.LogLine{{}}, day); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(ours.Path, fileOf(day))
	page, _ := os.ReadFile(file)
	for name, text := range map[string][]byte{"whole": page, "emptied": nil, "cut short": page[:len(page)-5], "zeroed": make([]byte, len(page))} {
		if err := os.WriteFile(file, text, 0o600); err != nil {
			t.Fatal(err)
		}
		if foreign, err := ours.Foreign(); err != nil || foreign != (name == "whole") {
			t.Errorf("%s: got %v, %v", name, foreign, err)
		}
	}
}
