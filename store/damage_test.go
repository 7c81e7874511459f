package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/engine"
)

func TestADamagedFileIsNamedAndLeftAlone(t *testing.T) {
	s := open(t)
	must(t, s.Update(func(tx *Tx) error { return tx.Games().Put(Game{Name: "g"}) }))
	whole, err := os.ReadFile(s.file)
	must(t, err)
	var used int64
	must(t, s.View(func(tx *Tx) error { used = tx.tx.Size(); return nil }))

	page := os.Getpagesize()
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "is empty"},
		{[]byte("hello\n"), "does not start like a database"},
		{make([]byte, used), "does not start like a database"},
		{whole[:page], "too small"},
		{whole[:2*page], "is cut short"},
		{whole[:used-1], "is cut short"},
	} {
		file := filepath.Join(t.TempDir(), "db")
		must(t, os.WriteFile(file, c.content, 0o600))
		if _, err := Open(file, founding); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), file) {
			t.Errorf("%d bytes: got %v, want %q", len(c.content), err, c.want)
		}
		if after, err := os.ReadFile(file); err != nil || !bytes.Equal(after, c.content) {
			t.Errorf("%d bytes: the file was changed (%v)", len(c.content), err)
		}
	}

	// What follows the last page is only room to grow.
	file := filepath.Join(t.TempDir(), "db")
	must(t, os.WriteFile(file, whole[:used], 0o600))
	must(t, CheckFile(file))
}

// wellUsedFile returns the bytes of a database with branch pages, overflow pages and free ones.
func wellUsedFile(t *testing.T) []byte {
	s := open(t)
	for n := range 8 {
		must(t, s.Update(func(tx *Tx) error {
			name := fmt.Sprint("game", n)
			must(t, tx.Games().Put(Game{Name: name, Club: name + " club"}))
			for seq := range 12 {
				must(t, tx.Journals().Append(name, engine.Entry{Seq: seq, Orders: []string{strings.Repeat("MOVE ", 1+seq*seq*n)}}))
			}
			return nil
		}))
	}
	var file bytes.Buffer
	must(t, s.View(func(tx *Tx) error { _, err := tx.tx.WriteTo(&file); return err }))
	return file.Bytes()
}

func contents(s *Store) (string, error) {
	var all strings.Builder
	err := s.View(func(tx *Tx) error {
		for _, name := range buckets {
			for k, v := range tx.bucket(name).from(nil) {
				all.WriteString(string(name) + string(k) + string(tx.bucket(name).get(k)) + string(v))
			}
		}
		return nil
	})
	return all.String(), err
}

// spoilAPage does one of the kinds of harm that a disk might, and returns the page's number.
func spoilAPage(data []byte, kind int, rng *rand.Rand) int {
	size := os.Getpagesize()
	number := rng.IntN(len(data) / size)
	page := data[number*size:][:size]
	switch kind % 5 {
	case 0:
		page[rng.IntN(size)] ^= 1 << rng.IntN(8)
	case 1, 2:
		// A page's header and elements are where bbolt is most trusting.
		page[rng.IntN(80)] ^= 1 << rng.IntN(8)
	case 3:
		clear(page[rng.IntN(size/512)*512:][:512])
	default:
		copy(page, data[rng.IntN(len(data)/size)*size:])
	}
	return number
}

func TestDamageAnywhereIsRefusedOrHarmless(t *testing.T) {
	whole := wellUsedFile(t)
	file := filepath.Join(t.TempDir(), "db")
	read := func(data []byte) (string, error) {
		must(t, os.WriteFile(file, data, 0o600))
		s, err := Open(file, founding)
		if err != nil {
			return "", err
		}
		defer s.Close()
		return contents(s)
	}
	want, err := read(whole)
	must(t, err)
	rng := rand.New(rand.NewPCG(1, 2))
	refused := 0
	const trials = 1500
	for n := range trials {
		data := bytes.Clone(whole)
		var page int
		for bytes.Equal(data, whole) {
			page = spoilAPage(data, n, rng)
		}
		got, err := read(data)
		if _, named := errors.AsType[*DamageError](err); named {
			refused++
		} else if err != nil || got != want {
			t.Errorf("trial %d, in page %d: the contents changed, or the error names no damage: %v", n, page, err)
		}
	}
	t.Logf("%d of %d were refused", refused, trials)
	if refused < trials/3 {
		t.Error("too few trials did any harm")
	}
}

func TestDamageMetInUseStopsEveryChange(t *testing.T) {
	const zstdMagic = "\x28\xb5\x2f\xfd"
	whole := wellUsedFile(t)
	for want, spoil := range map[string]func(*os.File) error{
		`the game "game7", in games, fails its checksum`: func(f *os.File) error {
			_, err := f.WriteAt(bytes.ReplaceAll(whole, []byte("game7\x00"+zstdMagic), []byte("game7\x00oops")), 0)
			return err
		},
		"a page is not what it should be": func(f *os.File) error {
			_, err := f.WriteAt(make([]byte, len(whole)-2*os.Getpagesize()), int64(2*os.Getpagesize()))
			return err
		},
		"cut to 0 bytes":      func(f *os.File) error { return f.Truncate(0) },
		"removed or replaced": func(f *os.File) error { return os.Remove(f.Name()) },
	} {
		file := filepath.Join(t.TempDir(), "db")
		must(t, os.WriteFile(file, whole, 0o600))
		s, err := Open(file, founding)
		must(t, err)
		f, err := os.OpenFile(file, os.O_WRONLY, 0)
		must(t, err)
		must(t, spoil(f))
		must(t, f.Close())
		// Even a change that ignores the error must not be committed.
		err = s.Update(func(tx *Tx) error { _, _ = tx.Games().Get("game7"); return tx.Games().Put(Game{Name: "new"}) })
		if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), want) || s.Damage() == nil {
			t.Errorf("got %v, want %q", err, want)
		}
		if err := s.Backup(file+".copy", founding); err == nil {
			t.Errorf("%s: a backup was made", want)
		}
		must(t, s.Close())
	}
}

func TestAPanicOfOursIsNotTakenForDamage(t *testing.T) {
	s := open(t)
	defer func() {
		if recover() == nil || s.Damage() != nil {
			t.Errorf("the panic was swallowed: %v", s.Damage())
		}
	}()
	_ = s.Update(func(tx *Tx) error {
		return tx.bucket(clubBucket).raw.ForEach(func(k, _ []byte) error { return errors.New(string(k[len(k):][:1000])) })
	})
}

func TestAnotherProgramsFileIsNotAdopted(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	db, err := bolt.Open(file, 0o600, nil)
	must(t, err)
	must(t, db.Close())
	if _, err := Open(file, founding); err == nil || !strings.Contains(err.Error(), "no format number") {
		t.Errorf("got %v", err)
	}
}

// pagesOfKind lists where the pages start that bbolt calls "branch" or "leaf".
func pagesOfKind(t *testing.T, data []byte, kind string) []int {
	file := filepath.Join(t.TempDir(), "db")
	must(t, os.WriteFile(file, data, 0o600))
	db, err := bolt.Open(file, 0o600, nil)
	must(t, err)
	defer db.Close()
	var starts []int
	must(t, db.View(func(tx *bolt.Tx) error {
		for id := 2; id*os.Getpagesize() < len(data); id++ {
			info, err := tx.Page(id)
			must(t, err)
			if info.Type == kind {
				starts = append(starts, id*os.Getpagesize())
			}
			if info.Type != "free" {
				id += info.OverflowCount
			}
		}
		return nil
	}))
	return starts
}

// Left to itself, bbolt would crash or run out of memory on most of these, and pass the rest.
func TestTheWorstDamageIsRefused(t *testing.T) {
	// These are places in a page: two in its header, and a branch's first child.
	const (
		count    = 10
		overflow = 12
		child    = 24
	)
	order := binary.NativeEndian
	whole := wellUsedFile(t)
	branch := pagesOfKind(t, whole, "branch")[0]
	leaf := int(order.Uint64(whole[branch+child:])) * os.Getpagesize()
	for name, spoil := range map[string]func(data []byte){
		"a page that is its own child": func(data []byte) { copy(data[branch+child:], data[branch:][:8]) },
		"a child far past the end":     func(data []byte) { order.PutUint64(data[branch+child:], 1<<20) },
		"a page of terabytes":          func(data []byte) { order.PutUint32(data[leaf+overflow:], 1<<31) },
		"a page that lost a record":    func(data []byte) { order.PutUint16(data[leaf+count:], order.Uint16(data[leaf+count:])-1) },
		"a spoilt newer header":        func(data []byte) { data[40]++ },
	} {
		data := bytes.Clone(whole)
		spoil(data)
		file := filepath.Join(t.TempDir(), "db")
		must(t, os.WriteFile(file, data, 0o600))
		_, err := Open(file, founding)
		if _, named := errors.AsType[*DamageError](err); !named {
			t.Errorf("%s gave %v", name, err)
		}
		t.Logf("%s: %v", name, err)
	}
}

func TestACheckFindsARecordThatWentMissingInUse(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "db"), founding)
	must(t, err)
	defer s.Close()
	must(t, s.Update(func(tx *Tx) error { return tx.SeenLetters().Put(engine.Digest{1}, SeenMark{}) }))
	must(t, s.Update(func(tx *Tx) error { return tx.bucket(seenBucket).raw.Delete(tx.bucket(seenBucket).keys(nil)[0]) }))
	if err := s.Check(); err == nil || !strings.Contains(err.Error(), s.file+" is damaged: a record is missing") {
		t.Errorf("got %v", err)
	}
}
