package mailer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

func TestRereadingFindsLettersThatWaited(t *testing.T) {
	p := newProvider(t, ImplicitTLS)
	backup := time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC)
	client, err := p.account.Browse(t.Context())
	must(t, err)
	defer client.Close()
	reread := func() (got []string) {
		known := func(a message.Arrival) bool { return bytes.Contains(a.Raw, []byte("known")) }
		must(t, client.Reread(RereadOptions{Folder: mailbox.Handled, Since: backup, Limits: message.DefaultLimits(), Known: known}, func(a message.Arrival) error {
			got = append(got, strings.TrimSpace(strings.TrimPrefix(string(a.Raw), "Subject: ")))
			return nil
		}))
		return got
	}
	if got := reread(); got != nil {
		t.Errorf("a missing folder gave %v", got)
	}
	must(t, p.user.Create(string(mailbox.Handled), nil))
	file := func(subject string, days int) {
		_, err := p.user.Append(string(mailbox.Handled), bytes.NewReader(fmt.Appendf(nil, "Subject: %s\r\n\r\n", subject)), &imap.AppendOptions{Time: backup.AddDate(0, 0, days)})
		must(t, err)
	}
	file("ancient", -99)
	for range 25 {
		file("known", -20)
	}
	file("waited", -9)
	file("second", 2)
	file("put back", 1)
	if got := reread(); !slices.Equal(got, []string{"waited", "put back", "second"}) {
		t.Errorf("got %q", got)
	}
}
