//go:build linux

package bench

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/message"
)

const (
	htmlText = "Content-Type: text/html\r\n\r\n"
	// largestBody leaves room for a header in the largest letter.
	largestBody = 25<<20 - 1000
	// largestFile is the most that one letter can pass on.
	largestFile = 10 << 20
)

func encodedPart(header string, data []byte) string {
	text := []byte(header + "Content-Transfer-Encoding: base64\r\n\r\n")
	for line := range slices.Chunk(data, 57) {
		text = append(base64.StdEncoding.AppendEncode(text, line), "\r\n"...)
	}
	return string(text)
}

func filePart(name string, data []byte) string {
	return encodedPart("Content-Type: application/zip\r\nContent-Disposition: attachment; filename="+name+"\r\n", data)
}

// winmail is Outlook's wrapping of one file.
func winmail(name string, data []byte) string {
	packed := []byte("\x78\x9f\x3e\x22\x00\x00")
	add := func(id uint16, value []byte) {
		packed = binary.LittleEndian.AppendUint16(append(packed, 2), id)
		packed = binary.LittleEndian.AppendUint32(append(packed, 0, 0), uint32(len(value)))
		packed = append(append(packed, value...), 0, 0)
	}
	add(0x9002, nil)
	add(0x8010, []byte(name))
	add(0x800f, data)
	return encodedPart("Content-Type: application/ms-tnef; name=winmail.dat\r\n", packed)
}

// numbered is some lines, each with its number in place of %d.
func numbered(format string, count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, format+"\r\n", n)
	}
	return text.String()
}

// awkwardLetters are costly to fetch or to take apart.
func awkwardLetters() []greedy {
	most := message.DefaultLimits()
	const largestPage = 4<<20 - 1000
	inZulu := func(name, outcome string, body func() string) greedy {
		return greedy{name, outcome, one(greedyPlayer, zuluGame, body)}
	}
	attached := func() string {
		return multipart("b", plainText+"PASS", filePart("move.zip", noise(largestBody*57/78-1000, 1)))
	}
	return []greedy{
		inZulu("25MB-quoted", "played", func() string {
			return fill(plainText+"PASS\r\n", "> "+strings.Repeat("old ", 17)+"\r\n", "\r\n", largestBody)
		}),
		inZulu("25MB-of-empty-lines", "", func() string { return fill(plainText+"PASS\r\n", "\r\n", "\r\n", largestBody) }),
		inZulu("25MB-attached", "played", attached),
		inZulu("25MB-winmail", "played", func() string {
			return multipart("b", plainText+"PASS", winmail("move.zip", noise(largestBody*57/78-1000, 1)))
		}),
		inZulu("deepest-MIME", "played", func() string {
			body := multipart("b", plainText+"PASS", filePart("move.zip", noise(largestBody/2, 1)))
			for depth := range most.Depth - 1 {
				body = multipart(fmt.Sprint("nest", depth, "x"), body)
			}
			return body
		}),
		inZulu("most-parts", "played", func() string {
			files := slices.Repeat([]string{filePart("move.zip", noise(largestBody/2/most.Parts, 1))}, most.Parts-1)
			return multipart("b", append([]string{plainText + "PASS"}, files...)...)
		}),
		inZulu("4MB-of-HTML", "played", func() string {
			return htmlText + fill("<p>PASS</p><blockquote type=cite>", "<p>An <b>old</b> letter</p>\r\n", "\r\n", largestPage)
		}),
		inZulu("4MB-of-open-tags", "", func() string {
			return htmlText + fill("<p>PASS</p>", "<div><table><td><b style='color:red'>\r\n", "\r\n", largestPage)
		}),
		inZulu("250KB-of-open-tags", "", func() string {
			return htmlText + fill("<p>PASS</p>", "<div><table><td><b>\r\n", "\r\n", 250_000)
		}),
		inZulu("quoted-orders", "", typed("PASS\r\n\r\nOn Monday, Anne wrote:\r\n"+numbered("> MOVE Godide %d by the ford", 6000))),
		inZulu("most-quoted-orders", "", typed("PASS\r\n\r\n"+numbered("> MOVE Godide %d by the ford", 19000))),
		inZulu("signature-of-orders", "refused", typed("PASS\r\n-- \r\n"+numbered("MOVE Godidde %d", 999))),
		{"25MB-from-a-stranger", "", one("stranger@club.test", "", attached)},
		{"25MB-at-a-table", "refused", one(greedyPlayer, wideTable, attached)},
		{"four-of-25MB", "", func(l *largeClub) (letters [][]byte) {
			for n := range 4 {
				letters = append(letters, l.letter(player(n), diplomacyGame, attached()))
			}
			return letters
		}},
	}
}
