package message

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func withParts(parts ...string) Arrival {
	return Arrival{Raw: []byte("From: anne@example.org\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nDONE\r\n--b\r\n" + strings.Join(parts, "\r\n--b\r\n") + "\r\n--b--\r\n")}
}

func TestOnlyFilesThatWereChosenAreKeptApart(t *testing.T) {
	a := withParts(
		"Content-Type: multipart/related; boundary=r\r\n\r\n--r\r\nContent-Type: text/html\r\n\r\n \r\n--r\r\nContent-Type: image/png; name=logo.png\r\n\r\nx\r\n--r--",
		"Content-Type: image/png; name=pasted.png\r\nContent-Id: <1>\r\n\r\nx",
		"Content-Type: application/pkcs7-signature; name=smime.p7s\r\n\r\nx",
		"Content-Type: text/vcard; name=anne.vcf\r\n\r\nx",
		"Content-Type: message/rfc822\r\nContent-Disposition: attachment\r\n\r\nSubject: old\r\n\r\nx",
		"Content-Type: image/jpeg\r\nContent-Disposition: inline; filename=board.jpg\r\n\r\nphoto",
		"Content-Type: application/zip\r\nContent-Id: <2>\r\nContent-Transfer-Encoding: base64\r\nContent-Disposition: attachment; filename*=utf-8''..%2F..%5Cs%C3%BCd%0A%5B1%5D.vlog\r\n\r\nAAH/",
		"Content-Type: text/plain; name=\""+strings.Repeat("long", 30)+".txt\"\r\n\r\nROLL d6 \r\n> quoted",
		"Content-Type: text/plain; name=box.toml\r\n\r\ntitle = 'x'",
	)
	var got []string
	l := ReadApart(a, DefaultLimits())
	for _, file := range l.Files {
		got = append(got, fmt.Sprintf("%s %q %q", file.Name, file.Data, file.Lines))
	}
	want := []string{
		`board.jpg "photo" []`, `süd (1).vlog "\x00\x01\xff" []`, strings.Repeat("long", 14) + `.txt "ROLL d6 \r\n> quoted" ["ROLL d6"]`, `box.toml "title = 'x'" []`,
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || fmt.Sprint(l.Lines) != "[DONE]" {
		t.Errorf("beside the lines %q, the files are:\n%s", l.Lines, strings.Join(got, "\n"))
	}
	l = Read(a, DefaultLimits())
	if l.Files != nil || len(l.Boxes) != 1 || fmt.Sprint(l.Lines) != "[DONE ROLL d6]" {
		t.Errorf("read whole, it has the lines %q, the boxes %v and the files %v", l.Lines, l.Boxes, l.Files)
	}
}

func TestAFileThatIsCutShortRefusesItsLetter(t *testing.T) {
	a := withParts("Content-Type: application/zip; name=a.vlog\r\nContent-Transfer-Encoding: base64\r\n\r\nAAAA\r\nAAAA")
	a.Raw = a.Raw[:len(a.Raw)-len("AAAA\r\n--b--\r\n")]
	if l := ReadApart(a, DefaultLimits()); !errors.Is(l.Fault, ErrGarbled) || l.Files != nil {
		t.Errorf("it gives %v and %v", l.Fault, l.Files)
	}
}
