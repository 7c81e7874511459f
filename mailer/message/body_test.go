package message

import (
	"encoding/base64"
	"encoding/binary"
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

func winmail(attributes ...any) string {
	data := []byte(tnefSignature + "\x01\x00")
	for pair := range slices.Chunk(attributes, 2) {
		value := pair[1].(string)
		data = binary.LittleEndian.AppendUint32(append(data, 1), uint32(pair[0].(int)))
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(value))), value+"\x00\x00"...)
	}
	return inBase64("Content-Type: application/ms-tnef", string(data))
}

// opaque is the start of a streamed S/MIME signature, with its content in two pieces.
const opaque = "\x30\x80" + cmsSignedData + "\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + cmsData +
	"\xa0\x80\x24\x80\x04\x04\r\nPA\x04\x81\x02SS\x00\x00\x00\x00"

func shapesOfLetter() map[string]struct{ raw, want string } {
	const (
		b64, qp = "Content-Transfer-Encoding: BASE64\n\n", "Content-Transfer-Encoding: quoted-printable\n\n"
		page    = "Content-Type: text/html\n\n"
		file    = "Content-Type: application/octet-stream; name="
	)
	in := func(charset string) string { return "Content-Type: text/plain; charset=" + charset + "\n\n" }
	return map[string]struct{ raw, want string }{
		"UTF-8 as Latin-1":      {in("iso-8859-1") + "Café", "Café"},
		"Latin-1 as UTF-8":      {in("utf-8") + "Caf\xe9 \x93x\x94", "Café “x”"},
		"two charsets":          {in("utf-8") + "Café\nCaf\xe9", "Café\nCafé"},
		"Latin-1 as ASCII":      {in("us-ascii") + "Caf\xe9", "Café"},
		"unknown charset":       {in("x-unknown") + "Caf\xe9", "Café"},
		"ASCII as UTF-16":       {in("utf-16") + "PASS", "PASS"},
		"KOI8-R":                {in("koi8-r") + "\xc4\xc1", "да"},
		"Korean":                {in("ks_c_5601-1987") + "\xb0\xa1", "가"},
		"unlabelled Japanese":   {"\n\x1b$B$O$$\x1b(B", "はい"},
		"UTF-7":                 {in("unicode-1-1-utf-7") + "Caf+AOk- 2d6+-1", "Café 2d6+1"},
		"charset in the page":   {page + "<meta charset=windows-1251>\xe4\xe0", "да"},
		"broken type":           {"Content-Type: text/html; charset=koi8-r; charset=x;;\n\n<p>\xc4\xc1", "да"},
		"only CR":               {"\nPASS\rCHECK", "PASS\nCHECK"},
		"odd spaces":            {"\nMOVE\u202fGlyn\u300023\u2028RE\u00adDOUBT\u2060 Wood\u200e", "MOVE Glyn 23\nREDOUBT Wood"},
		"odd spaces in HTML":    {page + "&#65279;MOVE&nbsp;Glyn&zwnj; 23<br>&lsquo;x&#146;", "MOVE Glyn 23\n‘x’"},
		"mark before quotation": {"\nPASS\n\ufeff> MOVE Glyn 15", "PASS"},
		"no padding":            {b64 + "UEFTUw", "PASS"},
		"padding within":        {b64 + "UEFTUwo=\nQ0hFQ0s=", "PASS\nCHECK"},
		"stray characters":      {b64 + "UEF!\n TUw==", "PASS"},
		"footer after base64":   {b64 + "UEFTUwoK\n\n-- \nScanned by Example", "PASS"},
		"never base64":          {b64 + "MOVE Glyn 23", "MOVE Glyn 23"},
		"bare equals signs":     {qp + "a=b =3d c=\t\nd=C3=a9=", "a=b = cdé"},
		"long encoded line":     {qp + strings.Repeat("=41", 3000), strings.Repeat("A", 3000)},
		"delsp":                 {"Content-Type: text/plain; Format=\"Flowed\"; DelSp=\"Yes\"\n\nMOVE  \nGl \nyn 23", "MOVE Glyn 23"},
		"flattened":             {"Content-Type: multipart/alternative; boundary=gone\n\nPASS", "PASS"},
		"last boundary open":    {strings.TrimSuffix(multipartOf("mixed", "\nPASS"), "--\n"), "PASS"},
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
		"files after the body": {multipartOf("mixed", file+"A.TXT\n\nPASS", "\nHello", file+"a.pdf\n\nx"), "Hello\nPASS"},
		"big-endian file":      {multipartOf("mixed", inBase64(file+`"=?utf-8?q?=C3=A9.txt?="`, "\x00P\x00A\x00S\x00S")), "PASS"},
		"our file returned":    {multipartOf("mixed", "\nPASS", file+"dice.txt\n\n"+quote.FrameText("MOVE Glyn 15", "")), "PASS"},
		"forwarded":            {multipartOf("mixed", "\nPASS", "Content-Type: message/rfc822\n\n\nMOVE Glyn 15"), "PASS"},
		"detached S/MIME":      {multipartOf("signed", multipartOf("alternative", "\nPASS"), "Content-Type: application/pkcs7-signature\n\nx"), "PASS"},
		"PGP key attached":     {multipartOf("signed", multipartOf("mixed", "\nPASS", "Content-Type: text/plain; name=key.asc\n\nx")), "PASS"},
		"opaque S/MIME":        {inBase64("Content-Type: application/x-pkcs7-mime; name=smime.p7m", opaque), "PASS"},
		"body in winmail.dat":  {multipartOf("mixed", "\n", winmail(tnefBody, "PASS\r\n\x00")), "PASS"},
		"file in winmail.dat": {
			multipartOf("mixed", "\nHello", winmail(tnefBody, "Hello", tnefFileStart, "", tnefFileData, "PASS", tnefFileName, "ORDERS.TXT\x00")), "Hello\nPASS",
		},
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
		multipartOf("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1"):   ErrEncrypted,
		inBase64("Content-Type: application/pkcs7-mime; smime-type=enveloped-data", "\x30"): ErrEncrypted,
		"\n-----BEGIN PGP MESSAGE-----\n\nhF4D\n-----END PGP MESSAGE-----":                  ErrEncrypted,
		"Content-Transfer-Encoding: base64\n\nUEFTU":                                        ErrGarbled,
		"Content-Type: multipart/mixed; boundary=a\n\n--b\nContent-Type: text/plain\n\nx":   ErrGarbled,
	} {
		if l := read(replyHeader + raw); !errors.Is(l.Fault, want) || l.Lines != nil {
			t.Errorf("%q: got %q, %v", raw, l.Lines, l.Fault)
		}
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
		"=?x-unknown?q?[ulundi]?= Caf\xe9":                         "[ulundi] Café",
		"=?utf-8?b?!?= =?utf-8?q?a=0Ab?=":                          "=?utf-8?b?!?= a b",
		"***SPAM*** SV: [EXT] Re[2]: [ulundi]":                     "***SPAM*** SV: [EXT] Re[2]: [ulundi]",
	} {
		if got := read("Subject: " + field + "\n\n").Subject; got != want {
			t.Errorf("%q: got %q", field, got)
		}
	}
}
