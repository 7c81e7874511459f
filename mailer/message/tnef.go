package message

import (
	"bytes"
	"encoding/binary"

	"github.com/induna/induna/mailer/internal/prose"
)

// The parts of a winmail.dat that hold plain text. [MS-OXTNEF] §2.1.3.
const (
	tnefSignature = "\x78\x9f\x3e\x22"
	tnefBody      = 0x800c
	tnefFileData  = 0x800f
	tnefFileName  = 0x8010
	tnefFileStart = 0x9002

	// tnefBodyKind marks a copy of the body, which is read only for want of another.
	tnefBodyKind = "text/x-tnef-body"
)

// tnefSections lists the body and files that Outlook packed into a winmail.dat, up to a number.
func tnefSections(data []byte, most int) []section {
	const head, checksum = 9, 2
	if !bytes.HasPrefix(data, []byte(tnefSignature)) || len(data) < 6 {
		return nil
	}
	var all []section
	// A file's name may come before its data or after.
	name := ""
	first := 0
	for data = data[6:]; len(data) >= head && len(all) < most; {
		id := binary.LittleEndian.Uint16(data[1:])
		size := int64(binary.LittleEndian.Uint32(data[5:]))
		if size > int64(len(data)-head-checksum) {
			break
		}
		value := data[head : head+size]
		data = data[head+size+checksum:]
		switch {
		case id == tnefBody:
			all = append(all, section{kind: tnefBodyKind, body: bytes.TrimRight(value, "\x00")})
		case id == tnefFileStart:
			name = "unnamed.dat"
			first = len(all)
		case id == tnefFileName && name != "":
			name = string(bytes.TrimRight(prose.UpTo(value, maxFieldBytes), "\x00"))
			if first < len(all) {
				all[first].name(name)
			}
		case id == tnefFileData && name != "":
			file := section{kind: "application/octet-stream", body: value}
			file.name(name)
			all = append(all, file)
		}
	}
	return all
}
