package message

import (
	"bytes"

	"github.com/induna/induna/mailer/internal/prose"
)

// The object identifiers of signed data and of the plain data within it. RFC 5652 §5.1, §4.
const (
	cmsSignedData = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02"
	cmsData       = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01"
)

// signedContent returns the letter within an opaque S/MIME signature, or nil if
// there is none. The signature is not checked: the key shows who wrote.
// RFC 8551 §3.5.2. Mail programs write BER, which encoding/asn1 refuses.
func signedContent(data []byte) []byte {
	const octets, pieces, explicit = 0x04, 0x24, 0xa0
	at := bytes.Index(prose.UpTo(data, 512), []byte(cmsData))
	if at < 0 || !bytes.Contains(data[:at], []byte(cmsSignedData)) {
		return nil
	}
	tag, _, data := berHeader(data[at+len(cmsData):])
	if tag != explicit {
		return nil
	}
	var content []byte
	for {
		tag, size, rest := berHeader(data)
		switch {
		case size > len(rest) || rest == nil:
			return nil
		case tag == pieces:
			data = rest
		case tag == octets:
			if content == nil {
				content = make([]byte, 0, len(rest))
			}
			content = append(content, rest[:size]...)
			data = rest[size:]
		default:
			return content
		}
	}
}

// berHeader reads a tag and a length, which is zero if indefinite. X.690 §8.1.3.
func berHeader(data []byte) (tag byte, size int, rest []byte) {
	if len(data) < 2 {
		return 0, 0, nil
	}
	if data[1] < 0x80 {
		return data[0], int(data[1]), data[2:]
	}
	end := 2 + int(data[1]&0x7f)
	if end > 6 || end > len(data) || end == 6 && data[2] >= 0x80 {
		return 0, 0, nil
	}
	for _, b := range data[2:end] {
		size = size<<8 | int(b)
	}
	return data[0], size, data[end:]
}
