package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

const subject = "Induna test letter "

// tags are such as [EXTERNAL] and ***SPAM***.
var tags = regexp.MustCompile(`^(\s*(\[[^]]*\]|\*+[^*]*\*+|\{[^}]*\}))*\s*`)

// testMailbox is where the test letter should come.
type testMailbox struct {
	*mailer.Client
	mailer.ServerInfo
}

// arrivedLetter is the test letter as it came back.
type arrivedLetter struct {
	message.Letter
	folder mailbox.Folder
	id     uint32
}

// checkLetter sends the account a letter, which is marked as automatic so that no daemon answers it.
func (d *Doctor) checkLetter(ctx context.Context, a mailer.Account, sender *mailer.Sender, box testMailbox) {
	mark := rand.Text()
	letter := message.Outgoing{
		To: a.Address, Subject: subject + mark,
		Text: `"induna doctor" sent this letter to check the club's mail. It can be deleted.`,
	}
	letter.Stamp(a.Address, time.Now())
	if err := sender.Send(letter); err != nil {
		d.problem("The server would not take a test letter from "+a.Address+" to itself.", explainRefusal(err), err)
		return
	}
	d.ok("Sent a test letter to %s. Waiting up to %.0f seconds for it.", a.Address, d.Wait.Seconds())

	got, err := box.await(ctx, mark, d.Wait)
	switch {
	case ctx.Err() != nil:
	case errors.Is(err, mailer.ErrGone):
		d.problem("The test letter was accepted, but never arrived.", fmt.Sprintf(
			"Check that mail for %s goes to the mailbox that %s logs in to, that the mailbox is not full, "+
				"and that no rule forwards, files or deletes new mail. "+
				`Look in the inbox for a notice of failure. If the provider is only slow, try again with "--wait 5m".`,
			a.Address, a.Username), nil)
	case err != nil:
		d.problem("The mailbox could not be searched for the test letter.", "Try again. "+
			"If this lasts, show the detail to the provider.", err)
	default:
		d.checkArrival(box, got)
		d.checkChanges(a.Address, letter.MessageID, got.Letter)
	}
}

// await looks for the letter again and again, with longer and longer pauses, until it comes or the time is up.
func (box testMailbox) await(ctx context.Context, mark string, limit time.Duration) (arrivedLetter, error) {
	deadline := time.Now().Add(limit)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 3*time.Second) {
		got, err := box.find(mark)
		if !errors.Is(err, mailer.ErrGone) || !time.Now().Before(deadline) {
			return got, err
		}
		if !wait.For(ctx, pause, nil) {
			return got, err
		}
	}
}

// find returns the letter with a mark in its subject, or mailer.ErrGone. It opens no other.
func (box testMailbox) find(mark string) (arrivedLetter, error) {
	// Handled is last, since a daemon may move the letter there while we look.
	for _, folder := range []mailbox.Folder{mailbox.Incoming, box.Junk, box.Handled} {
		if folder == "" {
			continue
		}
		ids, err := box.Search(folder, mailer.Filter{Subject: mark})
		if err != nil {
			return arrivedLetter{}, err
		}
		for _, id := range ids {
			arrival, err := box.Fetch(folder, id)
			if err != nil && !errors.Is(err, mailer.ErrGone) {
				return arrivedLetter{}, err
			}
			// A notice of failure may quote the subject, and a filter may put a tag before it.
			l := message.Read(arrival, message.DefaultLimits())
			if l.Bounce == nil && strings.HasPrefix(tags.ReplaceAllString(l.Subject, ""), subject+mark) {
				return arrivedLetter{Letter: l, folder: folder, id: id}, nil
			}
		}
	}
	return arrivedLetter{}, mailer.ErrGone
}

func (d *Doctor) checkArrival(box testMailbox, got arrivedLetter) {
	switch got.folder {
	case box.Handled:
		d.ok("The test letter arrived, and the moderator has filed it in %s.", box.Handled)
		return
	case mailbox.Incoming:
		d.ok("The test letter arrived in the inbox.")
	default:
		d.note("The test letter arrived, but in the junk folder. " +
			"Induna reads that too, but the players' providers may also take its letters for junk. " +
			"Ask players to put the address in their contacts; if the domain is your own, set up SPF and DKIM for it.")
	}
	// A daemon will file it, and two at once could leave two copies.
	if d.running {
		return
	}
	if err := box.File(got.folder, got.id); err != nil {
		d.problem(fmt.Sprintf("The test letter could not be moved to %s.", box.Handled),
			"Induna moves every letter there once it has dealt with it. Check that the mailbox is not full or read-only.", err)
	}
}

// checkChanges reports what the provider did to the letter on its way.
func (d *Doctor) checkChanges(address, messageID string, l message.Letter) {
	if !strings.EqualFold(l.From, address) {
		d.note("The provider changed the sender to %s, which is where players' replies will go. "+
			"Make that mail.address, or have the provider allow this account to send as %s.", l.From, address)
	}
	switch {
	case !slices.Contains(l.Thread, messageID):
		d.note("The provider replaced the letter's Message-ID and its References. " +
			"Play still works, since the reply key is also in the subject and the text; ask players to leave the subject as it is.")
	case l.MessageID() != messageID:
		d.note("The provider replaced the letter's Message-ID, which does no harm, since it kept the copy in References.")
	}
	if l.Forged {
		d.note("The letter failed the provider's check for forgery (DMARC), so players' providers may refuse the club's mail. " +
			"Have whoever runs the domain set up SPF and DKIM for this server.")
	}
}
