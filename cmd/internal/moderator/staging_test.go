package moderator_test

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func noisyAttachment(name string, size int) message.Enclosure {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{name[0]}).Read(data)
	return attachment(name, string(data))
}

// largeFile is the size of one that is stored ahead of its transaction.
const largeFile = 3 << 20

// stores reports whether a file is anywhere in the database, once it has been compacted.
func (c *clubhouse) stores(file message.Enclosure) bool {
	c.must(c.Store.Compact(c.t.Context()))
	copied := filepath.Join(c.t.TempDir(), "copy")
	c.must(c.Store.Backup(copied, c.now))
	all, err := os.ReadFile(copied)
	c.must(err)
	return bytes.Contains(all, file.Data[100:200])
}

func TestALettersFilesAreStoredAheadOfItsTransaction(t *testing.T) {
	c := tableForThree(t)
	for typed, kept := range map[string]bool{"SEND": true, "who gets this?": true, "RLOL d6\nSEND": false} {
		file := noisyAttachment(typed[:1]+".pdf", largeFile)
		arrival := c.arrival(c.enclosing(c.about[anne+" g"], typed, file))
		arrival.Prepared = c.Prepare(arrival)
		if !c.stores(file) {
			t.Errorf("%q: the file was not stored beforehand", typed)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := c.Receive(arrival)
		runtime.ReadMemStats(&after)
		c.must(err)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > uint64(len(file.Data)) {
			t.Errorf("%q: its transaction allocated %d bytes", typed, spent)
		}
		c.file(c.collect())
		if c.stores(file) != kept || c.hasHad(bob, file) != (typed == "SEND") {
			t.Errorf("%q: stored %v, and sent %v", typed, c.stores(file), c.hasHad(bob, file))
		}
	}
	c.sound()
}

func TestARestoreBringsBackStagedFilesAndThoseThatWait(t *testing.T) {
	c := tableForThree(t)
	before := c.backup()
	sent := noisyAttachment("move.gmv", 50_000)
	waiting := noisyAttachment("plan.pdf", 50_000)
	c.attach("", sent)
	c.attach("", waiting)

	again := clubIn(t, before.file, 99)
	staging := again.Store.Stage()
	var lines []store.LogLine
	for _, line := range c.logbook() {
		for _, file := range line.Files() {
			c.must(staging.Add(*file))
		}
		lines = append(lines, line.Light())
	}
	recovery, err := restore.Begin(again.Moderator, c.now, lines, staging)
	c.must(err)
	_, err = recovery.Finish(true)
	c.must(err)
	c.must(staging.Close())
	c.must(again.Store.View(func(tx *store.Tx) error {
		pending, err := tx.Confirmations().For(anne)
		c.must(err)
		files, err := tx.Confirmations().Files(pending[0])
		if !bytes.Equal(files[0].Data, waiting.Data) {
			t.Error("the file that waited for its readers is lost")
		}
		return err
	}))
	if !bytes.Contains(again.export("south"), base64.StdEncoding.AppendEncode(nil, sent.Data)) {
		t.Error("the restored game lacks the file that was sent")
	}
}

func TestErasureWipesFilesThatWereSentOrWait(t *testing.T) {
	c := tableForThree(t)
	files := []message.Enclosure{noisyAttachment("move.gmv", 50_000), noisyAttachment("plan.pdf", 50_000)}
	c.attach("", files[0])
	c.attach("", files[1])
	lines := c.logbook()
	c.erase(anne)
	c.must(c.LearnFromLines(lines))
	c.must(c.PurgeDatabase())
	_, err := c.Redact(lines)
	c.must(err)
	for _, line := range append(lines, c.logbook()...) {
		if line.Files() != nil {
			t.Errorf("line %d still has a file", line.Number)
		}
	}
	for _, file := range files {
		if c.stores(file) {
			t.Errorf("the database still has %s", file.Name)
		}
	}
}

func TestARefusedRecordLeavesNoFileBehind(t *testing.T) {
	c := tableForThree(t)
	file := noisyAttachment("move.gmv", largeFile)
	c.attach("", file)
	whole := c.private()
	other := newClub(t, 2)
	if _, err := other.Import(recordFile{File: whole[:len(whole)-100]}); err == nil || other.stores(file) {
		t.Errorf("a record that was cut short gave %v, or left its file", err)
	}
}
