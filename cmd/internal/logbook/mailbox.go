package logbook

import (
	"context"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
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

// letter seals some lines as a page, and puts that in a letter.
func (m Mailbox) letter(lines []store.LogLine, now time.Time) ([]byte, error) {
	sealed, err := m.Key.seal(lines)
	if err != nil {
		return nil, err
	}
	letter := message.Outgoing{To: m.Account.Address, Subject: "Induna logbook", Text: pageText(preamble, sealed)}
	letter.Stamp(m.Account.Address, now)
	return letter.Compose(m.Account.From())
}

// Append adds a page.
func (m Mailbox) Append(ctx context.Context, lines []store.LogLine, now time.Time) error {
	client, err := m.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	return m.AppendWith(client, lines, now)
}

// AppendWith adds a page on a connection that is open.
func (m Mailbox) AppendWith(client *mailer.Client, lines []store.LogLine, now time.Time) error {
	raw, err := m.letter(lines, now)
	if err != nil {
		return err
	}
	return client.Append(mailbox.Logbook, raw)
}

// Read hands over the pages put in from a time on, but for those that cannot be opened.
func (m Mailbox) Read(client *mailer.Client, since time.Time, take func([]store.LogLine)) error {
	pages := mailer.RereadOptions{Folder: mailbox.Logbook, Since: since, Limits: message.DefaultLimits()}
	return client.Reread(pages, func(a message.Arrival) error {
		if lines := m.Key.open(pageIn(a)); lines != nil {
			take(lines)
		}
		return nil
	})
}

// Last returns the last line, or nil if the newest page cannot be opened or there is none.
func (m Mailbox) Last(client *mailer.Client) (*store.LogLine, error) {
	var filedLast message.Arrival
	newest := mailer.RereadOptions{Folder: mailbox.Logbook, Newest: 1, Limits: message.DefaultLimits()}
	err := client.Reread(newest, func(a message.Arrival) error {
		filedLast = a
		return nil
	})
	if err != nil {
		return nil, err
	}
	var last *store.LogLine
	take := func(lines []store.LogLine) {
		for _, line := range lines {
			if last == nil || line.Compare(last.Place) > 0 {
				last = new(line.Light())
			}
		}
	}
	// A page that was rewritten is filed behind newer ones.
	if message.IsReplacement(filedLast.Raw) {
		err = m.Read(client, filedLast.Received, take)
	} else {
		take(m.Key.open(pageIn(filedLast)))
	}
	if err != nil {
		return nil, err
	}
	return last, nil
}
