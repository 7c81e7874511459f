package webmail

import (
	"bytes"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/induna/induna/mailer/message"
)

// framePolicy is what makes a letter's HTML safe. It lets in only the letter's
// own pictures. The origin is kept so that the page can measure the letter; with
// no scripts, the letter can do nothing with it.
const framePolicy = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data: %s; " +
	"form-action 'none'; base-uri 'none'; frame-ancestors 'self'"

// frameHead comes before the letter, whose own style therefore wins.
const frameHead = `<!doctype html><style>:root{color-scheme:%s}` +
	`body{margin:16px;font:16px/1.5 system-ui,sans-serif;overflow-wrap:break-word}img{max-width:100%%;height:auto}</style>`

// unsafeElements are elements that can make a browser look up or connect to a host
// in spite of the policy, and those whose content a browser might read otherwise than we do.
var unsafeElements = []string{
	"base", "embed", "frame", "iframe", "link", "math", "meta", "noembed", "noframes", "object", "script", "template",
}

var contentIDURL = regexp.MustCompile(`(?i)cid:[^\s"'()<>]+`)

// showHTML serves a letter's HTML for the page's sandboxed frame.
func (req *request) showHTML() error {
	c, err := req.contents()
	if err != nil {
		return err
	}
	// A letter that has not thought of dark mode is read on white.
	scheme := "light"
	if strings.Contains(c.HTML, "prefers-color-scheme") {
		scheme = "light dark"
	}
	body, err := sanitize(linkPictures(c, req.partsURL()))
	if err != nil {
		body = []byte("<p>This letter's HTML cannot be shown (" + html.EscapeString(err.Error()) + "). Choose Plain text above.")
	}
	req.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	req.w.Header().Set("Content-Security-Policy", fmt.Sprintf(framePolicy, "http://"+req.r.Host+req.partsURL()))
	fmt.Fprintf(req.w, frameHead+"%s", scheme, body)
	return nil
}

// linkPictures points cid: URLs at the letter's enclosures. RFC 2392 §2.
func linkPictures(c message.Contents, partsURL string) string {
	return contentIDURL.ReplaceAllStringFunc(c.HTML, func(found string) string {
		id, err := url.PathUnescape(found[len("cid:"):])
		i := slices.IndexFunc(c.Enclosures, func(e message.Enclosure) bool { return e.ContentID == id })
		if err != nil || i < 0 {
			return found
		}
		return fmt.Sprint(partsURL, i+1)
	})
}

// sanitize takes out what the policy does not govern: hints to connect, and links.
func sanitize(source string) ([]byte, error) {
	root, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, err
	}
	for _, n := range slices.Collect(root.Descendants()) {
		unsafe := n.Type == html.ElementNode && slices.Contains(unsafeElements, n.Data)
		switch {
		case unsafe, n.Type == html.DoctypeNode, n.Type == html.CommentNode:
			n.Parent.RemoveChild(n)
		case n.Data == "a" || n.Data == "area":
			for i, a := range n.Attr {
				if a.Key == "href" && !strings.HasPrefix(a.Val, "#") {
					n.Attr[i] = html.Attribute{Key: "title", Val: a.Val}
				}
			}
		}
	}
	var out bytes.Buffer
	err = html.Render(&out, root)
	return out.Bytes(), err
}
