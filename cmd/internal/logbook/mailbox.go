package logbook

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Mailbox is the logbook in the club's own mailbox, with a page to a letter. It
// outlives the club's disk. Nothing is sent: pages are put straight in their folder.
type Mailbox struct {
	Account mailer.Account
	Key     Key
}

const (
	preamble = "This is a page of the club's logbook, which brings a backup up to date.\nIt is encrypted. Please leave it where it is.\n\n"
	pageMark = "Page:\n"
)

// Append adds a page.
func (m Mailbox) Append(ctx context.Context, lines []store.Line, now time.Time) error {
	page, err := m.Key.seal(lines)
	if err != nil {
		return err
	}
	const width = 72
	var text strings.Builder
	text.Grow(len(preamble+pageMark) + len(page) + len(page)/width + 1)
	text.WriteString(preamble + pageMark)
	for row := range slices.Chunk(page, width) {
		text.Write(row)
		text.WriteByte('\n')
	}
	letter := mailer.Outgoing{To: m.Account.Address, Subject: "Induna logbook", Text: text.String()}
	letter.Stamp(m.Account.Address, now)
	raw, err := letter.Compose(m.Account)
	if err != nil {
		return err
	}
	client, err := m.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.Deposit(mailer.Logbook, raw)
}

// Read returns the lines of the pages put in from a time on, or of only the newest few.
func (m Mailbox) Read(client *mailer.Client, since time.Time, newest int) (lines []store.Line, err error) {
	limits := mailer.DefaultLimits()
	err = client.Reread(mailer.Rereading{Folder: mailer.Logbook, Since: since, Newest: newest, Limits: limits}, func(a mailer.Arrival) error {
		_, rest, _ := strings.Cut(mailer.Unpack(a, limits).Text, pageMark)
		page, _, _ := strings.Cut(rest, "\n\n")
		lines = append(lines, m.Key.open(strings.Join(strings.Fields(page), ""))...)
		return nil
	})
	return lines, err
}
