package campaignrecord

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
)

// These name the files that the moderator adds to a campaign's letters, beside the reports.

// FileName is that of a campaign's record.
func FileName(name string) string { return name + record.Extension }

// ZipName is that of the zip in which large reports go.
func ZipName(name string) string { return name + "-reports.zip" }

// OrdersName is that of the file in which a seat's orders are shown to others.
func OrdersName(role engine.Role) string { return "orders-" + string(role) + ".txt" }

// PressName is that of the file in which long press goes.
func PressName(name string) string { return name + "-press.txt" }

// IsOurEnclosure reports whether a file has one of those names.
func IsOurEnclosure(file, name string) bool {
	return slices.Contains([]string{FileName(name), ZipName(name), PressName(name)}, file)
}

// Proof is what a saved report says of its turn.
type Proof struct {
	Entry      int
	Hash, Salt engine.Digest
	// Orders is zero if its reader had none.
	Orders engine.Digest
	files  []message.Enclosure
}

var proofLines = regexp.MustCompile(
	`Hash of entry (\d{1,9}):\s+([0-9a-f]{64})\s+Your salt[^:]*:\s+([0-9a-f]{64})(?:\s+SHA-256 of your orders:\s+([0-9a-f]{64}))?`)

// ProofIn returns that of a letter, and reports false if it has no campaign's report.
func ProofIn(letter message.Contents) (Proof, bool) {
	// Ours comes last, after anything that a report or another player says.
	all := proofLines.FindAllStringSubmatch(letter.Text, -1)
	if all == nil {
		return Proof{}, false
	}
	found := all[len(all)-1]
	p := Proof{files: letter.Enclosures}
	// The pattern allows only digits, and an empty digest stays zero.
	p.Entry, _ = strconv.Atoi(found[1])
	_ = p.Hash.UnmarshalText([]byte(found[2]))
	_ = p.Salt.UnmarshalText([]byte(found[3]))
	_ = p.Orders.UnmarshalText([]byte(found[4]))
	return p, true
}

// Check finds a saved report in the record, and returns whose it is.
func (r Record) Check(p Proof) (seat engine.Role, err error) {
	if p.Entry >= len(r.Journal) {
		return "", errors.New("the record is older than this letter; reply RECORD for a newer one")
	}
	e := r.Journal[p.Entry]
	if e.Hash != p.Hash {
		return "", fmt.Errorf("the record's entry %d is not the one that this letter names, so one of them has been changed", p.Entry)
	}
	orders := campaign.OrdersDigest(p.Salt, p.Orders)
	i := slices.IndexFunc(e.Seats, func(s campaign.SeatDigests) bool { return s.Orders == orders })
	if i < 0 {
		return "", errors.New("no seat in the record has the orders that this letter names")
	}
	seat = e.Seats[i].Seat
	files, err := r.reportsAmong(p.files, seat)
	switch {
	case err != nil:
		return "", err
	case campaign.FilesDigest(p.Salt, files) != e.Seats[i].Reports:
		return "", errors.New("its attachments are not the reports that were recorded; save it whole, as an .eml file")
	case r.Seed != nil && campaign.Salt(*r.Seed, e.Seq, seat) != p.Salt:
		return "", errors.New("its salt does not come from the seed")
	}
	return seat, nil
}

// HeldOrdersName is that of the file in which a seat is shown long orders of its own.
const HeldOrdersName = "orders-as-held.txt"

func (r Record) reportsAmong(enclosures []message.Enclosure, seat engine.Role) (files []campaign.Fingerprint, err error) {
	for _, file := range enclosures {
		switch {
		case file.Name == ZipName(r.Name):
			zipped, err := fingerprintsInZip(file.Data)
			if err != nil {
				return nil, fmt.Errorf("opening the reports of %s: %w", seat, err)
			}
			files = append(files, zipped...)
		case !IsOurEnclosure(file.Name, r.Name) && file.Name != HeldOrdersName:
			files = append(files, campaign.Fingerprint{Name: file.Name, SHA256: sha256.Sum256(file.Data)})
		}
	}
	return files, nil
}

func fingerprintsInZip(data []byte) (files []campaign.Fingerprint, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	room := int64(mostBytes)
	for _, file := range archive.File {
		contents, err := file.Open()
		if err != nil {
			return nil, err
		}
		sum := sha256.New()
		size, err := io.Copy(sum, io.LimitReader(contents, room))
		if err != nil {
			return nil, err
		}
		room -= size
		files = append(files, campaign.Fingerprint{Name: file.Name, SHA256: engine.Digest(sum.Sum(nil))})
	}
	return files, nil
}
