package campaigns

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

// RecordOf returns a campaign's public record. It keeps no transaction open for long, however long the campaign.
func RecordOf(db *store.Store, name, club string) (r campaignrecord.Record, err error) {
	var c store.Campaign
	err = db.View(func(tx *store.Tx) (err error) {
		c, err = Find(tx, name)
		return err
	})
	if err != nil {
		return r, err
	}
	r.Heading = campaignrecord.Heading{
		Name: c.Name, Title: c.Title, Club: club, Umpired: c.Umpired(), Turn: c.Turn, Entries: c.Entries, Head: c.Head,
	}
	if c.Stage == store.Over {
		r.Seed = &c.Seed
	}
	for seq := range c.Entries {
		var e store.CampaignEntry
		err := db.View(func(tx *store.Tx) (err error) {
			e, err = tx.Campaigns().Entry(c.Name, seq)
			return err
		})
		if err != nil {
			return r, fmt.Errorf("reading entry %d of %s: %w", seq, c.Name, err)
		}
		public := campaignrecord.Entry{Entry: e.Entry}
		if e.Revealed || r.Seed != nil {
			public.Roll = e.Roll
		}
		r.Journal = append(r.Journal, public)
	}
	return r, nil
}

// Check verifies a campaign's journal, and that every turn's files are stored and are those which it records.
func Check(db *store.Store, name string) error {
	r, err := RecordOf(db, name, "")
	if err != nil {
		return err
	}
	if err := r.Verify(); err != nil {
		return err
	}
	checked := map[store.BundledFile]bool{}
	files := db.ReadBundles()
	for _, e := range r.Journal {
		if e.Kind != campaign.Played && e.Kind != campaign.Replayed {
			continue
		}
		stored, err := filesOfEntry(db, name, e.Entry)
		if err != nil {
			return fmt.Errorf("turn %d: %w", e.Turn, err)
		}
		slices.SortFunc(stored, func(a, b store.BundledFile) int {
			return cmp.Or(cmp.Compare(a.Bundle, b.Bundle), cmp.Compare(a.Offset, b.Offset))
		})
		for _, file := range stored {
			if checked[file] || file.Folder {
				continue
			}
			checked[file] = true
			if err := files.Copy(io.Discard, file); err != nil {
				return fmt.Errorf("turn %d: %w", e.Turn, err)
			}
		}
	}
	return nil
}

// filesOfEntry lists all that one run of a turn has, once it has found them to match the journal.
func filesOfEntry(db *store.Store, name string, e campaign.Entry) (files []store.BundledFile, err error) {
	err = db.View(func(tx *store.Tx) error {
		c, err := tx.Campaigns().Get(name)
		if err != nil {
			return err
		}
		turn, err := tx.CampaignTurns().Run(name, e.Turn, e.Seq)
		if err != nil {
			return fmt.Errorf("reading its list of files: %w", err)
		}
		if turn.After != 0 {
			files, err = tx.CampaignTurns().World(name, turn.After)
			if err != nil {
				return fmt.Errorf("reading its world: %w", err)
			}
		}
		again := TurnEntry(c.Seed, e.Seq, turn, files)
		if again.Digest != e.Digest || !slices.Equal(again.Seats, e.Seats) {
			return errors.New("its files are not those that the journal records")
		}
		files = slices.Concat(files, turn.News, turn.Master)
		for _, part := range turn.Seats {
			files = append(files, part.Reports...)
			if part.Orders != nil {
				files = append(files, *part.Orders)
			}
		}
		return nil
	})
	return files, err
}
