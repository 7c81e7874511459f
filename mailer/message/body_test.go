package message

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/mailer/quote"
)

func multipartOf(kind string, parts ...string) string {
	return "Content-Type: multipart/" + kind + "; boundary=" + kind + "\n\n--" + kind + "\n" + strings.Join(parts, "\n--"+kind+"\n") + "\n--" + kind + "--\n"
}

func inBase64(header, data string) string {
	return header + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(data))
}

const winmail = "Content-Type: application/ms-tnef\nContent-Transfer-Encoding: base64\n\neJ8+IgEA"

func shapesOfLetter() map[string]struct{ raw, want string } {
	const (
		b64  = "Content-Transfer-Encoding: BASE64\n\n"
		qp   = "Content-Transfer-Encoding: quoted-printable\n\n"
		page = "Content-Type: text/html\n\n"
		file = "Content-Type: application/octet-stream; name="
	)
	in := func(charset string) string { return "Content-Type: text/plain; charset=" + charset + "\n\n" }
	return map[string]struct{ raw, want string }{
		"KOI8-R":                {in("koi8-r") + "\xc4\xc1", "да"},
		"Korean":                {in("ks_c_5601-1987") + "\xb0\xa1", "가"},
		"broken type":           {"Content-Type: text/html; charset=koi8-r; charset=x;;\n\n<p>\xc4\xc1", "да"},
		"only CR":               {"\nPASS\rCHECK", "PASS\nCHECK"},
		"odd spaces":            {"\nMOVE\u202fGlyn\u300023\u2028RE\u00adDOUBT\u2060 Wood\u200e", "MOVE Glyn 23\nREDOUBT Wood"},
		"odd spaces in HTML":    {page + "&#65279;MOVE&nbsp;Glyn&zwnj; 23<br>&lsquo;x&#146;", "MOVE Glyn 23\n‘x’"},
		"mark before quotation": {"\nPASS\n\ufeff> MOVE Glyn 15", "PASS"},
		"bare equals signs":     {qp + "a=b =3d c=\t\nd=C3=a9=", "a=b = cdé"},
		"delsp":                 {"Content-Type: text/plain; Format=\"Flowed\"; DelSp=\"Yes\"\n\nMOVE  \nGl \nyn 23", "MOVE Glyn 23"},
		"last boundary open":    {strings.TrimSuffix(multipartOf("mixed", "\nPASS"), "--\n") + "\n", "PASS"},
		"last form cut short":   {strings.TrimSuffix(multipartOf("alternative", "\nMOVE Glyn 23", page+"MOVE Glyn 2"), "\n--alternative--\n"), "MOVE Glyn 23"},
		"boundary as a prefix":  {multipartOf("mixed", "\nPASS\n--mixedup"), "PASS\n--mixedup"},
		"empty page":            {multipartOf("alternative", "\nPASS", page+"<p></p>"), "PASS"},
		"plain text a stub":     {multipartOf("alternative", "\nUse an HTML reader.", page+"PASS"), "PASS"},
		"plain text wrapped":    {multipartOf("alternative", "\nMOVE Glyn\n23", multipartOf("related", page+"MOVE Glyn 23")), "MOVE Glyn 23"},
		"plain text unmarked":   {multipartOf("alternative", "\nMOVE Glyn 15", page+"<blockquote>MOVE Glyn 15</blockquote>"), ""},
		"typed in the wrapper":  {multipartOf("alternative", "\nPASS\n> old", page+"<div class=yahoo_quoted>PASS<br>old</div>"), "PASS"},
		"deep page":             {page + strings.Repeat("<div>", 2000) + "PASS", "PASS"},
		"picture in the page":   {page + `<img src="data:image/png;base64,` + strings.Repeat("AAAA", 2<<20) + `">PASS;base64,x`, "PASS;base64,x"},
		"quotation around a picture": {
			multipartOf("mixed", "\nPASS\n-----Original Message-----\nold", "Content-Type: image/png\n\nx", "\nMOVE Glyn 15"), "PASS",
		},
		"files after the body":    {multipartOf("mixed", file+"A.TXT\n\nPASS", "\nHello", file+"a.pdf\n\nx"), "Hello\nPASS"},
		"big-endian file":         {multipartOf("mixed", inBase64(file+`"=?utf-8?q?=C3=A9.txt?="`, "\xfe\xff\x00P\x00A\x00S\x00S")), "PASS"},
		"our file returned":       {multipartOf("mixed", "\nPASS", file+"dice.txt\n\n"+quote.FrameText("MOVE Glyn 15", "")), "PASS"},
		"forwarded":               {multipartOf("mixed", "\nPASS", "Content-Type: message/rfc822\n\n\nMOVE Glyn 15"), "PASS"},
		"detached S/MIME":         {multipartOf("signed", multipartOf("alternative", "\nPASS"), "Content-Type: application/pkcs7-signature\n\nx"), "PASS"},
		"PGP key attached":        {multipartOf("signed", multipartOf("mixed", "\nPASS", "Content-Type: text/plain; name=key.asc\n\nx")), "PASS"},
		"windows-1252 as Latin-1": {in("iso-8859-1") + "Caf\xe9 \x93x\x94", "Café “x”"},
		"UTF-8 as ASCII":          {in("us-ascii") + "Café", "Café"},
		"Japanese":                {in("iso-2022-jp") + "\x1b$B$O$$\x1b(B", "はい"},
		"mark before label":       {in("iso-8859-1") + "\ufeffCafé", "Café"},
		"bad bytes not typed":     {in("utf-8") + "PASS\n> Caf\xe9\n-- \nCaf\xe9", "PASS"},
		"replacement typed":       {in("utf-8") + "PASS \ufffd", "PASS \ufffd"},
		"page unreadable":         {multipartOf("alternative", "\nPASS", "Content-Type: text/html; charset=x-unknown\n\nPASS"), "PASS"},
		"damaged picture":         {multipartOf("mixed", "\nPASS", "Content-Type: image/png\n"+b64+"!"), "PASS"},
		"inner boundary missing":  {multipartOf("mixed", strings.TrimSuffix(multipartOf("related", "\nPASS"), "\n--related--\n"), "\nCHECK"), "PASS\nCHECK"},
	}
}

func TestShapesOfLetter(t *testing.T) {
	for name, c := range shapesOfLetter() {
		if l := read(replyHeader + c.raw); l.Fault != nil || l.Machine || typedLines(l) != c.want {
			t.Errorf("%s: got %.100q, want %.100q; machine %v, fault %v", name, l.Lines, c.want, l.Machine, l.Fault)
		}
	}
}

func TestUnreadableLettersAreRefused(t *testing.T) {
	for raw, want := range map[string]error{
		multipartOf("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1"):           ErrEncrypted,
		inBase64("Content-Type: application/pkcs7-mime; smime-type=enveloped-data", "\x30"):         ErrEncrypted,
		"\n-----BEGIN PGP MESSAGE-----\n\nhF4D\n-----END PGP MESSAGE-----":                          ErrEncrypted,
		"Content-Transfer-Encoding: base64\n\nUEFTU":                                                ErrEncoding,
		"Content-Transfer-Encoding: base64\n\nUEFTUw":                                               ErrEncoding,
		"Content-Transfer-Encoding: base64\n\nUEFTUwo=\nQ0hFQ0s=":                                   ErrEncoding,
		"Content-Transfer-Encoding: base64\n\nUEFTUwoK\n\n-- \nScanned":                             ErrEncoding,
		"Content-Transfer-Encoding: base64\n\nMOVE Glyn 23.":                                        ErrEncoding,
		"Content-Transfer-Encoding: quoted-printable\n\nPASS\n\x01":                                 ErrEncoding,
		"Content-Transfer-Encoding: x-uuencode\n\nPASS":                                             ErrEncoding,
		"Content-Type: text/plain; charset=x-unknown\n\nPASS":                                       ErrUnknownCharset,
		"Content-Type: text/plain; charset=utf-7\n\nROLL 2d6+-1":                                    ErrUnknownCharset,
		"Content-Type: text/plain; charset=iso-2022-kr\n\nPASS":                                     ErrUnknownCharset,
		"Content-Type: text/plain; charset=utf-8\n\nPASS\nCaf\xe9":                                  ErrWrongCharset,
		"Content-Type: text/html\n\n<meta charset=windows-1251>\xe4\xe0":                            ErrWrongCharset,
		multipartOf("mixed", "\nPASS", "Content-Type: text/plain; name=a.txt\n\nP\x00A\x00"):        ErrWrongCharset,
		multipartOf("mixed", "\n", winmail):                                                         ErrWinmail,
		inBase64("Content-Type: application/pkcs7-mime; smime-type=signed-data", "\x30"):            ErrOpaqueSigned,
		"Content-Type: multipart/alternative; boundary=gone\n\nPASS":                                ErrGarbled,
		multipartOf("mixed", "\nPASS", "not a header\n\nCHECK"):                                     ErrGarbled,
		multipartOf("mixed", "\nPASS\n--mixed-up\nCHECK"):                                           ErrGarbled,
		multipartOf("mixed", "\nPASS", "X: "+strings.Repeat("x", 2*maxPartHeaderBytes)+"\n\nCHECK"): ErrGarbled,
		multipartOf("mixed", strings.Repeat("X:\n", maxPartFields+1)+"\nPASS"):                      ErrTooDeep,
		"Content-Type: multipart/mixed; boundary=a\n\n--b\nContent-Type: text/plain\n\nx":           ErrGarbled,
	} {
		if l := read(replyHeader + raw); !errors.Is(l.Fault, want) || l.Lines != nil {
			t.Errorf("%.200q: got %q, %v", raw, l.Lines, l.Fault)
		}
	}
}

func TestAWinmailBesideTypedLinesIsNamed(t *testing.T) {
	l := read(replyHeader + multipartOf("mixed", "\nPASS", winmail))
	if typedLines(l) != "PASS" || !slices.Equal(l.Unread, []string{"winmail.dat"}) {
		t.Errorf("got %q and the unread files %q, %v", l.Lines, l.Unread, l.Fault)
	}
}

func TestKeysInHiddenPlaces(t *testing.T) {
	for _, raw := range []string{
		"Content-Type: text/html\n\nPASS<blockquote>" + string(key1[:9]) + "<wbr>" + string(key1[9:]),
		multipartOf("alternative", "\nPASS\n> "+string(key1), "Content-Type: text/html\n\nPASS"),
		multipartOf("mixed", "\nPASS", "Content-Type: message/rfc822\n\n"+inBase64("Subject: x", string(key1))),
		"\nPASS\n" + strings.Repeat("> "+string(key2)+"\n", 6000) + "> " + string(key1),
	} {
		if l := read(raw); !slices.Contains(l.Mentioned, key1) || typedLines(l) != "PASS" {
			t.Errorf("%.200q: got %q and %v", raw, l.Lines, l.Mentioned)
		}
	}
}

func TestSubjects(t *testing.T) {
	for field, want := range map[string]string{
		"=?utf-8?B?UmU6IFt1bA==?=\n =?iso-8859-1?Q?undi]_Caf=E9?=": "Re: [ulundi] Café",
		"=?x-unknown?q?[ulundi]?= Caf\xe9":                         "[ulundi] Caf\ufffd",
		"=?utf-8?b?!?= =?utf-8?q?a=0Ab?=":                          "=?utf-8?b?!?= a b",
		"***SPAM*** SV: [EXT] Re[2]: [ulundi]":                     "***SPAM*** SV: [EXT] Re[2]: [ulundi]",
	} {
		if got := read("Subject: " + field + "\n\n").Subject; got != want {
			t.Errorf("%q: got %q", field, got)
		}
	}
}
