package admin

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// WriteMbox writes a seat's reports again from the record, as an mbox file, one letter at a time.
func (a *Admin) WriteMbox(w io.Writer, seat store.SeatRef) error {
	if a.isOld(seat.Game) {
		return errOnlyRecorded(seat.Game)
	}
	if err := a.journalLook(seat, "export --mbox"); err != nil {
		return err
	}
	box := &mbox{m: a.m, outgoing: outgoing.New(a.m), to: w, seat: seat}
	replayer, err := box.outgoing.Replayer(seat.Game, a.m.Zone)
	if err != nil {
		return err
	}
	if seat.Role == engine.Public {
		return fmt.Errorf("a mailbox is one player's, so say whose with --as: %s", engine.JoinRoles(replayer.Record.Setup.Roles))
	}
	return panics.Catch(func() error { return replayer.EachStep(seat.Role, box.add) })
}

// mbox is one that is being written.
type mbox struct {
	m        *moderator.Moderator
	outgoing *outgoing.Handler
	to       io.Writer
	seat     store.SeatRef
	letters  int
	// thread has the Message-IDs of the first letter and the last.
	thread []string
}

func (b *mbox) add(past templates.Past) error {
	const sender = "moderator@induna.invalid"
	letter, err := b.rewrite(past)
	if err != nil {
		return err
	}
	// The ID is the same each time, so that a mail program which is given the file twice can tell.
	letter.MessageID = fmt.Sprintf("%.8x.%d.%s@induna.invalid", past.Game.Audit.Mark[:], b.letters, b.seat.Role)
	letter.Thread = b.thread
	b.thread = append(slices.Clone(b.thread[:min(1, len(b.thread))]), letter.MessageID)
	b.letters++
	raw, err := letter.Compose(message.From{Name: b.m.Club, Address: sender})
	if err != nil {
		return err
	}
	_, err = b.to.Write(message.AppendMbox(nil, sender, past.At, raw))
	return err
}

func (b *mbox) rewrite(past templates.Past) (message.Outgoing, error) {
	letter := past.Letter()
	letter.Club = b.m.Club
	page, err := b.m.Pages.Write(letter)
	if err != nil {
		return message.Outgoing{}, err
	}
	rich, err := b.m.Pages.Illustrate(letter)
	if err != nil {
		return message.Outgoing{}, err
	}
	proof, err := b.m.Pages.HiddenProof(letter)
	if err != nil {
		return message.Outgoing{}, err
	}
	var files []engine.File
	err = b.m.Store.View(func(tx *store.Tx) (err error) {
		files, err = tx.Files().Load(b.seat.Game, notify.FilesIn(letter.Press))
		return err
	})
	if err != nil {
		return message.Outgoing{}, fmt.Errorf("reading a report's files: %w", err)
	}
	rewritten := message.Outgoing{
		To: strings.Trim(string(past.Game.Role), ".") + "@induna.invalid", Date: past.At, Proof: proof,
		Subject: page.Subject, Text: page.Text, HTML: rich.HTML, Enclosures: append(rich.Enclosures, outgoing.Enclose(files)...),
	}
	b.outgoing.RestoreAddresses(&rewritten, b.seat)
	return rewritten, nil
}
