package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
)

func noiseFile(size int, seed byte) engine.File {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return engine.File{Name: "move.zip", MediaType: "application/zip", Size: size, SHA256: sha256.Sum256(data), Data: data}
}

// withFiles is a finished game, with a piece of press for each list of files.
func withFiles(t *testing.T, lists ...[]engine.File) Record {
	g := playZuluWar(t, zuluwar.Rules{}, 0)
	for _, files := range lists {
		g.do(engine.Act{Kind: engine.ActPress, Role: "zulu"}, &engine.Press{To: []engine.Role{"british"}, Open: true, Lines: []string{`"data":"AAAA"`}, Files: files})
	}
	return g.finish()
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestFilesAreNotCopiedAsARecordIsWrittenOrVerified(t *testing.T) {
	const (
		size  = 250_000
		count = 40
	)
	var lists [][]engine.File
	for i := range count {
		lists = append(lists, []engine.File{noiseFile(size, byte(i))})
	}
	whole := withFiles(t, lists...)
	file := whole.Bytes()
	_, err := Verify(withFiles(t).Bytes(), known)
	must(t, err)
	inHand := func(file engine.File) ([]byte, error) { return file.Data, nil }
	if spent := allocatedBy(func() { must(t, whole.Write(io.Discard, inHand)) }); spent > size*count/4 {
		t.Errorf("to write %d bytes of files took %d", size*count, spent)
	}
	kept := 0
	keep := func(file engine.File) error {
		if !bytes.Equal(file.Data, lists[kept][0].Data) {
			return errors.New("a file came changed, or out of order")
		}
		kept++
		return nil
	}
	spent := allocatedBy(func() {
		_, err := VerifyFrom(bytes.NewReader(file), known, keep)
		must(t, err)
	})
	if kept != count || spent > size*count*3/4 {
		t.Errorf("to verify %d bytes of files took %d, and %d of %d came whole", size*count, spent, kept, count)
	}
}

func TestFilesAreWrittenAsPlainJSONWouldHaveThem(t *testing.T) {
	absent := noiseFile(5, 9)
	absent.Data = nil
	whole := withFiles(t, []engine.File{noiseFile(1, 1), absent, noiseFile(3000, 2)})
	var sum, respelt bytes.Buffer
	for line := range bytes.Lines(whole.Bytes()) {
		var fields map[string]any
		must(t, json.Unmarshal(line, &fields))
		sorted, err := json.Marshal(fields)
		must(t, err)
		// Another program may order the fields, space them and escape them as it likes.
		respelt.WriteString(strings.NewReplacer("/", `\/`, `"data":"`, `"d\u0061ta" : "`, `"files"`, `"f\u0069les"`).Replace(string(sorted)) + "\r\n")
		stated := fields["checksum"]
		delete(fields, "checksum")
		unsummed, err := json.Marshal(fields)
		must(t, err)
		form, err := canonical(unsummed)
		must(t, err)
		sum.Write(append(form, '\n'))
		if want := engine.Digest(sha256.Sum256(sum.Bytes())).String(); stated != nil && stated != want {
			t.Errorf("the checksum is %s, and should be %s", stated, want)
		}
	}
	var sizes []int
	_, err := VerifyFrom(&respelt, known, func(file engine.File) error { sizes = append(sizes, len(file.Data)); return nil })
	if err != nil || len(sizes) != 2 || sizes[0] != 1 || sizes[1] != 3000 {
		t.Errorf("respelt, it has files of %v bytes: %v", sizes, err)
	}
}

func TestWhatIsWrongWithAFileIsNamed(t *testing.T) {
	file := noiseFile(30, 1)
	text := string(withFiles(t, []engine.File{file}).Bytes())
	data := base64.StdEncoding.EncodeToString(file.Data)
	for changed, want := range map[string]string{
		`"` + base64.StdEncoding.EncodeToString(noiseFile(30, 2).Data) + `"`: "line 5: entry 3: one of its files does not match its digest",
		`"` + data[4:] + `"`:                     "does not match its digest",
		`"` + data[:8] + `\n` + data[8:] + `"`:   "not in base64",
		`""`:                                     "not in base64",
		`[1, 2]`:                                 "entry 3 cannot be read",
		`"` + data + `","data":"` + data + `"`:   "entry 3 cannot be read",
		`"` + strings.Repeat("A", longestLine+1): "line 5: it is over 40 MB long",
	} {
		_, err := Verify([]byte(strings.Replace(text, `"`+data+`"`, changed, 1)), known)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s gave %v", changed, err)
		}
	}
	full := errors.New("the disk is full")
	if _, err := VerifyFrom(strings.NewReader(text), known, func(engine.File) error { return full }); !errors.Is(err, full) {
		t.Errorf("a file that could not be kept gave %v", err)
	}
	if _, err := VerifyFrom(io.MultiReader(strings.NewReader(text[:500]), iotest.ErrReader(full)), known, nil); !errors.Is(err, full) {
		t.Errorf("a record that could not be read gave %v", err)
	}
}
