package message

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"

	"github.com/induna/induna/mailer/internal/prose"
)

// data undoes a section's transfer encoding. The standard decoders stop at the
// first slip, and gateways make many, so these go on wherever the meaning is plain.
func (s section) data() ([]byte, error) {
	switch firstToken(s.field("Content-Transfer-Encoding")) {
	case "base64":
		return fromBase64(s.body)
	case "quoted-printable":
		return fromQuotedPrintable(s.body), nil
	}
	return s.body, nil
}

func isBase64(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '+' || c == '/'
}

// fromBase64 skips stray characters (RFC 2045 §6.8), and allows padding to be
// missing or to come between pieces that were encoded apart.
func fromBase64(encoded []byte) ([]byte, error) {
	out := make([]byte, 0, len(encoded)/4*3+3)
	var held []byte
	var fault error
	flush := func() {
		var err error
		out, err = base64.RawStdEncoding.AppendDecode(out, held)
		if err != nil {
			fault = ErrGarbled
		}
		held = held[:0]
	}
	ended := true
	for line := range bytes.Lines(encoded) {
		line = bytes.TrimSpace(line)
		// Words where a piece should start are a gateway's footer, or text that was never encoded.
		if ended && len(line) > 0 && (!isBase64(line[0]) && line[0] != '=' || bytes.IndexByte(prose.UpTo(line, 40), ' ') > 0) {
			flush()
			if len(out) == 0 {
				return encoded, nil
			}
			return out, fault
		}
		for _, c := range line {
			if isBase64(c) {
				held = append(held, c)
			}
			if c == '=' && len(held) > 0 || len(held) == 4096 {
				flush()
			}
		}
		ended = len(line) == 0 || line[len(line)-1] == '='
	}
	flush()
	return out, fault
}

// fromQuotedPrintable leaves an equals sign that encodes nothing as it is. RFC 2045 §6.7.
func fromQuotedPrintable(encoded []byte) []byte {
	out := make([]byte, 0, len(encoded))
	for whole := range bytes.Lines(encoded) {
		line, soft := bytes.CutSuffix(bytes.TrimRight(whole, " \t\r\n"), []byte("="))
		for i := 0; i < len(line); i++ {
			c := [1]byte{line[i]}
			if c[0] == '=' && i+2 < len(line) {
				if _, err := hex.Decode(c[:], line[i+1:i+3]); err == nil {
					i += 2
				}
			}
			out = append(out, c[0])
		}
		if !soft && whole[len(whole)-1] == '\n' {
			out = append(out, '\n')
		}
	}
	return out
}
