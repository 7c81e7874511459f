package logbook

import (
	"context"
	"encoding/base64"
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

// Enclose seals a value, and returns it as text with which to end a letter.
func (k Key) Enclose(value any) (string, error) {
	sealed, err := k.sealValue(value, nil)
	if err != nil {
		return "", err
	}
	return pageText("", sealed), nil
}

// pageText puts a page after some text, in rows of 72 characters.
func pageText(before string, sealed []byte) string {
	const rowBytes, width = 54, 72
	var text strings.Builder
	text.Grow(len(before) + len(pageMark) + (len(sealed)/rowBytes+1)*(width+1))
	text.WriteString(before)
	text.WriteString(pageMark)
	var row []byte
	for part := range slices.Chunk(sealed, rowBytes) {
		row = base64.StdEncoding.AppendEncode(row[:0], part)
		text.Write(row)
		text.WriteByte('\n')
	}
	return text.String()
}

// Enclosed reads what Enclose put in a letter. It reports false if the letter has nothing that this key sealed.
func (k Key) Enclosed(letter mailer.Arrival, value any) bool {
	_, ok := k.unseal(pageIn(letter), value)
	return ok
}

func pageIn(letter mailer.Arrival) []byte {
	text := mailer.Unpack(letter, mailer.DefaultLimits()).Text
	start := strings.LastIndex(text, pageMark)
	if start < 0 {
		return nil
	}
	rows, _, _ := strings.Cut(text[start+len(pageMark):], "\n\n")
	page := make([]byte, 0, len(rows))
	for row := range strings.FieldsSeq(rows) {
		page = append(page, row...)
	}
	return page
}

// letter makes a page into one.
func (m Mailbox) letter(lines []store.LogLine, now time.Time) ([]byte, error) {
	sealed, err := m.Key.seal(lines)
	if err != nil {
		return nil, err
	}
	letter := mailer.Outgoing{To: m.Account.Address, Subject: "Induna logbook", Text: pageText(preamble, sealed)}
	letter.Stamp(m.Account.Address, now)
	return letter.Compose(m.Account)
}

// Append adds a page.
func (m Mailbox) Append(ctx context.Context, lines []store.LogLine, now time.Time) error {
	client, err := m.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	return m.Deposit(client, lines, now)
}

// Deposit adds a page on a connection that is open.
func (m Mailbox) Deposit(client *mailer.Client, lines []store.LogLine, now time.Time) error {
	raw, err := m.letter(lines, now)
	if err != nil {
		return err
	}
	return client.Deposit(mailer.Logbook, raw)
}

// Read hands over the pages put in from a time on, but for those that cannot be opened.
func (m Mailbox) Read(client *mailer.Client, since time.Time, take func([]store.LogLine)) error {
	return client.Reread(mailer.Rereading{Folder: mailer.Logbook, Since: since, Limits: mailer.DefaultLimits()}, func(a mailer.Arrival) error {
		if lines := m.Key.open(pageIn(a)); lines != nil {
			take(lines)
		}
		return nil
	})
}

// Last returns the last line, or nil if the newest page cannot be opened or there is none.
func (m Mailbox) Last(client *mailer.Client) (*store.LogLine, error) {
	var filedLast mailer.Arrival
	err := client.Reread(mailer.Rereading{Folder: mailer.Logbook, Newest: 1, Limits: mailer.DefaultLimits()}, func(a mailer.Arrival) error {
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
	if mailer.IsReplacement(filedLast.Raw) {
		err = m.Read(client, filedLast.Received, take)
	} else {
		take(m.Key.open(pageIn(filedLast)))
	}
	if err != nil {
		return nil, err
	}
	return last, nil
}
