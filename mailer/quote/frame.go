package quote

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Every letter of ours stands between these lines, so that it can be told from
// what a player typed however it is quoted.
const (
	opener   = "~~ Induna ~~"
	closer   = "~~ End of letter ~~"
	keyLabel = "Reply key:"
)

var (
	// Converters to Markdown put a backslash before each tilde.
	openerPattern = regexp.MustCompile(`~\\?~\s*Induna\s*\\?~\\?~`)
	closerPattern = regexp.MustCompile(`~\\?~\s*End\s+of\s+letter\s*\\?~\\?~`)
	// imitation matches the start of whatever could become a marker, once a reader
	// has dropped tags and invisible characters and has joined wrapped lines.
	imitation = regexp.MustCompile(strings.ReplaceAll(
		`~(?:_~)+((?:<[^<>~]*>|&\w+;|[^\pL~])*(?:I_n_d_u_n_a|E_n_d))`, "_", `[\p{C}\\\x{fffc}]*`))
)

// unframe keeps relayed text from closing the frame and speaking for its reader.
func unframe(text string) string { return imitation.ReplaceAllString(text, "~$1") }

// foot is the end of a frame, with the reply key if there is one.
func foot(key string) string {
	if key == "" {
		return closer
	}
	return keyLabel + " " + key + "\n" + closer
}

// FrameText puts our markers round a letter's text, with any reply key at its foot.
func FrameText(text, key string) string {
	return opener + "\n\n" + unframe(strings.ToValidUTF8(strings.TrimSpace(text), "\ufffd")) + "\n\n" + foot(key) + "\n"
}

var bodyTag = regexp.MustCompile(`(?i)<body[^>]*>`)

// FrameHTML does the same within the body of a page.
func FrameHTML(page, key string) string {
	const line = `<div style="padding:6px;font:12px/1.5 sans-serif;color:#8a8272;text-align:center">%s</div>`
	if page == "" {
		return ""
	}
	page = unframe(strings.ToValidUTF8(page, "\ufffd"))
	start := 0
	end := strings.LastIndex(page, "</body>")
	if tag := bodyTag.FindStringIndex(page); tag != nil {
		start = tag[1]
	}
	if end < start {
		end = len(page)
	}
	top := fmt.Sprintf(line, opener)
	bottom := fmt.Sprintf(line, strings.ReplaceAll(foot(key), "\n", "<br>"))
	return page[:start] + top + page[start:end] + bottom + page[end:]
}

// cutMarker cuts a line around a marker.
func cutMarker(text string, marker *regexp.Regexp) (before, after string, found bool) {
	if !strings.Contains(text, "~") {
		return text, "", false
	}
	at := marker.FindStringIndex(text)
	if at == nil {
		return text, "", false
	}
	return strings.TrimSpace(strings.TrimSuffix(text[:at[0]], `\`)), strings.TrimSpace(text[at[1]:]), true
}

func hasMarker(text string, marker *regexp.Regexp) bool {
	_, _, found := cutMarker(text, marker)
	return found
}

// joinMarkers puts back together a marker that was wrapped.
func joinMarkers(lines []textLine) []textLine {
	out := lines[:0]
	for _, l := range lines {
		last := len(out) - 1
		if last >= 0 && splitsMarker(out[last].text, l.text) {
			out[last].text += " " + strings.TrimLeft(l.text, ">| ")
			continue
		}
		out = append(out, l)
	}
	return out
}

// splitsMarker reports whether a marker starts on one line and ends on the next.
func splitsMarker(above, below string) bool {
	// Each join copies the line, so one that has grown long takes no more.
	if !strings.Contains(below, "~~") || len(above) >= spareBytes/64 {
		return false
	}
	tail := above[max(0, len(above)-len(closer)+1):]
	head := prose.UpTo(strings.TrimLeft(below, ">| "), len(closer)-1)
	if strings.Contains(tail, opener) || strings.Contains(head, opener) {
		return false
	}
	joined := tail + " " + head
	return strings.Contains(joined, opener) || strings.Contains(joined, closer)
}

// keyedFoot reports whether the closer on a line follows a reply key, as ours
// does, and on which line that foot starts.
func keyedFoot(lines []textLine, at int) (start int, keyed bool) {
	above, _, _ := cutMarker(lines[at].text, closerPattern)
	for start = at; start >= max(0, at-3); start-- {
		if start < at {
			above = lines[start].text + " " + above
		}
		if label := strings.LastIndex(above, keyLabel); label >= 0 {
			return start, len(strings.Fields(strings.Trim(above[label+len(keyLabel):], ">| "))) <= 2
		}
	}
	return at, false
}

// IsFramed reports whether a text starts with our opening marker.
func IsFramed(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), opener) }

// IsFramedHTML reports whether the body of a page does.
func IsFramedHTML(page string) bool {
	body := bodyTag.FindStringIndex(page)
	return body != nil && IsFramed(WithoutTags(page[body[1]:]))
}

// BeforeFrame returns a line as far as our opening marker, or all of it if it has none.
func BeforeFrame(line string) string {
	before, _, _ := cutMarker(line, openerPattern)
	return before
}
