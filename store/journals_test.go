package store

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/induna/induna/engine"
)

func TestJournalsOnlyGrowAndStayApart(t *testing.T) {
	must(t, open(t).Update(func(tx *Tx) error {
		for seq := range 300 {
			must(t, tx.Journals().Append("war", engine.Entry{Seq: seq}))
		}
		must(t, tx.Journals().Append("war2", engine.Entry{}))
		if tx.Journals().Append("WAR", engine.Entry{Seq: 7}) == nil || tx.Journals().Append("war", engine.Entry{Seq: 301}) == nil {
			t.Error("an entry was replaced or skipped")
		}
		journal, err := tx.Journals().Entries("War")
		if len(journal) != 300 || journal[299].Seq != 299 {
			t.Errorf("got %d entries", len(journal))
		}
		return err
	}))
}

func TestAPackedJournalReadsAndGrowsAsBefore(t *testing.T) {
	s := open(t)
	var want []engine.Entry
	for _, more := range []int{1, EntriesPerBatch - 1, 1, 3 * EntriesPerBatch} {
		must(t, s.Update(func(tx *Tx) error {
			for range more {
				want = append(want, engine.Entry{Seq: len(want), Orders: []string{fmt.Sprint("ROLL d", len(want))}})
				must(t, tx.Journals().Append("war", want[len(want)-1]))
				must(t, tx.Journals().Append("war2", engine.Entry{Seq: len(want) - 1}))
			}
			must(t, tx.Journals().Pack("War", len(want)))
			for seq := range len(want) + 3 {
				if seq != len(want) && tx.Journals().Append("war", engine.Entry{Seq: seq}) == nil {
					t.Fatalf("entry %d was added to a journal of %d", seq, len(want))
				}
			}
			got, err := tx.Journals().Entries("war")
			other, errOther := tx.Journals().Entries("war2")
			if diff := cmp.Diff(want, got); diff != "" || len(other) != len(want) {
				t.Errorf("the other journal has %d entries of %d, and this one differs by:\n%s", len(other), len(want), diff)
			}
			must(t, err)
			return errOther
		}))
	}
}
