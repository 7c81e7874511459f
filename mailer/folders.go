package mailer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
)

// junkNames are what servers that do not mark their junk folder call it.
var junkNames = []string{"junk", "spam", "junk email", "junk e-mail", "junk mail", "bulk", "bulk mail"}

// sentNames are the same for the folder of sent mail.
var sentNames = []string{"sent", "sent items", "sent messages", "sent mail"}

// directory is the folders of a mailbox.
type directory []*imap.ListData

func (s *session) directory() (directory, error) {
	// Gmail and Dovecot mark special folders unasked, but RFC 6154 §2 does not promise it.
	var options *imap.ListOptions
	if s.caps.Has(imap.CapSpecialUse) && s.caps.Has(imap.CapListExtended) {
		options = &imap.ListOptions{ReturnSpecialUse: true}
	}
	all, err := s.client.List("", "*", options).Collect()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(f *imap.ListData) bool { return slices.Contains(f.Attrs, imap.MailboxAttrNoSelect) }), nil
}

// named finds a folder at the top, or inside the inbox where Courier and Cyrus keep them all.
func (d directory) named(names ...string) mailbox.Folder {
	for _, name := range names {
		for _, f := range d {
			if strings.EqualFold(f.Mailbox, name) || strings.EqualFold(f.Mailbox, insideInbox(f.Delim, name)) {
				return mailbox.Folder(f.Mailbox)
			}
		}
	}
	return mailbox.Stay
}

func insideInbox(delimiter rune, name string) string {
	return string(mailbox.Incoming) + string(delimiter) + name
}

// junk finds the folder that the host named, or else the server's own. It returns Stay if there is none.
func (d directory) junk(given mailbox.Folder) mailbox.Folder {
	if given != mailbox.Stay {
		return d.named(string(given))
	}
	return cmp.Or(d.marked(imap.MailboxAttrJunk), d.named(junkNames...))
}

// sent finds the folder in which the server keeps copies of what was sent, or returns Stay.
func (d directory) sent() mailbox.Folder {
	return cmp.Or(d.marked(imap.MailboxAttrSent), d.named(sentNames...))
}

// marked finds the folder with a special use, or returns Stay. RFC 6154 §2.
func (d directory) marked(use imap.MailboxAttr) mailbox.Folder {
	for _, f := range d {
		if slices.Contains(f.Attrs, use) {
			return mailbox.Folder(f.Mailbox)
		}
	}
	return mailbox.Stay
}

// ensureFolder returns the server's name for one of our folders, which is made if it is missing.
func (s *session) ensureFolder(folder mailbox.Folder) (mailbox.Folder, error) {
	if name := s.filing[folder]; name != mailbox.Stay {
		return name, nil
	}
	d, err := s.directory()
	if err != nil {
		return mailbox.Stay, err
	}
	name := d.named(string(folder))
	if name == mailbox.Stay {
		name, err = s.create(folder, d)
		if err != nil {
			return mailbox.Stay, fmt.Errorf("making the folder: %w", err)
		}
		_ = s.client.Subscribe(string(name)).Wait() // Only so that mail programs show it.
	}
	s.filing[folder] = name
	return name, nil
}

// create makes a folder at the top or, if the server will not have that, inside the inbox.
func (s *session) create(folder mailbox.Folder, d directory) (mailbox.Folder, error) {
	errAtTop := s.client.Create(string(folder), nil).Wait()
	if !refused(errAtTop) || len(d) == 0 || d[0].Delim == 0 {
		return folder, errAtTop
	}
	inside := insideInbox(d[0].Delim, string(folder))
	if err := s.client.Create(inside, nil).Wait(); err != nil {
		return mailbox.Stay, errAtTop
	}
	return mailbox.Folder(inside), nil
}

// file moves letters out of the open folder.
func (s *session) file(uids imap.UIDSet, to mailbox.Folder) error {
	return s.conn.exchange("moving a letter to "+string(to), func() error {
		var errMove error
		// A second try covers a folder that someone has since removed or renamed.
		for range 2 {
			name, err := s.ensureFolder(to)
			if err != nil {
				return err
			}
			errMove = s.move(uids, name)
			if !refused(errMove) {
				break
			}
			delete(s.filing, to)
		}
		return errMove
	})
}

func (s *session) move(uids imap.UIDSet, to mailbox.Folder) error {
	if s.caps.Has(imap.CapMove) {
		_, err := s.client.Move(uids, string(to)).Wait()
		return err
	}
	// The library's own fallback expunges without waiting to see the copy made.
	if _, err := s.client.Copy(uids, string(to)).Wait(); err != nil {
		return err
	}
	// An original that cannot be removed does no harm, and to try again would make a second copy.
	if err := s.removeCopied(uids); !refused(err) {
		return err
	}
	return nil
}

func (s *session) removeCopied(uids imap.UIDSet) error {
	if err := s.flagDeleted(uids, imap.StoreFlagsAdd); err != nil {
		return err
	}
	if s.caps.Has(imap.CapUIDPlus) {
		return s.client.UIDExpunge(uids).Close()
	}
	// A plain EXPUNGE takes every flagged letter, so if any other is flagged ours stay too.
	flagged, err := s.search(imap.SearchCriteria{Flag: []imap.Flag{imap.FlagDeleted}})
	if err != nil || slices.ContainsFunc(flagged, func(uid imap.UID) bool { return !uids.Contains(uid) }) {
		return err
	}
	return s.client.Expunge().Close()
}

// keep stores a letter as received at a time or, if that is zero, now.
func (s *session) keep(folder mailbox.Folder, raw []byte, received time.Time) error {
	command := s.client.Append(string(folder), int64(len(raw)), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}, Time: received})
	_, errWrite := command.Write(raw)
	if err := errors.Join(errWrite, command.Close()); err != nil {
		return err
	}
	_, err := command.Wait()
	return err
}
