package pruning_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/mailer/mailbox"
)

const release = "../../moderator/testdata/formats/1"

func TestAnUpgradedClubIsPrunedOfTheReleasesLetters(t *testing.T) {
	t.Parallel()
	c := newClub(t, 0, twoBackups, false, func(data string) {
		packed, err := os.Open(filepath.Join(release, "induna.db.gz"))
		must(t, err)
		defer packed.Close()
		unpacking, err := gzip.NewReader(packed)
		must(t, err)
		database, err := io.ReadAll(unpacking)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(data, "induna.db"), database, 0o600))
	})
	c.instant.Store(c.Store.Founded().AddDate(0, 0, 1).Unix())
	report, err := os.ReadFile(filepath.Join(release, "report.eml"))
	must(t, err)
	reply, err := os.ReadFile(filepath.Join(release, "reply.eml"))
	must(t, err)
	c.provider.file(sentItems, report)
	c.receive(reply, c.Now())
	for _, stage := range []struct{ days, handled int }{{0, 1}, {100, 1}, {10, 0}} {
		// The first backup is the oldest until two more have been made.
		c.elapse(clock.Day * time.Duration(stage.days))
		c.backUp()
		c.prune()
		sent := c.provider.count(sentItems)
		handled := c.provider.count(mailbox.Handled)
		if sent != 0 || handled != stage.handled {
			t.Errorf("%d days later, Sent has %d letters and the handled folder %d", stage.days, sent, handled)
		}
	}
}
