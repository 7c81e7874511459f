package mailer

import (
	"cmp"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/mailer/message"
)

// listed is what is known of a letter before any of it is fetched.
type listed struct {
	uid      imap.UID
	size     int64
	received time.Time
}

// list describes those letters that still exist, in order of UID.
func (s *session) list(uids ...imap.UID) ([]listed, error) {
	// RFC 7162 §4: a command should stay under 8,192 bytes.
	const most = 500
	var letters []listed
	for some := range slices.Chunk(uids, most) {
		found, err := s.fetchAll(imap.UIDSetNum(some...), &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true})
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			letters = append(letters, listed{uid: m.UID, size: m.RFC822Size, received: m.InternalDate})
		}
	}
	slices.SortFunc(letters, func(a, b listed) int { return cmp.Compare(a.uid, b.uid) })
	return letters, nil
}

func (s *session) fetchOne(uid imap.UID, options imap.FetchOptions) (*imapclient.FetchMessageBuffer, error) {
	options.UID = true
	found, err := s.fetchAll(imap.UIDSetNum(uid), &options)
	if len(found) == 0 || err != nil {
		return nil, cmp.Or(err, ErrGone)
	}
	return found[0], nil
}

// peekAll fetches the start of a part of some letters, and leaves them unread.
func (s *session) peekAll(uids imap.UIDSet, part imap.PartSpecifier, most int64) (map[imap.UID][]byte, error) {
	found, err := s.fetchAll(uids, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{
		{Peek: true, Specifier: part, Partial: &imap.SectionPartial{Size: most}},
	}})
	if err != nil {
		return nil, err
	}
	parts := map[imap.UID][]byte{}
	for _, m := range found {
		parts[m.UID] = m.BodySection[0].Bytes
	}
	return parts, nil
}

func (s *session) peek(uid imap.UID, part imap.PartSpecifier, most int64) ([]byte, error) {
	parts, err := s.peekAll(imap.UIDSetNum(uid), part, most)
	if parts[uid] == nil {
		return nil, cmp.Or(err, ErrGone)
	}
	return parts[uid], nil
}

func (s *session) header(uid imap.UID) ([]byte, error) {
	return s.peek(uid, imap.PartSpecifierHeader, message.MaxHeaderBytes)
}

// structureCheckSize is the size from which a letter's structure is checked before its
// body is fetched. A smaller one is as quickly fetched.
const structureCheckSize = 1 << 20

// fetch returns a letter, or only the header of one that the server shows to be
// over a limit.
func (s *session) fetch(l listed, limits message.Limits, askStructure bool) (a message.Arrival, err error) {
	a = message.Arrival{Size: l.size, Received: l.received}
	if l.size > limits.LetterBytes {
		a.Fault = message.ErrTooLarge
	} else if askStructure && l.size >= structureCheckSize {
		m, err := s.fetchOne(l.uid, imap.FetchOptions{BodyStructure: &imap.FetchItemBodyStructure{}})
		if err != nil {
			return a, err
		}
		a.Fault = checkStructure(m.BodyStructure, limits)
	}
	if a.Fault != nil {
		a.Raw, err = s.header(l.uid)
		return a, err
	}
	// Some servers only estimate sizes, and the client would hold any length in memory.
	a.Raw, err = s.peek(l.uid, imap.PartSpecifierNone, limits.LetterBytes+1)
	return a, err
}

// fetchFiled is fetch as an exchange of its own, for a letter of the open folder.
func (s *session) fetchFiled(l listed, limits message.Limits) (message.Arrival, error) {
	return timedFor(s.conn, "fetching a letter", min(l.size, limits.LetterBytes), func() (message.Arrival, error) {
		return s.fetch(l, limits, true)
	})
}

// checkStructure counts as message.Read does: every part inside a multipart, and every multipart's depth.
func checkStructure(root imap.BodyStructure, limits message.Limits) error {
	parts := 0
	var fits func(imap.BodyStructure, int) bool
	fits = func(part imap.BodyStructure, depth int) bool {
		multipart, ok := part.(*imap.BodyStructureMultiPart)
		if !ok {
			return true
		}
		parts += len(multipart.Children)
		return depth < limits.Depth && parts <= limits.Parts &&
			!slices.ContainsFunc(multipart.Children, func(child imap.BodyStructure) bool { return !fits(child, depth+1) })
	}
	if !fits(root, 0) {
		return message.ErrTooDeep
	}
	return nil
}
