package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store/internal/boltfile"
)

var (
	// ErrLocked is returned by Open and CheckFile while another process has the file.
	ErrLocked = boltfile.ErrLocked
	// ErrNotFound is returned for a record that does not exist.
	ErrNotFound = errors.New("not found")
	// ErrUnavailable is returned by Update when the disk failed, and not the
	// change itself. The same change may succeed later.
	ErrUnavailable = errors.New("the database cannot be written")
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	file string
	club club

	// compacting lets one Compact run at a time. The three locks are taken in this order.
	compacting sync.Mutex
	// writing is held for each Update. It guards feeds, and changed, which is nil unless Compact needs to know of changes.
	writing sync.Mutex
	changed map[recordID]bool
	feeds   []*Feed
	// inUse is held for reading by each transaction, and for writing while db is replaced.
	// Nothing ever waits to write-lock it, so transactions may nest, and a long one holds up no other.
	inUse sync.RWMutex
	db    *boltfile.File

	// openBundles has the BundleID of each that is being written.
	openBundles sync.Map
	// bytesRead counts what has been read since the mapped pages were last released.
	bytesRead atomic.Int64

	// salvaging lets reads go on after one has met damage.
	salvaging bool
	failOnce  sync.Once
	failed    chan struct{}
	damage    error
}

// Open opens a database, or founds one dated now if there is none. One of an
// older format is brought up to date, once a copy has been put beside it.
func Open(file string, now time.Time) (*Store, error) { return openAs(file, now, migrations) }

func openAs(file string, now time.Time, steps []migration) (*Store, error) {
	if err := foundOrCheck(file, now, len(steps)+1); err != nil {
		return nil, err
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	s, err := openFile(file, liveOptions(info.Size()))
	if err != nil {
		return nil, err
	}
	if err := s.prepare(steps); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func foundOrCheck(file string, now time.Time, format int) error {
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		return CheckFile(file)
	}
	if err := found(file, now, format); err != nil {
		return fmt.Errorf("making %s: %w", file, err)
	}
	return nil
}

func liveOptions(fileSize int64) bolt.Options {
	return bolt.Options{InitialMmapSize: boltfile.MappingFor(fileSize)}
}

// openFile opens a bbolt file as it is, with no check and no migration.
func openFile(file string, options bolt.Options) (*Store, error) {
	db, err := boltfile.Open(file, options)
	if err != nil {
		return nil, nameFile("opening", file, err)
	}
	return &Store{db: db, file: file, failed: make(chan struct{})}, nil
}

// prepare brings a file that has just been opened up to date, and finishes what a crash cut short.
func (s *Store) prepare(steps []migration) error {
	if err := s.migrate(steps); err != nil {
		return err
	}
	if err := s.View(s.loadClub); err != nil {
		return err
	}
	if err := s.checkRecordsOnOpening(); err != nil {
		return err
	}
	if err := s.deleteAllStaged(); err != nil {
		return err
	}
	return s.moveOldFiles()
}

// Salvage opens a damaged database, to read whatever is still whole.
func Salvage(file string) (*Store, error) {
	s, err := openFile(file, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	s.salvaging = true
	return s, nil
}

// Close waits for open transactions and releases the file.
func (s *Store) Close() error {
	closed := make(chan error, 1)
	go func() {
		s.inUse.RLock()
		defer s.inUse.RUnlock()
		closed <- s.db.Close()
	}()
	select {
	case err := <-closed:
		return err
	case <-s.failed:
	}
	// A fault inside bbolt can leave its locks held for good.
	select {
	case err := <-closed:
		return err
	case <-time.After(2 * time.Second):
		return nil
	}
}

// Founded returns when the club's database was made.
func (s *Store) Founded() time.Time { return s.club.Founded }

// LogbookKey returns what the club's logbook is sealed with.
func (s *Store) LogbookKey() engine.Digest { return s.club.Key }

// Tx is a transaction. Each of its subjects has an accessor, such as Games or Timers, which is
// valid only for as long as the transaction is. The records that they return are copies, and may be kept.
type Tx struct {
	// Cause is the member whose letter is being dealt with, if any. The letters that are queued count against their share.
	Cause MemberID

	tx    *bolt.Tx
	store *Store
	// rows are those that have been written since Logbook.AddRows.
	rows []Row
	// totalChange is what the transaction has added to the total of the checksums.
	totalChange uint32
	// changes is nil unless a Feed is open.
	changes *Changes
}

// Sign derives a secret of the club's from a label.
func (tx *Tx) Sign(label string) engine.Digest { return tx.store.club.Key.Sign(label) }

// View runs a read, which sees the database as it stood when the read began.
func (s *Store) View(read func(*Tx) error) error {
	return s.use(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return read(&Tx{tx: tx, store: s}) })
	})
}

// Update commits all that change does, or none of it if change returns an error
// or panics. Nothing slow, such as sending mail, belongs inside.
func (s *Store) Update(change func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	var changes *Changes
	if len(s.feeds) > 0 {
		changes = newChanges()
	}
	var changeErr error
	err := s.use(func() error {
		return s.db.Update(func(raw *bolt.Tx) error {
			s.db.AllocSize = boltfile.GrowthFor(raw.Size())
			tx := &Tx{tx: raw, store: s, changes: changes}
			changeErr = change(tx)
			// The change may have ignored a damaged record, and nothing may be built on that.
			if damage := s.Damage(); damage != nil {
				return damage
			}
			if changeErr != nil {
				return changeErr
			}
			return updateTotal(tx)
		})
	})
	if err == nil {
		for _, feed := range s.feeds {
			feed.changes.add(changes)
		}
	}
	if err != nil && (changeErr == nil || s.Damage() != nil) {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return changeErr
}

// use runs some work on db, which is not replaced meanwhile.
func (s *Store) use(work func() error) error {
	s.inUse.RLock()
	defer s.inUse.RUnlock()
	return s.guard(work)
}
