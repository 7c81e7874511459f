package mailer

import (
	"fmt"
	"slices"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
)

// destroy deletes letters of the open folder for good.
func (s *session) destroy(uids []imap.UID) error {
	if len(uids) == 0 {
		return nil
	}
	folder := s.selected
	return s.conn.exchange("deleting letters from "+string(folder), func() error {
		d, err := s.directory()
		if err != nil {
			return err
		}
		trash := s.trashToDeleteThrough(d)
		if trash == mailbox.Stay || trash == folder {
			return s.expunge(imap.UIDSetNum(uids...))
		}
		if err := s.expungeThrough(trash, imap.UIDSetNum(uids...)); err != nil {
			return err
		}
		return s.open(folder)
	})
}

// trashToDeleteThrough returns Stay for most servers. Gmail's folders are labels: a letter that is
// expunged from one stays in All Mail, even if that is hidden from IMAP, unless it is in the trash.
func (s *session) trashToDeleteThrough(d directory) mailbox.Folder {
	labels := s.caps.Has("X-GM-EXT-1") || d.marked(imap.MailboxAttrAll) != mailbox.Stay
	if !labels || !s.caps.Has(imap.CapMove) {
		return mailbox.Stay
	}
	return d.marked(imap.MailboxAttrTrash)
}

// expungeThrough moves letters to the trash, and expunges them there. If it is cut
// short, or the server does not say where they went, they wait for a Sweep of the Trash.
func (s *session) expungeThrough(trash mailbox.Folder, uids imap.UIDSet) error {
	moved, err := s.client.Move(uids, string(trash)).Wait()
	if err != nil {
		return fmt.Errorf("moving them to %s: %w", trash, err)
	}
	trashed, _ := moved.DestUIDs.(imap.UIDSet)
	if len(trashed) == 0 {
		return nil
	}
	if err := s.open(trash); err != nil {
		return err
	}
	return s.expunge(trashed)
}

// expunge removes some letters from the open folder, and no others.
func (s *session) expunge(uids imap.UIDSet) error {
	if err := s.flagDeleted(uids, imap.StoreFlagsAdd); err != nil {
		return err
	}
	if s.caps.Has(imap.CapUIDPlus) {
		return s.client.UIDExpunge(uids).Close()
	}
	// RFC 4315 §2.1: a plain EXPUNGE takes every flagged letter, so the others lose their flags meanwhile.
	flagged, err := s.search(imap.SearchCriteria{Flag: []imap.Flag{imap.FlagDeleted}})
	if err != nil {
		return err
	}
	others := imap.UIDSetNum(slices.DeleteFunc(flagged, uids.Contains)...)
	if err := s.flagDeleted(others, imap.StoreFlagsDel); err != nil {
		return err
	}
	errExpunge := s.client.Expunge().Close()
	if err := s.flagDeleted(others, imap.StoreFlagsAdd); err != nil {
		return err
	}
	return errExpunge
}

func (s *session) flagDeleted(uids imap.UIDSet, op imap.StoreFlagsOp) error {
	if len(uids) == 0 {
		return nil
	}
	return s.client.Store(uids, &imap.StoreFlags{Op: op, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close()
}
