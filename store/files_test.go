package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

func noiseFile(size int, seed byte) engine.File {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return engine.File{Name: "move.zip", Size: size, SHA256: sha256.Sum256(data), Data: data}
}

func pressWith(files ...engine.File) engine.Press { return engine.Press{Files: files} }

func mustHave(t *testing.T, s *Store, game string, want engine.File) {
	t.Helper()
	got, err := s.File(game, want.SHA256)
	must(t, err)
	if !bytes.Equal(got, want.Data) {
		t.Errorf("the game %s has %d bytes of a file, and should have %d", game, len(got), len(want.Data))
	}
}

func piecesIn(t *testing.T, s *Store) (count int) {
	must(t, s.View(func(tx *Tx) error { count = tx.bucket(piecesBucket).raw.Stats().KeyN; return nil }))
	return count
}

// onDisk looks for a part of a file that lies inside its first piece.
func onDisk(t *testing.T, database string, file engine.File) bool {
	all, err := os.ReadFile(database)
	must(t, err)
	return bytes.Contains(all, file.Data[100:200])
}

func TestAFileOfAnySizeComesBackWhole(t *testing.T) {
	s := open(t)
	staging := s.Stage()
	var files []engine.File
	for i, size := range []int{1, pieceSize - 1, pieceSize, pieceSize + 1, maxStagedAtOnce + 1, 7, maxStagedAtOnce} {
		files = append(files, noiseFile(size, byte(i)))
		must(t, staging.Add(files[i]))
	}
	must(t, staging.Flush())
	must(t, s.Update(func(tx *Tx) error { return staging.Keep(tx, "g", pressWith(files...).Light().Files) }))
	must(t, staging.Close())
	for _, file := range files {
		mustHave(t, s, "G", file)
	}
}

func TestFilesAreStoredOnceAndCompactly(t *testing.T) {
	s := open(t)
	const (
		size  = 500_000
		count = 8
	)
	for i := range count {
		press := pressWith(noiseFile(size, byte(i)))
		for _, game := range []string{"g", "h"} {
			must(t, s.Update(func(tx *Tx) error {
				must(t, tx.Press().Put(game, press))
				return tx.Logbook().Add(LogLine{Change: &Change{Name: game, Press: []engine.Press{press}}})
			}))
		}
	}
	info, err := os.Stat(s.file)
	must(t, err)
	if info.Size() > size*count*115/100 {
		t.Errorf("%d bytes of files take %d", size*count, info.Size())
	}
	must(t, s.View(func(tx *Tx) error {
		lines, err := tx.Logbook().Lines(0)
		if len(lines) != 8 || !bytes.Equal(lines[7].Files()[0].Data, noiseFile(size, 3).Data) {
			t.Errorf("%d lines came at once, or without their files", len(lines))
		}
		return err
	}))
}

func TestToKeepAStagedFileWritesNoneOfIt(t *testing.T) {
	s := open(t)
	file := noiseFile(3*maxStagedAtOnce, 1)
	staging := s.Stage()
	written := func() int64 { stats := s.db.Stats(); return stats.TxStats.GetPageAlloc() }
	must(t, staging.Add(file))
	before := written()
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", pressWith(file)) }))
	if size := written() - before; size > 64<<10 {
		t.Errorf("the commit wrote %d bytes", size)
	}
	must(t, staging.Close())
	mustHave(t, s, "g", file)
}

func TestAStagedFileThatIsNotKeptGoes(t *testing.T) {
	database := filepath.Join(t.TempDir(), "db")
	s, err := Open(database, founding)
	must(t, err)
	file := noiseFile(2*pieceSize, 1)
	first := s.Stage()
	second := s.Stage()
	for _, staging := range []*Staging{first, second} {
		must(t, staging.Add(file))
		must(t, staging.Flush())
	}
	must(t, first.Close())
	if count := piecesIn(t, s); count != 2 {
		t.Errorf("with one staging still open, there are %d pieces", count)
	}
	backup := filepath.Join(t.TempDir(), "backup")
	must(t, s.Backup(backup, founding))
	must(t, s.AmendCopy(backup, func(*Store) error { return nil }))
	if onDisk(t, backup, file) {
		t.Error("a backup that was purged has a file that nobody held")
	}
	must(t, s.Close())
	s, err = Open(database, founding)
	must(t, err)
	defer s.Close()
	if count := piecesIn(t, s); count != 0 {
		t.Errorf("after a crash, %d pieces stay", count)
	}
}

func TestAFileIsWipedWithItsLastHolderAndShownToNoOther(t *testing.T) {
	s := open(t)
	file := noiseFile(3*pieceSize, 1)
	press := pressWith(file)
	must(t, s.Update(func(tx *Tx) error {
		must(t, tx.Press().Put("g", press))
		must(t, tx.Press().Put("h", press))
		return tx.Press().Put("digests only", press.Light())
	}))
	mustHave(t, s, "digests only", engine.File{SHA256: file.SHA256})
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Erase("g", press.Digest()) }))
	mustHave(t, s, "g", engine.File{SHA256: file.SHA256})
	mustHave(t, s, "h", file)
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Erase("h", press.Digest()) }))
	must(t, s.Compact(t.Context()))
	if onDisk(t, s.file, file) {
		t.Error("the file is still in the database")
	}
}

func TestAWaitingLettersFilesGoWithIt(t *testing.T) {
	file := noiseFile(2*pieceSize, 1)
	attached := []message.Attachment{{Name: file.Name, Data: file.Data, Findings: &message.Findings{Size: file.Size, SHA256: file.SHA256}}}
	pending := PendingConfirmation{Address: "anne@club.test", Code: "files", Files: attached}
	everyone := func(string, time.Time) bool { return true }
	for name, drop := range map[string]func(*Tx) error{
		"forgotten": func(tx *Tx) error { return tx.Erasure().DeleteMailOf(pending.Address) },
		"erased":    func(tx *Tx) error { return tx.Erasure().DeleteMailTraces(everyone) },
		"played": func(tx *Tx) error {
			held, err := tx.HeldLetters().First(pending.Address)
			must(t, err)
			must(t, tx.HeldLetters().Delete(held))
			return tx.Confirmations().Put(PendingConfirmation{Address: pending.Address, Code: pending.Code})
		},
	} {
		s := open(t)
		must(t, s.Update(func(tx *Tx) error {
			must(t, tx.Confirmations().Put(pending))
			return tx.HeldLetters().Add(HeldLetter{From: pending.Address, Read: message.Letter{Files: attached}})
		}))
		must(t, s.View(func(tx *Tx) error {
			all, err := tx.Confirmations().For(pending.Address)
			must(t, err)
			files, err := tx.Confirmations().Files(all[0])
			must(t, err)
			held, err := tx.HeldLetters().First(pending.Address)
			if all[0].Files[0].Data != nil || !bytes.Equal(files[0].Data, file.Data) || !bytes.Equal(held.Read.Files[0].Data, file.Data) {
				t.Error("the file is in the confirmation itself, or does not come back")
			}
			return err
		}))
		if count := piecesIn(t, s); count != 2 {
			t.Errorf("two letters with one file have %d pieces", count)
		}
		must(t, s.Update(drop))
		if count := piecesIn(t, s); count != 0 {
			t.Errorf("once the letters are %s, %d pieces stay", name, count)
		}
	}
}

func TestADamagedPieceIsFound(t *testing.T) {
	database := filepath.Join(t.TempDir(), "db")
	s, err := Open(database, founding)
	must(t, err)
	file := noiseFile(3*pieceSize, 1)
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", pressWith(file)) }))
	must(t, s.Close())
	all, err := os.ReadFile(database)
	must(t, err)
	all[bytes.Index(all, file.Data[pieceSize:][:100])]++
	must(t, os.WriteFile(database, all, 0o600))
	salvaged, err := Salvage(database)
	must(t, err)
	defer salvaged.Close()
	_, err = salvaged.File("g", file.SHA256)
	if _, damaged := errors.AsType[*DamageError](err); !damaged {
		t.Errorf("reading it gave %v", err)
	}
}

func TestAFileStaysUntilAllWhoSentItAreErased(t *testing.T) {
	data := []byte("the same map")
	file := engine.File{Name: "map.png", Size: len(data), SHA256: sha256.Sum256(data), Data: data}
	annes := engine.Press{Files: []engine.File{file}, Salt: engine.Digest{1}}
	bobs := engine.Press{Files: []engine.File{file}, Salt: engine.Digest{2}}
	must(t, open(t).Update(func(tx *Tx) error {
		must(t, tx.Press().Put("g", annes))
		must(t, tx.Press().Put("g", bobs))
		must(t, tx.Press().Erase("g", bobs.Digest()))
		if !tx.Files().Has("g", file.SHA256) {
			t.Error("Anne's file went with Bob's")
		}
		must(t, tx.Press().Erase("g", annes.Digest()))
		if tx.Files().Has("g", file.SHA256) {
			t.Error("the file outlived both")
		}
		return nil
	}))
}
