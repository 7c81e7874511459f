package webmail

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/mailer"
)

// upload posts a new letter to Anne, with files of some sizes.
func (c *club) upload(ticket string, sizes ...int) answer {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, value := range map[string]string{"to": "anne", "text": "My words", "ticket": ticket} {
		must(c.t, form.WriteField(name, value))
	}
	for i, size := range sizes {
		w, err := form.CreateFormFile("files", fmt.Sprint("file-", i))
		must(c.t, err)
		_, err = w.Write(make([]byte, size))
		must(c.t, err)
	}
	must(c.t, form.Close())
	return c.request(http.MethodPost, "/m/you/write", &body, "Content-Type: "+form.FormDataContentType())
}

func TestFilesPastTheLimitAreRefused(t *testing.T) {
	c := newClub(t)
	c.upload("", maxFileBytes, 1).want(t, http.StatusRequestEntityTooLarge, "10 MB in all", "My words")
	c.upload("", make([]int, maxFiles+1)...).want(t, http.StatusRequestEntityTooLarge, "20 files")
	const ticket = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	c.upload(ticket, 1).want(t, http.StatusSeeOther)
	c.upload(ticket, 1).want(t, http.StatusSeeOther)
	c.upload(ticket, 2).want(t, http.StatusPreconditionFailed, "had already gone")
	if n := c.count("anne@club.test", mailer.Filter{}); n != 1 {
		t.Errorf("%d letters went", n)
	}
}

func TestFilesAreAttachedAndDownloaded(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	folder := t.TempDir()
	write := func(name, content string) string {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
		return filepath.Join(folder, name)
	}
	sent := []string{"line\nends \r\nkept\xff", "<script>alert(1)</script>", "From: a@club.test\n\nA letter.\n"}
	c.deliver(plain("[g] Turn 1"))
	c.open(b, 1)
	b.Upload("#attach", write("wrong.bin", "x"), write("zoë.txt", sent[0]))
	b.Upload("#attach", write("huge.bin", strings.Repeat("x", maxFileBytes)))
	b.See("#error", "up to 20 files, and 10 MB in all")
	b.Upload("#attach", write("page.html", sent[1]), write("old.eml", sent[2]))
	b.Click(".attached button")
	b.Click("#send")
	b.See(".posted", "")

	c.ask("/m/moderator/inbox/1", nil).want(t, http.StatusOK, "zoë.txt", "page.html", "old.eml").lacks(t, "wrong.bin", "huge.bin")
	for i, content := range sent {
		got := c.ask(fmt.Sprint("/m/moderator/inbox/1/part/", i+1), nil)
		inert := got.header.Get("Content-Type") == "application/octet-stream" && strings.HasPrefix(got.header.Get("Content-Disposition"), "attachment")
		if got.body != content || !inert {
			t.Errorf("%q came as %q, with %v", content, got.body, got.header)
		}
	}
}
