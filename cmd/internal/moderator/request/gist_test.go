package request

import (
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// The wanted texts are those that database format 1 keeps digests of.
func TestAGistIsWrittenAsItWasStored(t *testing.T) {
	orders := engine.Reading{Lines: []engine.Line{{Text: "move Glyn  23", Verdict: engine.Accepted}, {Text: "Pass", Verdict: engine.Accepted}}}
	messages := []Press{
		{To: []engine.Role{"east", "west"}, Lines: []string{`Grüß "Gott"`, ""}, Grey: true},
	}
	attached := attachments{otherSeats: []engine.Role{"east"}, Files: []message.Attachment{{Name: "a.vlog", MediaType: "application/zip", Data: []byte("abc")}}}
	for want, r := range map[string]ForGame{
		`["MOVE" "GLYN" "23" ";" "PASS"] []moderator.press(nil) "draw" true 1`: {Orders: orders, Said: engine.ActOfferDraw, Trial: true, Wrong: make([]engine.Line, 1)},

		`[] []moderator.press{moderator.press{to:[]engine.Role{"east", "west"}, lines:[]string{"Grüß \"Gott\"", ""}, open:false, withheld:false, ` +
			`grey:true, files:[]engine.File(nil)}, moderator.press{to:[]engine.Role{"east"}, lines:[]string{}, open:true, withheld:false, grey:false, ` +
			`files:[]engine.File{engine.File{Name:"a.vlog", MediaType:"application/zip", Size:3, SHA256:engine.Digest{0xba, 0x78, 0x16, 0xbf, 0x8f, 0x1, ` +
			`0xcf, 0xea, 0x41, 0x41, 0x40, 0xde, 0x5d, 0xae, 0x22, 0x23, 0xb0, 0x3, 0x61, 0xa3, 0x96, 0x17, 0x7a, 0x9c, 0xb4, 0x10, 0xff, 0x61, ` +
			`0xf2, 0x0, 0x15, 0xad}, Data:[]uint8(nil)}}}} "" false 0`: {Press: messages, attachments: attached},
	} {
		if got := r.Gist(); got != want {
			t.Errorf("the gist is\n%s\nand was stored as\n%s", got, want)
		}
	}
}
