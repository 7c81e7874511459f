//go:build linux

package bench

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// limit is a way to make a letter's body as large as is allowed, or so much larger.
type limit struct {
	name, rules string
	// body is given the room that the header leaves in the largest letter.
	body func(room, over int) string
}

const plainText = "Content-Type: text/plain\r\n\r\n"

// fill repeats a piece until a body is so many bytes long.
func fill(head, piece, foot string, size int) string {
	room := size - len(head) - len(foot)
	return head + strings.Repeat(piece, room/len(piece)) + strings.Repeat(" ", room%len(piece)) + foot
}

func multipart(boundary string, parts ...string) string {
	return fmt.Sprintf("Content-Type: multipart/mixed; boundary=%s\r\n\r\n--%[1]s\r\n%s\r\n--%[1]s--\r\n", boundary, strings.Join(parts, "\r\n--"+boundary+"\r\n"))
}

func attachment(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	var text bytes.Buffer
	for line := range slices.Chunk(data, 57) {
		text.WriteString(base64.StdEncoding.EncodeToString(line) + "\r\n")
	}
	return "Content-Type: application/zip\r\nContent-Disposition: attachment; filename=move.zip\r\nContent-Transfer-Encoding: base64\r\n\r\n" + text.String()
}

func limits() []limit {
	most := message.DefaultLimits()
	withFile := func(room, over int) string {
		return fill(multipart("b", plainText+"PASS", attachment(room*57/78-1000)), " ", "\r\n", room+over)
	}
	return []limit{
		{"bytes-quoted", "zuluwar", func(room, over int) string {
			return fill(plainText+"PASS\r\n", "> "+strings.Repeat("old ", 17)+"\r\n", "\r\n", room+over)
		}},
		{"bytes-attached", "zuluwar", withFile},
		{"bytes-attached-at-a-table", "table", withFile},
		{"file-at-a-table", "table", func(_, over int) string {
			return multipart("b", plainText+"SEND", attachment(int(most.LetterBytes)*2/5+over))
		}},
		{"depth", "zuluwar", func(room, over int) string {
			body := multipart("b", plainText+"PASS", attachment(room/2))
			for depth := range most.Depth + over - 1 {
				body = multipart(fmt.Sprint("nest", depth, "x"), body)
			}
			return body
		}},
		{"parts", "zuluwar", func(room, over int) string {
			return multipart("b", append([]string{plainText + "PASS"}, slices.Repeat([]string{attachment(room / 2 / most.Parts)}, most.Parts+over-1)...)...)
		}},
		{"text-part", "zuluwar", func(_, over int) string {
			const largestPart = 4 << 20
			page := fill("<p>PASS</p><blockquote type=cite>", "<p>An <b>old</b> letter</p>\n", "\n", largestPart+over)
			return "Content-Type: text/html\r\n\r\n" + strings.ReplaceAll(page, "\n", "\r\n")
		}},
		{"text-bytes", "zuluwar", func(_, over int) string {
			head := "PASS\nPRESS british:\n"
			foot := "x\nEND PRESS"
			return plainText + strings.ReplaceAll(fill(head, strings.Repeat("word ", 19)+"end.\n", foot, most.TextBytes+over), "\n", "\r\n")
		}},
		{"text-lines", "zuluwar", func(_, over int) string {
			return plainText + strings.Repeat("MOVE Godide 34\r\n", most.TextLines+over)
		}},
		{"text-lines-at-a-table", "table", func(_, over int) string { return plainText + strings.Repeat("ROLL 2d6\r\n", most.TextLines+over) }},
	}
}

func (m mailSystem) logbookPages() int {
	pages, _ := filepath.Glob(filepath.Join(m.Dir, "mail/moderator/Maildir/.Induna-Logbook/cur/*"))
	return len(pages)
}

// BenchmarkLimits gives a fresh daemon one letter, and times it from its arrival in Dovecot to the sending of its
// last answer.
func BenchmarkLimits(b *testing.B) {
	m := startMail(b)
	binary := build(b)
	for _, l := range limits() {
		for over, side := range []string{"at", "past"} {
			b.Run(l.name+"/"+side, func(b *testing.B) {
				c := openClub(b, b.TempDir())
				_, err := c.Start(admin.NewGame{Name: "g", Rules: l.rules, Players: []admin.Player{{Role: "zulu", Address: player(0)}, {Role: "british", Address: player(1)}}})
				must(b, err)
				c.collect()
				must(b, c.Store.Close())
				header := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: Re: [g] %s\r\nMIME-Version: 1.0\r\n", player(0), clubAddress, c.newest[store.Addressee{To: player(0), Game: "g"}].Key)
				raw := header + l.body(int(c.Limits.LetterBytes)-len(header), over)

				program.Configure(b, c.data, m.account, fmt.Sprintf("ca_file = %q", m.Env["MAIL_CA"]))
				d := serve(b, binary, c.data)
				d.await("made a backup", 1)
				client, err := m.account.Browse(b.Context())
				must(b, err)
				defer client.Close()
				must(b, client.Keep(mailbox.Incoming, []byte(raw)))
				began := time.Now()
				pages := m.logbookPages()
				d.await("outcome=", 1)
				answers := 1
				if d.logged("outcome=played") {
					answers = 2
				}
				if refused := d.logged("refused: too") || d.logged("refused: wrong orders"); over > 0 && !refused || over == 0 && d.logged("refused: too") {
					b.Fatal("the letter is on the wrong side of its limit")
				}
				took := d.await("msg=sent", answers).Sub(began)
				until(b, "the logbook's copy in the mailbox", func() bool { return answers == 1 || m.logbookPages() > pages })
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(ms(took), "ms")
				b.ReportMetric(d.megabytes("VmHWM"), "peak-MB")
				b.ReportMetric(float64(answers), "answers")
			})
		}
	}
}
