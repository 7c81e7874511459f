package demo

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

const patience = 30 * time.Second

// player is one seat's mail program.
type player struct {
	role     engine.Role
	account  mailer.Account
	watching sync.WaitGroup
	letters  chan []byte
	lost     chan error
	newest   []byte
}

func newPlayer(ctx context.Context, role engine.Role, account mailer.Account) *player {
	p := &player{role: role, account: account, letters: make(chan []byte), lost: make(chan error, 1)}
	inbox := &mailer.Inbox{
		Account: account, Poll: time.Second, Limits: mailer.DefaultLimits(), Log: slog.New(slog.DiscardHandler),
		Handle: func(a mailer.Arrival) (mailer.Folder, error) {
			select {
			case p.letters <- a.Raw:
			case <-ctx.Done():
			}
			return mailer.Stay, nil
		},
	}
	p.watching.Go(func() { p.lost <- inbox.Watch(ctx) })
	return p
}

func (p *player) receive(ctx context.Context) error {
	select {
	case p.newest = <-p.letters:
		return nil
	case err := <-p.lost:
		return fmt.Errorf("reading the mail of %s: %w", p.account.Address, err)
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return fmt.Errorf("no letter came for %s in %s", p.account.Address, patience)
	}
}

// reply answers the newest letter, and returns what was sent.
func (p *player) reply(ctx context.Context, to string, lines []string) ([]byte, error) {
	raw, err := mailer.Reply(p.newest, p.account.Address, strings.Join(lines, "\n"), time.Now())
	if err != nil {
		return nil, err
	}
	s, err := p.account.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return raw, s.Submit(to, raw)
}

var listedItem = regexp.MustCompile(`(?m)^- .*(\n  \S.*)*`)

var heading = regexp.MustCompile(`(?m)^[A-Z ]+$`)

// listedItems are those of the first section that has any.
func (p *player) listedItems() (items []string) {
	for _, section := range heading.Split(mailer.Unpack(mailer.Arrival{Raw: p.newest}, mailer.DefaultLimits()).Text, -1) {
		if items == nil {
			items = listedItem.FindAllString(section, -1)
		}
	}
	for i, item := range items {
		items[i] = strings.Join(strings.Fields(item)[1:], " ")
	}
	return items
}
