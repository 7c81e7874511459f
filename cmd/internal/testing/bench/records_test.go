//go:build linux

package bench

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer/message"
)

// hostCommand is a row of BenchmarkRecords.
type hostCommand struct {
	name string
	// words are the command's. In them, OUT is a new file, and RECORD and BACKUP are the large club's.
	words string
	// ended is true if the old table is to be over first.
	ended bool
	// says must be in its output, and it must write at least leastBytes to OUT.
	says       string
	leastBytes int64
}

const oldTableBytes = oldFiles * oldFileBytes

var hostCommands = []hostCommand{
	{name: "export", words: "export old --as north -o OUT", leastBytes: oldTableBytes},
	{name: "export-private", words: "export old --private -o OUT", leastBytes: oldTableBytes},
	{name: "export-mbox", words: "export old --as south --mbox -o OUT", leastBytes: oldTableBytes},
	{name: "verify", words: "verify RECORD", says: "verified"},
	{name: "check", words: "check", says: "is sound"},
	{name: "show", words: "game show old", says: "north"},
	{name: "backup", words: "backup -o OUT", leastBytes: oldTableBytes},
	{name: "check-backup", words: "check BACKUP", says: "is sound"},
	{name: "archive", words: "archive -o OUT", says: "The site has 5 games"},
	{name: "archive-ended", ended: true, words: "archive -o OUT", says: "The site has 5 games", leastBytes: oldTableBytes},
	{name: "export-ended", ended: true, words: "export old -o OUT", leastBytes: oldTableBytes},
}

// BenchmarkRecords measures the peak memory of the host's commands on the large club. With a daemon
// it also measures the daemon's peak, and how long an ordinary player's letters are held up meanwhile.
func BenchmarkRecords(b *testing.B) {
	data := *largeClubFolder
	if data == "" {
		data = b.TempDir()
	}
	h := &host{binary: build(b), large: openLargeClub(b, data), files: b.TempDir()}
	source := h.large.copyTo(b, b.TempDir())
	h.run(b, source, hostCommand{words: "backup -o BACKUP"})
	h.run(b, source, hostCommand{words: "export old --private -o RECORD"})
	ended := &largeClub{data: h.large.copyTo(b, b.TempDir()), keys: h.large.keys}
	h.run(b, ended.data, hostCommand{words: "master END old"})

	for _, row := range hostCommands {
		club := h.large
		if row.ended {
			club = ended
		}
		b.Run(row.name+"/alone", func(b *testing.B) { h.alone(b, club.copyTo(b, b.TempDir()), row) })
		b.Run(row.name+"/daemon", func(b *testing.B) { h.beside(startTrial(b, h.binary, club), row) })
	}
	importing := hostCommand{words: "import RECORD", says: "Imported old"}
	b.Run("import/alone", func(b *testing.B) {
		data := b.TempDir()
		h.alone(b, data, importing)
		b.ReportMetric(megabytesIn(b, database(data)), "database-MB")
		b.ReportMetric(megabytesIn(b, filepath.Join(data, "logbook")), "logbook-MB")
	})
	b.Run("import/daemon", func(b *testing.B) { h.beside(startTrial(b, h.binary, h.smallClub(b)), importing) })
	b.Run("restore/alone", func(b *testing.B) { h.alone(b, b.TempDir(), hostCommand{words: "restore BACKUP"}) })
}

// host gives commands with the real program.
type host struct {
	binary string
	large  *largeClub
	files  string
}

// smallClub has only the ordinary player's game.
func (h *host) smallClub(b *testing.B) *largeClub {
	c := openClub(b, b.TempDir())
	// With the large club's own seeds, its first game would pass for the one that is imported.
	c.Entropy = rand.Reader
	c.seat(ordinaryGame, "zuluwar", 100, "zulu", "british")
	must(b, c.Store.Close())
	return &largeClub{data: c.data, keys: c.newestKeys()}
}

// run returns the command's peak resident memory, in megabytes, and its processor time.
func (h *host) run(b *testing.B, data string, row hostCommand) (peak float64, processor time.Duration) {
	out := filepath.Join(h.files, "out")
	defer os.RemoveAll(out) //nolint:errcheck // Its folder is a temporary one.
	paths := map[string]string{"OUT": out, "RECORD": filepath.Join(h.files, "old.jsonl"), "BACKUP": filepath.Join(h.files, "backup.db")}
	words := strings.Fields(row.words)
	for i, word := range words {
		if path, named := paths[word]; named {
			words[i] = path
		}
	}
	command := exec.Command(h.binary, append(words, "--data", data)...)
	var said strings.Builder
	command.Stdout = &said
	command.Stderr = &said
	peak, err := runForPeak(command)
	if err != nil || !strings.Contains(said.String(), row.says) {
		b.Errorf("induna %s: %v\n%s", row.words, err, said.String())
		return 0, 0
	}
	if row.leastBytes > 0 && megabytesIn(b, out)*1e6 < float64(row.leastBytes) {
		b.Errorf("induna %s did not write the files", row.words)
	}
	return peak, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// runForPeak watches the kernel's high-water mark while a command runs. The one in its rusage would start at this
// process's own.
func runForPeak(command *exec.Cmd) (megabytes float64, err error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)) // It may just have ended.
		_, value, _ := strings.Cut(string(status), "VmHWM:")
		var kilobytes float64
		if _, err := fmt.Sscan(value, &kilobytes); err == nil {
			megabytes = kilobytes * 1024 / 1e6
		}
		select {
		case err := <-ended:
			return megabytes, err
		case <-time.After(2 * time.Millisecond):
		}
	}
}

func (h *host) alone(b *testing.B, data string, row hostCommand) {
	peak, processor := h.run(b, data, row)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "command-MB")
	b.ReportMetric(processor.Seconds(), "processor-s")
}

// beside has the ordinary player write again and again while a command runs.
func (h *host) beside(t *trial, row hostCommand) {
	var alone []time.Duration
	for range 9 {
		committed, _ := t.timeOrdinary()
		alone = append(alone, committed)
	}
	peak := make(chan float64, 1)
	go func() {
		megabytes, _ := h.run(t.b, t.data, row)
		peak <- megabytes
	}()
	var slowest time.Duration
	for len(peak) == 0 {
		committed, _ := t.timeOrdinary()
		slowest = max(slowest, committed)
		time.Sleep(100 * time.Millisecond)
	}
	t.b.ReportMetric(0, "ns/op")
	t.b.ReportMetric(<-peak, "command-MB")
	t.b.ReportMetric(t.daemon.megabytes("VmHWM"), "daemon-MB")
	t.b.ReportMetric(ms(max(0, slowest-median(alone))), "commit-delay-ms")
}

func (c *club) newestKeys() map[string]message.Key {
	keys := map[string]message.Key{}
	for seat, letter := range c.newest {
		keys[keyName(seat.To, seat.Game)] = letter.Key
	}
	return keys
}

// megabytesIn is the size of a file, or of those in a folder.
func megabytesIn(b *testing.B, path string) (mb float64) {
	err := filepath.Walk(path, func(_ string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			mb += float64(info.Size()) / 1e6
		}
		return err
	})
	if err != nil {
		b.Error(err)
	}
	return mb
}
