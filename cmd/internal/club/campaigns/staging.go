package campaigns

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns/posting"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Readers lists the seats and sides that an umpire can write reports for.
func Readers(tx *store.Tx, name string) (readers []engine.Role, err error) {
	seats, err := tx.CampaignSeats().Players(name)
	for _, seat := range seats {
		readers = append(readers, seat.Role)
		if seat.Side != "" && !slices.Contains(readers, seat.Side) {
			readers = append(readers, seat.Side)
		}
	}
	return readers, err
}

// Stage sorts an umpire's files into a bundle, outside any transaction. A function hands them to the sorter.
func Stage(bundle *store.BundleWriter, readers []engine.Role, handIn func(*posting.Sorter) error) (Posting, error) {
	p := Posting{Bundle: bundle.ID()}
	sorter := &posting.Sorter{Readers: readers, Keep: func(file posting.File) error {
		stored, err := bundle.Add(file.Name, bytes.NewReader(file.Data))
		p.Files = append(p.Files, store.PostedFile{For: file.For, BundledFile: stored, Opening: openingOf(file.Data)})
		return err
	}}
	if err := handIn(sorter); err != nil {
		return p, err
	}
	var err error
	p.Remarks, err = sorter.Finish()
	if err != nil {
		return p, err
	}
	return p, bundle.Finish()
}

// openingOf returns the first words of a text, by which its writer can see that it is going to the right seat.
func openingOf(data []byte) string {
	text, readable := message.Legible(data[:min(len(data), 400)])
	if !readable {
		return ""
	}
	words := strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.50s", words); short != words {
		return short + "..."
	}
	return words
}
