package pruning

import (
	"errors"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// PruneSent deletes our letters, which hold the players' keys, from the folder of sent mail.
func (p *Pruner) PruneSent(client *mailer.Client) error {
	if p.Sent >= Forever {
		return nil
	}
	now := p.Club.Now()
	judge := func(filed mailer.Filed) (mailer.Verdict, error) {
		if p.Sent == 0 || !wasSent(filed) {
			return deleteIfSent(filed)
		}
		return deleteOursBefore(filed, now.Add(-p.Sent), now)
	}
	// The trash comes first. It has whatever an earlier deletion left half done.
	errTrash := p.sweep(client, mailer.Sweep{Folder: mailbox.Trash, ShortStart: true, Judge: deleteIfSent})
	errSent := p.sweep(client, mailer.Sweep{Folder: mailbox.Sent, ShortStart: true, Judge: judge})
	return errors.Join(errTrash, errSent)
}

func deleteIfSent(filed mailer.Filed) (mailer.Verdict, error) {
	return mailer.Verdict{Delete: wasSent(filed)}, nil
}

// wasSent is false of a page of the logbook or a transcript. Where folders are labels, the one in Sent may be the
// only copy.
func wasSent(filed mailer.Filed) bool {
	return message.Composed(filed.Start) && !message.WasAppended(filed.Start)
}
