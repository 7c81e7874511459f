package postoffice

import (
	"bufio"
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-message/textproto"
)

var (
	everything  = imap.SeqSet{{Start: 1, Stop: 0}}
	errReadOnly = refuse("The folder was opened read-only")
)

func (s *session) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	marksSeen := slices.ContainsFunc(options.BodySection, func(b *imap.FetchItemBodySection) bool { return !b.Peek })
	if marksSeen && !s.readOnly {
		// The Poll that ends the command reports the new flag.
		if err := s.setFlags(set, &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagSeen}}, nil); err != nil {
			return err
		}
	}
	needsBody := options.Envelope || options.BodyStructure != nil || len(options.BodySection) > 0
	for place, known := range s.known {
		if !s.covers(set, place) {
			continue
		}
		// One short transaction a letter, so that a slow client holds up no writer.
		var it item
		var raw []byte
		err := s.view(func(m mailbox) (err error) {
			it, err = m.item(s.folder, known.UID)
			if err == nil && needsBody {
				raw = bytes.Clone(wanted(m.body(s.folder, it), options))
			}
			return err
		})
		if errors.Is(err, errGone) {
			continue
		}
		if err != nil {
			return err
		}
		response := w.CreateMessage(uint32(place + 1))
		errWrite := writeLetter(response, it, raw, options)
		if err := errors.Join(errWrite, response.Close()); err != nil {
			return err
		}
	}
	return nil
}

// wanted returns only the header, if a fetch needs no more.
func wanted(raw []byte, options *imap.FetchOptions) []byte {
	beyondHeader := func(b *imap.FetchItemBodySection) bool {
		return b.Specifier != imap.PartSpecifierHeader || len(b.Part) > 0
	}
	const emptyLine = "\r\n\r\n"
	end := bytes.Index(raw, []byte(emptyLine))
	if end < 0 || options.BodyStructure != nil || slices.ContainsFunc(options.BodySection, beyondHeader) {
		return raw
	}
	return raw[:end+len(emptyLine)]
}

func writeLetter(w *imapserver.FetchResponseWriter, it item, raw []byte, options *imap.FetchOptions) error {
	if options.UID {
		w.WriteUID(it.UID)
	}
	if options.Flags {
		w.WriteFlags(it.Flags)
	}
	if options.InternalDate {
		w.WriteInternalDate(it.Received)
	}
	if options.RFC822Size {
		w.WriteRFC822Size(it.Size)
	}
	if options.Envelope {
		w.WriteEnvelope(imapserver.ExtractEnvelope(headerOf(raw)))
	}
	if options.BodyStructure != nil {
		w.WriteBodyStructure(imapserver.ExtractBodyStructure(bytes.NewReader(raw)))
	}
	for _, section := range options.BodySection {
		data := raw
		// The library parses even a whole letter, and returns nothing of a malformed one.
		if section.Specifier != imap.PartSpecifierNone || len(section.Part) > 0 {
			data = imapserver.ExtractBodySection(bytes.NewReader(raw), section)
		} else if p := section.Partial; p != nil {
			data = data[min(p.Offset, it.Size):]
			data = data[:min(p.Size, int64(len(data)))]
		}
		literal := w.WriteBodySection(section, int64(len(data)))
		_, errWrite := literal.Write(data)
		if err := errors.Join(errWrite, literal.Close()); err != nil {
			return err
		}
	}
	return nil
}

// headerOf returns as much of a header as can be read.
func headerOf(raw []byte) textproto.Header {
	h, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(raw)))
	return h
}

func (s *session) Store(w *imapserver.FetchWriter, set imap.NumSet, change *imap.StoreFlags, _ *imap.StoreOptions) error {
	if s.readOnly {
		return errReadOnly
	}
	err := s.setFlags(set, change, func(place int, it item) { s.known[place] = it })
	if err != nil || change.Silent {
		return err
	}
	return s.Fetch(w, set, &imap.FetchOptions{UID: true, Flags: true})
}

func (s *session) setFlags(set imap.NumSet, change *imap.StoreFlags, done func(place int, it item)) error {
	return s.update(func(m mailbox) error {
		return s.each(m, set, func(place int, it item) error {
			it.Flags = slices.DeleteFunc(it.Flags, func(flag imap.Flag) bool {
				return change.Op == imap.StoreFlagsSet || item{Flags: change.Flags}.has(flag)
			})
			if change.Op != imap.StoreFlagsDel {
				it.Flags = append(it.Flags, change.Flags...)
			}
			slices.SortFunc(it.Flags, func(a, b imap.Flag) int { return strings.Compare(string(a), string(b)) })
			if done != nil {
				done(place, it)
			}
			return m.putItem(s.folder, it)
		})
	})
}

// Expunge does not tell the client what has gone, and nor does Move. The Poll that ends the command does.
func (s *session) Expunge(_ *imapserver.ExpungeWriter, uids *imap.UIDSet) error {
	if s.readOnly {
		return errReadOnly
	}
	removed := false
	err := s.update(func(m mailbox) error {
		return s.each(m, everything, func(place int, it item) error {
			if !it.has(imap.FlagDeleted) || uids != nil && !s.covers(*uids, place) {
				return nil
			}
			removed = true
			if err := m.noteDeletion(); err != nil {
				return err
			}
			return m.remove(s.folder, it)
		})
	})
	if err != nil || !removed {
		return err
	}
	return s.office.db.compact()
}

func (s *session) Copy(set imap.NumSet, target string) (*imap.CopyData, error) {
	return s.transfer(set, target, false)
}

func (s *session) Move(w *imapserver.MoveWriter, set imap.NumSet, target string) error {
	if s.readOnly {
		return errReadOnly
	}
	data, err := s.transfer(set, target, true)
	if data == nil {
		return err
	}
	return w.WriteCopyData(data)
}

// transfer returns no data if it found no letters: an empty set cannot be written.
func (s *session) transfer(set imap.NumSet, target string, remove bool) (*imap.CopyData, error) {
	var data imap.CopyData
	err := s.inFolder(target, func(m mailbox, to folder) error {
		data.UIDValidity = to.ID
		return s.each(m, set, func(_ int, it item) error {
			var uid imap.UID
			var err error
			if remove {
				uid, err = m.move(s.folder, it, to)
			} else {
				uid, err = m.add(to, it, m.body(s.folder, it))
			}
			data.SourceUIDs.AddNum(it.UID)
			data.DestUIDs.AddNum(uid)
			return err
		})
	})
	if err != nil || len(data.SourceUIDs) == 0 {
		return nil, tryCreate(err)
	}
	return &data, nil
}
