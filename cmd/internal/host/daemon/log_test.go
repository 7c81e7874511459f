package daemon

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/induna/induna/mailer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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

func TestThePasswordIsCutFromLoggedErrors(t *testing.T) {
	var out strings.Builder
	err := errors.New("535 not open-sesame")
	slog.New(discreet{slog.NewTextHandler(&out, nil), "open-sesame"}).With("a", err).Warn("refused", "b", err, slog.Group("c", "d", err))
	if strings.Count(out.String(), "535 not [secret removed]") != 3 {
		t.Errorf("logged %s", &out)
	}
}
