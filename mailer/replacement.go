package mailer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/message"
)

// A replacement is filed last, so placeField in its header gives the UID that the first original had.
const placeField = "Induna-Place"

// placeOf is where a letter stands in the order of filing.
func placeOf(uid imap.UID, header []byte) imap.UID {
	place, err := strconv.ParseUint(message.Field(header, placeField), 10, 32)
	if err != nil {
		return uid
	}
	return imap.UID(place)
}

// storeReplacement adds one to the open folder, unless a sweep that was cut short has.
func (s *session) storeReplacement(original listed, start, replacement []byte) error {
	name := fmt.Sprintf("%.12x", sha256.Sum256(start))
	header := fmt.Appendf(nil, "%s: %s\r\n%s: %d\r\n", message.ReplacesField, name, placeField, placeOf(original.uid, start))
	return s.line.carry("replacing a letter in "+string(s.selected), int64(len(replacement)), func() error {
		stored, err := s.searchIn(imap.UIDRange{Start: original.uid + 1}, imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: message.ReplacesField, Value: name}}})
		if err != nil || len(stored) > 0 {
			return err
		}
		return s.keep(s.selected, append(header, replacement...), original.received)
	})
}

// inOrderReceived sorts letters of the open folder. Of those that came close together, a later one
// may have passed an earlier, so they go in the order in which they, or their originals, were filed.
func (s *session) inOrderReceived(letters []listed) error {
	slices.SortStableFunc(letters, func(a, b listed) int { return a.received.Compare(b.received) })
	for len(letters) > 0 {
		end := 1
		for end < len(letters) && letters[end].received.Sub(letters[end-1].received) <= passingTime {
			end++
		}
		if err := s.inOrderFiled(letters[:end]); err != nil {
			return err
		}
		letters = letters[end:]
	}
	return nil
}

func (s *session) inOrderFiled(letters []listed) error {
	if len(letters) == 1 {
		return nil
	}
	places := map[imap.UID]imap.UID{}
	for some := range slices.Chunk(letters, mostInArmful) {
		var uids imap.UIDSet
		for _, l := range some {
			uids.AddNum(l.uid)
		}
		err := s.line.timed("fetching letters", func() error {
			headers, err := s.peekAll(uids, imap.PartSpecifierHeader, 4<<10)
			for uid, header := range headers {
				places[uid] = placeOf(uid, header)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	slices.SortStableFunc(letters, func(a, b listed) int { return cmp.Compare(places[a.uid], places[b.uid]) })
	return nil
}
