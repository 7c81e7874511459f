package mailer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/mailer/mailbox"
)

// session is one logged-in IMAP connection. It ends with its context.
type session struct {
	line    *line
	client  *imapclient.Client
	caps    imap.CapSet
	news    chan struct{}
	release func() bool
	later   laterResponses

	// selected is the open folder, and validity what its UIDs are good for.
	selected mailbox.Folder
	validity uint32
	// filing has the server's name for each folder that letters are moved to.
	filing map[mailbox.Folder]mailbox.Folder
}

func (a Account) openSession(ctx context.Context) (*session, error) {
	l, err := a.dial(ctx, a.IMAP)
	if err != nil {
		return nil, fmt.Errorf("connecting to the IMAP server: %w", err)
	}
	s := &session{line: l, news: make(chan struct{}, 1), release: context.AfterFunc(ctx, l.hangUp), filing: map[mailbox.Folder]mailbox.Folder{}}
	s.later.arrived = make(chan struct{}, 1)
	options := &imapclient.Options{UnilateralDataHandler: &imapclient.UnilateralDataHandler{
		Fetch: s.later.handle,
		// This holds up the client, so it only signals.
		Mailbox: func(*imapclient.UnilateralDataMailbox) {
			select {
			case s.news <- struct{}{}:
			default:
			}
		},
	}}
	err = l.timed("logging in to the IMAP server", func() (err error) {
		s.client, err = a.loginIMAP(ctx, l, options)
		if err != nil {
			return err
		}
		s.caps = s.client.Caps()
		return s.open(mailbox.Incoming)
	})
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) close() {
	s.release()
	s.line.hangUp()
}

// refused reports whether the server said no to one command. The connection is then still good.
func refused(err error) bool {
	_, is := errors.AsType[*imap.Error](err)
	return is
}

func (s *session) open(folder mailbox.Folder) error {
	if folder == s.selected {
		return nil
	}
	s.selected = mailbox.Stay // RFC 3501 §6.3.1: a failed SELECT leaves no folder selected.
	data, err := s.client.Select(string(folder), nil).Wait()
	if err == nil {
		s.selected = folder
		s.validity = data.UIDValidity
	}
	return err
}

func (s *session) search(criteria imap.SearchCriteria) ([]imap.UID, error) {
	found, err := s.client.UIDSearch(&criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	return found.AllUIDs(), nil
}

// wait returns when there may be new mail in the inbox, and says whether the
// server hinted so before the time was up.
func (s *session) wait(ctx context.Context, most time.Duration) (hinted bool, err error) {
	finish := func() error { return s.client.Noop().Wait() }
	err = s.line.timed("waiting for mail", func() error {
		if err := s.open(mailbox.Incoming); err != nil || !s.caps.Has(imap.CapIdle) {
			return err
		}
		idle, err := s.client.Idle()
		if refused(err) {
			return nil
		}
		finish = func() error { return errors.Join(idle.Close(), idle.Wait()) }
		return err
	})
	if err != nil {
		return false, err
	}
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case <-s.client.Closed():
		return false, errors.New("the IMAP server closed the connection")
	case <-s.news:
		hinted = true
	case <-time.After(most):
	}
	return hinted, s.line.timed("waiting for mail", finish)
}
