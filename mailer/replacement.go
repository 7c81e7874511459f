package mailer

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/message"
)

// A replacement is filed last, so placeField in its header gives the UID that the first original had.
const placeField = "Induna-Place"

// placeFieldWithin is more than enough of a header to hold that field, which is written second.
const placeFieldWithin = 4 << 10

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
	return s.conn.transfer("replacing a letter in "+string(s.selected), int64(len(replacement)), func() error {
		same := imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: message.ReplacesField, Value: name}}}
		stored, err := s.searchIn(imap.UIDRange{Start: original.uid + 1}, same)
		if err != nil || len(stored) > 0 {
			return err
		}
		return s.keep(s.selected, append(header, replacement...), original.received)
	})
}
