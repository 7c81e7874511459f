package doctor

import (
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/providertest"
)

func TestAMailboxThatIsNotConnectedIsExplained(t *testing.T) {
	account := providertest.New(t, providertest.Options{IMAP: true}).WithQuirk(providertest.NotConnected)
	var out strings.Builder
	d := Doctor{Out: &out, Timeout: time.Minute}
	d.checkServers(t.Context(), account)
	if report := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(report, "IMAP is switched off for this mailbox") {
		t.Errorf("got %s", report)
	}
}
