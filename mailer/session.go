package mailer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/mailer/mailbox"
)

// session is one logged-in IMAP connection. It ends with its context.
type session struct {
	conn    *connection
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
	c, err := a.dial(ctx, a.IMAP)
	if err != nil {
		return nil, fmt.Errorf("connecting to the IMAP server: %w", err)
	}
	s := &session{
		conn:    c,
		news:    make(chan struct{}, 1),
		release: context.AfterFunc(ctx, c.hangUp),
		later:   laterResponses{arrived: make(chan struct{}, 1)},
		filing:  map[mailbox.Folder]mailbox.Folder{},
	}
	options := &imapclient.Options{UnilateralDataHandler: &imapclient.UnilateralDataHandler{
		Fetch: s.later.handle,
		// This holds up the client, so it only signals.
		Mailbox: func(*imapclient.UnilateralDataMailbox) { s.wake() },
	}}
	err = c.exchange("logging in to the IMAP server", func() error {
		client, err := a.loginIMAP(ctx, c, options)
		if err != nil {
			return err
		}
		s.client = client
		s.caps = client.Caps()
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
	s.conn.hangUp()
}

// refused reports whether the server said no to one command. The connection is then still good.
func refused(err error) bool {
	_, is := errors.AsType[*imap.Error](err)
	return is
}

// open selects a folder, unless it is open already.
func (s *session) open(folder mailbox.Folder) error {
	if folder == s.selected {
		return nil
	}
	_, err := s.reopen(folder)
	return err
}

// reopen selects a folder afresh, and returns the UID that its next letter will have, or 0 if the server does not say.
func (s *session) reopen(folder mailbox.Folder) (next imap.UID, err error) {
	s.selected = mailbox.Stay // RFC 3501 §6.3.1: a failed SELECT leaves no folder selected.
	data, err := s.client.Select(string(folder), nil).Wait()
	if err != nil {
		return 0, err
	}
	s.selected = folder
	s.validity = data.UIDValidity
	return data.UIDNext, nil
}

// openFolderOf opens a letter's folder. It returns ErrGone if the letter's UID no longer means that letter.
func (s *session) openFolderOf(letter location) error {
	if err := s.open(letter.folder); err != nil {
		return err
	}
	if s.validity != letter.validity {
		return ErrGone
	}
	return nil
}

// locate returns the location of a letter in the open folder.
func (s *session) locate(uid imap.UID) location {
	return location{folder: s.selected, validity: s.validity, uid: uid}
}

// search returns, in order of UID, the open folder's letters that meet some criteria.
func (s *session) search(criteria imap.SearchCriteria) ([]imap.UID, error) {
	found, err := s.client.UIDSearch(&criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	uids := found.AllUIDs()
	slices.Sort(uids)
	return uids, nil
}

// searchIn is search within a range. One with no Stop runs to the folder's end.
func (s *session) searchIn(span imap.UIDRange, criteria imap.SearchCriteria) ([]imap.UID, error) {
	criteria.UID = []imap.UIDSet{{span}}
	uids, err := s.search(criteria)
	if err != nil {
		return nil, err
	}
	// RFC 3501 §6.4.8: "n:*" takes in the newest letter, even if that is below n.
	return slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid < span.Start }), nil
}

// wake ends the present wait, or else the next. Any goroutine may call it.
func (s *session) wake() {
	select {
	case s.news <- struct{}{}:
	default:
	}
}

// startIdle asks the server to announce new mail in the inbox, and returns the way to stop.
// Where there is no IDLE, stopping sends a NOOP, to which the server answers with its news.
func (s *session) startIdle() (stop func() error, err error) {
	noop := func() error { return s.client.Noop().Wait() }
	if err := s.open(mailbox.Incoming); err != nil {
		return nil, err
	}
	if !s.caps.Has(imap.CapIdle) {
		return noop, nil
	}
	idle, err := s.client.Idle()
	if refused(err) {
		return noop, nil
	}
	if err != nil {
		return nil, err
	}
	return func() error {
		if err := idle.Close(); err != nil {
			return err
		}
		return idle.Wait()
	}, nil
}

// wait returns when there may be new mail in the inbox, and says whether there was a hint of it before the time was up.
func (s *session) wait(ctx context.Context, most time.Duration) (hinted bool, err error) {
	stopIdle, err := timed(s.conn, "waiting for mail", s.startIdle)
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
	return hinted, s.conn.exchange("waiting for mail", stopIdle)
}
