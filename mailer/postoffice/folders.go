package postoffice

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

const delimiter = '/'

func (o *Office) newIMAP(log imapserver.Logger) *imapserver.Server {
	return imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &session{office: o}, nil, nil
		},
		Caps:         imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapMove: {}, imap.CapUIDPlus: {}, imap.CapNamespace: {}},
		InsecureAuth: true,
		Logger:       log,
	})
}

// session is one IMAP connection. This file has its commands on folders.
type session struct {
	office *Office
	owner  string
	selection
	// polling is held through an IDLE, since the server polls without waiting for one to end if its client hangs up.
	polling sync.Mutex
}

func (s *session) view(look func(mailbox) error) error { return s.office.db.view(s.owner, look) }

func (s *session) update(change func(mailbox) error) error {
	return s.office.db.update(s.owner, change)
}

// inFolder changes the named folder.
func (s *session) inFolder(name string, change func(mailbox, folder) error) error {
	return s.update(func(m mailbox) error {
		f, err := m.find(name)
		if err != nil {
			return err
		}
		return change(m, f)
	})
}

func refuse(text string) error { return &imap.Error{Type: imap.StatusResponseTypeNo, Text: text} }

// tryCreate tells a client that the folder it wrote to could be made. RFC 3501 §6.3.11.
func tryCreate(err error) error {
	if errors.Is(err, errNoFolder) {
		return &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeTryCreate, Text: errNoFolder.Text}
	}
	return err
}

func (*session) Close() error { return nil }

func (*session) AppendLimit() uint32 { return maxLetterBytes }

func (s *session) Login(username, password string) error {
	name, ok := s.office.login(username, password)
	if !ok {
		return imapserver.ErrAuthFailed
	}
	s.owner = name
	return s.update(func(m mailbox) error {
		_, err := m.ensureInbox()
		return err
	})
}

func (*session) Namespace() (*imap.NamespaceData, error) {
	return &imap.NamespaceData{Personal: []imap.NamespaceDescriptor{{Delim: delimiter}}}, nil
}

func (s *session) Create(name string, _ *imap.CreateOptions) error {
	name = strings.TrimRight(name, string(delimiter))
	if name == "" {
		return refuse("A folder needs a name")
	}
	return s.update(func(m mailbox) error {
		_, err := m.create(name)
		return err
	})
}

func (s *session) Delete(name string) error {
	if name == inbox {
		return refuse("The inbox cannot be deleted")
	}
	if err := s.inFolder(name, mailbox.destroy); err != nil {
		return err
	}
	return s.office.db.compact()
}

// Rename takes a folder's children with it, and leaves an empty inbox behind. RFC 3501 §6.3.5.
func (s *session) Rename(name, newName string, _ *imap.RenameOptions) error {
	return s.inFolder(name, func(m mailbox, _ folder) error {
		folders, err := m.folders()
		if err != nil {
			return err
		}
		for _, f := range folders {
			old := f.Name
			child := name != inbox && strings.HasPrefix(old, name+string(delimiter))
			if old != name && !child {
				continue
			}
			f.Name = newName + old[len(name):]
			if _, err := m.find(f.Name); err == nil {
				return errExists
			}
			if err := m.index().Delete([]byte(old)); err != nil {
				return err
			}
			if err := m.putFolder(f); err != nil {
				return err
			}
		}
		if name == inbox {
			_, err = m.create(inbox)
		}
		return err
	})
}

func (s *session) Subscribe(name string) error { return s.subscribe(name, true) }

func (s *session) Unsubscribe(name string) error { return s.subscribe(name, false) }

func (s *session) subscribe(name string, on bool) error {
	return s.inFolder(name, func(m mailbox, f folder) error {
		f.Unsubscribed = !on
		return m.putFolder(f)
	})
}

func (s *session) List(w *imapserver.ListWriter, ref string, patterns []string, options *imap.ListOptions) error {
	if len(patterns) == 0 {
		return w.WriteList(&imap.ListData{Attrs: []imap.MailboxAttr{imap.MailboxAttrNoSelect}, Delim: delimiter})
	}
	var folders []folder
	err := s.view(func(m mailbox) (err error) {
		folders, err = m.folders()
		return err
	})
	if err != nil {
		return err
	}
	for _, f := range folders {
		matches := slices.ContainsFunc(patterns, func(pattern string) bool {
			return imapserver.MatchList(f.Name, delimiter, ref, pattern) || f.Name == inbox && strings.EqualFold(pattern, inbox)
		})
		if matches && (!options.SelectSubscribed || !f.Unsubscribed) {
			if err := w.WriteList(&imap.ListData{Mailbox: f.Name, Delim: delimiter}); err != nil {
				return err
			}
		}
	}
	return nil
}

// readFolder reads a whole folder but for its bodies.
func (s *session) readFolder(name string) (f folder, items []item, next imap.UID, err error) {
	err = s.view(func(m mailbox) error {
		f, err = m.find(name)
		if err != nil {
			return err
		}
		next = m.nextUID(f)
		items, err = m.items(f)
		return err
	})
	return f, items, next, err
}

func (s *session) Status(name string, _ *imap.StatusOptions) (*imap.StatusData, error) {
	f, items, next, err := s.readFolder(name)
	if err != nil {
		return nil, err
	}
	var unseen, deleted uint32
	var size int64
	for _, it := range items {
		size += it.Size
		if !it.has(imap.FlagSeen) {
			unseen++
		}
		if it.has(imap.FlagDeleted) {
			deleted++
		}
	}
	return &imap.StatusData{
		Mailbox: name, UIDNext: next, UIDValidity: f.ID, NumMessages: new(uint32(len(items))), NumRecent: new(uint32(0)),
		NumUnseen: &unseen, NumDeleted: &deleted, Size: &size, DeletedStorage: new(int64(0)), AppendLimit: new(s.AppendLimit()),
	}, nil
}

func (s *session) Append(name string, r imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	raw, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	it := item{Flags: options.Flags, Received: options.Time}
	if it.Received.IsZero() {
		it.Received = time.Now()
	}
	var data imap.AppendData
	err = s.inFolder(name, func(m mailbox, f folder) (err error) {
		data.UIDValidity = f.ID
		data.UID, err = m.add(f, it, raw)
		return err
	})
	return &data, tryCreate(err)
}
