package store

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

var founding = time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open checks the file's consistency when the test ends.
func open(t *testing.T) *Store {
	t.Helper()
	s, err := Open(filepath.Join(t.TempDir(), "db"), founding)
	must(t, err)
	t.Cleanup(func() {
		_ = s.View(func(tx *Tx) error {
			for err := range tx.tx.Check() {
				t.Error(err)
			}
			return nil
		})
		must(t, s.Check())
		must(t, s.Close())
	})
	return s
}

func TestAFailedChangeLeavesNothing(t *testing.T) {
	s := open(t)
	oops := errors.New("oops")
	err := s.Update(func(tx *Tx) error {
		must(t, tx.Games().Put(Game{Name: "g"}))
		must(t, tx.Outbox().Enqueue(QueuedMessage{}, "g", Report, nil))
		must(t, tx.SeenLetters().Put(engine.Digest{}, SeenMark{}))
		return oops
	})
	if !errors.Is(err, oops) || errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	must(t, s.View(func(tx *Tx) error {
		queue, err := tx.Outbox().All()
		if _, unseen := tx.SeenLetters().Get(engine.Digest{}); tx.Games().Has("g") || len(queue) > 0 || !errors.Is(unseen, ErrNotFound) {
			t.Error("part of the change was kept")
		}
		return err
	}))
}

func TestNamesAndAddressesIgnoreCase(t *testing.T) {
	must(t, open(t).Update(func(tx *Tx) error {
		anne, err := tx.Members().Enrol("Anne@club.test", "")
		must(t, err)
		other, err := tx.Members().Enrol("anne@club.test.example", "")
		must(t, err)
		must(t, tx.Seats().Reindex("Ulundi", nil, []Seat{{Role: "zulu", Tenure: Tenure{Member: anne.ID}}, {Role: "british"}}))
		must(t, tx.Seats().Reindex("other", nil, []Seat{{Role: "zulu", Tenure: Tenure{Member: other.ID}}}))
		must(t, tx.Games().Put(Game{Name: "Ulundi"}))
		if !tx.Games().Has("ULUNDI") {
			t.Error("a name could be used twice")
		}
		anne, err = tx.Members().ByAddress("anne@CLUB.test")
		must(t, err)
		seats, err := tx.Seats().HeldBy(anne.ID)
		if len(seats) != 1 || seats[0] != (SeatRef{"Ulundi", "zulu"}) {
			t.Errorf("got %v", seats)
		}
		return err
	}))
}

func TestReopening(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, founding)
	must(t, err)
	if _, err := Open(file, founding); !errors.Is(err, ErrLocked) {
		t.Errorf("a second open gave %v", err)
	}
	must(t, s.Close())
	s, err = Open(file, founding.Add(time.Hour))
	must(t, err)
	if !s.club.Founded.Equal(founding) {
		t.Errorf("founded %s", s.club.Founded)
	}
	must(t, s.Update(func(tx *Tx) error { return put(tx, clubBucket, key("format"), len(migrations)+2) }))
	must(t, s.Close())
	if _, err := Open(file, founding); err == nil || !strings.Contains(err.Error(), "newer Induna") {
		t.Errorf("a newer format gave %v", err)
	}
}
