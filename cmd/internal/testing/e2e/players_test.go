//go:build linux

package e2e

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// letter is one that a player has had.
type letter struct {
	raw  []byte
	text string
	// id is its Message-ID, and answers that of the letter that it answers.
	id, answers string
	// step is the one that it reports, or -1.
	step int
}

var reportedStep = regexp.MustCompile(`Hash of the record at step (\d+)`)

// playerMailbox is a player's mail program.
type playerMailbox struct {
	account mailer.Account
	mu      sync.Mutex
	letters []letter
	// copies counts letters that came again under the same Message-ID.
	copies int
}

func openMailbox(t *testing.T, account mailer.Account) *playerMailbox {
	box := &playerMailbox{account: account}
	inbox := mailer.Inbox{Account: account, Poll: 150 * time.Millisecond, Limits: message.DefaultLimits(), Log: slog.New(slog.DiscardHandler)}
	inbox.Handle = func(a message.Arrival) (mailbox.Folder, error) {
		thread := append([]string{""}, message.Read(a, inbox.Limits).Thread...)
		contents := message.Unpack(a, inbox.Limits)
		l := letter{raw: a.Raw, text: contents.Text + contents.Proof, id: thread[len(thread)-1], answers: thread[len(thread)-2], step: -1}
		if found := reportedStep.FindStringSubmatch(l.text); found != nil {
			l.step, _ = strconv.Atoi(found[1])
		}
		earlier := box.find(func(other letter) bool { return other.id == l.id })
		box.mu.Lock()
		defer box.mu.Unlock()
		if len(earlier) == 0 {
			box.letters = append(box.letters, l)
			return mailbox.Stay, nil
		}
		box.copies++
		if earlier[0].text != l.text {
			t.Errorf("a letter to %s was sent again with other words", account.Address)
		}
		return mailbox.Stay, nil
	}
	var watching sync.WaitGroup
	watching.Go(func() {
		if err := inbox.Watch(t.Context()); t.Context().Err() == nil {
			t.Errorf("reading the mail of %s: %v", account.Address, err)
		}
	})
	t.Cleanup(watching.Wait)
	return box
}

func (b *playerMailbox) find(wanted func(letter) bool) (found []letter) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.letters), func(l letter) bool { return !wanted(l) })
}

// await returns the first letter of a kind, once there is one.
func (b *playerMailbox) await(ctx context.Context, wanted func(letter) bool) (letter, error) {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if found := b.find(wanted); len(found) > 0 {
			return found[0], nil
		}
	}
	return letter{}, ctx.Err()
}

func (b *playerMailbox) submit(ctx context.Context, raw []byte) error {
	s, err := b.account.Connect(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Submit(moderator, raw)
}

// sentLetter is a letter that a player sent, perhaps more than once.
type sentLetter struct {
	from   engine.Role
	id     string
	copies int
	// press is its text, if it is press.
	press string
}

// game is a script, and the players who follow it by mail. A bot's role has no mailbox.
type game struct {
	name  string
	boxes map[engine.Role]*playerMailbox
	// script is the journal of the same game played in memory, with no mail and no failures.
	script []engine.Entry
	rng    *rand.Rand
	posted []sentLetter
}

// club is some games in play.
type club struct {
	games []*game
	// gate lets one letter go for each value sent, or all once it is closed.
	gate chan struct{}
	// unanswered counts letters let through, and playing the games not yet over.
	unanswered, playing atomic.Int64
}

func (c *club) play(t *testing.T) {
	var all sync.WaitGroup
	for _, g := range c.games {
		c.playing.Add(1)
		all.Go(func() {
			if err := c.follow(t.Context(), g); err != nil && t.Context().Err() == nil {
				t.Errorf("playing %s: %v", g.name, err)
			}
			c.playing.Add(-1)
		})
	}
	t.Cleanup(all.Wait)
}

func (c *club) follow(ctx context.Context, g *game) error {
	for step, entry := range g.script[1:] {
		box := g.boxes[entry.Role]
		if box == nil {
			continue
		}
		report, err := box.await(ctx, func(l letter) bool { return l.step == step })
		// Press can be sent again under one key, so only the moderator's care keeps it from counting twice.
		for n := 0; err == nil && g.rng.IntN(4) == 0; n++ {
			press := fmt.Sprintf("Note %d of step %d.", n, step)
			err = c.post(ctx, g, report, sentLetter{from: entry.Role, press: press}, fmt.Sprintf("PRESS %s: %s", enemy[entry.Role], press))
		}
		if err == nil {
			err = c.post(ctx, g, report, sentLetter{from: entry.Role}, strings.Join(entry.Orders, "\n"))
		}
		if err != nil {
			return err
		}
	}
	for _, box := range g.boxes {
		if _, err := box.await(ctx, func(l letter) bool { return l.step == len(g.script)-1 }); err != nil {
			return err
		}
	}
	return nil
}

var enemy = map[engine.Role]engine.Role{"zulu": "british", "british": "zulu"}

// post replies to a report, now and then twice over, and waits for an answer.
func (c *club) post(ctx context.Context, g *game, report letter, p sentLetter, typed string) error {
	select {
	case <-c.gate:
	case <-ctx.Done():
		return ctx.Err()
	}
	c.unanswered.Add(1)
	defer c.unanswered.Add(-1)
	box := g.boxes[p.from]
	raw, err := message.Reply(report.raw, box.account.Address, typed, time.Now())
	if err != nil {
		return err
	}
	thread := message.Read(message.Arrival{Raw: raw}, message.DefaultLimits()).Thread
	for p.id = thread[len(thread)-1]; p.copies == 0 || g.rng.IntN(10) == 0; p.copies++ {
		if err := box.submit(ctx, raw); err != nil {
			return err
		}
	}
	g.posted = append(g.posted, p)
	_, err = box.await(ctx, func(l letter) bool { return l.answers == p.id })
	return err
}
