package moderator

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// WriteMbox writes a seat's reports again from the record, as an mbox file, one letter at a time.
func (m *Moderator) WriteMbox(w io.Writer, seat store.SeatRef) error {
	if err := m.noteLook(seat, "export --mbox"); err != nil {
		return err
	}
	return survive(func() error {
		var teller history.Teller
		err := m.look(seat, func(s *sitting) (err error) {
			if seat.Role == engine.Public {
				return fmt.Errorf("a mailbox is one player's, so say whose with --as: %s", engine.JoinRoles(s.match.Roles))
			}
			teller, err = s.teller(s.match.Entries)
			return err
		})
		if err != nil {
			return err
		}
		box := &mbox{Moderator: m, to: w, seat: seat}
		return teller.Each(seat.Role, box.add)
	})
}

// mbox is one that is being written.
type mbox struct {
	*Moderator
	to      io.Writer
	seat    store.SeatRef
	letters int
	// thread has the Message-IDs of the first letter and the last.
	thread []string
}

func (b *mbox) add(past templates.Past) error {
	const sender = "moderator@induna.invalid"
	letter, err := b.rewrite(past)
	if err != nil {
		return err
	}
	// The same each time, so that a mail program given the file twice can tell.
	letter.MessageID = fmt.Sprintf("%.8x.%d.%s@induna.invalid", past.Game.Audit.Mark[:], b.letters, b.seat.Role)
	letter.Thread = b.thread
	b.thread = append(slices.Clone(b.thread[:min(1, len(b.thread))]), letter.MessageID)
	b.letters++
	raw, err := letter.Compose(mailer.Account{Name: b.Club, Address: sender})
	if err != nil {
		return err
	}
	_, err = b.to.Write(mailer.AppendMbox(nil, sender, past.At, raw))
	return err
}

func (b *mbox) rewrite(past templates.Past) (mailer.Outgoing, error) {
	letter := past.Letter()
	letter.Club = b.Club
	page, err := b.Pages.Write(letter)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	rich, err := b.Pages.Illustrate(letter)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	var files []engine.File
	err = b.Store.View(func(tx *store.Tx) error {
		files, err = tx.Files(b.seat.Game, filesIn(letter.Press))
		return err
	})
	if err != nil {
		return mailer.Outgoing{}, err
	}
	rewritten := mailer.Outgoing{
		To: strings.Trim(string(past.Game.Role), ".") + "@induna.invalid", Date: past.At,
		Subject: page.Subject, Text: page.Text, HTML: rich.HTML, Enclosures: append(rich.Enclosures, enclose(files)...),
	}
	b.restoreAddresses(&rewritten, b.seat)
	return rewritten, nil
}
