package outbox

import (
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/store"
)

func TestALetterIsLoggedByItsMembersNumber(t *testing.T) {
	db, err := store.Open(filepath.Join(t.TempDir(), "db"), time.Now())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Update(func(tx *store.Tx) error {
		if _, err := tx.Members().Enrol("bob@club.test", "Bob"); err != nil {
			return err
		}
		gunboat := store.Game{Name: "gunboat"}
		gunboat.Terms.Anonymous = true
		return tx.Games().Put(gunboat)
	})
	if err != nil {
		t.Fatal(err)
	}
	for want, q := range map[string]store.Queued{
		`id=1 member=1 error="<[address]>: no user [address]"`: {ID: 1, To: "bob@club.test"},
		`id=2 error="<[address]>: no user [address]"`:          {ID: 2, To: "bob@club.test", Game: "gunboat"},
	} {
		var out strings.Builder
		o := &Outbox{Store: db, Log: slog.New(slog.NewTextHandler(&out, nil))}
		o.logFor(q).Warn("refused", "error", withoutAddress(errors.New("<Bob@club.test>: no user bob"), q))
		if !strings.HasSuffix(out.String(), "msg=refused "+want+"\n") {
			t.Errorf("logged %s", &out)
		}
	}
}
