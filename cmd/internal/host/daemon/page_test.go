package daemon

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/localmail"
)

func TestThePagesSixthNewLetterIsAnswered(t *testing.T) {
	c, err := config.Load(t.TempDir(), "")
	c.Rules = games.All()
	c.Kits = games.Kits()
	must(t, err)
	c.PostOffice = config.Ports{}
	serveForTest(t, c)
	link, err := localmail.FindLink(c.Data)
	must(t, err)
	jar, err := cookiejar.New(nil)
	must(t, err)
	browser := &http.Client{Jar: jar}
	// landing returns where a request led, and the page there. With a form, it is a POST.
	landing := func(address string, form url.Values) (*url.URL, string) {
		request := func() (*http.Response, error) { return browser.Get(address) }
		if form != nil {
			request = func() (*http.Response, error) { return browser.PostForm(address, form) }
		}
		response, err := request()
		must(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		must(t, err)
		return response.Request.URL, string(page)
	}

	inbox, _ := landing(link, nil)
	for n := 1; n <= 6; n++ {
		at, page := landing(inbox.JoinPath("../write").String(), url.Values{"to": {c.Address}, "text": {"HELP"}})
		for strings.HasSuffix(at.Path, "/posted") && !strings.Contains(page, `data-patience="0"`) {
			at, page = landing(at.String(), nil)
		}
		if !strings.Contains(page, `id="letter-subject"`) {
			t.Fatalf("letter %d got no answer", n)
		}
	}
}
