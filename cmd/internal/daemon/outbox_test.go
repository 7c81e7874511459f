package daemon

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// server answers each Message-ID once with the error set for it.
type server struct {
	errs  map[string]error
	tried []string
}

func (s *server) Send(o mailer.Outgoing) error {
	s.tried = append(s.tried, o.MessageID)
	defer delete(s.errs, o.MessageID)
	return s.errs[o.MessageID]
}

func (*server) Close() {}

func TestOutbox(t *testing.T) {
	now := time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC)
	db, err := store.Open(filepath.Join(t.TempDir(), "db"), now)
	must(t, err)
	defer db.Close()
	for _, id := range []string{"x1", "a1", "b1", "a2", "c1", "b2", "c2"} {
		must(t, db.Update(func(tx *store.Tx) error { return tx.Enqueue(mailer.Outgoing{To: id[:1], MessageID: id}, nil) }))
	}
	s := &server{errs: map[string]error{
		"a1": &mailer.Refusal{Cause: errors.New("later")}, "b1": &mailer.Refusal{Final: true, Cause: errors.New("who?")},
		"b2": errors.New("the line went dead"),
	}}
	o := outbox{
		dress: func(q store.Queued) mailer.Outgoing { return q.Letter },
		store: db, connect: func(context.Context) (sender, error) { return s, nil }, serves: func(to string) bool { return to != "x" },
		now: func() time.Time { return now }, log: slog.New(slog.DiscardHandler),
	}
	flush := func(fails bool, want ...string) time.Duration {
		t.Helper()
		s.tried = nil
		wait, err := o.flush(t.Context())
		if (err != nil) != fails || !slices.Equal(s.tried, want) {
			t.Errorf("tried %q with %v, want %q", s.tried, err, want)
		}
		return wait
	}
	// a2 waits behind a1, others pass it, and b2 goes again under its own Message-ID.
	flush(true, "a1", "b1", "c1", "b2")
	now = now.Add(flush(false, "b2", "c2"))
	flush(false, "a1", "a2")
	flush(false)
	o.serves = func(string) bool { return true }
	flush(false, "x1")
	must(t, db.View(func(tx *store.Tx) error {
		parked, err := tx.Parked()
		if len(parked) != 1 || parked[0].Letter.MessageID != "b1" || parked[0].Reason != "who?" {
			t.Errorf("parked %+v", parked)
		}
		return err
	}))
}

func TestBackOffGrowsToItsLimit(t *testing.T) {
	for failures, most := range map[int]time.Duration{0: time.Minute, 3: 8 * time.Minute, 9: 4 * time.Hour, 5000: 4 * time.Hour} {
		if got := backOff(time.Minute, 4*time.Hour, failures); got > most || got < most*3/4 {
			t.Errorf("after %d failures: %s", failures, got)
		}
	}
}

func TestAServersComplaintCannotPutASecretInTheLog(t *testing.T) {
	var out bytes.Buffer
	key := string(mailer.NewKey([10]byte{1}))
	slog.New(discreet{slog.NewTextHandler(&out, nil), "hunter2"}).With("game", "g").Warn("oops", "error", errors.New("no hunter2 for "+key))
	if log := out.String(); strings.Contains(log, "hunter2") || strings.Contains(log, key) || !strings.Contains(log, "game=g") {
		t.Errorf("logged %s", log)
	}
}
