package backups

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/store"
)

func TestBackupsRotate(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	now := time.Date(2027, 1, 20, 9, 0, 0, 0, time.UTC)
	db, err := store.Open(filepath.Join(t.TempDir(), "db"), now)
	must(err)
	defer db.Close()
	plan := Plan{Folder: t.TempDir(), Every: 5 * 24 * time.Hour, Keep: 3, Months: 3}
	others := []string{filepath.Join(plan.Folder, "mine.db"), plan.File(now.AddDate(9, 0, 0))}
	for _, file := range others {
		must(os.WriteFile(file, nil, 0o600))
	}
	made := 0
	for ; now.Month() < time.June; now = now.AddDate(0, 0, 1) {
		file, next, err := plan.Round(db, now)
		must(err)
		if file != "" {
			made++
		}
		if !next.After(now) {
			t.Fatalf("on %s the next is due on %s", now, next)
		}
	}
	kept, err := plan.Made()
	must(err)
	var days []string
	for _, t := range kept {
		days = append(days, t.Format("2Jan06"))
	}
	if got := strings.Join(days, " "); got != "1Mar27 5Apr27 5May27 20May27 25May27 30May27 20Jan36" || made != 27 {
		t.Errorf("of %d, these are left: %s", made, got)
	}
	must(os.Remove(others[0]))
}
