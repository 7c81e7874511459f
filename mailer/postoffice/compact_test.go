package postoffice

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2"
)

func TestDeletedMailIsGoneFromTheFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mail")
	o := open(t, Options{File: file})
	o.post(t, "xanadu\r\n\r\n"+strings.Repeat("xanadu\r\n", 5000), "timbuktu")
	c, _ := o.reader(t, nil)
	must(t, c.Store(imap.SeqSetNum(1), &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close())
	must(t, c.Expunge().Close())
	if data := ok(os.ReadFile(file))(t); bytes.Contains(data, []byte("xanadu")) || !strings.Contains(listing(t, c), "timbuktu") {
		t.Error("the deleted letter is in the file, or the other is not")
	}
}

func TestACompactionThatFailsLosesNothingAndIsDoneAtTheNextStart(t *testing.T) {
	options := Options{File: filepath.Join(t.TempDir(), "mail")}
	o := open(t, options)
	o.post(t, "timbuktu", "xanadu")
	obstacle := filepath.Join(options.File+".compacting", "obstacle")
	must(t, os.MkdirAll(obstacle, 0o700))
	c, before := o.reader(t, nil)
	must(t, c.Store(imap.SeqSetNum(2), &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close())
	if c.Expunge().Close() == nil {
		t.Fatal("the failure was not reported")
	}
	must(t, o.Close())
	must(t, os.Remove(obstacle))

	again := open(t, options)
	if bytes.Contains(ok(os.ReadFile(options.File))(t), []byte("xanadu")) {
		t.Error("the deleted letter is in the file")
	}
	again.post(t, "new")
	c, after := again.reader(t, nil)
	expect(t, listing(t, c), "1:1:timbuktu[] 2:3:new[]")
	if after.UIDValidity != before.UIDValidity || again.Password != o.Password {
		t.Error("the password or UIDVALIDITY changed")
	}
}
