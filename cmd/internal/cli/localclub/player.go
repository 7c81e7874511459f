package localclub

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// timeout is how long a player waits for a letter.
const timeout = 30 * time.Second

// Player is one seat's mail program.
type Player struct {
	Role    engine.Role
	Address string
	// Newest is the letter that Receive last took, as it was sent.
	Newest []byte

	account   mailer.Account
	moderator string
	letters   chan []byte
	lost      chan error
}

// Receive waits for the player's next letter, and makes it the Newest.
func (p *Player) Receive(ctx context.Context) error {
	select {
	case p.Newest = <-p.letters:
		return nil
	case err := <-p.lost:
		return fmt.Errorf("reading the mail of %s: %w", p.Address, err)
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(timeout):
		return fmt.Errorf("no letter came for %s in %s", p.Address, timeout)
	}
}

// Reply answers the newest letter, and returns what was sent.
func (p *Player) Reply(ctx context.Context, typed string) ([]byte, error) {
	raw, err := message.Reply(p.Newest, p.Address, typed, time.Now())
	if err != nil {
		return nil, fmt.Errorf("writing a reply from %s: %w", p.Address, err)
	}
	sender, err := p.account.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer sender.Close()
	return raw, sender.Submit(p.moderator, raw)
}

// watch hands each letter that arrives to Receive, until the context ends.
func (p *Player) watch(ctx context.Context) {
	inbox := &mailer.Inbox{
		Account: p.account, Poll: time.Second, Limits: message.DefaultLimits(), Log: slog.New(slog.DiscardHandler),
		Handle: func(a message.Arrival) (mailbox.Folder, error) {
			select {
			case p.letters <- a.Raw:
			case <-ctx.Done():
			}
			return mailbox.Stay, nil
		},
	}
	p.lost <- inbox.Watch(ctx)
}
