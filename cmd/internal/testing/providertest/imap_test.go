package providertest

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

func TestALetterIsReadWholeWhateverTheServersQuirk(t *testing.T) {
	const letter = "From: anne@club.test\r\nSubject: Hello\r\n\r\nHELP\r\n"
	for _, quirk := range Quirks {
		t.Run(quirk.Name, func(t *testing.T) {
			p := New(t, Options{IMAP: true})
			client, err := p.Account.Browse(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			defer client.Close()
			for range 2 {
				if err := client.Keep(mailbox.Incoming, []byte(letter)); err != nil {
					t.Fatal(err)
				}
			}
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			var got []message.Arrival
			inbox := mailer.Inbox{
				Account: p.WithQuirk(quirk), Poll: time.Minute, Limits: message.DefaultLimits(), Log: slog.New(slog.DiscardHandler),
				Handle: func(a message.Arrival) (mailbox.Folder, error) {
					got = append(got, a)
					return mailbox.Handled, nil
				},
				Drained: func(time.Time) { stop() },
			}
			err = inbox.Watch(ctx)
			if len(got) != 2 {
				t.Fatalf("read %d letters: %v", len(got), err)
			}
			for _, a := range got {
				if !strings.HasSuffix(string(a.Raw), letter) || a.Received.IsZero() || a.Size != int64(len(a.Raw)) {
					t.Errorf("got %q, of %d bytes, received %s", a.Raw, a.Size, a.Received)
				}
			}
		})
	}
}
