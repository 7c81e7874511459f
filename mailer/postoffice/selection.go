package postoffice

import (
	"errors"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

// selection is a folder as one client has been told of it. Sequence numbers
// are places in known, and shift only when the client is told so.
type selection struct {
	folder   folder
	readOnly bool
	known    []item
	// stale is closed once known may be out of date. It is nil with no folder selected.
	stale <-chan struct{}
	// expungeDue is true while news of a removal is being held back.
	expungeDue bool
}

func (s *session) Select(name string, options *imap.SelectOptions) (*imap.SelectData, error) {
	stale := s.office.db.watch(s.owner)
	f, items, next, err := s.readFolder(name)
	if err != nil {
		return nil, err
	}
	s.selection = selection{folder: f, readOnly: options.ReadOnly, known: items, stale: stale}
	flags := []imap.Flag{imap.FlagSeen, imap.FlagAnswered, imap.FlagFlagged, imap.FlagDeleted, imap.FlagDraft}
	return &imap.SelectData{
		Flags: flags, PermanentFlags: append(slices.Clip(flags), imap.FlagWildcard),
		NumMessages: uint32(len(items)), UIDNext: next, UIDValidity: f.ID,
		FirstUnseenSeqNum: uint32(1 + slices.IndexFunc(items, func(it item) bool { return !it.has(imap.FlagSeen) })),
	}, nil
}

func (s *session) Unselect() error {
	s.selection = selection{}
	return nil
}

// Poll tells the client how the folder differs from what it knows.
func (s *session) Poll(w *imapserver.UpdateWriter, allowExpunge bool) error {
	s.polling.Lock()
	defer s.polling.Unlock()
	return s.tellChanges(w, allowExpunge)
}

func (s *session) tellChanges(w *imapserver.UpdateWriter, allowExpunge bool) error {
	select {
	case <-s.stale:
	default:
		if !s.expungeDue {
			return nil
		}
	}
	s.stale = s.office.db.watch(s.owner)
	s.expungeDue = false
	var now []item
	err := s.view(func(m mailbox) (err error) {
		now, err = m.items(s.folder)
		return err
	})
	if err != nil {
		return err
	}
	var told []item
	for _, old := range s.known {
		seq := uint32(len(told) + 1)
		switch {
		case len(now) > 0 && now[0].UID == old.UID:
			if !slices.Equal(now[0].Flags, old.Flags) {
				err = w.WriteMessageFlags(seq, old.UID, now[0].Flags)
			}
			told = append(told, now[0])
			now = now[1:]
		case allowExpunge:
			err = w.WriteExpunge(seq)
		default:
			told = append(told, old)
			s.expungeDue = true // RFC 3501 §7.4.1
		}
		if err != nil {
			return err
		}
	}
	s.known = slices.Concat(told, now)
	if len(now) > 0 {
		return w.WriteNumMessages(uint32(len(s.known)))
	}
	return nil
}

// Idle starts with a Poll, so mail that came just before it is announced too.
func (s *session) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	s.polling.Lock()
	defer s.polling.Unlock()
	for {
		if err := s.tellChanges(w, true); err != nil {
			return err
		}
		select {
		case <-s.stale:
		case <-stop:
			return nil
		}
	}
}

// covers reports whether a set names the letter at a place in known.
func (s *selection) covers(set imap.NumSet, place int) bool {
	within := func(n, start, stop, last uint32) bool {
		// Zero stands for "*", and a range may be written either way round.
		if start == 0 {
			start = last
		}
		if stop == 0 {
			stop = last
		}
		return n >= min(start, stop) && n <= max(start, stop)
	}
	switch set := set.(type) {
	case imap.SeqSet:
		return slices.ContainsFunc(set, func(r imap.SeqRange) bool {
			return within(uint32(place+1), r.Start, r.Stop, uint32(len(s.known)))
		})
	case imap.UIDSet:
		return slices.ContainsFunc(set, func(r imap.UIDRange) bool {
			return within(uint32(s.known[place].UID), uint32(r.Start), uint32(r.Stop), uint32(s.known[len(s.known)-1].UID))
		})
	}
	return false
}

// each calls a function for the letters in a set that still exist, as they are now.
func (s *selection) each(m mailbox, set imap.NumSet, do func(place int, it item) error) error {
	for place := range s.known {
		if !s.covers(set, place) {
			continue
		}
		it, err := m.item(s.folder, s.known[place].UID)
		if errors.Is(err, errGone) {
			continue
		}
		if err != nil {
			return err
		}
		if err := do(place, it); err != nil {
			return err
		}
	}
	return nil
}
