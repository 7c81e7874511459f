package logbook

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

func lineWithFiles(number byte, sizes ...int) store.LogLine {
	var press engine.Press
	for _, size := range sizes {
		file := engine.File{Size: size}
		if size > 0 {
			file.Data = make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{number}).Read(file.Data)
		}
		press.Files = append(press.Files, file)
	}
	return store.LogLine{Place: store.Place{Number: uint64(number)}, Change: &store.Change{Press: []engine.Press{press}}}
}

func TestPagesHoldFilesCompactlyAndCanLoseThem(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := Folder{t.TempDir(), Key{1}}
	day := time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC)
	path := filepath.Join(folder.Path, fileOf(day))
	want := []store.LogLine{lineWithFiles(1, 100_000), lineWithFiles(2, 0, 100_000), lineWithFiles(3, 10, 0), lineWithFiles(4, 100_000)}
	must(folder.Append(want[:1], day))
	must(folder.Append(want[1:3], day))
	must(folder.Append(want[3:], day))
	holds := func(mostBytes int64) {
		t.Helper()
		var got []store.LogLine
		damaged, err := folder.Read(day, func(page []store.LogLine) { got = append(got, page...) })
		must(err)
		info, err := os.Stat(path)
		must(err)
		if damaged > 0 || !reflect.DeepEqual(got, want) || info.Size() > mostBytes {
			t.Errorf("%d lines came back from %d bytes, with %d pages spoilt", len(got), info.Size(), damaged)
		}
	}
	holds(405_000)
	last, err := folder.Last()
	must(err)
	if last.Number != 4 {
		t.Errorf("the last line is %d", last.Number)
	}

	must(folder.Rewrite(func(page []store.LogLine) (bool, error) {
		if page[0].Number != 2 {
			return false, nil
		}
		page[0].Change.Press = nil
		return true, nil
	}))
	want[1].Change.Press = nil
	holds(272_000)

	text, err := os.ReadFile(path)
	must(err)
	must(os.WriteFile(path, bytes.Clone(text[:len(text)-50_000]), 0o600))
	last, err = folder.Last()
	must(err)
	damaged, err := folder.CountDamaged()
	must(err)
	if last.Number != 3 || damaged != 1 {
		t.Errorf("with its last page torn, it ends at %d, and %d pages are spoilt", last.Number, damaged)
	}
}

func TestAPageOfFormat1HasItsFilesInItsJSON(t *testing.T) {
	want := []store.LogLine{lineWithFiles(1, 1000, 10)}
	sealed, err := Key{1}.sealValue(want, nil)
	var page bytes.Buffer
	if err != nil || writePage(&page, sealed) != nil || !reflect.DeepEqual(Key{1}.open(page.Bytes()), want) {
		t.Errorf("it does not open whole: %v", err)
	}
}
