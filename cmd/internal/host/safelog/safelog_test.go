package safelog

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/induna/induna/mailer/message"
)

func TestAServersComplaintCannotPutASecretInTheLog(t *testing.T) {
	var out bytes.Buffer
	key := string(message.NewKey([10]byte{1}))
	New(slog.NewTextHandler(&out, nil), "", "hunter2").With("game", "g").Warn("oops", "error", errors.New("no hunter2 for "+key))
	if log := out.String(); strings.Contains(log, "hunter2") || strings.Contains(log, key) || !strings.Contains(log, "game=g") {
		t.Errorf("logged %s", log)
	}
}

func TestThePasswordIsCutFromLoggedErrors(t *testing.T) {
	var out strings.Builder
	err := errors.New("535 not open-sesame")
	New(slog.NewTextHandler(&out, nil), "", "open-sesame").With("a", err).Warn("refused", "b", err, slog.Group("c", "d", err))
	if strings.Count(out.String(), "535 not [secret removed]") != 3 {
		t.Errorf("logged %s", &out)
	}
}

func TestNoAddressButTheClubsIsLogged(t *testing.T) {
	var out strings.Builder
	const bob = "bartholomew@club.test"
	const clubAddress = "moderator@club.test"
	log := New(slog.NewTextHandler(&out, nil), clubAddress, "").With("to", bob)
	log.Warn("refused", "error", fmt.Errorf("550 <%s>: unknown", bob), "reason", "full: o'hara@club.test", "address", clubAddress, "id", 7)
	if got := out.String(); !strings.Contains(got, `to=[address] error="550 <[address]>: unknown" reason="full: [address]" address=moderator@club.test id=7`) {
		t.Errorf("logged %s", got)
	}
}
